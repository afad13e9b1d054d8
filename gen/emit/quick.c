/* Sprites so plain that a loop over many can write their records itself. */
#include "emit/shapes.h"
#include "morf_draw_math.h"
#include "morf_quick.h"

static bool has_plain_look(const struct emitter *e, size_t object)
{
    static const channel_id defaults[] = {CHANNEL_PALETTE, CHANNEL_ADDALPHA, CHANNEL_FLIP,
                                          CHANNEL_SHADE,   CHANNEL_U,        CHANNEL_V,
                                          CHANNEL_U_SIZE,  CHANNEL_V_SIZE};
    static const channel_id constants[] = {CHANNEL_PRI, CHANNEL_TEXTURE, CHANNEL_BLEND,
                                           CHANNEL_LINEAR};
    for (size_t i = 0; i < COUNT_OF(defaults); i++) {
        if (!is_default(e, object, defaults[i]))
            return false;
    }
    for (size_t i = 0; i < COUNT_OF(constants); i++) {
        if (plan_slot(e->plan, object, constants[i])->varies)
            return false;
    }
    unsigned blend = (unsigned)plan_slot(e->plan, object, CHANNEL_BLEND)->initial;
    return blend == MORF_BLEND_OFF || (blend >> 4 & 3) != MORF_FIX;
}

static bool has_whole_texture(const struct emitter *e, size_t object)
{
    double index = plan_slot(e->plan, object, CHANNEL_TEXTURE)->initial;
    if (index < 0)
        return true;
    const struct texture *texture = &e->script->art.textures.at[(size_t)index];
    return !texture->trimmable && texture->picture.width < MORF_IMAGE_MAX &&
           texture->picture.height < MORF_IMAGE_MAX;
}

/* In 1/16 pixel; 0 unless it is always the same whole number of those. */
static int32_t side(const struct emitter *e, size_t object, const struct placement *placement,
                    enum channel origin, enum channel size)
{
    struct value length = edge(e, placement->scale, value_of(e, object, origin),
                               value_of(e, object, size), fixed_value(NULL));
    if (length.text || length.number <= 0 || length.number % 64 ||
        length.number > MORF_PIXELS(MORF__QUICK_SIDE_MAX))
        return 0;
    return length.number / 64;
}

const char *quick_code(struct emitter *e, size_t object, const struct placement *placement)
{
    const struct object *sprite = &e->script->objects.at[object];
    if (sprite->kind != KIND_SPRITE || sprite->flipbook != NONE || !placement->x_terms ||
        !value_is(placement->opacity, MORF_OPAQUE) || !has_plain_look(e, object) ||
        !has_whole_texture(e, object) || placement->clip)
        return NULL;
    int32_t width = side(e, object, placement, CHANNEL_X, CHANNEL_WIDTH);
    int32_t height = side(e, object, placement, CHANNEL_Y, CHANNEL_HEIGHT);
    if (!width || !height)
        return NULL;
    struct buffer code = new_code(e);
    const char *size = TEXT(e, "MORF__QUICK_SIZE(%s, %s)", number_literal(e, width, 4),
                            number_literal(e, height, 4));
    bool textured = !is_default(e, object, CHANNEL_TEXTURE);
    if (placement->shown.text)
        put(&code, "if (!(%s))\ncontinue;", placement->shown.text);
    put(&code, "uint32_t head = morf__quick_head(priority%s, %s);",
        textured && !is_default(e, object, CHANNEL_LINEAR) ? " | MORF_PRIM_LINEAR" : "",
        slot_value(e, object, CHANNEL_BLEND));
    put(&code, "morf_coord x = origin.x%s;\nmorf_coord y = origin.y%s;", placement->x_terms,
        placement->y_terms);
    put(&code, "if (!morf__quick_sprite(next, head, %s, x, y, %s))\nbreak;",
        textured ? texture_text(e, object, CHANNEL_TEXTURE) : "NULL",
        hole(e, "size", C_UINT32, MORF__QUICK_SIZE(width, height), size));
    put(&code, "next->color = %s;\nnext++;", color_text(e, object, 0));
    return buffer_text(&code);
}

/* The loop's sprites come in runs that hang from one origin: for each, which, and the run's end. */
static void put_runs(struct emitter *e, struct buffer *body, const struct folded *loop,
                     const size_t *objects, const struct placement *placements)
{
    int32_t *anchors = NEW(e->arena, int32_t, loop->turns),
            *ends = NEW(e->arena, int32_t, loop->turns);
    for (size_t i = loop->turns; i-- > 0;) {
        anchors[i] = (int32_t)placements[objects[i]].anchor;
        ends[i] =
            i + 1 < loop->turns && anchors[i] == anchors[i + 1] ? ends[i + 1] : (int32_t)i + 1;
    }
    struct column anchor = {TEXT(e, "each__%s__at", loop->fragment.name), anchors, loop->turns};
    struct column end = {TEXT(e, "each__%s__end", loop->fragment.name), ends, loop->turns};
    put(body, "int end;\ndo {");
    put(body, "morf_point origin = morf__quick_origin(f->at[%s]);",
        column_expression(e, anchor, C_INT32, "i"));
    put(body, "for (end = %s; i < end; i++) {", column_expression(e, end, C_INT32, "i"));
    put(body, "%s}\n} while (i == end && i < %zu);", loop->fragment.quick, loop->turns);
}

void put_quick_loop(struct emitter *e, struct buffer *functions, struct folded *loop,
                    const size_t *objects, const struct placement *placements)
{
    const char *name = TEXT(e, "%s_hurry__%s", e->prefix, loop->fragment.name);
    struct buffer body = new_code(e);
    put(&body, "if (!morf__in_pass(pen, %d))\nreturn %zu;",
        (int)plan_slot(e->plan, objects[0], CHANNEL_PRI)->initial, loop->turns);
    if (e->plan->has_windows)
        put(&body, "morf__scissor(pen, NULL);");
    put(&body, "morf_prim *next = pen->next;\nunsigned priority = pen->priority;");
    put_runs(e, &body, loop, objects, placements);
    put(&body, "pen->next = next;\nreturn i;");
    put(functions,
        "/* Writes plain sprites from `i` on, and gives the first that is left to the pen. */");
    put_function(functions,
                 TEXT(e, "static MORF__NOINLINE int %s(%s, int i)", name, visitor_parameters(e)),
                 &body, (const char *const[]){"self", NULL});
    loop->fragment.code =
        TEXT(e, "if (!pen->admit && (i = %s(self, f, pen, i)) == %zu)\nbreak;\n%s", name,
             loop->turns, loop->fragment.code);
}
