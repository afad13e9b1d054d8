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

/* How far a scaled edge is from its origin. It is rounded where it lies, so that it meets the
 * origin of a neighbour exactly. */
static inline morf_coord morf__span(morf_scale scale, morf_fixed origin, morf_fixed length)
{
    return morf__coord_add(morf__scaled(scale, morf__fixed_add(origin, length)),
                           -morf__scaled(scale, origin));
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

static inline const char *morf__string_at(const char *const *strings, int32_t index)
{
    return index < 0 ? "" : strings[index];
}

#endif
