#include "morf_input.h"

#include "morf_math.h"

morf__shown morf__chase_shown(const morf__chase *chase, morf_ticks time)
{
    return MORF__SHOWN(chase->value) + morf__muldiv(chase->behind, chase->left, time);
}

void morf__chase_set(morf__chase *chase, int32_t value, morf_ticks time)
{
    if (value == chase->value)
        return;
    chase->behind = morf__chase_shown(chase, time) - MORF__SHOWN(value);
    chase->value = value;
    chase->left = time;
}

morf__shown morf__chase_eased(const morf__chase *chase, morf__progress progress)
{
    int64_t rest = ((int64_t)MORF__DONE - progress) * (1 << (32 - MORF__PROGRESS_BITS));
    morf__shown shown = MORF__SHOWN(chase->value) + morf__mul_q32(chase->behind, rest);
    return shown < MORF__SHOWN(INT32_MIN)   ? MORF__SHOWN(INT32_MIN)
           : shown > MORF__SHOWN(INT32_MAX) ? MORF__SHOWN(INT32_MAX)
                                            : shown;
}

void morf__chase_aim(morf__chase *chase, morf__shown shown, int32_t value, morf_ticks time,
                     int32_t period)
{
    if (value == chase->value)
        return;
    morf__shown behind = shown - MORF__SHOWN(value), half = MORF__SHOWN(period) / 2;
    chase->behind = period ? morf__shown_wrapped(behind + half, period) - half : behind;
    chase->value = value;
    chase->left = time;
}

bool morf__chase_jump(morf__chase *chase, int32_t value)
{
    bool moves = chase->left || value != chase->value;
    chase->behind = 0;
    chase->value = value;
    chase->left = 0;
    return moves;
}

int32_t morf__wrapped(int32_t value, int32_t period)
{
    uint32_t size = morf__distance(value, 0);
    int32_t rest = (int32_t)(size - morf__divide(size, (uint32_t)period) * (uint32_t)period);
    return value < 0 && rest ? period - rest : rest;
}

morf__shown morf__shown_wrapped(morf__shown shown, int32_t period)
{
    /* Two loops would be turned into a 64-bit division by some compilers. */
    while (shown < 0 || shown >= MORF__SHOWN(period))
        shown += shown < 0 ? MORF__SHOWN(period) : -MORF__SHOWN(period);
    return shown;
}

bool morf__chase_run(morf__chase *chase, morf_ticks ticks)
{
    if (!chase->left)
        return false;
    chase->left -= ticks < chase->left ? ticks : chase->left;
    return true;
}

morf__progress morf__between(morf__shown shown, int32_t low, int32_t high)
{
    if (shown <= MORF__SHOWN(low))
        return 0;
    return (morf__progress)morf__muldiv(MORF__DONE, shown - MORF__SHOWN(low),
                                        MORF__SHOWN(high) - MORF__SHOWN(low));
}

morf__progress morf__between_quickly(morf__shown shown, int32_t low, int32_t high)
{
    enum { HALF_BITS = MORF__PROGRESS_BITS / 2 };
    uint32_t span = morf__distance(low, high);
    if (shown <= MORF__SHOWN(low) || (uint32_t)shown << 16 || span >> (32 - HALF_BITS))
        return morf__between(shown, low, high);
    uint32_t part = morf__distance(low, (int32_t)(shown >> 16)) << HALF_BITS;
    uint32_t upper = morf__divide(part, span);
    return (morf__progress)(upper << HALF_BITS |
                            morf__divide((part - upper * span) << HALF_BITS, span));
}

int32_t morf__shown_rounded(morf__shown shown)
{
    return (int32_t)((shown + MORF__SHOWN(1) / 2 - (shown < 0)) >> 16);
}
