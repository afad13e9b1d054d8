#include "emit/shapes.h"

#include <string.h>

#include "emit/art.h"
#include "emit/names.h"
#include "emit/state.h"

struct shape {
    struct emitter *e;
    size_t index;
    const struct object *object;
    const struct placement *placement;
    bool in_space; /* it is drawn through the local `space` */
    struct buffer code;
};

static void put_strip(struct shape *s)
{
    struct emitter *e = s->e;
    fragment_list vertices = {0};
    bool one_color = true;
    for (channel_id channel = CHANNEL_KINDS; channel < e->plan->objects[s->index].slot_count;
         channel++) {
        const struct slot *first = plan_slot(e->plan, s->index, channel_kind(channel));
        if (channel_is_byte(channel))
            one_color &= !first->varies &&
                         slot_is_always(plan_slot(e->plan, s->index, channel), first->initial);
    }
    for (uint32_t vertex = 1; vertex < s->object->vertex_count; vertex++) {
        struct buffer code = new_code(e);
        if (!one_color)
            put(&code, "pen->look.color = %s;", color_text(e, s->index, vertex));
        put(&code, s->in_space ? "morf__strip_to_in(pen, &space, %s);" : "morf__strip_to(pen, %s);",
            vertex_arguments(e, s->index, s->placement, vertex));
        *APPEND(e->arena, vertices) = (struct fragment){
            .name = name_part(e->arena, s->object->name), .code = buffer_text(&code)};
    }
    put(&s->code, "morf__strip_start(pen);");
    /* A plain line keeps its holes, so that many such lines make one loop. */
    if (vertices.count == 1) {
        buffer_puts(&s->code, vertices.at[0].code);
        return;
    }
    put_fragments(e, &s->code, &vertices, "v");
}

/* One edge of a rectangle, `at` from its top left corner. */
static const char *rect_edge(const struct shape *s, struct value at, bool down, const char *label)
{
    const struct emitter *e = s->e;
    struct value center = value_of(e, s->index, CHANNEL_CENTER_X + down);
    if (s->in_space)
        return fixed_text(e, length_minus(e, at, center), label);
    struct value origin = value_of(e, s->index, CHANNEL_X + down);
    return value_text(e, edge(e, s->placement->scale, origin, at, center), label, C_INT32);
}

static const char *rect_arguments(const struct shape *s)
{
    const struct emitter *e = s->e;
    if (s->object->vertex_count == 2)
        return TEXT(e, "0, 0, %s", vertex_arguments(e, s->index, s->placement, 1));
    bool cel = s->object->flipbook != NONE;
    return TEXT(e, "%s, %s, %s, %s",
                rect_edge(s, fixed_value(cel ? "cel.x0" : NULL), false, "left"),
                rect_edge(s, fixed_value(cel ? "cel.y0" : NULL), true, "top"),
                rect_edge(s, cel ? fixed_value("cel.x1") : value_of(e, s->index, CHANNEL_WIDTH),
                          false, "right"),
                rect_edge(s, cel ? fixed_value("cel.y1") : value_of(e, s->index, CHANNEL_HEIGHT),
                          true, "bottom"));
}

static void put_rect(struct shape *s)
{
    const struct emitter *e = s->e;
    const char *corners = rect_arguments(s);
    bool has_cel = s->object->flipbook != NONE;
    if (has_cel)
        put(&s->code, "pen->look.texture = &cel.texture;");
    if (s->in_space)
        put(&s->code, "morf__put_rect_in(pen, &space, %s);", corners);
    else if (!is_default(e, s->index, CHANNEL_ANGLE))
        put(&s->code, "morf__put_spin(pen, %s, %s);", corners,
            slot_value(e, s->index, CHANNEL_ANGLE));
    else if (has_cel || !is_default(e, s->index, CHANNEL_TEXTURE))
        put(&s->code, "morf__put_rect(pen, %s);", corners);
    else
        put(&s->code, "morf__put_fill(pen, %s);", corners);
}

static void put_text(struct shape *s)
{
    struct emitter *e = s->e;
    if (!e->script->art.fonts.count)
        return;
    const char *font = slot_value(e, s->index, CHANNEL_FONT), *string;
    if (keeps_text(e, s->index)) {
        string = TEXT(e, "self->%s.text", object_member(e, s->index));
    } else {
        string = TEXT(e, "morf__string_at(%s_strings, %s)", e->prefix,
                      slot_value(e, s->index, CHANNEL_STRING));
        e->uses_strings = true;
    }
    e->uses_fonts = true;
    put(&s->code, "morf__text text = {%s, &%s_fonts[%s], &%s[%s_first_pages[%s]], %s};", string,
        e->prefix, font, textures_table(e), e->prefix, font,
        slot_value(e, s->index, CHANNEL_ALIGN));
    if (s->in_space)
        put(&s->code, "morf__put_text_in(pen, &space, &text);");
    else
        put(&s->code, "morf__put_text(pen, &text, %s);", scale_text(e, s->placement->scale));
}

static void put_shape(struct shape *s)
{
    switch (s->object->kind) {
    case KIND_POINT:
        put(&s->code, "morf__put_point(pen);");
        break;
    case KIND_LINE:
    case KIND_STRIP:
        put_strip(s);
        break;
    case KIND_BOX:
        put(&s->code,
            s->in_space ? "morf__put_box_in(pen, &space, %s);" : "morf__put_box(pen, %s);",
            vertex_arguments(s->e, s->index, s->placement, 1));
        break;
    case KIND_TEXT:
        put_text(s);
        break;
    default:
        put_rect(s);
        break;
    }
}

static void require(struct buffer *conditions, const char *condition)
{
    buffer_printf(conditions, "%s%s", conditions->size ? " && " : "", condition);
}

/* The object's `pri`, or MORF__HIDDEN while it does not show. */
static const char *pri_text(const struct shape *s)
{
    const struct emitter *e = s->e;
    if (value_is(s->placement->shown, 0))
        return "MORF__HIDDEN";
    struct buffer shows = new_code(e);
    if (s->placement->shown.text)
        require(&shows, s->placement->shown.text);
    const struct slot *cull = plan_slot(e->plan, s->index, CHANNEL_CULL);
    if (s->in_space && cull->varies)
        require(&shows, TEXT(e, "(!%s || morf__space_faces(&space))",
                             slot_value(e, s->index, CHANNEL_CULL)));
    else if (s->in_space && cull->initial)
        require(&shows, "morf__space_faces(&space)");
    if (s->object->flipbook != NONE) {
        const char *player = hole(e, "player", C_INT32, (int32_t)e->player_number[s->index],
                                  private_symbol(e, "player", s->object->name));
        require(&shows, TEXT(e, "morf__player_show(&self->players[%s], %s, &cel)", player,
                             slot_value(e, s->index, CHANNEL_FLIP)));
    }
    /* No hole: a quick loop has one priority. */
    const struct slot *pri = plan_slot(e->plan, s->index, CHANNEL_PRI);
    const char *text =
        pri->varies ? slot_value(e, s->index, CHANNEL_PRI) : TEXT(e, "%dU", (int)pri->initial);
    return shows.size ? TEXT(e, "%s ? %s : MORF__HIDDEN", buffer_text(&shows), text) : text;
}

static struct buffer locals_of(const struct shape *s, bool drawn)
{
    const struct emitter *e = s->e;
    struct buffer locals = new_code(e);
    if (s->in_space || (drawn && !is_default(e, s->index, CHANNEL_SHADE))) {
        put(&locals, "morf__space space;");
        buffer_puts(&locals, space_start(e, s->index, s->placement, "space"));
    }
    if (s->placement->parent_space)
        put(&locals, "morf_vector origin = morf__space_point(&space, 0, 0, 0);");
    if (s->in_space && drawn)
        buffer_puts(&locals, space_turn(e, s->index, "space"));
    if (s->object->flipbook != NONE && drawn)
        put(&locals, "morf__shown_cel cel = {0};");
    return locals;
}

const char *object_code(struct emitter *e, size_t object, const struct placement *placement)
{
    struct shape s = {e, object, &e->script->objects.at[object], placement, false, new_code(e)};
    bool drawn = s.object->kind >= KIND_WINDOW && !value_is(placement->shown, 0);
    s.in_space = placement->parent_space || (drawn && plan_tilts(e->plan, object));
    if (drawn && e->plan->has_windows)
        put(&s.code, "morf__scissor(pen, %s);", placement->clip ? placement->clip : "NULL");
    if (drawn && kind_draws(s.object->kind))
        put_look(e, &s.code, object, placement);
    if (drawn)
        put_shape(&s);

    const char *visit = TEXT(
        e, "morf__visit(pen, %s, %s, %s, %s)",
        hole(e, "object", C_UINT32, (int32_t)object, public_constant(e, "OBJECT", s.object->name)),
        pri_text(&s), placement->parent_space ? "origin.x" : placement->x,
        placement->parent_space ? "origin.y" : placement->y);
    struct buffer code = locals_of(&s, drawn);
    bool has_locals = code.size > 0;
    if (s.code.size)
        put_block(&code, TEXT(e, "if (%s)", visit), &s.code);
    else
        put(&code, "%s;", visit);
    return has_locals ? TEXT(e, "{\n%s}\n", buffer_text(&code)) : buffer_text(&code);
}
