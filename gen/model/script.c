#include "model/script.h"

#include <stdlib.h>

#define KIND_ROW(id, keyword, vertices, traits, with) {keyword, vertices, traits},
const struct kind_info KINDS[] = {OBJECT_KINDS(KIND_ROW, )};

double channel_default(enum object_kind kind, channel_id channel)
{
    if (channel == CHANNEL_BLEND && kind_has(kind, TRAIT_BLENDS))
        return MORF_BLEND_NORMAL;
    if (channel == CHANNEL_FONT && kind == KIND_TEXT)
        return 0; /* the script's only one, or the first mode names another */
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
