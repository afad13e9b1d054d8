#include "morf_curve.h"

morf__progress morf__eased(const morf__parabola *curve, morf_ticks elapsed, morf_ticks total)
{
    if (curve && !curve->end)
        return morf__steps(elapsed, total, curve->halvings);
    morf__progress linear = morf__linear(elapsed, total);
    if (!curve || linear == MORF__DONE)
        return linear;
    while (linear >= curve->end)
        curve++;
    return morf__parabola_at(curve, linear);
}
