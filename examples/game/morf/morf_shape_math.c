#include "morf_shape_math.h"

uint32_t morf__root(uint32_t square, uint32_t guess)
{
    if (MORF__HAS_DIVIDE)
        return square > 0 ? morf__newton_root(square, guess) : 0;
    uint32_t root = 0;
    for (uint32_t bit = 1U << 15; bit > 0; bit >>= 1)
        if ((root + bit) * (root + bit) <= square)
            root += bit;
    return root;
}

morf_angle morf__bearing(int32_t x, int32_t y)
{
    /* An odd polynomial for the arc tangent of 0 to 1, in 1/2^30 of a turn. */
    static const int32_t terms[] = {3560537, -14548022, 30784549, -56445353, 170868419};
    uint32_t across = morf__distance(x, 0), down = morf__distance(y, 0);
    uint32_t small = across < down ? across : down, large = across + down - small;
    for (; large >> 16 != 0; large >>= 1)
        small >>= 1;
    if (large == 0)
        return 0;
    int32_t slope = (int32_t)(morf__divide(small << 16, large) << (MORF_UNIT_BITS - 16));
    int32_t square = morf__times(slope, slope), sum = 0;
    for (size_t i = 0; i < sizeof terms / sizeof *terms; i++)
        sum = morf__times(sum, square) + terms[i];
    morf_angle angle = morf__times(sum, slope) / (MORF_UNIT / MORF_TURN);
    angle = across < down ? angle : MORF_TURN / 4 - angle;
    angle = y <= 0 ? angle : MORF_TURN / 2 - angle;
    return x >= 0 ? angle : MORF_TURN - angle;
}
