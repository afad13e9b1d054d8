#include "morf_stroker.h"

typedef struct bounder {
    morf__tracer tracer;
    morf__extent points, joins;
} bounder;

static void take_in(morf__extent *box, const morf__xy *point)
{
    box->x0 = point->x < box->x0 ? point->x : box->x0;
    box->y0 = point->y < box->y0 ? point->y : box->y0;
    box->x1 = point->x > box->x1 ? point->x : box->x1;
    box->y1 = point->y > box->y1 ? point->y : box->y1;
}

static void bound_segment(morf__tracer *tracer)
{
    bounder *bounds = (bounder *)tracer;
    if (!tracer->first || tracer->closed)
        take_in(&bounds->joins, &tracer->screen[0]);
    for (int i = tracer->first ? 0 : tracer->curved ? 1 : 3; i < 4; i += tracer->curved ? 1 : 3)
        take_in(&bounds->points, &tracer->screen[i]);
}

static void find_bounds(bounder *bounds, const morf__path *path, bool filling)
{
    const morf__extent nothing = {MORF_COORD_MAX, MORF_COORD_MAX, -MORF_COORD_MAX, -MORF_COORD_MAX};
    bounds->points = bounds->joins = bounds->tracer.view = nothing;
    bounds->tracer.segment = bound_segment;
    bounds->tracer.end = NULL;
    bounds->tracer.filling = filling;
    morf__trace(path, &bounds->tracer);
}

static int16_t pixel_of(morf_coord place)
{
    return (int16_t)morf__clamp(place >> MORF_COORD_BITS, 0, MORF_SCREEN_MAX);
}

static morf_area pixels_about(const morf__extent *box, morf_coord reach)
{
    morf_coord beyond = reach + MORF_PIXELS(1) - 1;
    morf_area area = {pixel_of(box->x0 - reach), pixel_of(box->y0 - reach),
                      pixel_of(box->x1 + beyond), pixel_of(box->y1 + beyond)};
    return area;
}

morf_area morf__fill_bounds(const morf__path *path)
{
    bounder bounds;
    find_bounds(&bounds, path, true);
    return pixels_about(&bounds.points, 0);
}

morf_area morf__stroke_bounds(const morf__path *path, const morf__stroke *stroke)
{
    if (stroke->width <= 0) {
        const morf_area nothing = {0, 0, 0, 0};
        return nothing;
    }
    bounder bounds;
    find_bounds(&bounds, path, false);
    morf_coord radius = morf__stroke_radius(stroke, morf__affine_scale(&path->place));
    morf_coord reach = morf__cap_reach(stroke, radius);
    if (bounds.joins.x0 <= bounds.joins.x1) {
        morf_coord miter = morf__join_reach(stroke, radius), square = radius + radius / 2;
        miter = (bounds.tracer.blunt && miter > square ? square : miter) - reach;
        const morf__xy corners[2] = {{bounds.joins.x0 - miter, bounds.joins.y0 - miter},
                                     {bounds.joins.x1 + miter, bounds.joins.y1 + miter}};
        for (int i = 0; i < 2 && miter > 0; i++)
            take_in(&bounds.points, &corners[i]);
    }
    return pixels_about(&bounds.points, reach);
}
