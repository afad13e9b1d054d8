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

/* As morf__times, for a number below 2^29: the top word of a product needs no shift. */
MORF__INLINE int32_t times_unit(int32_t number, int32_t factor)
{
    return (int32_t)(morf__mul(number * 4, factor) >> 32);
}

morf_angle morf__bearing(int32_t x, int32_t y)
{
    uint32_t across = morf__distance(x, 0), down = morf__distance(y, 0);
    uint32_t small = across < down ? across : down, large = across + down - small;
    for (; large >> 16 != 0; large >>= 1)
        small >>= 1;
    if (large == 0)
        return 0;
    int32_t slope = (int32_t)(morf__divide(small << 16, large) << (MORF_UNIT_BITS - 16));
    /* An odd polynomial for the arc tangent of 0 to 1, in 1/2^30 of a turn. */
    int32_t square = morf__times(slope, slope);
    int32_t sum = times_unit(3560537, square) - 14548022;
    sum = times_unit(sum, square) + 30784549;
    sum = times_unit(sum, square) - 56445353;
    sum = times_unit(sum, square) + 170868419;
    morf_angle angle = times_unit(sum, slope) / (MORF_UNIT / MORF_TURN);
    angle = across < down ? angle : MORF_TURN / 4 - angle;
    angle = y <= 0 ? angle : MORF_TURN / 2 - angle;
    return x >= 0 ? angle : MORF_TURN - angle;
}
