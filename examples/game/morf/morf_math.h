/* Integer arithmetic that links everywhere: 64-bit quotients, 64-bit factors and variable 64-bit
 * shifts are library calls on 32-bit CPUs, and the R5900 has no library for them. */
#ifndef MORF_MATH_H
#define MORF_MATH_H

#include "morf_base.h"

MORF_BEGIN_DECLS

/* The full product from 16-bit halves, for CPUs where the compiler would call its library. */
uint64_t morf__umul_by_halves(uint32_t a, uint32_t b);
int64_t morf__mul_by_halves(int32_t a, int32_t b);

#if (defined(__thumb__) && !defined(__thumb2__)) || defined(_MIPS_ARCH_R5900) || defined(__R5900__)
#define MORF__LONG_MULTIPLY 0
#elif defined(__mips__) && defined(__clang_major__) && __clang_major__ < 15
#define MORF__LONG_MULTIPLY 0 /* these compile a * b - c as c - a * b: LLVM issue 50458 */
#else
#define MORF__LONG_MULTIPLY 1
#endif

#if defined(__arm__) && !defined(__ARM_FEATURE_IDIV)
#define MORF__HAS_DIVIDE 0
#else
#define MORF__HAS_DIVIDE 1
#endif

/* The full product. */
MORF__INLINE int64_t morf__mul(int32_t a, int32_t b)
{
#if MORF__LONG_MULTIPLY
    return (int64_t)a * b;
#else
    return morf__mul_by_halves(a, b);
#endif
}

static inline uint64_t morf__umul(uint32_t a, uint32_t b)
{
#if MORF__LONG_MULTIPLY
    return (uint64_t)a * b;
#else
    return morf__umul_by_halves(a, b);
#endif
}

uint32_t morf__divide_by_bits(uint64_t dividend, uint32_t divisor);

/* For a divisor below 2^31, and a quotient that fits. */
static inline uint32_t morf__divide(uint64_t dividend, uint32_t divisor)
{
    if (MORF__HAS_DIVIDE && dividend >> 32 == 0)
        return (uint32_t)dividend / divisor;
    return morf__divide_by_bits(dividend, divisor);
}

static inline uint64_t morf__magnitude(int64_t value)
{
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

typedef struct morf__wide {
    uint64_t high, low;
} morf__wide;

morf__wide morf__wide_mul(uint64_t a, uint64_t b);

/* The square root, rounded down, of a number below 2^124. */
uint64_t morf__wide_root(morf__wide square);

/* a * b / 2^32, to the nearest and saturating at ±2^62. */
int64_t morf__mul_q32(int64_t a, int64_t b);

/* a * b / c, exactly and towards zero, for 0 <= b <= c < 2^62 and c > 0. */
int64_t morf__muldiv(int64_t a, int64_t b, int64_t c);

/* from + (to - from) * part / whole, for whole < 2^31, and going no further than `to`. It rounds
 * to the nearest, a half upwards, so it is the same from either end. */
int32_t morf__partway(int32_t from, int32_t to, uint32_t part, uint32_t whole);

static inline uint32_t morf__distance(int32_t a, int32_t b)
{
    return a < b ? (uint32_t)b - (uint32_t)a : (uint32_t)a - (uint32_t)b;
}

MORF__INLINE int32_t morf__lesser(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

MORF__INLINE int32_t morf__greater(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline int32_t morf__clamp(int32_t value, int32_t low, int32_t high)
{
    return value < low ? low : value > high ? high : value;
}

/* Holds a value within `limit` of zero. */
static inline int64_t morf__saturate(int64_t value, int64_t limit)
{
    return value < -limit ? -limit : value > limit ? limit : value;
}

/* Sums that saturate. */
morf_coord morf__coord_add(morf_coord a, morf_coord b);
morf_fixed morf__fixed_add(morf_fixed a, morf_fixed b);

/* A script's length on screen; to the nearest, the same either side of zero, saturating. */
morf_coord morf__scaled(morf_scale scale, morf_fixed length);

/* The scale for the children of an object with this `magni`. */
morf_scale morf__magnify(morf_scale scale, int32_t magni);

/* In 1/2^30, within 2^-20, and exact at every quarter turn. Any angle will do. */
#define MORF_UNIT_BITS 30
#define MORF_UNIT ((int32_t)1 << MORF_UNIT_BITS)
int32_t morf__sin(morf_angle angle);
int32_t morf__cos(morf_angle angle);

/* The angle within a quarter turn whose sine is as large, as a part of MORF_UNIT. */
MORF__INLINE int32_t morf__quarter_of(morf_angle angle)
{
    int32_t part = angle & (MORF_TURN / 2 - 1);
    return (part > MORF_TURN / 4 ? MORF_TURN / 2 - part : part) * (MORF_UNIT / (MORF_TURN / 4));
}

/* The sine of that part of a quarter turn: an odd polynomial whose terms add up to exactly 1. */
MORF__INLINE int32_t morf__quarter_sine(int32_t part)
{
    int32_t square = (int32_t)(morf__mul(part, part) >> MORF_UNIT_BITS);
    int32_t sum = (int32_t)(morf__mul(161938, square) >> MORF_UNIT_BITS) - 5016767;
    sum = (int32_t)(morf__mul(sum, square) >> MORF_UNIT_BITS) + 85564855;
    sum = (int32_t)(morf__mul(sum, square) >> MORF_UNIT_BITS) - 693597876;
    sum = (int32_t)(morf__mul(sum, square) >> MORF_UNIT_BITS) + 1686629674;
    sum = (int32_t)(morf__mul(sum, part) >> MORF_UNIT_BITS);
    return sum > MORF_UNIT ? MORF_UNIT : sum;
}

/* Both at once, for an inner loop. */
MORF__INLINE void morf__sin_and_cos(morf_angle angle, int32_t *sine, int32_t *cosine)
{
    int32_t part = morf__quarter_of(angle);
    int32_t rise = morf__quarter_sine(part), run = morf__quarter_sine(MORF_UNIT - part);
    *sine = angle & MORF_TURN / 2 ? -rise : rise;
    *cosine = ((uint32_t)angle + MORF_TURN / 4) & MORF_TURN / 2 ? -run : run;
}

/* Takes a sum of products with such a factor back to the other factor's unit: to the nearest, and
 * the same either side of zero. */
MORF__INLINE int64_t morf__unit_round(int64_t product)
{
    return (product + ((int32_t)1 << (MORF_UNIT_BITS - 1)) - (product < 0)) >> MORF_UNIT_BITS;
}

MORF_END_DECLS

#endif
