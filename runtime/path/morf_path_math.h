/* Private: the vectors and curves of the vector rasterizer. */
#ifndef MORF_PATH_MATH_H
#define MORF_PATH_MATH_H

#include "morf_compiler.h"
#include "morf_math.h"

MORF_BEGIN_DECLS

/* A place or a step: in a shape's own morf_fixed, in morf_coords, or a direction MORF_UNIT long. */
typedef struct morf__xy {
    int32_t x, y;
} morf__xy;

MORF__INLINE morf__xy morf__xy_of(int32_t x, int32_t y)
{
    morf__xy result = {x, y};
    return result;
}

MORF__INLINE morf__xy morf__xy_add(morf__xy a, morf__xy b)
{
    return morf__xy_of(a.x + b.x, a.y + b.y);
}

MORF__INLINE morf__xy morf__xy_sub(morf__xy a, morf__xy b)
{
    return morf__xy_of(a.x - b.x, a.y - b.y);
}

MORF__INLINE morf__xy morf__xy_negated(morf__xy a)
{
    return morf__xy_of(-a.x, -a.y);
}

MORF__INLINE bool morf__xy_equal(morf__xy a, morf__xy b)
{
    return a.x == b.x && a.y == b.y;
}

/* Half of the step from a to b, which always fits. */
MORF__INLINE morf__xy morf__half_step(morf__xy a, morf__xy b)
{
    return morf__xy_of((b.x >> 1) - (a.x >> 1), (b.y >> 1) - (a.y >> 1));
}

MORF__INLINE uint32_t morf__abs(int32_t value)
{
    return value < 0 ? 0 - (uint32_t)value : (uint32_t)value;
}

/* A product with a fraction of MORF_UNIT, to the nearest. */
MORF__INLINE int32_t morf__share(int32_t value, int32_t fraction)
{
    return (int32_t)((morf__mul(value, fraction) + MORF_UNIT / 2) >> MORF_UNIT_BITS);
}

/* a * b + c * d, for fractions b and d. */
MORF__INLINE int32_t morf__mix(int32_t a, int32_t b, int32_t c, int32_t d)
{
    return (int32_t)((morf__mul(a, b) + morf__mul(c, d) + MORF_UNIT / 2) >> MORF_UNIT_BITS);
}

morf__xy morf__xy_times(morf__xy vector, int32_t fraction);

/* The cosine and the sine of the clockwise turn from one direction to another. */
int32_t morf__dot(morf__xy from, morf__xy to);
int32_t morf__cross(morf__xy from, morf__xy to);

/* At least a vector's length, and at most an eighth more. */
uint32_t morf__rough_length(int32_t x, int32_t y);

/* A vector's length, and its direction, both to one part in a million. The zero vector leaves
 * `direction` alone. Neither x nor y may be INT32_MIN. */
uint32_t morf__length(morf__xy vector, morf__xy *direction);

/* a * 2^bits / b: never more, and less by at most 1 and one part in 2^27. It saturates at
 * INT32_MAX, as it does if b is 0. */
int32_t morf__quotient(uint32_t a, uint32_t b, int bits);

/* The square root, rounded up, and too large by at most an eighth. */
uint32_t morf__rough_root(uint32_t square);

/* A cubic Bézier curve's place at t, from 0 to MORF_UNIT. It never leaves the points' bounds. */
morf__xy morf__curve_at(const morf__xy points[4], int32_t t);

/* A quadratic one's; that of a cubic's three steps is a third of the cubic's derivative. */
morf__xy morf__quadratic_at(const morf__xy points[3], int32_t t);

/* The step of t that keeps the chords of a curve on screen close to it. */
int32_t morf__flat_step(const morf__xy points[4]);

/* The most that x or y can change in one such step, and at least 1. */
uint32_t morf__stride(const morf__xy points[4], int32_t step);

/* The first part of a turn about a circle that one cubic can follow. */
typedef struct morf__bend {
    morf__xy to;    /* the direction in which that part ends */
    int32_t handle; /* the length of the cubic's handles, as a fraction of the radius */
} morf__bend;

/* The turn is half a circle at most; `way` is 1 for clockwise, or -1. The radius is on screen. */
morf__bend morf__bend_towards(morf__xy from, morf__xy to, int way, uint32_t radius);

MORF_END_DECLS

#endif
