/* What the functions do with which a program sets exposed properties, and text. */
#include "emit/setters.h"
#include "emit/art.h"
#include "emit/changed.h"
#include "emit/names.h"
#include "emit/slots.h"
#include "emit/text.h"
#include "emit/touch.h"

struct setter {
    struct emitter *e;
    size_t index;
    const struct object *object;
    const char *vertex; /* an index into a strip's arrays, or NULL for each slot's own */
};

static const struct slot *slot_of(const struct setter *s, channel_id channel)
{
    return plan_slot(s->e->plan, s->index, channel);
}

static const char *place(const struct setter *s, channel_id channel)
{
    return s->vertex ? slot_place(s->e, s->index, channel, s->vertex)
                     : slot_own_place(s->e, s->index, channel);
}

/* A program may set the same value on every frame, and still sleep. */
static void put_update(const struct setter *s, struct buffer *body, channel_id channel,
                       const char *value)
{
    if (!slot_of(s, channel)->varies)
        return;
    struct changed changed = {.e = s->e};
    add_changed(&changed, s->index, channel == CHANNEL_VISIBLE);
    if (changed.always)
        put(body, "MORF__UPDATE(self->core, %s, %s);", place(s, channel), value);
    else
        put(body, "MORF__UPDATE_IF(%s, self->core, %s, %s);", any_shows(&changed),
            place(s, channel), value);
}

typedef void vertex_writer(const struct setter *s, struct buffer *body, uint32_t vertex);

static void put_position(const struct setter *s, struct buffer *body, uint32_t vertex)
{
    put_update(s, body, channel_of_vertex(CHANNEL_X, vertex), "morf__fixed_held(x)");
    put_update(s, body, channel_of_vertex(CHANNEL_Y, vertex), "morf__fixed_held(y)");
}

static void put_color(const struct setter *s, struct buffer *body, uint32_t vertex)
{
    static const char *const parts[] = {"color.r", "color.g", "color.b", "color.a"};
    for (channel_id i = 0; i < COUNT_OF(parts); i++)
        put_update(s, body, channel_of_vertex(CHANNEL_RED, vertex) + i, parts[i]);
    if (s->object->is_shape)
        put_update(s, body, colored_paint(s->object), "MORF__PAINT_COLOR");
}

static void put_vertex_setter(const struct setter *s, struct buffer *body, uint32_t vertices,
                              enum channel first, vertex_writer *write)
{
    if (vertices == 1) {
        write(s, body, 0);
        return;
    }
    bool has_arrays = slot_of(s, channel_of_vertex(first, 1))->in_strip;
    put(body, "switch (vertex) {");
    for (uint32_t vertex = 0; vertex < (has_arrays ? 1 : vertices); vertex++) {
        put(body, "case %u:", vertex);
        write(s, body, vertex);
        put(body, "break;");
    }
    put(body, "default:");
    if (has_arrays) {
        struct setter indexed = *s;
        struct buffer updates = new_code(s->e);
        indexed.vertex = "vertex";
        write(&indexed, &updates, 1);
        put_block(body, TEXT(s->e, "if (vertex < %u)", vertices), &updates);
    }
    put(body, "break;\n}");
}

static void put_texture_setter(const struct setter *s, struct buffer *body)
{
    struct emitter *e = s->e;
    struct buffer taken = new_code(e);
    if (!slot_of(s, CHANNEL_TEXTURE)->varies) {
        put(body, "(void)self;\n(void)texture;");
        return;
    }
    put(body, "if (texture < MORF_NONE || texture >= %s_TEXTURES%s)\nreturn;", e->macro_prefix,
        e->art == ART_IN_BANK ? " || !self->art" : "");
    put_update(s, body, CHANNEL_TEXTURE,
               TEXT(e, "(%s)texture", c_type_name(slot_type(e, slot_of(s, CHANNEL_TEXTURE)))));
    for (channel_id channel = CHANNEL_U; channel <= CHANNEL_V_SIZE; channel++) {
        put_update(s, &taken, channel,
                   slot_literal(e, slot_of(s, channel), channel_default(s->object->kind, channel)));
    }
    for (channel_id channel = CHANNEL_WIDTH; channel <= CHANNEL_HEIGHT; channel++) {
        if (!takes_texture_side(s->object, channel))
            continue;
        put_update(
            s, &taken, channel,
            TEXT(e, "%s(%s[texture].%s)",
                 slot_of(s, channel)->shift == MORF_COORD_BITS ? "MORF_PIXELS" : "MORF_FIXED",
                 textures_table(e), channel_name(e, channel)));
    }
    put_block(body, "if (texture != MORF_NONE)", &taken);
}

static void put_size_setter(const struct setter *s, struct buffer *body)
{
    for (channel_id side = CHANNEL_WIDTH; side <= CHANNEL_HEIGHT; side++) {
        const char *name = channel_name(s->e, side);
        put(body, "%s = morf__clamp(%s, MORF_FIXED(-%d), MORF_FIXED(%d));", name, name, MAX_LENGTH,
            MAX_LENGTH);
        put_update(s, body, side, name);
        put_update(s, body, CHANNEL_WIDTH_FORM + (side - CHANNEL_WIDTH), "0");
    }
}

static uint32_t vertices_set(const struct object *object, enum setter_kind kind)
{
    return kind == SETTER_POSITION || (kind == SETTER_COLOR && has_vertex_colors(object))
               ? object->vertex_count
               : 1;
}

bool has_setter(const struct object *object, enum setter_kind kind)
{
    return kind == SETTER_TEXT ? text_has_setter(object->text) : object->exposed >> kind & 1;
}

struct setter_form setter_form(const struct emitter *e, const struct object *object,
                               enum setter_kind kind)
{
    static const struct setter_form forms[] = {
        [SETTER_POSITION] = {"void", "position", "morf_fixed x, morf_fixed y", "x, y"},
        [SETTER_COLOR] = {"void", "color", "morf_color color", "color"},
        [SETTER_TEXTURE] = {"void", "texture", "int texture", "texture"},
        [SETTER_VISIBLE] = {"void", "visible", "bool visible", "visible"},
        [SETTER_SIZE] = {"void", "size", "morf_fixed width, morf_fixed height", "width, height"},
        [SETTER_ANGLE] = {"void", "angle", "morf_angle angle", "angle"},
        [SETTER_OPACITY] = {"void", "opacity", "morf_fixed opacity", "opacity"},
        [SETTER_TEXT] = {"bool", "text", "const char *utf8", "utf8"},
    };
    struct setter_form form = forms[kind];
    if (vertices_set(object, kind) > 1) {
        form.parameters = TEXT(e, "unsigned vertex, %s", form.parameters);
        form.arguments = TEXT(e, "vertex, %s", form.arguments);
    }
    return form;
}

void put_setter_body(struct emitter *e, struct buffer *body, size_t object, enum setter_kind kind)
{
    const struct setter s = {e, object, &e->script->objects.at[object], NULL};
    bool settles = setter_affects_touch(e, object, kind == SETTER_TEXT ? 0 : 1U << kind);
    switch (kind) {
    case SETTER_POSITION:
        put_vertex_setter(&s, body, vertices_set(s.object, kind), CHANNEL_X, put_position);
        break;
    case SETTER_COLOR:
        put_vertex_setter(&s, body, vertices_set(s.object, kind), CHANNEL_RED, put_color);
        break;
    case SETTER_TEXTURE:
        put_texture_setter(&s, body);
        break;
    case SETTER_VISIBLE:
        put_update(&s, body, CHANNEL_VISIBLE, "(uint8_t)visible");
        break;
    case SETTER_SIZE:
        put_size_setter(&s, body);
        break;
    case SETTER_ANGLE:
        put_update(&s, body, CHANNEL_ANGLE, "(angle & (MORF_TURN - 1))");
        break;
    case SETTER_OPACITY:
        put_update(&s, body, CHANNEL_OPACITY, "morf__opacity_of(opacity)");
        break;
    case SETTER_TEXT:
        put(body, "%s %s;", settles ? "bool fits =" : "return", text_store_call(e, object, "utf8"));
        break;
    }
    if (settles)
        put(body, "morf__settle(&self->core, &%s_program);%s", e->prefix,
            kind == SETTER_TEXT ? "\nreturn fits;" : "");
}
