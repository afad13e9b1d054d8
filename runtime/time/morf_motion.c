#include "morf_motion.h"

#include "morf_math.h"

/* From a script's numbers to P and V. */
#define POSITION_FACTOR (2 * MORF_TICKS_PER_SECOND * MORF_TICKS_PER_SECOND)
#define SPEED_FACTOR (2 * MORF_TICKS_PER_SECOND)

/* P for one step of a morf_fixed, and of a morf_angle, which is 2^ANGLE_SHIFT times as much. */
#define FIXED_STEP ((int32_t)((int64_t)POSITION_FACTOR * MORF__MOTION_UNIT >> MORF_FIXED_BITS))
#define ANGLE_SHIFT (MORF_FIXED_BITS - MORF_ANGLE_BITS)
#define ANGLE_STEP (FIXED_STEP << ANGLE_SHIFT)
#define ONE_TURN ((int64_t)ANGLE_STEP * MORF_TURN)

/* The language's limits, which hold for what a move shows and what it hands on. */
#define MAX_LENGTH MORF_FIXED(16383)
#define MAX_SPEED ((int64_t)32767 * SPEED_FACTOR * MORF__MOTION_UNIT)

/* Within a move P and V go much further: as far as lets a stretch stay inside 64 bits. */
#define POSITION_BOUND ((int64_t)1 << 62)
#define VELOCITY_BOUND ((int64_t)1 << 51)

/* A product that fits. */
static int64_t times(int64_t value, uint32_t factor)
{
    uint32_t high = (uint32_t)((uint64_t)value >> 32) * factor;
    return (int64_t)(morf__umul((uint32_t)value, factor) + ((uint64_t)high << 32));
}

/* P in steps of a morf_fixed or a morf_angle, to the nearest. */
static int64_t in_steps(int64_t position, bool of_angle)
{
    /* 2^85 / FIXED_STEP, rounded up, which divides exactly below 2^63. */
    const uint64_t reciprocal = 0x98B5BF2C03E529C5U;
    uint64_t size = morf__magnitude(position) + (of_angle ? ANGLE_STEP / 2 : FIXED_STEP / 2);
    uint64_t steps = morf__wide_mul(size, reciprocal).high >> 21;
    steps = of_angle ? steps >> ANGLE_SHIFT : steps;
    return position < 0 ? -(int64_t)steps : (int64_t)steps;
}

static morf_fixed as_length(int64_t steps)
{
    return (morf_fixed)morf__saturate(steps, MAX_LENGTH);
}

static morf_angle as_angle(int64_t steps)
{
    return (morf_angle)(steps & (MORF_TURN - 1));
}

static int64_t position_at(const morf__motion *motion, morf_ticks tick)
{
    return motion->position + times(motion->velocity + times(motion->acceleration, tick), tick);
}

static int64_t velocity_at(const morf__motion *motion, morf_ticks tick)
{
    return motion->velocity + times(motion->acceleration, 2 * tick);
}

static int64_t bounded(int64_t value, int64_t bound, int64_t whole_turns, bool turns)
{
    int64_t held = morf__saturate(value, bound);
    if (held == value || !turns)
        return held;
    return value < 0 ? value + whole_turns : value - whole_turns;
}

/* An angle loses nothing by shedding whole turns, or whole turns a tick. */
void morf__motion_settle(morf__motion *motion)
{
    int64_t position = position_at(motion, motion->elapsed);
    int64_t velocity = velocity_at(motion, motion->elapsed);
    motion->position = bounded(position, POSITION_BOUND, ONE_TURN * 4096, motion->turns);
    motion->velocity = bounded(velocity, VELOCITY_BOUND, ONE_TURN, motion->turns);
    motion->elapsed = 0;
}

static void start(morf__motion *motion, int32_t present, bool turns)
{
    motion->turns = turns;
    morf__motion_settle(motion);
    int32_t step = turns ? ANGLE_STEP : FIXED_STEP;
    int64_t steps = in_steps(motion->position, turns);
    bool carries_on = (turns ? as_angle(steps) : steps) == present;
    int64_t fraction = carries_on ? motion->position - times(steps, (uint32_t)step) : 0;
    motion->position = morf__mul(present, step) + fraction;
    motion->velocity = morf__saturate(motion->velocity, MAX_SPEED);
}

void morf__motion_start_length(morf__motion *motion, morf_fixed present)
{
    start(motion, present, false);
}

void morf__motion_start_angle(morf__motion *motion, morf_angle present)
{
    start(motion, present, true);
}

void morf__motion_at(morf__motion *motion, morf__exact position)
{
    motion->position = times(position, POSITION_FACTOR);
}

void morf__motion_vel(morf__motion *motion, morf__exact speed)
{
    motion->velocity = times(speed, SPEED_FACTOR);
}

void morf__motion_bounce(morf__motion *motion, morf__exact factor)
{
    /* morf__muldiv takes a ratio of 1 at most, so the factor's whole part moves to the speed. */
    const int64_t largest = (int64_t)MORF__MOTION_UNIT << 16;
    int64_t size = (int64_t)morf__magnitude(morf__saturate(factor, largest));
    int64_t speed = morf__muldiv(times(motion->velocity, 1 << 16), size, largest);
    motion->velocity = morf__saturate(factor < 0 ? speed : -speed, MAX_SPEED);
}

void morf__motion_acc(morf__motion *motion, morf__exact acceleration)
{
    motion->acceleration = acceleration;
}

void morf__motion_rest(morf__motion *motion)
{
    motion->position = motion->velocity = motion->acceleration = 0;
    motion->elapsed = 0;
}

morf_fixed morf__motion_length(morf__motion *motion, morf_ticks elapsed)
{
    motion->elapsed = elapsed;
    return as_length(in_steps(position_at(motion, elapsed), false));
}

morf_angle morf__motion_angle(morf__motion *motion, morf_ticks elapsed)
{
    motion->elapsed = elapsed;
    return as_angle(in_steps(position_at(motion, elapsed), true));
}

/* How far a quantity is from a value, as a motion of its own. */
struct gap {
    morf__motion curve;
    int32_t near; /* 1/256 */
};

static void start_gap(struct gap *gap, const morf__motion *motion, enum morf__quantity quantity,
                      morf__exact value)
{
    bool of_speed = quantity == MORF__SPEED;
    int32_t factor = of_speed ? SPEED_FACTOR : POSITION_FACTOR;
    gap->curve.position =
        (of_speed ? motion->velocity : motion->position) - times(value, (uint32_t)factor);
    gap->curve.velocity = of_speed ? motion->acceleration * 2 : motion->velocity;
    gap->curve.acceleration = of_speed ? 0 : motion->acceleration;
    gap->near = factor * (MORF__MOTION_UNIT / 256);
}

static int side_at(const struct gap *gap, morf_ticks tick)
{
    int64_t distance = position_at(&gap->curve, tick);
    return (distance > gap->near) - (distance < -gap->near);
}

/* Whether the next tick takes it up or down. That changes once at most. */
static bool rises_at(const struct gap *gap, morf_ticks tick)
{
    return velocity_at(&gap->curve, tick) + gap->curve.acceleration > 0;
}

/* The next tick on which the curve is on another side or has turned back; at the latest, the one
 * after the stretch. Up to there it goes one way, so bisection finds it. */
static morf_ticks next_change(const struct gap *gap, morf_ticks tick, int side)
{
    bool rises = rises_at(gap, tick);
    morf_ticks changed = MORF__STRETCH + 1;
    while (changed - tick > 1) {
        morf_ticks middle = (tick + changed) / 2;
        if (side_at(gap, middle) == side && rises_at(gap, middle) == rises)
            tick = middle;
        else
            changed = middle;
    }
    return changed;
}

int8_t morf__motion_side(const morf__motion *motion, enum morf__quantity quantity,
                         morf__exact value, bool bounces)
{
    struct gap gap;
    start_gap(&gap, motion, quantity, value);
    int side = side_at(&gap, 0);
    if (side == 0 && bounces)
        side = (gap.curve.acceleration < 0) - (gap.curve.acceleration > 0);
    return (int8_t)side;
}

morf_ticks morf__motion_reach(const morf__motion *motion, enum morf__quantity quantity,
                              morf__exact value, int8_t *side)
{
    struct gap gap;
    start_gap(&gap, motion, quantity, value);
    for (morf_ticks tick = 1; tick <= MORF__STRETCH; tick = next_change(&gap, tick, *side)) {
        int now = side_at(&gap, tick);
        if (*side != 0 && now != *side)
            return tick;
        *side = (int8_t)now;
    }
    return MORF_NEVER;
}

/* The square root of V^2 + 4 A way, or 0. That is the same from any point of a move. */
static int64_t speed_after(const morf__motion *motion, int64_t way)
{
    uint64_t speed = morf__magnitude(motion->velocity);
    morf__wide square = morf__wide_mul(speed, speed);
    morf__wide gain =
        morf__wide_mul(morf__magnitude(motion->acceleration) << 2, morf__magnitude(way));
    if ((motion->acceleration < 0) != (way < 0)) {
        gain.high = ~gain.high + (gain.low == 0);
        gain.low = 0 - gain.low;
    }
    square.low += gain.low;
    square.high += gain.high + (square.low < gain.low);
    return square.high >> 63 ? 0 : (int64_t)morf__wide_root(square);
}

void morf__motion_land(morf__motion *motion, enum morf__quantity quantity, morf__exact value,
                       int8_t side)
{
    if (quantity == MORF__SPEED) {
        morf__motion_vel(motion, value);
        return;
    }
    int64_t position = times(value, POSITION_FACTOR);
    int64_t speed = speed_after(motion, position - motion->position);
    motion->position = position;
    motion->velocity = side > 0 ? -speed : speed;
}
