#include "morf_clock.h"

#include "morf_math.h"

#define ONE_TICK ((int64_t)MORF_FIXED(1))
#define MAX_TICKS 65535
#define AGES ((int64_t)1 << 60) /* where time saturates */

/* The counts from one reading to a later one; 0 for a step back. */
static uint64_t counts_between(const morf_counter *counter, uint64_t earlier, uint64_t later)
{
    uint64_t counts = later - earlier + (later < earlier ? counter->max + 1 : 0);
    return counts > counter->max - (counter->max >> 4) ? 0 : counts;
}

/* Counts as time at the clock's speed, in 1/65536 tick. The remainder goes in and out by `rest`. */
static int64_t to_time(const morf_clock *clock, uint64_t counts, uint64_t *rest)
{
    uint32_t ticks = (uint32_t)clock->counter.seconds * MORF_TICKS_PER_SECOND;
    uint64_t divisor = clock->counter.counts;
    morf__wide bits = morf__wide_mul(counts, morf__umul(ticks, (uint32_t)clock->speed));
    bits.low += *rest;
    bits.high += bits.low < *rest;
    if (bits.high >= divisor)
        return AGES;
    for (int digit = 0; digit < 64; digit++) {
        bits.high = bits.high << 1 | bits.low >> 63;
        bits.low <<= 1;
        if (bits.high >= divisor) {
            bits.high -= divisor;
            bits.low |= 1;
        }
    }
    *rest = bits.high;
    return bits.low < AGES ? (int64_t)bits.low : AGES;
}

static void catch_up(morf_clock *clock, uint64_t now)
{
    uint64_t counts = counts_between(&clock->counter, clock->last, now);
    if (counts == 0)
        return;
    clock->last = now;
    if (!clock->paused)
        clock->owed = morf__saturate(clock->owed + to_time(clock, counts, &clock->rest), AGES);
}

void morf_clock_start(morf_clock *clock, morf_counter counter, uint64_t now)
{
    /* Field by field: a compiler may copy the whole with memmove, which firmware need not have. */
    clock->counter.counts = counter.counts;
    clock->counter.seconds = counter.seconds;
    clock->counter.max = counter.max;
    clock->last = now;
    clock->owed = ONE_TICK / 2; /* so that every frame's time rounds to the nearest */
    clock->rest = 0;
    clock->speed = MORF_FIXED(1);
    clock->delay_count = clock->oldest = 0;
    clock->paused = false;
}

morf_ticks morf_clock_frame(morf_clock *clock, uint64_t now)
{
    catch_up(clock, now);
    if (clock->paused)
        return 0;
    uint64_t rest = clock->rest;
    int64_t due = clock->owed + to_time(clock, morf_clock_delay(clock), &rest);
    if (due < 0)
        return 0; /* the delay has shrunk: wait for time to catch up */
    clock->owed -= due & -ONE_TICK;
    return (morf_ticks)morf__saturate(due >> MORF_FIXED_BITS, MAX_TICKS);
}

void morf_clock_shown(morf_clock *clock, uint64_t began, uint64_t now)
{
    uint64_t counts = counts_between(&clock->counter, began, now);
    clock->delays[clock->oldest] = counts < UINT32_MAX ? (uint32_t)counts : UINT32_MAX;
    if (++clock->oldest == MORF_CLOCK_FRAMES)
        clock->oldest = 0;
    if (clock->delay_count < MORF_CLOCK_FRAMES)
        clock->delay_count++;
}

/* The least delay that half of them do not exceed. A first frame is often slow, and one delay alone
 * cannot show that. */
uint32_t morf_clock_delay(const morf_clock *clock)
{
    int count = clock->delay_count;
    if (count < 2)
        return 0;
    uint32_t median = UINT32_MAX;
    for (int i = 0; i < count; i++) {
        int no_longer = 0;
        for (int other = 0; other < count; other++)
            no_longer += clock->delays[other] <= clock->delays[i];
        if (no_longer * 2 >= count && clock->delays[i] < median)
            median = clock->delays[i];
    }
    return median;
}

void morf_clock_pause(morf_clock *clock, uint64_t now)
{
    catch_up(clock, now);
    clock->paused = true;
}

void morf_clock_resume(morf_clock *clock, uint64_t now)
{
    catch_up(clock, now);
    clock->last = clock->paused ? now : clock->last; /* a pause may outlast the counter's period */
    clock->paused = false;
}

void morf_clock_set_speed(morf_clock *clock, uint64_t now, morf_fixed speed)
{
    catch_up(clock, now);
    clock->speed = speed < 0 ? 0 : speed;
}
