#include "morf_track.h"

#include "morf_mix.h"

morf__progress morf__linear(morf_ticks elapsed, morf_ticks total)
{
    if (elapsed >= total)
        return MORF__DONE;
    /* Long division, in digits of 10, 9 and 9 bits. */
    uint32_t quotient = 0, rest = elapsed << 1;
    for (int digits = 0; digits < 3; digits++) {
        uint32_t digit = morf__divide(rest << 9, total);
        rest = (rest << 9) - digit * total;
        quotient = (quotient << 9) + digit;
    }
    return (morf__progress)quotient;
}

morf__progress morf__steps(morf_ticks elapsed, morf_ticks total, uint32_t steps)
{
    if (elapsed >= total)
        return MORF__DONE;
    /* elapsed * steps / total, a byte of `steps` at a time. */
    uint32_t high = morf__divide(elapsed * (steps >> 8), total);
    uint32_t rest = elapsed * (steps >> 8) - high * total;
    uint32_t low = morf__divide((rest << 8) + elapsed * (steps & 0xFF), total);
    return morf__linear((high << 8) + low, steps);
}

morf__progress morf__ease(const morf__knot *knots, morf__progress linear)
{
    if (linear >= MORF__DONE)
        return MORF__DONE;
    while (knots[1].x <= linear)
        knots++;
    uint32_t along = (uint32_t)(linear - knots[0].x), width = (uint32_t)(knots[1].x - knots[0].x);
    for (; width >> 21; width >>= 1)
        along >>= 1;
    return morf__lerp(knots[0].y, knots[1].y, morf__linear(along, width));
}

int32_t morf__lerp(int32_t from, int32_t to, morf__progress progress)
{
    /* Two products, since to - from may not fit. */
    int64_t moved = morf__mul(to, progress) - morf__mul(from, progress) + MORF__DONE / 2;
    return (int32_t)morf__saturate(from + (moved >> MORF__PROGRESS_BITS), INT32_MAX);
}

MORF__COMPACT int32_t morf__lerp_within(int32_t from, int32_t to, morf__progress progress,
                                        int32_t high)
{
    return morf__clamp(morf__lerp(from, to, progress), 0, high);
}

MORF__COMPACT int32_t morf__lerp_size(int32_t from, int32_t to, morf__progress progress)
{
    return morf__clamp(morf__lerp(from, to, progress), from < 0 || to < 0 ? -INT32_MAX : 0,
                       from > 0 || to > 0 ? INT32_MAX : 0);
}

MORF__INLINE morf_angle aim(morf_angle *from, morf_angle to, enum morf__turning turning)
{
    enum { NO_TURN = 1 << (MORF_ANGLE_BITS - 4) };
    /* Only a long run of interruptions gets this far. Whole turns go, so that nothing overflows. */
    if (*from > 16 * MORF_TURN || *from < -16 * MORF_TURN)
        *from = (*from & (MORF_TURN - 1)) + (*from > 0 ? 14 : -15) * MORF_TURN;
    morf_angle distance = to - *from;
    if (turning == MORF__RIGHT && distance < -NO_TURN)
        distance &= MORF_TURN - 1;
    else if (turning == MORF__LEFT && distance > NO_TURN)
        distance = -(-distance & (MORF_TURN - 1));
    return *from + distance;
}

morf_angle morf__aim(morf_angle *from, morf_angle to, enum morf__turning turning)
{
    return aim(from, to, turning);
}

morf_angle morf__swing(morf_angle from, morf_angle to, enum morf__turning turning,
                       morf__progress progress)
{
    to = aim(&from, to, turning);
    return morf__mix(from, to, progress);
}

static int16_t row_progress(morf__progress progress)
{
    enum { EXTRA_BITS = MORF__PROGRESS_BITS - MORF__ROW_BITS };
    int32_t rounded = (progress + (1 << (EXTRA_BITS - 1))) >> EXTRA_BITS;
    return (int16_t)(rounded > INT16_MAX ? INT16_MAX : rounded);
}

void morf__mix_lengths(int32_t *restrict out, const int16_t *from, const int16_t *to,
                       morf__progress progress, unsigned shift, size_t blocks)
{
    int16_t shared[MORF__ROW_BLOCK];
    for (size_t i = 0; i < MORF__ROW_BLOCK; i++)
        shared[i] = row_progress(progress);
    if (progress == MORF__DONE)
        from = to;
    for (size_t i = 0; i < blocks * MORF__ROW_BLOCK; i += MORF__ROW_BLOCK)
        morf__mix_keys(&out[i], &from[i], &to[i], shared, MORF__ROW_BITS, shift);
}

void morf__mix_colors(uint8_t *restrict out, const uint8_t *from, const uint8_t *to,
                      morf__progress progress, size_t blocks)
{
    int16_t shared = row_progress(progress);
    if (progress == MORF__DONE)
        from = to;
    for (size_t i = 0; i < blocks * MORF__ROW_BLOCK * 4; i++)
        out[i] = (uint8_t)morf__mix_byte(from[i], to[i], shared, MORF__ROW_BITS);
}
