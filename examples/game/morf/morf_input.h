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

/* The shown value under an ease, at the progress that the chase's time has reached. */
morf__shown morf__chase_eased(const morf__chase *chase, morf__progress progress);

/* morf__chase_set for an input that eases or wraps, which now shows `shown`. With a `period` other
 * than 0, it goes the shorter way round, and forwards at a tie. */
void morf__chase_aim(morf__chase *chase, morf__shown shown, int32_t value, morf_ticks time,
                     int32_t period);

/* Returns whether that changed the shown value, or may have. */
bool morf__chase_jump(morf__chase *chase, int32_t value);

/* Each brings a value into 0 to `period`, which it leaves out. A shown one is a few periods off at
 * most. */
int32_t morf__wrapped(int32_t value, int32_t period);
morf__shown morf__shown_wrapped(morf__shown shown, int32_t period);

/* Returns whether the shown value was on its way. */
bool morf__chase_run(morf__chase *chase, morf_ticks ticks);

/* How far a value is from the stop `low` to the stop `high`, which it is below. */
morf__progress morf__between(morf__shown shown, int32_t low, int32_t high);

/* The same bits, and much sooner for a whole value: for a script whose pointer may set it. */
morf__progress morf__between_quickly(morf__shown shown, int32_t low, int32_t high);

/* To the nearest, halves away from zero. */
int32_t morf__shown_rounded(morf__shown shown);

MORF_END_DECLS

#endif
