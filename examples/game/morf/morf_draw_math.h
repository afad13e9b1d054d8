/* The small sums and table look-ups of generated drawing code. */
#ifndef MORF_DRAW_MATH_H
#define MORF_DRAW_MATH_H

#include "morf_math.h"
#include "morf_tilt.h"

/* A program's number, made safe to negate. */
static inline morf_fixed morf__fixed_held(morf_fixed number)
{
    return number == INT32_MIN ? -INT32_MAX : number;
}

/* A program's opacity, from 0 to 1, as a layout keeps it. */
static inline uint16_t morf__opacity_of(morf_fixed opacity)
{
    return (uint16_t)((morf__clamp(opacity, 0, MORF_FIXED(1)) + 1) >> 1);
}

static inline morf_coord morf__coord_of(morf_fixed length)
{
    return ((length >> (MORF_FIXED_BITS - MORF_COORD_BITS - 1)) + 1) >> 1;
}

/* For a length that was stored as a morf_coord, and so is small enough. */
static inline morf_fixed morf__fixed_of(morf_coord length)
{
    return length * (1 << (MORF_FIXED_BITS - MORF_COORD_BITS));
}

static inline morf_scale morf__scale_of(int32_t magni)
{
    return morf__mul(magni, 1 << (MORF_SCALE_BITS - MORF_MAGNI_BITS));
}

/* As morf__scaled, where the result is known to be within 32,767 pixels. */
MORF__INLINE morf_coord morf__scaled_modestly(morf_scale scale, morf_fixed length)
{
#if MORF__LONG_MULTIPLY
    enum { BITS = MORF_SCALE_BITS + MORF_FIXED_BITS - MORF_COORD_BITS };
    int64_t product = scale * length;
    return (morf_coord)((product + ((int64_t)1 << (BITS - 1)) - (product < 0)) >> BITS);
#else
    return morf__scaled(scale, length);
#endif
}

static inline morf_vector morf__vector_of(morf_coord x, morf_coord y, morf_coord z)
{
    morf_vector vector = {x, y, z};
    return vector;
}

/* How far a scaled edge is from its origin. It is rounded where it lies, so that it meets the
 * origin of a neighbour exactly. */
static inline morf_coord morf__span(morf_scale scale, morf_fixed origin, morf_fixed length)
{
    return morf__coord_add(morf__scaled(scale, morf__fixed_add(origin, length)),
                           -morf__scaled(scale, origin));
}

/* A fraction of a length; to the nearest, saturating. */
static inline morf_fixed morf__fraction_of(morf_fixed fraction, morf_fixed length)
{
    int64_t part = (morf__mul(fraction, length) + MORF_FIXED(1) / 2) >> MORF_FIXED_BITS;
    return (morf_fixed)morf__saturate(part, INT32_MAX);
}

/* A byte that is kept with eight bits of fraction. */
static inline uint8_t morf__byte_of(uint16_t fine)
{
    return (uint8_t)((fine + 128) >> 8);
}

static inline uint16_t morf__fade(uint16_t a, uint16_t b)
{
    return (uint16_t)(((uint32_t)a * b + MORF_OPAQUE / 2) >> MORF_OPACITY_BITS);
}

static inline int32_t morf__dim(int32_t level, int32_t other)
{
    return ((level >> 1) * (other >> 1)) >> (MORF_LEVEL_BITS - 2);
}

enum morf__shading { MORF__SHADE_OFF, MORF__SHADE_GLOSS, MORF__SHADE_DIFFUSE };

static inline int32_t morf__shade(unsigned shading, const morf__space *space,
                                  const morf_vector *light, morf_fixed gain)
{
    if (shading == MORF__SHADE_OFF)
        return MORF_FULL_LEVEL;
    return shading == MORF__SHADE_GLOSS ? morf__gloss(space, light, gain)
                                        : morf__diffuse(space, light);
}

/* Entries of generated tables; a negative index stands for none. */
static inline const morf_texture *morf__texture_at(const morf_texture *textures, int32_t index)
{
    return index < 0 ? NULL : &textures[index];
}

static inline const morf_vector *morf__light_at(const morf_vector *lights, int32_t index)
{
    return index < 0 ? NULL : &lights[index];
}

#endif
