/* Values from the program. A shown value is in 1/65536, so that a chase moves smoothly. */
#ifndef MORF_INPUT_H
#define MORF_INPUT_H

#include "morf_track.h"

MORF_BEGIN_DECLS

typedef int64_t morf_shown;
#define MORF_SHOWN(value) ((morf_shown)(value)*65536)

/* An input with `chase`. Each function takes the chase's full time. */
typedef struct morf_chase {
    morf_shown behind; /* how far the shown value was from `value` when that was given */
    int32_t value;
    morf_ticks left;
} morf_chase;

void morf_chase_set(morf_chase *chase, int32_t value, morf_ticks time);
morf_shown morf_chase_shown(const morf_chase *chase, morf_ticks time);

/* Returns whether the shown value was on its way. */
bool morf_chase_run(morf_chase *chase, morf_ticks ticks);

/* How far a value is from the stop `low` to the stop `high`, which it is below. */
morf_progress morf_between(morf_shown shown, int32_t low, int32_t high);

/* To the nearest, halves away from zero. */
int32_t morf_shown_rounded(morf_shown shown);

MORF_END_DECLS

#endif
