/* One channel of a `move`: p + v t + a t^2 / 2, exactly.
 *
 * Numbers are whole multiples of 1/MORF__MOTION_UNIT, which holds four decimals and 1/2048 exactly.
 * Kept as P = 180000 p, V = 600 v and A = a in that unit, the position after t ticks is
 * P + V t + A t^2, with no division. A move runs in stretches of at most MORF__STRETCH ticks,
 * counted from its start, which keeps that inside 64 bits and the same however time is cut. */
#ifndef MORF_MOTION_H
#define MORF_MOTION_H

#include "morf_base.h"

MORF_BEGIN_DECLS

#define MORF__MOTION_UNIT 1280000
#define MORF__STRETCH 1024

/* A script's position, speed, acceleration or `bounce` factor, times MORF__MOTION_UNIT. */
typedef int64_t morf__exact;

/* It belongs to the object and outlives the move, since the next move carries on from it. */
typedef struct morf__motion {
    int64_t position, velocity, acceleration; /* P, V and A at the start of the stretch */
    uint32_t elapsed;                         /* ticks since then */
    uint32_t turns; /* whether the channel is an angle: as wide as this to leave no padding */
} morf__motion;

/* Begins a move from the channel's present value, with the speed and acceleration that it was left
 * with. If the last move left that very value, its unrounded position is kept, so nothing drifts;
 * an angle then starts within one turn, as it was left. */
void morf__motion_start_length(morf__motion *motion, morf_fixed present);
void morf__motion_start_angle(morf__motion *motion, morf_angle present);

/* The parts of a channel line, straight after the start. */
void morf__motion_at(morf__motion *motion, morf__exact position);
void morf__motion_vel(morf__motion *motion, morf__exact speed);
void morf__motion_bounce(morf__motion *motion, morf__exact factor);
void morf__motion_acc(morf__motion *motion, morf__exact acceleration);

/* For `set` and `morf`: no speed and no acceleration. */
void morf__motion_rest(morf__motion *motion);

/* Goes to a tick of the stretch and gives the value there: a length saturates, and an angle is
 * within one turn. */
morf_fixed morf__motion_length(morf__motion *motion, morf_ticks elapsed);
morf_angle morf__motion_angle(morf__motion *motion, morf_ticks elapsed);

/* Ends the stretch at the tick last gone to, and begins the next one there. */
void morf__motion_settle(morf__motion *motion);

/* What an `until` watches. */
enum morf__quantity { MORF__POSITION, MORF__SPEED };

/* At the start of a move: the side of `value` that the quantity is on, -1 or 1, or 0 if it is on
 * the value and must leave it first. `bounces` says that the channel's line has `bounce`. */
int8_t morf__motion_side(const morf__motion *motion, enum morf__quantity quantity,
                         morf__exact value, bool bounces);

/* At the start of a stretch: its first tick, from 1, on which the `until` holds, or MORF_NEVER.
 * Brings `side` up to that tick, or to the end of the stretch. It does not try every tick. */
morf_ticks morf__motion_reach(const morf__motion *motion, enum morf__quantity quantity,
                              morf__exact value, int8_t *side);

/* After morf__motion_settle, for the `until` that won: sets the quantity to exactly the value, and
 * gives a position the speed with which it arrived from `side`. */
void morf__motion_land(morf__motion *motion, enum morf__quantity quantity, morf__exact value,
                       int8_t side);

MORF_END_DECLS

#endif
