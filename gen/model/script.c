#include "model/script.h"

#include <stdlib.h>

#define KIND_ROW(id, keyword, vertices, traits, with) {keyword, vertices, traits},
const struct kind_info KINDS[] = {OBJECT_KINDS(KIND_ROW, )};

double channel_default(enum object_kind kind, channel_id channel)
{
    if (channel == CHANNEL_BLEND && kind_has(kind, TRAIT_BLENDS))
        return MORF_BLEND_NORMAL;
    if ((channel == CHANNEL_ANCHOR_X || channel == CHANNEL_ANCHOR_Y) && kind == KIND_ARC)
        return 0.5;
    if (channel == CHANNEL_FONT && kind == KIND_TEXT)
        return 0;
    return channel_info(channel)->initial;
}

static int compare_channel(const void *channel, const void *setting)
{
    channel_id wanted = *(const channel_id *)channel;
    channel_id found = ((const struct setting *)setting)->channel;
    return (wanted > found) - (wanted < found);
}

const struct setting *mode_setting(const struct mode *mode, channel_id channel)
{
    if (!mode->settings.count)
        return NULL;
    return bsearch(&channel, mode->settings.at, mode->settings.count, sizeof(struct setting),
                   compare_channel);
}

double starting_value(const struct object *object, channel_id channel)
{
    if (channel == CHANNEL_STRING && object->text && object->text->pattern != NONE)
        return (double)object->text->pattern;
    const struct setting *first =
        object->modes.count ? mode_setting(object->modes.at, channel) : NULL;
    if (first)
        return first->value;
    if ((channel == CHANNEL_WIDTH_FORM || channel == CHANNEL_HEIGHT_FORM) && object->starts_fitting)
        return SIZE_FIT;
    if (channel == CHANNEL_LEADING && object->text)
        return object->text->line_height;
    return channel == CHANNEL_BLEND && object->starts_blending
               ? MORF_BLEND_NORMAL
               : channel_default(object->kind, channel);
}

bool some_mode_sets(const struct object *object, channel_id channel)
{
    EACH (mode, object->modes) {
        if (mode_setting(mode, channel))
            return true;
    }
    return false;
}

bool modes_agree_on(const struct object *object, channel_id channel, double value)
{
    EACH (mode, object->modes) {
        const struct setting *setting = mode_setting(mode, channel);
        if (setting && setting->value != value)
            return false;
    }
    return starting_value(object, channel) == value;
}

int32_t input_held(const struct input *input, int32_t value)
{
    if (!input->wraps)
        return value < input->low ? input->low : value > input->high ? input->high : value;
    int32_t rest = value % (input->high + 1);
    return rest < 0 ? rest + input->high + 1 : rest;
}
