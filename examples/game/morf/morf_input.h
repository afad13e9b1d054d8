/* Values from the program. A shown value is in 1/65536, so that a chase moves smoothly. */
#ifndef MORF_INPUT_H
#define MORF_INPUT_H

#include "morf_track.h"

MORF_BEGIN_DECLS

typedef int64_t morf__shown;
#define MORF__SHOWN(value) ((morf__shown)(value)*65536)

/* An input with `chase`. Each function takes the chase's full time. */
typedef struct morf__chase {
    morf__shown behind; /* how far the shown value was from `value` when that was given */
    int32_t value;
    morf_ticks left;
} morf__chase;

void morf__chase_set(morf__chase *chase, int32_t value, morf_ticks time);
morf__shown morf__chase_shown(const morf__chase *chase, morf_ticks time);

/* Returns whether the shown value was on its way. */
bool morf__chase_run(morf__chase *chase, morf_ticks ticks);

/* How far a value is from the stop `low` to the stop `high`, which it is below. */
morf__progress morf__between(morf__shown shown, int32_t low, int32_t high);

/* To the nearest, halves away from zero. */
int32_t morf__shown_rounded(morf__shown shown);

MORF_END_DECLS

#endif
