/* Rotations, spaces, and the shapes in them. */
#include "morf_tilt.h"

#include "morf_put.h"

/* The farthest that an origin goes, in its own unit. */
#define FARTHEST ((int64_t)MORF_COORD_MAX << MORF_UNIT_BITS)

static int32_t mix(int32_t a, int32_t a_factor, int32_t b, int32_t b_factor)
{
    return (int32_t)morf__unit_round(morf__mul(a, a_factor) + morf__mul(b, b_factor));
}

static void turn_pair(int32_t *first, int32_t *second, int32_t cosine, int32_t sine)
{
    int32_t old_first = *first;
    *first = mix(old_first, cosine, *second, sine);
    *second = mix(*second, cosine, old_first, -sine);
}

/* Turns two axes in their plane, the first towards the second. A quarter turn is exact. */
static void turn_axes(morf_vector *first, morf_vector *second, morf_angle angle)
{
    if (angle == 0)
        return;
    int32_t cosine = morf__cos(angle), sine = morf__sin(angle);
    turn_pair(&first->x, &second->x, cosine, sine);
    turn_pair(&first->y, &second->y, cosine, sine);
    turn_pair(&first->z, &second->z, cosine, sine);
}

static void turn(morf_axes *axes, morf_angle xangle, morf_angle yangle, morf_angle angle)
{
    turn_axes(&axes->z, &axes->y, xangle);
    turn_axes(&axes->x, &axes->z, yangle);
    turn_axes(&axes->x, &axes->y, angle);
}

static void unturn(morf_axes *axes)
{
    axes->x.x = axes->y.y = axes->z.z = MORF_UNIT;
    axes->x.y = axes->x.z = axes->y.x = axes->y.z = axes->z.x = axes->z.y = 0;
}

void morf_axes_from_angles(morf_axes *axes, morf_angle xangle, morf_angle yangle, morf_angle angle)
{
    unturn(axes);
    turn(axes, xangle, yangle, angle);
}

/* The direction of (x, y), found bit by bit; 0 for a vector too short to have one. */
static morf_angle direction(int32_t x, int32_t y)
{
    enum { NOISE = 16 };
    if (morf__distance(x, 0) <= NOISE && morf__distance(y, 0) <= NOISE)
        return 0;
    if (y == 0)
        return x > 0 ? 0 : MORF_TURN / 2;
    morf_angle found = y > 0 ? 0 : -MORF_TURN / 2;
    for (morf_angle bit = MORF_TURN / 4; bit > 0; bit >>= 1)
        if (morf__mul(y, morf__cos(found + bit)) >= morf__mul(x, morf__sin(found + bit)))
            found += bit;
    return found;
}

/* The other two angles come from what is left once `xangle` is undone. So they make up for any
 * error in it, which is large where `yangle` is near a quarter turn. */
morf_angles morf_angles_from_axes(const morf_axes *axes)
{
    morf_angles angles;
    angles.xangle = direction(axes->z.z, axes->z.y);
    int32_t cosine = morf__cos(angles.xangle), sine = morf__sin(angles.xangle);
    morf_angle tilt = direction(mix(axes->z.z, cosine, axes->z.y, sine), axes->z.x);
    angles.yangle = -morf__clamp(tilt, -MORF_TURN / 4, MORF_TURN / 4);
    angles.angle = direction(mix(axes->y.y, cosine, axes->y.z, -sine),
                             mix(axes->x.y, cosine, axes->x.z, -sine));
    return angles;
}

void morf__space_at(morf__space *space, morf_coord x, morf_coord y, morf_coord z, morf_scale scale)
{
    space->x = morf__mul(x, MORF_UNIT);
    space->y = morf__mul(y, MORF_UNIT);
    space->z = morf__mul(z, MORF_UNIT);
    space->scale = scale;
    unturn(&space->axes);
}

static int64_t step_along(morf_scale scale, int32_t axis)
{
    enum { EXTRA_BITS = MORF_FIXED_BITS - MORF_COORD_BITS };
    int64_t fine = scale == MORF_SCALE_ONE ? axis : morf__mul_q32(scale, axis);
    return (fine + (1 << (EXTRA_BITS - 1)) - (fine < 0)) >> EXTRA_BITS;
}

/* How far a length goes along one part of an axis, in the origin's unit. Only the scaled axis is
 * rounded, so lengths that add up to the same go just as far. */
static int64_t travel(morf_scale scale, int32_t axis, morf_fixed length)
{
    if (length == 0)
        return 0;
    int64_t step = step_along(scale, axis);
    int64_t way = step == (int32_t)step ? morf__mul((int32_t)step, length)
                                        : morf__mul_q32(step * 256, morf__mul(length, 1 << 24));
    return morf__saturate(way, FARTHEST * 2);
}

static int64_t moved(int64_t origin, morf_scale scale, int32_t x_axis, int32_t y_axis,
                     int32_t z_axis, const morf_vector *by)
{
    return morf__saturate(origin + travel(scale, x_axis, by->x) + travel(scale, y_axis, by->y) +
                              travel(scale, z_axis, by->z),
                          FARTHEST);
}

static int64_t moved_x(const morf__space *space, const morf_vector *by)
{
    return moved(space->x, space->scale, space->axes.x.x, space->axes.y.x, space->axes.z.x, by);
}

static int64_t moved_y(const morf__space *space, const morf_vector *by)
{
    return moved(space->y, space->scale, space->axes.x.y, space->axes.y.y, space->axes.z.y, by);
}

static int64_t moved_z(const morf__space *space, const morf_vector *by)
{
    return moved(space->z, space->scale, space->axes.x.z, space->axes.y.z, space->axes.z.z, by);
}

void morf__space_within(morf__space *space, const morf__space *parent, morf_fixed x, morf_fixed y,
                        morf_fixed z)
{
    morf_vector by = {x, y, z};
    if (space != parent)
        *space = *parent;
    space->x = moved_x(space, &by);
    space->y = moved_y(space, &by);
    space->z = moved_z(space, &by);
}

void morf__space_turn(morf__space *space, morf_angle xangle, morf_angle yangle, morf_angle angle)
{
    turn(&space->axes, xangle, yangle, angle);
}

morf_vector morf__space_point(const morf__space *space, morf_fixed x, morf_fixed y, morf_fixed z)
{
    morf_vector by = {x, y, z};
    morf_vector point = {(morf_coord)morf__unit_round(moved_x(space, &by)),
                         (morf_coord)morf__unit_round(moved_y(space, &by)),
                         (morf_coord)morf__unit_round(moved_z(space, &by))};
    return point;
}

morf_point morf__space_origin(const morf__space *space)
{
    morf_point point = {(morf_coord)morf__unit_round(space->x),
                        (morf_coord)morf__unit_round(space->y)};
    return point;
}

bool morf__plane_of(morf__plane *plane, const morf__space *space)
{
    enum { STEP_MAX = 1 << 27 };
    const morf_vector *axes[3] = {&space->axes.x, &space->axes.y, &space->axes.z};
    morf_point *steps[3] = {&plane->x_step, &plane->y_step, &plane->z_step};
    uint32_t sum = 0;
    for (int i = 0; i < 3; i++) {
        int64_t x = step_along(space->scale, axes[i]->x), y = step_along(space->scale, axes[i]->y);
        if ((morf__magnitude(x) | morf__magnitude(y)) >= STEP_MAX)
            return false;
        steps[i]->x = (int32_t)x;
        steps[i]->y = (int32_t)y;
        sum += i < 2 ? (uint32_t)(morf__magnitude(x) + morf__magnitude(y)) : 0;
    }
    plane->x = space->x;
    plane->y = space->y;
    /* No length shrinks to less than area / sum of itself, which must be an eighth. */
    uint64_t area = morf__magnitude(morf__mul(plane->x_step.x, plane->y_step.y) -
                                    morf__mul(plane->x_step.y, plane->y_step.x));
    return area > morf__umul(sum, 1 << 21) &&
           (morf__magnitude(space->x) | morf__magnitude(space->y)) < FARTHEST / 16;
}

bool morf__space_faces(const morf__space *space)
{
    /* A large `stretch` leaves the axis short. */
    const morf_vector *z = &space->axes.z;
    return z->z > MORF_UNIT / 1024 ||
           (z->z > 0 && (uint32_t)z->z > morf__distance(z->x, 0) + morf__distance(z->y, 0));
}

static morf_point on_plane(const morf__space *space, morf_fixed x, morf_fixed y)
{
    morf_vector by = {x, y, 0};
    morf_point point = {(morf_coord)morf__unit_round(moved_x(space, &by)),
                        (morf_coord)morf__unit_round(moved_y(space, &by))};
    return point;
}

void morf__space_corners(morf_point corners[4], const morf__space *space, morf_fixed x0,
                         morf_fixed y0, morf_fixed x1, morf_fixed y1)
{
    for (int i = 0; i < 4; i++)
        corners[i] = on_plane(space, i == 1 || i == 2 ? x1 : x0, i >= 2 ? y1 : y0);
}

/* A point, line or box names pixels by their top left corners, but it is their middles that turn.
 * This gives the point that names the right pixel; a watcher is shown the true one. */
static morf_point naming_pixel(morf_pen *pen, const morf__space *space, morf_point at)
{
    enum { SHIFT = MORF_UNIT_BITS - MORF_COORD_BITS, HALF = 1 << (SHIFT - 1) };
    const morf_axes *axes = &space->axes;
    morf_point shift = {(axes->x.x / 2 + axes->y.x / 2 - MORF_UNIT / 2 + HALF) >> SHIFT,
                        (axes->x.y / 2 + axes->y.y / 2 - MORF_UNIT / 2 + HALF) >> SHIFT};
    if (pen->watcher) {
        pen->pixel_shift = shift;
        return at;
    }
    at.x = morf__coord_add(at.x, shift.x);
    at.y = morf__coord_add(at.y, shift.y);
    return at;
}

void morf__put_point_in(morf_pen *pen, const morf__space *space)
{
    pen->origin = naming_pixel(pen, space, pen->origin);
    morf__put_point(pen);
}

void morf__strip_start_in(morf_pen *pen, const morf__space *space)
{
    pen->origin = naming_pixel(pen, space, pen->origin);
    morf__strip_start(pen);
}

void morf__strip_to_in(morf_pen *pen, const morf__space *space, morf_fixed x, morf_fixed y)
{
    morf__strip_to_point(pen, naming_pixel(pen, space, on_plane(space, x, y)));
}

void morf__put_box_in(morf_pen *pen, const morf__space *space, morf_fixed x, morf_fixed y)
{
    morf_point corners[4];
    morf__space_corners(corners, space, 0, 0, x, y);
    for (int i = 0; i < 4; i++)
        corners[i] = naming_pixel(pen, space, corners[i]);
    morf__put_box_at(pen, corners);
}

void morf__put_rect_in(morf_pen *pen, const morf__space *space, morf_fixed x0, morf_fixed y0,
                       morf_fixed x1, morf_fixed y1)
{
    morf_point corners[4];
    morf__space_corners(corners, space, x0, y0, x1, y1);
    morf__put_quad_at(pen, corners);
}

morf_area morf__window_in(const morf_area *outer, const morf__space *space, morf_fixed x0,
                          morf_fixed y0, morf_fixed x1, morf_fixed y1)
{
    morf_point corners[4], low, high;
    morf__space_corners(corners, space, x0, y0, x1, y1);
    morf__bounds(corners, &low, &high);
    return morf__window(outer, low.x, low.y, high.x, high.y);
}
