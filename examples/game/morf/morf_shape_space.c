/* Shapes under pivots, and a pivot's stretch and skew. */
#include "morf_shape.h"
#include "morf_shape_math.h"

static morf_fixed scaled_axis(morf_scale scale, int32_t axis)
{
    enum { EXTRA_BITS = MORF_UNIT_BITS - MORF_FIXED_BITS };
    int64_t fine = scale == MORF_SCALE_ONE ? axis : morf__mul_q32(scale, axis);
    return (morf_fixed)morf__saturate((fine + (1 << (EXTRA_BITS - 1))) >> EXTRA_BITS, INT32_MAX);
}

void morf__shape_in(morf__shape *shape, morf_pen *pen, const morf__space *space)
{
    morf__affine *place = &shape->path.place;
    morf__shape_at(shape, pen, space->scale);
    place->xx = scaled_axis(space->scale, space->axes.x.x);
    place->xy = scaled_axis(space->scale, space->axes.y.x);
    place->yx = scaled_axis(space->scale, space->axes.x.y);
    place->yy = scaled_axis(space->scale, space->axes.y.y);
    place->x = (morf_coord)morf__unit_round(space->x);
    place->y = (morf_coord)morf__unit_round(space->y);
}

void morf__shape_turned(morf__shape *shape, morf_pen *pen, const morf__space *space)
{
    morf__shape_in(shape, pen, space);
    shape->turn += morf__bearing(space->axes.x.y, -space->axes.x.x);
}

/* In 1/2^16, and held to a little over a thousand either way. */
static morf_fixed tangent(morf_angle angle)
{
    int32_t sine = morf__sin(angle), cosine = morf__cos(angle);
    uint32_t run = morf__distance(cosine, 0);
    run = run > MORF_UNIT >> 10 ? run : MORF_UNIT >> 10;
    int32_t size = (int32_t)morf__divide(((uint64_t)morf__distance(sine, 0) << 16) + run / 2, run);
    return (sine < 0) != (cosine < 0) ? -size : size;
}

static void mix_axes(morf_vector *to, int32_t own, const morf_vector *other, int32_t others)
{
    to->x = (int32_t)morf__unit_round(morf__mul(to->x, own) + morf__mul(other->x, others));
    to->y = (int32_t)morf__unit_round(morf__mul(to->y, own) + morf__mul(other->y, others));
    to->z = (int32_t)morf__unit_round(morf__mul(to->z, own) + morf__mul(other->z, others));
}

/* No axis may grow longer than 1. So all three shrink by a power of two, and the scale grows. */
void morf__space_stretch(morf__space *space, morf_fixed x, morf_fixed y, morf_angle skew)
{
    enum { EXTRA_BITS = MORF_UNIT_BITS - MORF_FIXED_BITS };
    int64_t wide = morf__mul(x, 1 << EXTRA_BITS), high = morf__mul(y, 1 << EXTRA_BITS);
    int64_t lean = skew == 0 ? 0 : morf__mul(y, tangent(skew)) >> (MORF_FIXED_BITS - EXTRA_BITS);
    int32_t deep = MORF_UNIT;
    morf_axes *axes = &space->axes;
    while (morf__magnitude(wide) > MORF_UNIT ||
           morf__magnitude(high) + morf__magnitude(lean) > MORF_UNIT) {
        wide >>= 1;
        high >>= 1;
        lean >>= 1;
        deep >>= 1;
        space->scale = morf__saturate(space->scale, (int64_t)1 << 61) * 2;
    }
    mix_axes(&axes->y, (int32_t)high, &axes->x, (int32_t)lean);
    mix_axes(&axes->x, (int32_t)wide, &axes->x, 0);
    mix_axes(&axes->z, deep, &axes->z, 0);
}
