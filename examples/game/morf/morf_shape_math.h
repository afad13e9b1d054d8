/* Private: arithmetic that shapes and gradients share. */
#ifndef MORF_SHAPE_MATH_H
#define MORF_SHAPE_MATH_H

#include "morf_math.h"

MORF_BEGIN_DECLS

#define MORF__PIXEL MORF_PIXELS(1)
#define MORF__HALF_PIXEL (MORF__PIXEL / 2)

MORF__INLINE morf_coord morf__pixel_centre(int32_t pixel)
{
    return pixel * MORF__PIXEL + MORF__HALF_PIXEL;
}

MORF__INLINE int32_t morf__absolute(int32_t number)
{
    return number < 0 ? -number : number;
}

/* A number times a factor in 1/2^30. */
static inline int32_t morf__times(int32_t number, int32_t factor)
{
    return (int32_t)(morf__mul(number, factor) >> MORF_UNIT_BITS);
}

/* The square root, rounded down. Any guess above 1 will do, and a near one saves time. */
uint32_t morf__root(uint32_t square, uint32_t guess);

/* The same for a square above 0, by Newton's method: after one step it comes down from above. */
MORF__INLINE uint32_t morf__newton_root(uint32_t square, uint32_t guess)
{
    if (!MORF__HAS_DIVIDE)
        return morf__root(square, guess);
    uint32_t root, next = (guess + morf__divide(square, guess)) / 2;
    do {
        root = next;
        next = (root + morf__divide(square, root)) / 2;
    } while (next < root);
    return root;
}

/* The direction of (x, y) on screen, clockwise from straight up: 0 to MORF_TURN, within 1/2^16 of
 * a turn. */
morf_angle morf__bearing(int32_t x, int32_t y);

MORF_END_DECLS

#endif
