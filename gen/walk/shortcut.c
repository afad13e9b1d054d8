/* Shortcuts: loops that write a batch's records straight into a list. They set the look just as the
 * pen's code does, and leave the rest to the inline functions of morf_direct.h. */
#include <math.h>

#include "morf_direct.h"
#include "plan/slices.h"
#include "walk/figure.h"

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

/* The places at which one axis of a sprite would sample on a texel's boundary, either way round, as
 * morf__write_sprite takes them. */
static uint32_t ties_with(const struct batch *b, size_t object, const struct texture *texture,
                          unsigned axis, int32_t length)
{
    enum { ODD_PLACES = 0xAAAA };
    const struct slot *start = plan_slot(b->plan, object, CHANNEL_U + axis);
    const struct slot *size = plan_slot(b->plan, object, CHANNEL_U_SIZE + axis);
    int32_t edges[2];
    if (!texture)
        return 0;
    morf__texel_edges(edges, axis ? texture->picture.height : texture->picture.width,
                      slot_stored(start, start->initial), slot_stored(size, size->initial));
    if (start->varies || size->varies || (uint32_t)(edges[0] | edges[1]) > MORF__UV_MAX)
        return MORF__TIES_UNKNOWN;
    uint32_t onwards = morf__tie_places(length, edges[0], edges[1]);
    uint32_t back = morf__tie_places(length, edges[1], edges[0]);
    bool simple = onwards == back && !(onwards & ODD_PLACES) && length % 2 == 0;
    return onwards | back | (simple ? 0 : MORF__TIES_AMONG);
}

/* The same for whichever texture the object has. A bank's may be of any size. */
static uint32_t ties_of(const struct batch *b, size_t index, unsigned axis, int32_t length)
{
    const struct object *object = &b->plan->script->objects.at[index];
    const struct slot *slot = plan_slot(b->plan, index, CHANNEL_TEXTURE);
    if (b->drawing->art_in_bank || object->exposed & EXPOSE_TEX)
        return MORF__TIES_UNKNOWN;
    uint32_t ties = ties_with(b, index, texture_of(b, slot->initial), axis, length);
    EACH (mode, object->modes) {
        const struct setting *other = slot->varies ? mode_setting(mode, CHANNEL_TEXTURE) : NULL;
        uint32_t more =
            other ? ties_with(b, index, texture_of(b, other->value), axis, length) : ties;
        ties |= more == ties ? 0 : more | MORF__TIES_AMONG;
    }
    return ties;
}

static struct term *term_ties(struct batch *b, const struct term *size, unsigned axis)
{
    if (batch_is_default(b, CHANNEL_TEXTURE))
        return term_number(b, 0, 0);
    int64_t *ties = NEW(b->arena, int64_t, b->count);
    for (size_t i = 0; i < b->count; i++)
        ties[i] = ties_of(b, b->tasks[i].object, axis,
                          (int32_t)term_number_at(size, i) / MORF__COORDS_PER_STEP);
    struct term *term = term_noted(b, axis ? "ties_down" : "ties_across", ties, NOTATION_BITS, 0);
    return term_is(term, MORF__TIES_UNKNOWN) ? term_name(b, "MORF__TIES_UNKNOWN") : term;
}

/* Along one axis, in pixels from the kept origin: all that the batch's sprites can cover. */
static struct range covered(const struct batch *b, const struct term *size, unsigned axis)
{
    struct range all = {HUGE_VAL, -HUGE_VAL};
    for (size_t i = 0; i < b->count; i++) {
        const struct object_plan *object = &b->plan->objects[b->tasks[i].object];
        const struct heritage *above = heritage_above(b->drawing, b->tasks[i].object);
        struct range own = object_slot(object, CHANNEL_X + axis)->range;
        double most = range_magnitude(own) * object->scale_max;
        double from = ldexp(axis ? above->y : above->x, -MORF_COORD_BITS);
        range_include(&all, from + (object->unscaled ? own.low : -most));
        range_include(&all, from + (object->unscaled ? own.high : most) +
                                ldexp((double)term_number_at(size, i), -MORF_COORD_BITS));
    }
    return (struct range){floor(all.low) - 1, ceil(all.high) + 1};
}

/* Sprites that are far off the screen are passed over: all at once, if they keep near each other.
 */
static void skip_if_far(struct visit *visit, struct block *run, struct term *const *sizes)
{
    struct batch *b = visit->batch;
    struct term *call = CALL(b, "morf__is_far", term_address(b, term_name(b, "writer")));
    struct range ranges[] = {covered(b, sizes[0], 0), covered(b, sizes[1], 1)};
    bool together = ranges[0].high - ranges[0].low <= MORF__PLAIN_SIDE_MAX &&
                    ranges[1].high - ranges[1].low <= MORF__PLAIN_SIDE_MAX;
    for (unsigned axis = 0; axis < 2; axis++)
        term_with(b, call,
                  together ? term_number(b, MORF_PIXELS((int64_t)ranges[axis].low), MORF_COORD_BITS)
                           : visit->at.from_anchor[axis]);
    if (together)
        block_leave_if(b, run, call, STATEMENT_RETURN, term_name(b, "end"));
    else
        block_leave_if(b, &visit->code, call, STATEMENT_CONTINUE, NULL);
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

static struct term *write_rect(struct visit *visit, struct block *run)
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
    skip_if_far(visit, run, &sides[2]);
    for (unsigned axis = 0; axis < 2; axis++)
        term_with(b, call, sides[2 + axis]);
    for (unsigned axis = 0; axis < 2; axis++)
        term_with(b, call, term_ties(b, sides[2 + axis], axis));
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

/* The call that writes an object's records or gives false; NULL if only the pen can draw it.
 * What it needs done once for each run goes into `run`. */
static struct term *write_figure(struct visit *visit, struct block *run)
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
        if (object->flipbook != NONE || may_be_trimmed(b) ||
            is_drawn_in_parts(b->plan, batch_first(b)))
            return NULL;
        if (visit->at.parent_space)
            return write_rect_in_plane(visit);
        return flat ? write_rect(visit, run) : NULL;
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
    /* Only an object that is drawn may start a scissor, and with a steady `pri` the first is. */
    if (b->plan->has_windows && term_is_steady(pri))
        block_do(b, code, CALL(b, "morf__scissor", pen, visit->at.scissor));
    else if (b->plan->has_windows)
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
    struct block run = {0};
    struct term *write = write_figure(&visit, &run), *pri = term_pri(b, visit.at.shown);
    if (!write)
        return false;
    struct term *writer = term_name(b, "writer");
    start_run(&visit, code, pri);
    block_join(b, code, run);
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

/* A few more instances of a component must not cost a function for each of its objects. */
static size_t least_for_shortcut(const struct batch *b)
{
    enum { MANY_INSTANCES = 64 };
    return b->per_instance && b->per_instance < SHORTCUT_MIN ? MANY_INSTANCES * b->per_instance
                                                             : SHORTCUT_MIN;
}

struct term *plan_shortcut(struct batch *b, struct term *end)
{
    if (b->tasks[0].role != ROLE_VISIT || b->count < least_for_shortcut(b) ||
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
