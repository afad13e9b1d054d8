/* Integer arithmetic that links everywhere: 64-bit quotients, 64-bit factors and variable 64-bit
 * shifts are library calls on 32-bit CPUs, and the R5900 has no library for them. */
#ifndef MORF_MATH_H
#define MORF_MATH_H

#include "morf_base.h"

MORF_BEGIN_DECLS

/* The full product. */
int64_t morf_mul(int32_t a, int32_t b);

/* a * b / 2^32, to the nearest and saturating at ±2^62. */
int64_t morf_mul_q32(int64_t a, int64_t b);

/* a * b / c, exactly and towards zero, for 0 <= b <= c < 2^62 and c > 0. */
int64_t morf_muldiv(int64_t a, int64_t b, int64_t c);

static inline int32_t morf_clamp(int32_t value, int32_t low, int32_t high)
{
    return value < low ? low : value > high ? high : value;
}

/* Sums that saturate. */
morf_coord morf_coord_add(morf_coord a, morf_coord b);
morf_fixed morf_fixed_add(morf_fixed a, morf_fixed b);

/* A script's length on screen; to the nearest, the same either side of zero, saturating. */
morf_coord morf_scaled(morf_scale scale, morf_fixed length);

/* The scale for the children of an object with this `magni`. */
morf_scale morf_magnify(morf_scale scale, int32_t magni);

/* In 1/2^30, within 2^-20, and exact at every quarter turn. Any angle will do. */
#define MORF_UNIT_BITS 30
int32_t morf_sin(morf_angle angle);
int32_t morf_cos(morf_angle angle);

MORF_END_DECLS

#endif
