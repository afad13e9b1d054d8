#include "morf_stroker.h"

typedef struct bounder {
    morf__tracer tracer;
    morf__extent points, joins;
} bounder;

MORF__QUICK void take_in(morf__extent *box, morf__xy point)
{
    box->x0 = point.x < box->x0 ? point.x : box->x0;
    box->y0 = point.y < box->y0 ? point.y : box->y0;
    box->x1 = point.x > box->x1 ? point.x : box->x1;
    box->y1 = point.y > box->y1 ? point.y : box->y1;
}

static void bound_segment(morf__tracer *tracer)
{
    bounder *bounds = (bounder *)tracer;
    if (!tracer->first || tracer->closed)
        take_in(&bounds->joins, tracer->screen[0]);
    for (int i = tracer->first ? 0 : tracer->curved ? 1 : 3; i < 4; i += tracer->curved ? 1 : 3)
        take_in(&bounds->points, tracer->screen[i]);
}

static void take_in_box(morf__extent *box, const morf__extent *other)
{
    take_in(box, morf__xy_of(other->x0, other->y0));
    take_in(box, morf__xy_of(other->x1, other->y1));
}

static bool bound_many(morf__tracer *tracer, const morf__extent *box)
{
    bounder *bounds = (bounder *)tracer;
    take_in_box(&bounds->points, box);
    take_in_box(&bounds->joins, box);
    return true;
}

static MORF__NOINLINE void find_bounds(bounder *bounds, const morf__path *path, bool filling,
                                       bool mitres)
{
    morf__extent *box = &bounds->points;
    box->x0 = box->y0 = MORF_COORD_MAX;
    box->x1 = box->y1 = -MORF_COORD_MAX;
    bounds->joins = bounds->tracer.view = *box;
    morf__tracer_start(&bounds->tracer, path);
    bounds->tracer.segment = bound_segment;
    bounds->tracer.passes = bound_many;
    bounds->tracer.end = NULL;
    bounds->tracer.filling = filling;
    bounds->tracer.wants_bounds = !mitres;
    morf__trace(path, &bounds->tracer);
}

static MORF__NOINLINE int16_t pixel_of(morf_coord place)
{
    return (int16_t)morf__clamp(place >> MORF_COORD_BITS, 0, MORF_SCREEN_MAX);
}

static morf_area pixels_of(const morf__extent *box)
{
    morf_area area = {pixel_of(box->x0), pixel_of(box->y0), pixel_of(box->x1 + MORF_PIXELS(1) - 1),
                      pixel_of(box->y1 + MORF_PIXELS(1) - 1)};
    return area;
}

morf_area morf__fill_bounds(const morf__path *path)
{
    bounder bounds;
    find_bounds(&bounds, path, true, false);
    return pixels_of(&bounds.points);
}

morf_area morf__stroke_bounds(const morf__path *path, const morf__stroke *stroke)
{
    bounder bounds;
    find_bounds(&bounds, path, false, stroke->join == MORF__JOIN_MITER);
    morf_coord radius = morf__stroke_radius(stroke, bounds.tracer.scale);
    morf_coord miter = morf__join_reach(stroke, radius), square = radius + radius / 2;
    morf__grow_box(&bounds.points, &bounds.points, morf__cap_reach(stroke, radius));
    if (bounds.joins.x0 <= bounds.joins.x1) {
        morf__grow_box(&bounds.joins, &bounds.joins,
                       bounds.tracer.blunt ? morf__lesser(miter, square) : miter);
        take_in_box(&bounds.points, &bounds.joins);
    }
    return pixels_of(&bounds.points);
}
