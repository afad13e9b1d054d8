#include "check/properties.h"

#include <string.h>

#include "model/loaded.h"

/* Keeps the list rising. Most properties arrive in that order. */
static void add(struct properties *properties, channel_id property)
{
    size_t place = properties->count;
    while (place && properties->at[place - 1] > property)
        place--;
    if (place && properties->at[place - 1] == property)
        return;
    memmove(&properties->at[place + 1], &properties->at[place],
            (properties->count++ - place) * sizeof(channel_id));
    properties->at[place] = property;
}

static void add_channel(struct properties *properties, const struct object *object,
                        channel_id channel)
{
    if (channel_info(channel)->property)
        add(properties, channel);
    if (channel != CHANNEL_TEXTURE)
        return;
    add(properties, CHANNEL_U);
    add(properties, CHANNEL_U_SIZE);
    for (channel_id side = CHANNEL_WIDTH; side <= CHANNEL_HEIGHT; side++) {
        if (takes_texture_side(object, side))
            add(properties, side);
    }
}

channel_id property_of(channel_id channel)
{
    if (channel == CHANNEL_FIX || channel == CHANNEL_SOURCE)
        return CHANNEL_BLEND;
    if (channel == CHANNEL_WIDTH_FORM || channel == CHANNEL_HEIGHT_FORM)
        return CHANNEL_WIDTH + (channel - CHANNEL_WIDTH_FORM);
    while (!channel_info(channel)->property)
        channel--;
    return channel;
}

void properties_of_mode(const struct object *object, const struct mode *mode,
                        struct properties *properties)
{
    properties->count = 0;
    EACH (setting, mode->settings)
        add_channel(properties, object, setting->channel);
}

void properties_exposed(const struct object *object, struct properties *properties)
{
    properties->count = 0;
    if (object->exposed & EXPOSE_TEX)
        add_channel(properties, object, CHANNEL_TEXTURE);
    if (object->exposed & EXPOSE_VISIBLE)
        add(properties, CHANNEL_VISIBLE);
    if (object->exposed & EXPOSE_SIZE) {
        add(properties, CHANNEL_WIDTH);
        add(properties, CHANNEL_HEIGHT);
    }
    if (object->exposed & EXPOSE_ANGLE)
        add(properties, CHANNEL_ANGLE);
    if (object->exposed & EXPOSE_OPACITY)
        add(properties, CHANNEL_OPACITY);
    for (uint32_t vertex = 0; vertex < object->vertex_count; vertex++) {
        if (object->exposed & EXPOSE_POSITION) {
            properties->at[properties->count++] = channel_of_vertex(CHANNEL_X, vertex);
            properties->at[properties->count++] = channel_of_vertex(CHANNEL_Y, vertex);
        }
        if (object->exposed & EXPOSE_COLOR)
            properties->at[properties->count++] = channel_of_vertex(CHANNEL_RED, vertex);
    }
    for (unsigned drive = 0; exposed_drives(object) >> drive; drive++)
        add(properties, DRIVEN_CHANNELS[drive]);
}

const char *property_name(struct arena *arena, const struct object *object, channel_id property)
{
    if (property == PROPERTY_CLIP)
        return "the clip";
    enum channel kind = channel_kind(property);
    bool has_several = kind == CHANNEL_RED ? has_vertex_colors(object)
                                           : kind >= CHANNEL_X && object->vertex_count > 1;
    if (has_several)
        return arena_printf(arena, "the %s of vertex %u", CHANNELS[kind].property,
                            (unsigned)channel_vertex(property));
    return arena_printf(arena, "the %s", CHANNELS[kind].property);
}
