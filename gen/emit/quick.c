/* Sprites so plain that a loop over many can write their records itself. */
#include "emit/shapes.h"
#include "morf_scene.h"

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

/* In 1/16 pixel; NULL unless it is always the same whole number of those. */
static const char *side(const struct emitter *e, size_t object, const struct placement *placement,
                        enum channel origin, enum channel size)
{
    struct value length = edge(e, placement->scale, value_of(e, object, origin),
                               value_of(e, object, size), fixed_value(NULL));
    if (length.text || length.number <= 0 || length.number % 64 ||
        length.number > MORF_PIXELS(MORF_QUICK_SIDE_MAX))
        return NULL;
    return hole(e, channel_name(e, size), C_UINT32, length.number / 64,
                number_literal(e, length.number / 64, 4));
}

const char *quick_code(struct emitter *e, size_t object, const struct placement *placement)
{
    const struct object *sprite = &e->script->objects.at[object];
    if (sprite->kind != KIND_SPRITE || sprite->flipbook != NONE || placement->parent_space ||
        !value_is(placement->opacity, MORF_OPAQUE) || !has_plain_look(e, object) ||
        !has_whole_texture(e, object) || placement->clip)
        return NULL;
    const char *width = side(e, object, placement, CHANNEL_X, CHANNEL_WIDTH);
    const char *height = side(e, object, placement, CHANNEL_Y, CHANNEL_HEIGHT);
    if (!width || !height)
        return NULL;
    bool textured = !is_default(e, object, CHANNEL_TEXTURE);
    struct buffer code = new_code(e);
    if (placement->shown.text)
        put(&code, "if (!(%s))\ncontinue;", placement->shown.text);
    put(&code, "morf_color color = %s;", color_text(e, object, 0));
    put(&code, "morf_coord x = %s;\nmorf_coord y = %s;", placement->x, placement->y);
    put(&code,
        "if (!morf_quick_sprite(next, priority%s, %s, color, %s, x, y, %s, %s))\nbreak;\nnext++;",
        textured && !is_default(e, object, CHANNEL_LINEAR) ? " | MORF_PRIM_LINEAR" : "",
        slot_value(e, object, CHANNEL_BLEND),
        textured ? texture_text(e, object, CHANNEL_TEXTURE) : "NULL", width, height);
    return buffer_text(&code);
}
