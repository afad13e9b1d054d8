#include "check/properties.h"

/* A channel with no name is only ever set along with one that has. */
static const char *const NAMES[CHANNEL_KINDS] = {
    [CHANNEL_VISIBLE] = "visibility",
    [CHANNEL_PRI] = "priority",
    [CHANNEL_TEXTURE] = "texture",
    [CHANNEL_PALETTE] = "palette",
    [CHANNEL_BLEND] = "blend",
    [CHANNEL_LINEAR] = "filter",
    [CHANNEL_FLIP] = "flip",
    [CHANNEL_CULL] = "culling",
    [CHANNEL_SHADE] = "shade",
    [CHANNEL_FONT] = "font",
    [CHANNEL_STRING] = "string",
    [CHANNEL_ALIGN] = "alignment",
    [CHANNEL_WIDTH] = "size",
    [CHANNEL_CENTER_X] = "center",
    [CHANNEL_DEPTH] = "depth",
    [CHANNEL_ANGLE] = "angle",
    [CHANNEL_XANGLE] = "xangle",
    [CHANNEL_YANGLE] = "yangle",
    [CHANNEL_U] = "uv",
    [CHANNEL_U_SIZE] = "uvsize",
    [CHANNEL_MAGNI] = "magni",
    [CHANNEL_OPACITY] = "opacity",
    [CHANNEL_X] = "x",
    [CHANNEL_Y] = "y",
    [CHANNEL_RED] = "colour",
};

/* Properties that are not a vertex's are gathered as bits. */
typedef uint64_t property_bits;
#define BIT(property) ((property_bits)1 << (property))

static property_bits bits_of(const struct object *object, channel_id channel)
{
    if (channel == CHANNEL_TEXTURE)
        return BIT(CHANNEL_TEXTURE) | BIT(CHANNEL_U) | BIT(CHANNEL_U_SIZE) |
               (object->sized_by_texture ? BIT(CHANNEL_WIDTH) : 0);
    return NAMES[channel] ? BIT(channel) : 0;
}

static void start_with(struct properties *properties, property_bits bits)
{
    properties->count = 0;
    for (; bits; bits &= bits - 1)
        properties->at[properties->count++] = (channel_id)__builtin_ctzll(bits);
}

void properties_of_mode(const struct object *object, const struct mode *mode,
                        struct properties *properties)
{
    const struct setting *settings = mode->settings.at;
    property_bits bits = 0;
    size_t i = 0;
    for (; i < mode->settings.count && settings[i].channel < CHANNEL_X; i++)
        bits |= bits_of(object, settings[i].channel);
    start_with(properties, bits);
    for (; i < mode->settings.count; i++) {
        if (NAMES[channel_kind(settings[i].channel)])
            properties->at[properties->count++] = settings[i].channel;
    }
}

void properties_exposed(const struct object *object, struct properties *properties)
{
    start_with(properties, (object->exposed & EXPOSE_TEX ? bits_of(object, CHANNEL_TEXTURE) : 0) |
                               (object->exposed & EXPOSE_VISIBLE ? BIT(CHANNEL_VISIBLE) : 0));
    for (uint32_t vertex = 0; vertex < object->vertex_count; vertex++) {
        if (object->exposed & EXPOSE_POSITION) {
            properties->at[properties->count++] = channel_of_vertex(CHANNEL_X, vertex);
            properties->at[properties->count++] = channel_of_vertex(CHANNEL_Y, vertex);
        }
        if (object->exposed & EXPOSE_COLOR)
            properties->at[properties->count++] = channel_of_vertex(CHANNEL_RED, vertex);
    }
}

const char *property_name(struct arena *arena, const struct object *object, channel_id property)
{
    if (property == PROPERTY_CLIP)
        return "the clip";
    enum channel kind = channel_kind(property);
    bool has_several = kind == CHANNEL_RED ? is_one_of(object, LINE_KINDS)
                                           : kind >= CHANNEL_X && object->vertex_count > 1;
    if (has_several)
        return arena_printf(arena, "the %s of vertex %u", NAMES[kind],
                            (unsigned)channel_vertex(property));
    return arena_printf(arena, "the %s", NAMES[kind]);
}
