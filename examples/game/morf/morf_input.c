#include "morf_input.h"

#include "morf_math.h"

morf_shown morf_chase_shown(const morf_chase *chase, morf_ticks time)
{
    return MORF_SHOWN(chase->value) + morf_muldiv(chase->behind, chase->left, time);
}

void morf_chase_set(morf_chase *chase, int32_t value, morf_ticks time)
{
    if (value == chase->value)
        return;
    chase->behind = morf_chase_shown(chase, time) - MORF_SHOWN(value);
    chase->value = value;
    chase->left = time;
}

bool morf_chase_run(morf_chase *chase, morf_ticks ticks)
{
    if (!chase->left)
        return false;
    chase->left -= ticks < chase->left ? ticks : chase->left;
    return true;
}

morf_progress morf_between(morf_shown shown, int32_t low, int32_t high)
{
    if (shown <= MORF_SHOWN(low))
        return 0;
    return (morf_progress)morf_muldiv(MORF_DONE, shown - MORF_SHOWN(low),
                                      MORF_SHOWN(high) - MORF_SHOWN(low));
}

int32_t morf_shown_rounded(morf_shown shown)
{
    return (int32_t)((shown + MORF_SHOWN(1) / 2 - (shown < 0)) >> 16);
}
