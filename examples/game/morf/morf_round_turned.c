/* Rectangles that are not upright: rounded ones that are only turned, and any parallelogram. */
#include "morf_geometry.h"

/* A pixel's distances from the centre along the normals, and how they change from one to the next.
 */
struct spot {
    morf_coord at[2], step[2];
};

/* How many pixels, from this one on, are no further than `limit` from the centre along an axis; or
 * if that is below 0, minus how many are further. */
static int32_t run_within(const struct spot *spot, int axis, morf_coord limit)
{
    morf_coord at = spot->step[axis] < 0 ? -spot->at[axis] : spot->at[axis];
    uint32_t step = (uint32_t)morf__absolute(spot->step[axis]) + 1;
    /* The step was rounded, so trust it for no more than 64 pixels of drift. */
    int32_t longest = step > 2 ? MORF_SCREEN_MAX : 64;
    if (at > limit)
        return -longest;
    int32_t run = (int32_t)morf__divide(morf__distance(at, at < -limit ? -limit : limit), step);
    run = morf__lesser(run, longest - 1) + 1;
    return at < -limit ? -run : run;
}

/* The level inside the outline grown by `grow`, and for how many pixels it surely stays so. */
static int32_t grown_level(const struct morf__turned *it, const struct spot *spot, morf_coord grow,
                           int32_t *same)
{
    enum { MARGIN = MORF__PIXEL * 5 / 8 };
    morf_coord largest = 0, halves[2] = {it->halves[0] + grow, it->halves[1] + grow};
    int32_t level = morf__slab_level(halves[0] - spot->at[0], halves[0] + spot->at[0]) *
                        morf__slab_level(halves[1] - spot->at[1], halves[1] + spot->at[1]) >>
                    7;
    for (int i = 0; i < 4; i++) {
        morf_coord radius = morf__grown_radius(it->radii[i], grow, it->corner_round);
        morf_coord dx = radius - halves[0] + (i == 1 || i == 2 ? spot->at[0] : -spot->at[0]);
        morf_coord dy = radius - halves[1] + (i >= 2 ? spot->at[1] : -spot->at[1]);
        if (level > 0 && radius > 0 && dx > 0 && dy > 0)
            level = morf__clamp(
                level + morf__disc_level(dx, dy, radius) -
                    (morf__depth_level(radius - dx) * morf__depth_level(radius - dy) >> 7),
                0, level);
        largest = morf__greater(largest, radius);
    }
    *same = 1;
    for (int axis = 0; axis < 2; axis++) {
        morf_coord along = halves[axis] - MARGIN, across = halves[!axis] - MARGIN - largest;
        if (level == 0)
            *same = morf__greater(*same, -run_within(spot, axis, halves[axis] + MARGIN));
        else if (level == MORF__COVERED && along > 0 && across > 0)
            *same = morf__greater(*same, morf__lesser(run_within(spot, axis, along),
                                                      run_within(spot, !axis, across)));
    }
    return level;
}

static int32_t turned_level(const void *geometry, int x, int y, int32_t *same)
{
    const struct morf__turned *it = (const struct morf__turned *)geometry;
    morf_coord dx = morf__pixel_centre(x) - it->x, dy = morf__pixel_centre(y) - it->y;
    struct spot spot;
    for (int axis = 0; axis < 2; axis++) {
        morf_point normal = it->normals[axis];
        spot.at[axis] = morf__clamp(morf__times(dx, normal.x) + morf__times(dy, normal.y),
                                    -MORF_COORD_MAX, MORF_COORD_MAX);
        spot.step[axis] = normal.x >> (MORF_UNIT_BITS - MORF_COORD_BITS);
    }
    int32_t level = grown_level(it, &spot, it->half_width, same), hole_same;
    if (level == 0 || it->half_width == 0 ||
        it->half_width >= morf__lesser(it->halves[0], it->halves[1]))
        return level;
    level -= grown_level(it, &spot, -it->half_width, &hole_same);
    *same = morf__lesser(*same, hole_same);
    return morf__greater(level, 0);
}

static void cover_turned(const void *geometry, const morf_prim *head, morf__canvas *canvas)
{
    (void)head;
    for (int y = canvas->area.y0; y < canvas->area.y1; y++)
        morf__cover_field(canvas, canvas->area.x0, canvas->area.x1, y, turned_level, geometry);
}

const morf__code morf__turned_code = {MORF__SHAPE_CODE, .cover = cover_turned,
                                      .size = sizeof(struct morf__turned)};

/* A vector of length 1 with just the same direction; or of length 0. */
static morf_point unit(int32_t x, int32_t y)
{
    uint32_t bits = morf__distance(x, 0) | morf__distance(y, 0);
    morf_point vector = {x >> (bits >> 30), y >> (bits >> 30)};
    if (bits == 0)
        return vector;
    for (bits >>= bits >> 30; bits >> 29 == 0; bits <<= 1) {
        vector.x *= 2;
        vector.y *= 2;
    }
    x = vector.x >> 15;
    y = vector.y >> 15;
    uint32_t length = morf__root((uint32_t)(x * x) + (uint32_t)(y * y), 1U << 15) + 1;
    int32_t factor = (int32_t)morf__divide(1U << 31, length);
    vector.x = (int32_t)(morf__mul(vector.x, factor) >> 16);
    vector.y = (int32_t)(morf__mul(vector.y, factor) >> 16);
    return vector;
}

void morf__put_turned_rect(morf_pen *pen, const morf__shape *shape, enum morf__part part)
{
    const morf__affine *place = &shape->path.place;
    morf_fixed u = shape->path.as.rect.width / 2, v = shape->path.as.rect.height / 2;
    morf_point across = {morf__round_length(u, place->xx), morf__round_length(u, place->yx)};
    morf_point down = {morf__round_length(v, place->xy), morf__round_length(v, place->yy)};
    struct morf__turned it;
    morf__box box;
    if (!morf__size_box(&box, shape, part, shape->scale))
        return;
    it.x = morf__coord_add(place->x, across.x + down.x);
    it.y = morf__coord_add(place->y, across.y + down.y);
    it.normals[0] = unit(place->yy, -place->xy);
    it.normals[1] = unit(-place->yx, place->xx);
    for (int axis = 0; axis < 2; axis++) {
        morf_point half = axis == 0 ? across : down, normal = it.normals[axis];
        it.halves[axis] =
            morf__absolute(morf__times(half.x, normal.x) + morf__times(half.y, normal.y));
    }
    for (int i = 0; i < 4; i++)
        it.radii[i] = box.radii[i];
    it.half_width = box.half_width;
    it.corner_round = box.corner_round;
    if (it.halves[0] == 0 || it.halves[1] == 0)
        return;
    morf_coord reach = box.half_width / 2 * 3;
    morf_coord wide = morf__absolute(across.x) + morf__absolute(down.x) + reach;
    morf_coord high = morf__absolute(across.y) + morf__absolute(down.y) + reach;
    const morf_coord bounds[4] = {it.x - wide, it.y - high, it.x + wide, it.y + high};
    morf__put_geometry(pen, shape, &morf__turned_code, bounds, &it);
}
