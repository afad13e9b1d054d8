#include "morf_tracer.h"

/* From the product of two morf_fixed to a morf_coord. */
#define PRODUCT_SHIFT (2 * MORF_FIXED_BITS - MORF_COORD_BITS)

/* The sum is unsigned, as four numbers at their very limits would overflow. */
MORF__INLINE uint64_t products(morf_fixed by_x, morf_fixed by_y, morf__xy own)
{
    return (uint64_t)morf__mul(by_x, own.x) + (uint64_t)morf__mul(by_y, own.y);
}

MORF__QUICK morf_coord place_sum(uint64_t sum, morf_coord origin)
{
    sum += (uint64_t)morf__mul(origin, 1 << PRODUCT_SHIFT) + (1 << (PRODUCT_SHIFT - 1));
    const uint32_t limit = (MORF__PLACE_MAX >> (32 - PRODUCT_SHIFT));
    if (MORF__UNLIKELY((uint32_t)(sum >> 32) + limit >= 2 * limit))
        return sum >> 63 ? -MORF__PLACE_MAX : MORF__PLACE_MAX;
    return (morf_coord)(sum >> PRODUCT_SHIFT);
}

MORF__INLINE morf_coord place_axis(morf_fixed by_x, morf_fixed by_y, morf_coord origin,
                                   morf__xy own)
{
    return place_sum(products(by_x, by_y, own), origin);
}

MORF__QUICK void place_point(morf__tracer *tracer, const morf__affine *place, int index)
{
    morf__xy own = tracer->own[index];
    tracer->screen[index].x = place_axis(place->xx, place->xy, place->x, own);
    tracer->screen[index].y = place_axis(place->yx, place->yy, place->y, own);
}

/* A bit for each side of the view that a point on screen is beyond. */
MORF__QUICK unsigned sides_of(const morf__tracer *tracer, int index)
{
    const morf__xy at = tracer->screen[index];
    const morf__extent *view = &tracer->view;
    unsigned sides = 0;
    if (MORF__UNLIKELY(at.x < view->x0 || at.x > view->x1))
        sides = at.x < view->x0 ? 1 : 2;
    if (MORF__UNLIKELY(at.y < view->y0 || at.y > view->y1))
        sides |= at.y < view->y0 ? 4 : 8;
    return sides;
}

MORF__QUICK void show_segment(morf__tracer *tracer, bool curved)
{
    const morf__affine *place = tracer->place;
    place_point(tracer, place, 3);
    unsigned sides = sides_of(tracer, 3), shared = sides & tracer->sides;
    if (curved) {
        place_point(tracer, place, 1);
        place_point(tracer, place, 2);
        if (shared)
            shared &= sides_of(tracer, 1) & sides_of(tracer, 2);
    }
    tracer->curved = curved;
    tracer->hidden = shared != 0;
    tracer->sides = sides;
    tracer->segment(tracer);
    tracer->first = false;
    tracer->own[0] = tracer->own[3];
    tracer->screen[0] = tracer->screen[3];
}

void morf__trace_line(morf__tracer *tracer, morf__xy to)
{
    tracer->own[3] = to;
    show_segment(tracer, false);
}

void morf__trace_curve(morf__tracer *tracer)
{
    const morf__xy *own = tracer->own;
    show_segment(tracer, !morf__xy_equal(own[0], own[1]) || !morf__xy_equal(own[2], own[3]));
}

static void end_contour(morf__tracer *tracer)
{
    if (tracer->closed && (tracer->first || !morf__xy_equal(tracer->own[0], tracer->start)))
        morf__trace_line(tracer, tracer->start);
    if (!tracer->first && tracer->end)
        tracer->end(tracer);
}

void morf__trace_move(morf__tracer *tracer, morf__xy to, bool closed)
{
    end_contour(tracer);
    tracer->own[0] = tracer->start = to;
    place_point(tracer, tracer->place, 0);
    tracer->sides = sides_of(tracer, 0);
    tracer->first = true;
    tracer->closed = closed || tracer->filling;
}

void morf__trace(const morf__path *path, morf__tracer *tracer)
{
    tracer->first = true;
    tracer->closed = tracer->blunt = false;
    tracer->half_length = 0;
    path->trace(path, tracer);
    end_contour(tracer);
}

bool morf__trace_passes(morf__tracer *tracer, const morf__xy corners[2])
{
    const morf__affine *place = tracer->place;
    morf__xy ends[2];
    for (int most = 0; most < 2; most++) {
        morf__xy own = {corners[most ^ (place->xx < 0)].x, corners[most ^ (place->xy < 0)].y};
        ends[most].x = place_axis(place->xx, place->xy, place->x, own);
        own = morf__xy_of(corners[most ^ (place->yx < 0)].x, corners[most ^ (place->yy < 0)].y);
        ends[most].y = place_axis(place->yx, place->yy, place->y, own);
    }
    const morf__extent bounds = {ends[0].x, ends[0].y, ends[1].x, ends[1].y};
    return tracer->passes && tracer->passes(tracer, &bounds);
}

void morf__trace_bounds(morf__tracer *tracer, const uint16_t *numbers, unsigned count,
                        unsigned shift)
{
    const morf__affine *place = tracer->place;
    int64_t x0 = INT64_MAX, y0 = INT64_MAX, x1 = INT64_MIN, y1 = INT64_MIN;
    for (const uint16_t *end = numbers + 2 * count; numbers != end; numbers += 2) {
        morf__xy own = {(int32_t)((uint32_t)(int16_t)numbers[0] << shift),
                        (int32_t)((uint32_t)(int16_t)numbers[1] << shift)};
        int64_t x = (int64_t)products(place->xx, place->xy, own);
        int64_t y = (int64_t)products(place->yx, place->yy, own);
        x0 = x < x0 ? x : x0;
        y0 = y < y0 ? y : y0;
        x1 = x > x1 ? x : x1;
        y1 = y > y1 ? y : y1;
    }
    const morf__extent bounds = {
        place_sum((uint64_t)x0, place->x), place_sum((uint64_t)y0, place->y),
        place_sum((uint64_t)x1, place->x), place_sum((uint64_t)y1, place->y)};
    tracer->passes(tracer, &bounds);
}

static bool misses_view(morf__tracer *tracer, const morf__extent *bounds)
{
    const morf__extent *view = &tracer->view;
    return bounds->y1 < view->y0 || bounds->y0 > view->y1 || bounds->x1 < view->x0 ||
           bounds->x0 > view->x1;
}

/* The larger singular value is the sum of two lengths: those of the part of the matrix that keeps
 * angles, and of the part that mirrors them. */
void morf__tracer_start(morf__tracer *tracer, const morf__path *path)
{
    const morf__affine *place = tracer->place = &path->place;
    int32_t xx = place->xx >> 2, xy = place->xy >> 2, yx = place->yx >> 2, yy = place->yy >> 2;
    uint32_t half = morf__rough_length(xx + yy, yx - xy) + morf__rough_length(xx - yy, yx + xy);
    tracer->passes = misses_view;
    tracer->wants_bounds = false;
    tracer->scale = half < INT32_MAX - 8 ? 2 * half + 16 : UINT32_MAX;
}

morf_coord morf__scale_length(uint32_t scale, uint32_t length, morf_coord limit)
{
    uint64_t scaled = morf__umul(scale, length) >> PRODUCT_SHIFT;
    return scaled < (uint32_t)limit ? (morf_coord)scaled : limit;
}

void morf__grow_box(morf__extent *grown, const morf__extent *box, morf_coord by)
{
    grown->x0 = box->x0 - by;
    grown->y0 = box->y0 - by;
    grown->x1 = box->x1 + by;
    grown->y1 = box->y1 + by;
}
