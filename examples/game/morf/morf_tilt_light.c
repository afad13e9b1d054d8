/* The light on a plane. The plane's normal is minus its z axis. */
#include "morf_math.h"
#include "morf_tilt.h"

static int32_t times(int32_t a, int32_t b)
{
    return (int32_t)(morf__mul(a, b) >> MORF_UNIT_BITS);
}

static int32_t dot(const morf_vector *a, const morf_vector *b)
{
    return times(a->x, b->x) + times(a->y, b->y) + times(a->z, b->z);
}

/* Makes a unit vector of one that is not zero, with no division. */
static void normalize(morf_vector *v)
{
    uint32_t bits = morf__distance(v->x, 0) | morf__distance(v->y, 0) | morf__distance(v->z, 0);
    for (; bits >= MORF_UNIT / 2; bits >>= 1)
        *v = (morf_vector){v->x >> 1, v->y >> 1, v->z >> 1};
    for (; bits < MORF_UNIT / 4; bits <<= 1)
        *v = (morf_vector){v->x * 2, v->y * 2, v->z * 2};
    /* Newton's method, from a length of 1/4 or more: each round adds (1 - length^2) / 2 of it. */
    for (int round = 0; round < 8; round++) {
        int32_t growth = (MORF_UNIT - dot(v, v)) >> 1;
        v->x += times(v->x, growth);
        v->y += times(v->y, growth);
        v->z += times(v->z, growth);
    }
}

/* The z axis, which a `stretch` or a `skew` above may have shortened. */
static morf_vector depth_axis(const morf__space *space)
{
    morf_vector axis = space->axes.z;
    if (dot(&axis, &axis) < MORF_UNIT - MORF_UNIT / 256 && (axis.x | axis.y | axis.z) != 0)
        normalize(&axis);
    return axis;
}

static morf_vector ray_to(const morf__space *space, const morf_vector *light)
{
    morf_vector sun = {0, MORF_UNIT, 0};
    if (!light)
        return sun;
    morf_vector ray = {(morf_coord)morf__unit_round(space->x) - light->x,
                       (morf_coord)morf__unit_round(space->y) - light->y,
                       (morf_coord)morf__unit_round(space->z) - light->z};
    if ((ray.x | ray.y | ray.z) == 0)
        return sun;
    normalize(&ray);
    return ray;
}

int32_t morf__gloss(const morf__space *space, const morf_vector *light, morf_fixed gain)
{
    /* The script's levels run to 256, and half of the reflection's z keeps clear of overflow. */
    enum { SHIFT = MORF_FIXED_BITS + (MORF_UNIT_BITS - 1) + 8 - MORF_LEVEL_BITS };
    morf_vector ray = ray_to(space, light), axis = depth_axis(space);
    int32_t half_z = (ray.z >> 1) - times(dot(&ray, &axis), axis.z);
    int32_t change = (int32_t)((morf__mul(gain, half_z) + ((int64_t)1 << (SHIFT - 1))) >> SHIFT);
    return morf__clamp(MORF_FULL_LEVEL / 2 - change, 0, MORF_FULL_LEVEL);
}

int32_t morf__diffuse(const morf__space *space, const morf_vector *light)
{
    /* The level is that part of half a turn whose cosine is minus this one. Ten bits of it are
     * found, which is a quarter of a level in the script's terms, and then rounded. */
    enum { PRECISION = MORF_FULL_LEVEL >> 10, ANGLE_PER_LEVEL = MORF_TURN / 2 / MORF_FULL_LEVEL };
    morf_vector ray = ray_to(space, light), axis = depth_axis(space);
    int32_t cosine = dot(&ray, &axis), level = 0;
    for (int32_t bit = MORF_FULL_LEVEL; bit >= PRECISION; bit >>= 1) {
        int32_t next = level + bit;
        if (next <= MORF_FULL_LEVEL &&
            -morf__cos((next - PRECISION / 2) * ANGLE_PER_LEVEL) <= cosine)
            level = next;
    }
    return level;
}
