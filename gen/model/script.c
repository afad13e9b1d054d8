#include "model/script.h"

#include <stdlib.h>

double channel_default(enum object_kind kind, channel_id channel)
{
    static const double defaults[CHANNEL_KINDS] = {
        [CHANNEL_VISIBLE] = 1,  [CHANNEL_TEXTURE] = -1,
        [CHANNEL_PALETTE] = -1, [CHANNEL_BLEND] = MORF_BLEND_OFF,
        [CHANNEL_GAIN] = 64,    [CHANNEL_LIGHT] = -1,
        [CHANNEL_FONT] = -1,    [CHANNEL_STRING] = -1,
        [CHANNEL_U_SIZE] = 1,   [CHANNEL_V_SIZE] = 1,
        [CHANNEL_MAGNI] = 1,    [CHANNEL_OPACITY] = 1,
        [CHANNEL_FIX] = 128,    [CHANNEL_SOURCE] = 256,
        [CHANNEL_RED] = 128,    [CHANNEL_GREEN] = 128,
        [CHANNEL_BLUE] = 128,   [CHANNEL_ALPHA] = 128,
    };
    if (kind == KIND_TEXT && channel == CHANNEL_BLEND)
        return MORF_BLEND_NORMAL;
    if (kind == KIND_TEXT && channel == CHANNEL_FONT)
        return 0; /* the script's only one, or the first mode names another */
    return defaults[channel_kind(channel)];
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
