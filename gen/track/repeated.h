/* Actions of one layer that have the very same tracks, as "play" and "loop" often do, share their
 * code and their state. Only one of them can be playing. */
#ifndef GEN_TRACK_REPEATED_H
#define GEN_TRACK_REPEATED_H

#include "model/script.h"

/* For each action, the first such one; mostly that is itself. */
const size_t *original_actions(struct arena *arena, const struct script *script);

#endif
