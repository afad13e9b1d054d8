/* Shortcuts: loops that write a batch's records straight into a list. They set the look just as the
 * pen's code does, and leave the rest to the inline functions of morf_direct.h. */
#include "morf_direct.h"
#include "plan/figure.h"

/* Fewer objects than this are not worth the flash. */
enum { SHORTCUT_MIN = 16, LONG_RUN = 4 };

static const struct texture *texture_of(const struct batch *b, double index)
{
    return index < 0 ? NULL : &b->plan->script->art.textures.at[(size_t)index];
}

/* Only cels lose their clear borders, but the program can set one that a script names. */
static bool may_be_trimmed(const struct batch *b)
{
    struct range textures = batch_range(b, CHANNEL_TEXTURE);
    for (int i = (int)textures.low; i <= (int)textures.high; i++) {
        if (i >= 0 && texture_of(b, i)->trimmable && texture_of(b, i)->named)
            return true;
    }
    return false;
}

/* Whether the texture, the part of it and the size are all known when compiling. */
static bool knows_mapping(struct batch *b, const struct term *width, const struct term *height)
{
    bool known = !b->drawing->art_in_bank && term_is_known(width) && term_is_known(height) &&
                 term_is_known(term_channel(b, CHANNEL_TEXTURE));
    for (channel_id channel = CHANNEL_U; channel <= CHANNEL_V_SIZE; channel++)
        known &= term_is_known(term_channel(b, channel));
    return known;
}

/* The places at which one axis of a sprite would sample on a texel's boundary, either way round;
 * or MORF__TIES_UNKNOWN, if moving it back by 1/16 pixel is not always the cure. */
static int64_t ties_along(struct batch *b, size_t index, unsigned axis, int32_t length)
{
    enum { ODD_PLACES = 0xAAAA };
    size_t object = b->tasks[index].object;
    const struct texture *texture =
        texture_of(b, plan_slot(b->plan, object, CHANNEL_TEXTURE)->initial);
    if (!texture)
        return 0;
    const struct slot *start = plan_slot(b->plan, object, CHANNEL_U + axis);
    const struct slot *size = plan_slot(b->plan, object, CHANNEL_U_SIZE + axis);
    int32_t edges[2];
    morf__texel_edges(edges, axis ? texture->picture.height : texture->picture.width,
                      slot_stored(start, start->initial), slot_stored(size, size->initial));
    if (length == 0 || (uint32_t)(edges[0] | edges[1]) > MORF__UV_MAX)
        return MORF__TIES_UNKNOWN;
    uint32_t ties = morf__tie_places(length, edges[0], edges[1]);
    bool simple = ties == morf__tie_places(length, edges[1], edges[0]) && !(ties & ODD_PLACES) &&
                  length % 2 == 0;
    return simple ? ties : MORF__TIES_UNKNOWN;
}

static struct term *term_ties(struct batch *b, const struct term *size, unsigned axis, bool known)
{
    int64_t *ties = NEW(b->arena, int64_t, b->count);
    for (size_t i = 0; i < b->count && known; i++) {
        ties[i] = ties_along(b, i, axis, (int32_t)term_number_at(size, i) / MORF__COORDS_PER_STEP);
        known = ties[i] != MORF__TIES_UNKNOWN;
    }
    if (!known)
        return term_name(b, "MORF__TIES_UNKNOWN");
    return term_as(b, "uint32_t", term_numbers(b, axis ? "ties_down" : "ties_across", ties, 0));
}

/* Whether a side is always a small, whole number of a primitive's steps. */
static bool is_plain_side(const struct term *side)
{
    for (size_t i = 0; term_is_known(side) && i < side->known.count; i++) {
        int64_t length = side->known.numbers[i];
        if (length < 0 || length > MORF_PIXELS(MORF__PLAIN_SIDE_MAX) ||
            length % MORF__COORDS_PER_STEP)
            return false;
    }
    return term_is_known(side);
}

static struct term *write_call(const struct visit *visit, const char *function)
{
    struct batch *b = visit->batch;
    return CALL(b, function, term_address(b, term_name(b, "writer")), term_address(b, visit->look),
                visit->at.from_anchor[0], visit->at.from_anchor[1]);
}

static struct term *write_rect(const struct visit *visit)
{
    struct batch *b = visit->batch;
    if (!batch_is_default(b, CHANNEL_ANGLE))
        return term_with(b, with_rect(visit, write_call(visit, "morf__write_spin"), false),
                         term_channel(b, CHANNEL_ANGLE));
    struct term **sides = with_rect(visit, term_new(b, TERM_CALL, NULL), false)->operands.at;
    if (!term_is(sides[0], 0) || !term_is(sides[1], 0) || !is_plain_side(sides[2]) ||
        !is_plain_side(sides[3]))
        return with_rect(visit, write_call(visit, "morf__write_rect"), false);
    struct term *call = write_call(visit, "morf__write_sprite");
    bool known = knows_mapping(b, sides[2], sides[3]);
    for (unsigned axis = 0; axis < 2; axis++)
        term_with(b, call, sides[2 + axis]);
    for (unsigned axis = 0; axis < 2; axis++)
        term_with(b, call, term_ties(b, sides[2 + axis], axis, known));
    return call;
}

static struct term *write_rect_in_plane(const struct visit *visit)
{
    struct batch *b = visit->batch;
    if (!batch_is_default(b, CHANNEL_ANGLE) || !batch_is_default(b, CHANNEL_XANGLE) ||
        !batch_is_default(b, CHANNEL_YANGLE) || !batch_is_default(b, CHANNEL_CULL))
        return NULL;
    struct term *call = CALL(b, "morf__write_rect_in", term_address(b, term_name(b, "writer")),
                             term_address(b, visit->look), term_address(b, term_name(b, "plane")));
    return with_rect(visit, with_own_point(&visit->at, call), true);
}

static struct term *write_to_second(const struct visit *visit, const char *function)
{
    struct batch *b = visit->batch;
    struct term *call = write_call(visit, function);
    term_with(b, call, way_to_second(&visit->at, CHANNEL_X));
    return term_with(b, call, way_to_second(&visit->at, CHANNEL_Y));
}

/* The call that writes an object's records or gives false; NULL if only the pen can draw it. */
static struct term *write_figure(const struct visit *visit)
{
    struct batch *b = visit->batch;
    const struct object *object = batch_object(b);
    bool flat = visit->at.from_anchor[0] && !visits_in_space(b->plan, batch_first(b));
    switch (object->kind) {
    case KIND_POINT:
        return flat ? write_call(visit, "morf__write_point") : NULL;
    case KIND_LINE:
    case KIND_STRIP:
        if (!flat || object->vertex_count > 2 || object->is_shape)
            return NULL;
        return term_with(b, write_to_second(visit, "morf__write_line"),
                         term_color(b, term_second_vertex));
    case KIND_BOX:
        return flat ? write_to_second(visit, "morf__write_box") : NULL;
    case KIND_SPRITE:
    case KIND_ZOOM:
    case KIND_SPIN:
        if (object->flipbook != NONE || may_be_trimmed(b))
            return NULL;
        if (visit->at.parent_space)
            return write_rect_in_plane(visit);
        return flat ? write_rect(visit) : NULL;
    case KIND_EMPTY:
    case KIND_PIVOT:
    case KIND_WINDOW:
    case KIND_TEXT:
    case KIND_RECT:
    case KIND_ELLIPSE:
    case KIND_ARC:
    case KIND_PATH:
        break;
    }
    return NULL;
}

/* All that is the same for a whole run: `end` means that it is done, and `i` that the pen must do
 * the next object. */
static void start_run(const struct visit *visit, struct block *code, struct term *pri)
{
    struct batch *b = visit->batch;
    struct term *pen = term_pen(b), *index = term_index(b);
    if (term_is_steady(pri))
        block_leave_if(b, code, term_not(b, CALL(b, "morf__in_pass", pen, pri)), STATEMENT_RETURN,
                       term_name(b, "end"));
    if (b->plan->has_windows)
        block_leave_if(b, code, term_not(b, CALL(b, "morf__has_scissor", pen, visit->at.scissor)),
                       STATEMENT_RETURN, index);
    if (visit->at.parent_space) {
        struct term *plane = block_declare(b, code, "morf__plane", "plane", NULL);
        struct term *found = CALL(b, "morf__plane_of", term_address(b, plane),
                                  term_address(b, visit->at.parent_space));
        block_leave_if(b, code, term_not(b, found), STATEMENT_RETURN, index);
    }
    struct term *writer =
        block_declare(b, code, "morf__writer", "writer", CALL(b, "morf__writer_of", pen));
    if (visit->at.anchor)
        block_do(b, code, CALL(b, "morf__write_from", term_address(b, writer), visit->at.anchor));
    if (heritage_above(b->drawing, batch_first(b))->levels[INHERITED_SCISSOR])
        block_do(b, code, CALL(b, "morf__write_within", term_address(b, writer), pen));
}

static bool plan_body(struct batch *b, struct block *code)
{
    struct visit visit = {.batch = b, .at = place_batch(b), .look = term_name(b, "look")};
    struct term *write = write_figure(&visit), *pri = term_pri(b, visit.at.shown);
    if (!write)
        return false;
    struct term *writer = term_name(b, "writer");
    start_run(&visit, code, pri);
    if (!term_is_steady(pri))
        block_leave_if(b, &visit.code,
                       term_not(b, CALL(b, "morf__writes_pri", term_address(b, writer), pri)),
                       STATEMENT_CONTINUE, NULL);
    block_declare(b, &visit.code, "morf_look", "look", NULL);
    block_do(b, &visit.code, CALL(b, "morf__reset_look", term_address(b, visit.look)));
    set_look(&visit, NULL);
    block_leave_if(b, &visit.code, term_not(b, write), STATEMENT_BREAK, NULL);
    block_add(b, code,
              (struct statement){.kind = STATEMENT_LOOP,
                                 .name = b->index,
                                 .value = term_name(b, "end"),
                                 .body = batch_with_row(b, visit.code)});
    block_assign(b, code, term_pointed(b, term_pen(b), "next"), term_member(b, writer, "next"));
    block_add(b, code, (struct statement){.kind = STATEMENT_RETURN, .value = term_index(b)});
    return true;
}

struct term *plan_shortcut(struct batch *b, struct term *end)
{
    if (b->tasks[0].role != ROLE_VISIT || b->count < SHORTCUT_MIN ||
        b->drawing->heritages[batch_first(b)].hidden || !batch_is_default(b, CHANNEL_SHADE))
        return NULL;
    struct shortcut shortcut = {.batch = b, .long_runs = b->count >= LONG_RUN * b->runs};
    b->inlined = true;
    bool planned = plan_body(b, &shortcut.code);
    b->inlined = false;
    if (!planned)
        return NULL;
    *APPEND(b->arena, b->drawing->shortcuts) = shortcut;
    struct term *call = term_new(b, TERM_OWN_CALL, "write");
    call->object = batch_first(b);
    struct term *const arguments[] = {term_self(b), term_frames(b), term_pen(b), term_index(b),
                                      end};
    for (size_t i = 0; i < COUNT_OF(arguments); i++)
        term_with(b, call, arguments[i]);
    return call;
}
