/* Private: the vectors and curves of the vector rasterizer. */
#ifndef MORF_PATH_MATH_H
#define MORF_PATH_MATH_H

#include "morf_compiler.h"
#include "morf_math.h"

MORF_BEGIN_DECLS

/* Begins a helper of an inner loop, of which a build for size keeps one copy. */
#ifdef __OPTIMIZE_SIZE__
#define MORF__QUICK static
#else
#define MORF__QUICK MORF__INLINE
#endif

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

MORF__INLINE int32_t morf__nearest_int32(int64_t value)
{
    return value == (int32_t)value ? (int32_t)value : (int32_t)(value >> 63) ^ INT32_MAX;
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

/* From one place, by a fraction of a step. */
void morf__xy_advance(morf__xy *place, morf__xy step, int32_t fraction);

/* The cosine and the sine of the clockwise turn from one direction to another. */
int32_t morf__dot(morf__xy from, morf__xy to);

MORF__INLINE int32_t morf__cross(morf__xy from, morf__xy to)
{
    return morf__dot(morf__xy_of(-from.y, from.x), to);
}

/* At least a vector's length, and at most an eighth more. */
static inline uint32_t morf__rough_length(int32_t x, int32_t y)
{
    uint32_t a = morf__abs(x), b = morf__abs(y);
    return a > b ? a + b / 2 : b + a / 2;
}

/* A vector's length, and its direction, both to one part in a million. The zero vector leaves
 * `direction` alone. Neither x nor y may be INT32_MIN. */
uint32_t morf__length(morf__xy vector, morf__xy *direction);

/* a * 2^bits / b: never more, and less by at most 1 and one part in 2^27. It saturates at
 * INT32_MAX, as it does if b is 0. */
int32_t morf__quotient(uint32_t a, uint32_t b, int bits);

/* A cubic's derivative in the shape's own plane, as a polynomial. It is made as large as will fit,
 * so that directions keep their precision. */
typedef struct morf__velocity {
    morf__xy square, linear, start;
    int shift; /* it is the derivative times 2^shift / 48 */
} morf__velocity;

/* False if the curve is a point. */
bool morf__velocity_start(morf__velocity *velocity, const morf__xy points[4]);

/* morf__length of it, for t from 0 to MORF_UNIT. */
uint32_t morf__speed(const morf__velocity *velocity, int32_t t, morf__xy *direction);

/* One coordinate of a cubic on screen, as a polynomial. */
typedef struct morf__powers {
    int32_t cube, square, linear;
    morf_coord start;
    int32_t chord_linear; /* these two are for the ends of chords */
    morf_coord chord_start;
    int shift; /* the first three are smaller by this, if they would not fit */
} morf__powers;

typedef struct morf__cubic {
    morf__powers x, y;
    int32_t step;    /* of t, for chords that keep close to it */
    uint32_t stride; /* more than x or y changes in a step */
} morf__cubic;

/* Its places stray from the bounds of the points by less than this. */
#define MORF__CUBIC_SLACK 96

/* One chord needs no powers, so they are found apart from the step. */
int32_t morf__cubic_step(const morf__xy points[4]);
void morf__cubic_start(morf__cubic *cubic, const morf__xy points[4], int32_t step);

MORF__INLINE int32_t morf__share_down(int32_t value, int32_t fraction)
{
    return (int32_t)(morf__mul(value, fraction) >> MORF_UNIT_BITS);
}

static inline morf_coord morf__rise(const morf__powers *powers, int32_t linear, int32_t t)
{
    int32_t sum = morf__share_down(morf__share_down(powers->cube, t) + powers->square, t) + linear;
    return (morf_coord)((uint32_t)morf__share_down(sum, t) << powers->shift);
}

/* On the curve. */
MORF__INLINE morf_coord morf__curve_point(const morf__powers *powers, int32_t t)
{
    return powers->start + morf__rise(powers, powers->linear, t);
}

/* For a multiple of the step between 0 and 1: a little outside the curve, so that the chords lose
 * no area, and stray a third less. */
MORF__INLINE morf_coord morf__chord_end(const morf__powers *powers, int32_t t)
{
    return powers->chord_start + morf__rise(powers, powers->chord_linear, t);
}

/* A multiple of the step, or MORF_UNIT, within which the curve cannot go so far. */
int32_t morf__cubic_reach(const morf__cubic *cubic, morf_coord distance);

/* Up to these radii on screen, a quarter turn is one cubic, and two. */
#define MORF__ONE_BEND_MAX MORF_PIXELS(64)
#define MORF__TWO_BENDS_MAX MORF_PIXELS(4096)

/* The first part of a turn about the unit circle that one cubic can follow, from points[0]. The
 * turn is half a circle at most; `way` is 1 for clockwise, or -1. The radius is that on screen. */
void morf__bend(morf__xy points[4], morf__xy to, int way, morf_coord radius);

MORF_END_DECLS

#endif
