/* A display clock: turns the program's own counter into the ticks to advance, so that motion is
 * right at the moment when it is seen.
 *
 *     uint64_t began = counter();
 *     hud_advance(&hud, morf_clock_frame(&clock, began));
 *     ...draw, and wait for the display...
 *     morf_clock_shown(&clock, began, counter());
 */
#ifndef MORF_CLOCK_H
#define MORF_CLOCK_H

#include "morf_base.h"

MORF_BEGIN_DECLS

/* A counter that rises by `counts` in `seconds`, and goes from `max` to 0. Milliseconds in 32 bits
 * are {1000, 1, UINT32_MAX}, and NTSC fields {60000, 1001, UINT32_MAX}. */
typedef struct morf_counter {
    uint64_t counts; /* below 2^63 */
    uint16_t seconds;
    uint64_t max;
} morf_counter;

/* The expected delay is the median of this many. */
#define MORF_CLOCK_FRAMES 7

/* Private. It holds no pointer, and may be copied. */
typedef struct morf_clock {
    morf_counter counter;
    uint64_t last; /* reading */
    int64_t owed;  /* time up to then that was not yet given out, in 1/65536 tick */
    uint64_t rest; /* and the rest of it, in 1/counts of that */
    uint32_t delays[MORF_CLOCK_FRAMES]; /* in counts */
    morf_fixed speed;
    uint8_t delay_count, oldest;
    bool paused;
} morf_clock;

/* Every call takes the counter's present reading. Readings must be less than 15/16 of the counter's
 * period apart; one that seems later still is a step back, and no time passes. */
void morf_clock_start(morf_clock *clock, morf_counter counter, uint64_t now);

/* Before computing a frame: the ticks by which to advance every layout in it, to be right at `now`
 * plus the expected delay. As in `advance`, more than 65,535 counts as that. */
morf_ticks morf_clock_frame(morf_clock *clock, uint64_t now);

/* When a frame appears; `began` is the reading that morf_clock_frame had for it. Frames may
 * overlap, and one that is never shown needs no call. */
void morf_clock_shown(morf_clock *clock, uint64_t began, uint64_t now);

/* The expected delay, in counts: 0 until two frames have been shown. */
uint32_t morf_clock_delay(const morf_clock *clock);

/* While paused, frames get no ticks. */
void morf_clock_pause(morf_clock *clock, uint64_t now);
void morf_clock_resume(morf_clock *clock, uint64_t now);

/* From now on: MORF_FIXED(1) is real time, and less than 0 counts as 0. */
void morf_clock_set_speed(morf_clock *clock, uint64_t now, morf_fixed speed);

MORF_END_DECLS

#endif
