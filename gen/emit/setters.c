/* The functions with which a program sets exposed properties, and text. */
#include "emit/art.h"
#include "emit/changed.h"
#include "emit/names.h"
#include "emit/slots.h"
#include "emit/state.h"
#include "emit/touch.h"

struct setter {
    struct emitter *e;
    size_t index;
    const struct object *object;
    struct buffer *header, *code;
    const char *vertex; /* an index into a strip's arrays, or NULL for each slot's own */
    unsigned part;      /* the EXPOSE bit being set, or 0 for the text */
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

static void put_setter(const struct setter *s, const char *result, const char *property,
                       const char *parameters, const struct buffer *body)
{
    const struct emitter *e = s->e;
    const char *signature = TEXT(e, "%s %s_set_%s_%s(%s_layout *self, %s)", result, e->prefix,
                                 property, setter_part(e, s->object), e->prefix, parameters);
    put(s->header, "%s;", signature);
    struct buffer whole = new_code(e);
    put_code(&whole, body);
    if (setter_affects_touch(e, s->index, s->part))
        put(&whole, "morf__settle(&self->core, &%s_program);%s", e->prefix,
            s->part ? "" : "\nreturn fits;");
    put_function(s->code, signature, &whole, NULL);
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

static void put_vertex_setter(const struct setter *s, const char *property, const char *parameters,
                              uint32_t vertices, enum channel first, vertex_writer *write)
{
    struct buffer body = new_code(s->e);
    if (vertices == 1) {
        write(s, &body, 0);
        put_setter(s, "void", property, parameters, &body);
        return;
    }
    bool has_arrays = slot_of(s, channel_of_vertex(first, 1))->in_strip;
    put(&body, "switch (vertex) {");
    for (uint32_t vertex = 0; vertex < (has_arrays ? 1 : vertices); vertex++) {
        put(&body, "case %u:", vertex);
        write(s, &body, vertex);
        put(&body, "break;");
    }
    put(&body, "default:");
    if (has_arrays) {
        struct setter indexed = *s;
        struct buffer updates = new_code(s->e);
        indexed.vertex = "vertex";
        write(&indexed, &updates, 1);
        put_block(&body, TEXT(s->e, "if (vertex < %u)", vertices), &updates);
    }
    put(&body, "break;\n}");
    put_setter(s, "void", property, TEXT(s->e, "unsigned vertex, %s", parameters), &body);
}

static void put_texture_setter(const struct setter *s)
{
    struct emitter *e = s->e;
    struct buffer body = new_code(e), taken = new_code(e);
    if (!slot_of(s, CHANNEL_TEXTURE)->varies) {
        put(&body, "(void)self;\n(void)texture;");
        put_setter(s, "void", "texture", "int texture", &body);
        return;
    }
    put(&body, "if (texture < MORF_NONE || texture >= %s_TEXTURES%s)\nreturn;", e->macro_prefix,
        e->art == ART_IN_BANK ? " || !self->art" : "");
    put_update(s, &body, CHANNEL_TEXTURE,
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
    put_block(&body, "if (texture != MORF_NONE)", &taken);
    put_setter(s, "void", "texture", "int texture", &body);
}

static void put_size_setter(const struct setter *s)
{
    struct buffer body = new_code(s->e);
    for (channel_id side = CHANNEL_WIDTH; side <= CHANNEL_HEIGHT; side++) {
        const char *name = channel_name(s->e, side);
        put(&body, "%s = morf__clamp(%s, MORF_FIXED(-%d), MORF_FIXED(%d));", name, name, MAX_LENGTH,
            MAX_LENGTH);
        put_update(s, &body, side, name);
        put_update(s, &body, CHANNEL_WIDTH_FORM + (side - CHANNEL_WIDTH), "0");
    }
    put_setter(s, "void", "size", "morf_fixed width, morf_fixed height", &body);
}

/* For a property that is one channel. */
static void put_plain_setter(const struct setter *s, channel_id channel, const char *type,
                             const char *value)
{
    struct buffer body = new_code(s->e);
    const char *name = channel_name(s->e, channel);
    put_update(s, &body, channel, value);
    put_setter(s, "void", name, TEXT(s->e, "%s %s", type, name), &body);
}

static void put_text_setter(const struct setter *s)
{
    struct buffer body = new_code(s->e);
    put(&body, "%s %s;", setter_affects_touch(s->e, s->index, 0) ? "bool fits =" : "return",
        text_store_call(s->e, s->index));
    put_setter(s, "bool", "text", "const char *utf8", &body);
}

/* Turns to a part, and says whether the object has a setter for it. */
static bool turn_to(struct setter *s, unsigned part)
{
    s->part = part;
    return part ? s->object->exposed & part : text_has_setter(s->object->text);
}

void put_setters(struct emitter *e, struct buffer *header, struct buffer *code)
{
    for (size_t i = 0; i < e->script->objects.count; i++) {
        const struct object *object = &e->script->objects.at[i];
        struct setter s = {e, i, object, header, code, NULL, 0};
        if (turn_to(&s, EXPOSE_POSITION))
            put_vertex_setter(&s, "position", "morf_fixed x, morf_fixed y", object->vertex_count,
                              CHANNEL_X, put_position);
        if (turn_to(&s, EXPOSE_COLOR))
            put_vertex_setter(&s, "color", "morf_color color",
                              has_vertex_colors(object) ? object->vertex_count : 1, CHANNEL_RED,
                              put_color);
        if (turn_to(&s, EXPOSE_TEX))
            put_texture_setter(&s);
        if (turn_to(&s, EXPOSE_VISIBLE))
            put_plain_setter(&s, CHANNEL_VISIBLE, "bool", "(uint8_t)visible");
        if (turn_to(&s, EXPOSE_SIZE))
            put_size_setter(&s);
        if (turn_to(&s, EXPOSE_ANGLE))
            put_plain_setter(&s, CHANNEL_ANGLE, "morf_angle", "(angle & (MORF_TURN - 1))");
        if (turn_to(&s, EXPOSE_OPACITY))
            put_plain_setter(&s, CHANNEL_OPACITY, "morf_fixed", "morf__opacity_of(opacity)");
        if (turn_to(&s, 0))
            put_text_setter(&s);
    }
}
