/* A property is the unit of ownership: the channels that are set together. It is known by the
 * channel_id of one of them. */
#ifndef GEN_CHECK_PROPERTIES_H
#define GEN_CHECK_PROPERTIES_H

#include "check/checker.h"

/* The right to force clips, which no channel stands for. */
enum { PROPERTY_CLIP = MAX_CHANNELS, PROPERTY_COUNT };

struct properties {
    size_t count;
    channel_id at[PROPERTY_COUNT]; /* rising */
};

/* The property that a channel is part of. */
channel_id property_of(channel_id channel);

void properties_of_mode(const struct object *object, const struct mode *mode,
                        struct properties *properties);
void properties_exposed(const struct object *object, struct properties *properties);

/* As in "... of the object". */
const char *property_name(struct arena *arena, const struct object *object, channel_id property);

#endif
