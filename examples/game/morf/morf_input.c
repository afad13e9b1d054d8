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

int32_t morf__shown_rounded(morf__shown shown)
{
    return (int32_t)((shown + MORF__SHOWN(1) / 2 - (shown < 0)) >> 16);
}
