#include "morf_tracer.h"

/* From the product of two morf_fixed to a morf_coord. */
#define PRODUCT_SHIFT (2 * MORF_FIXED_BITS - MORF_COORD_BITS)

static morf_coord place_axis(morf_fixed by_x, morf_fixed by_y, morf_coord origin, morf__xy own)
{
    /* Unsigned, as four numbers at their very limits would overflow. */
    uint64_t sum = (uint64_t)morf__mul(origin, 1 << PRODUCT_SHIFT) + (1 << (PRODUCT_SHIFT - 1));
    sum += (uint64_t)morf__mul(by_x, own.x) + (uint64_t)morf__mul(by_y, own.y);
    const uint32_t limit = (MORF__PLACE_MAX >> (32 - PRODUCT_SHIFT));
    if (MORF__UNLIKELY((uint32_t)(sum >> 32) + limit >= 2 * limit))
        return sum >> 63 ? -MORF__PLACE_MAX : MORF__PLACE_MAX;
    return (morf_coord)(sum >> PRODUCT_SHIFT);
}

/* Puts a point on screen, and returns a bit for each side of the view that it is beyond. */
static unsigned place_point(morf__tracer *tracer, int index)
{
    const morf__affine *place = tracer->place;
    morf__xy own = tracer->own[index];
    morf_coord x = place_axis(place->xx, place->xy, place->x, own);
    morf_coord y = place_axis(place->yx, place->yy, place->y, own);
    tracer->screen[index] = morf__xy_of(x, y);
    return (x < tracer->view.x0   ? 1U
            : x > tracer->view.x1 ? 2U
                                  : 0U) |
           (y < tracer->view.y0   ? 4U
            : y > tracer->view.y1 ? 8U
                                  : 0U);
}

static void show_segment(morf__tracer *tracer, bool curved)
{
    unsigned sides = place_point(tracer, 3), shared = sides & tracer->sides;
    if (curved)
        shared &= place_point(tracer, 1) & place_point(tracer, 2);
    tracer->curved = curved;
    tracer->hidden = shared != 0;
    tracer->segment(tracer);
    tracer->first = false;
    tracer->sides = sides;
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
    tracer->sides = place_point(tracer, 0);
    tracer->first = true;
    tracer->closed = closed || tracer->filling;
}

void morf__trace(const morf__path *path, morf__tracer *tracer)
{
    tracer->first = true;
    tracer->closed = tracer->blunt = false;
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
