/* An object's colour, texture and blend. */
#include <math.h>

#include "emit/art.h"
#include "emit/shapes.h"
#include "morf_draw_math.h"

bool is_default(const struct emitter *e, size_t object, channel_id channel)
{
    return slot_is_always(plan_slot(e->plan, object, channel),
                          channel_default(KIND_SPRITE, channel));
}

static const char *byte_text(const struct emitter *e, size_t object, channel_id channel)
{
    const struct slot *slot = plan_slot(e->plan, object, channel);
    const char *text = slot_value(e, object, channel);
    return slot->shift ? TEXT(e, "morf__byte_of(%s)", text) : text;
}

const char *color_text(const struct emitter *e, size_t object, uint32_t vertex)
{
    channel_id red = channel_of_vertex(CHANNEL_RED, vertex);
    return TEXT(e, "(morf_color){%s, %s, %s, %s}", byte_text(e, object, red),
                byte_text(e, object, red + 1), byte_text(e, object, red + 2),
                byte_text(e, object, red + 3));
}

const char *texture_text(const struct emitter *e, size_t object, channel_id channel)
{
    const char *index = slot_value(e, object, channel);
    if (plan_slot(e->plan, object, channel)->range.low < 0)
        return TEXT(e, "morf__texture_at(%s, %s)", textures_table(e), index);
    return TEXT(e, "&%s[%s]", textures_table(e), index);
}

static const char *shade_text(const struct emitter *e, size_t object)
{
    if (is_default(e, object, CHANNEL_SHADE))
        return NULL;
    const char *light =
        is_default(e, object, CHANNEL_LIGHT)
            ? "NULL"
            : TEXT(e, "morf__light_at(f->lights, %s)", slot_value(e, object, CHANNEL_LIGHT));
    const char *gain = slot_value(e, object, CHANNEL_GAIN);
    const struct slot *shade = plan_slot(e->plan, object, CHANNEL_SHADE);
    if (slot_is_always(shade, SHADE_GLOSS))
        return TEXT(e, "morf__gloss(&space, %s, %s)", light, gain);
    if (slot_is_always(shade, SHADE_DIFFUSE))
        return TEXT(e, "morf__diffuse(&space, %s)", light);
    return TEXT(e, "morf__shade(%s, &space, %s, %s)", slot_value(e, object, CHANNEL_SHADE), light,
                gain);
}

static const char *source_text(const struct emitter *e, size_t object)
{
    if (is_default(e, object, CHANNEL_ADDALPHA) || is_default(e, object, CHANNEL_SOURCE))
        return NULL;
    const char *source = slot_value(e, object, CHANNEL_SOURCE);
    if (!plan_slot(e->plan, object, CHANNEL_ADDALPHA)->varies)
        return source;
    return TEXT(e, "%s ? %s : MORF_FULL_LEVEL", slot_value(e, object, CHANNEL_ADDALPHA), source);
}

static void put_level(const struct emitter *e, struct buffer *code, size_t object)
{
    const char *shade = shade_text(e, object), *source = source_text(e, object);
    if (shade && source)
        put(code, "pen->look.level = morf__dim(%s, %s);", shade, source);
    else if (shade || source)
        put(code, "pen->look.level = %s;", shade ? shade : source);
}

void put_look(struct emitter *e, struct buffer *code, size_t object,
              const struct placement *placement)
{
    static const channel_id plain[] = {CHANNEL_U,     CHANNEL_V,    CHANNEL_U_SIZE, CHANNEL_V_SIZE,
                                       CHANNEL_BLEND, CHANNEL_FLIP, CHANNEL_LINEAR};
    for (channel_id channel = CHANNEL_TEXTURE; channel <= CHANNEL_PALETTE; channel++) {
        if (!is_default(e, object, channel))
            put(code, "pen->look.%s = %s;", channel_name(e, channel),
                texture_text(e, object, channel));
    }
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        if (!is_default(e, object, plain[i])) {
            put(code, "pen->look.%s = %s%s;", channel_name(e, plain[i]),
                slot_value(e, object, plain[i]),
                plain[i] == CHANNEL_LINEAR && plan_slot(e->plan, object, plain[i])->varies ? " != 0"
                                                                                           : "");
        }
    }
    if (!is_default(e, object, CHANNEL_FIX))
        put(code, "pen->look.fix = %s;", byte_text(e, object, CHANNEL_FIX));
    for (channel_id channel = CHANNEL_RED; channel <= CHANNEL_ALPHA; channel++) {
        if (!is_default(e, object, channel)) {
            put(code, "pen->look.color = %s;", color_text(e, object, 0));
            break;
        }
    }
    if (!value_is(placement->opacity, MORF_OPAQUE))
        put(code, "pen->look.opacity = %s;",
            value_text(e, placement->opacity, "opacity", C_UINT16));
    put_level(e, code, object);
}
