/* The outlines that are made from a few numbers. */
#include "morf_tracer.h"

void morf__trace_polyline(const morf__path *path, morf__tracer *tracer)
{
    const uint8_t *bytes = path->as.polyline.vertices;
    unsigned left = path->as.polyline.together;
    for (unsigned index = 0; index < path->as.polyline.count; index++, left--) {
        if (left == 0) {
            bytes += index ? path->as.polyline.gap : 0;
            left = path->as.polyline.together;
        }
        morf__xy vertex;
        MORF__COPY(&vertex, bytes, sizeof vertex);
        bytes += sizeof vertex;
        if (index == 0)
            morf__trace_move(tracer, vertex, false);
        else
            morf__trace_line(tracer, vertex);
    }
}

/* An upright ellipse, and a place on it. A negative radius mirrors it. */
typedef struct oval {
    morf__xy centre, radii;
    morf__xy direction; /* of that place from the centre, were it a circle */
    int way;            /* in which the outline goes on: 1 for clockwise, or -1 */
} oval;

static inline morf_fixed along(morf_fixed centre, morf_fixed radius, int32_t fraction)
{
    return morf__nearest_int32(centre +
                               ((morf__mul(radius, fraction) + MORF_UNIT / 2) >> MORF_UNIT_BITS));
}

static void find_on_oval(morf__xy *point, const oval *shape, const morf__xy *on_circle)
{
    point->x = along(shape->centre.x, shape->radii.x, on_circle->x);
    point->y = along(shape->centre.y, shape->radii.y, on_circle->y);
}

/* Follows an oval to a direction that is half a turn on at most. */
static void trace_turn(morf__tracer *tracer, oval *shape, morf__xy to, bool is_quarter)
{
    enum { EIGHTH_OF_A_CIRCLE = 843314857 }; /* times MORF_UNIT, for a radius of 1 */
    uint32_t x = morf__abs(shape->radii.x), y = morf__abs(shape->radii.y);
    morf_coord radius = morf__scale_length(tracer->scale, x > y ? x : y, MORF_COORD_MAX);
    if (is_quarter && x == y && radius <= MORF__TWO_BENDS_MAX)
        tracer->half_length = (uint32_t)(morf__umul(x, EIGHTH_OF_A_CIRCLE) >> MORF_UNIT_BITS) >>
                              (radius > MORF__ONE_BEND_MAX);
    while (!morf__xy_equal(shape->direction, to)) {
        morf__xy points[4];
        points[0] = shape->direction;
        morf__bend(points, to, shape->way, radius);
        shape->direction = points[3];
        for (int i = 1; i < 4; i++)
            find_on_oval(&tracer->own[i], shape, &points[i]);
        morf__trace_curve(tracer);
    }
    tracer->half_length = 0;
}

static void trace_quarters(morf__tracer *tracer, oval *shape, uint32_t count)
{
    for (; count > 0; count--)
        trace_turn(tracer, shape,
                   morf__xy_of(-shape->way * shape->direction.y, shape->way * shape->direction.x),
                   true);
}

static void move_to_oval(morf__tracer *tracer, const oval *shape, bool closed)
{
    morf__xy start;
    find_on_oval(&start, shape, &shape->direction);
    tracer->blunt = true;
    morf__trace_move(tracer, start, closed);
}

void morf__trace_ellipse(const morf__path *path, morf__tracer *tracer)
{
    morf__xy radii = {path->as.ellipse.width / 2, path->as.ellipse.height / 2};
    if (radii.x == 0 || radii.y == 0)
        return;
    oval shape = {radii, radii, {0, -MORF_UNIT}, 1};
    move_to_oval(tracer, &shape, true);
    trace_quarters(tracer, &shape, 4);
}

void morf__trace_arc(const morf__path *path, morf__tracer *tracer)
{
    morf_angle from = path->as.arc.from, to = path->as.arc.to;
    morf_fixed radius = path->as.arc.radius;
    uint32_t sweep = morf__distance(from, to);
    if (sweep == 0 || radius <= 0)
        return;
    oval shape = {
        {0, 0}, {radius, radius}, {morf__sin(from), -morf__cos(from)}, from < to ? 1 : -1};
    bool whole = sweep >= MORF_TURN;
    move_to_oval(tracer, &shape, whole);
    trace_quarters(tracer, &shape, whole ? 4 : sweep / (MORF_TURN / 4));
    if (whole)
        return;
    /* Too short a last piece would have no direction of its own to give the cap. */
    if (sweep % (MORF_TURN / 4) > MORF_TURN >> 16 || sweep < MORF_TURN / 4)
        trace_turn(tracer, &shape, morf__xy_of(morf__sin(to), -morf__cos(to)), false);
    if (tracer->filling)
        morf__trace_line(tracer, shape.centre);
}

/* Shrinks the radii together, until those along each side fit it. */
static void fit_radii(const morf__path *path, const uint32_t sides[2], morf_fixed radii[4])
{
    int32_t factor = MORF_UNIT;
    for (int i = 0; i < 4; i++)
        radii[i] = path->as.rect.radii[i] > 0 ? path->as.rect.radii[i] : 0;
    for (int i = 0; i < 4; i++) {
        uint32_t both = (uint32_t)radii[i] + (uint32_t)radii[(i + 1) % 4];
        if (both > sides[i % 2]) {
            int32_t fits = morf__quotient(sides[i % 2], both, MORF_UNIT_BITS);
            factor = fits < factor ? fits : factor;
        }
    }
    for (int i = 0; i < 4; i++)
        radii[i] = (morf_fixed)(morf__mul(radii[i], factor) >> MORF_UNIT_BITS);
}

void morf__trace_rect(const morf__path *path, morf__tracer *tracer)
{
    morf_fixed width = path->as.rect.width, height = path->as.rect.height, radii[4];
    if (width == 0 || height == 0)
        return;
    const uint32_t sides[2] = {morf__abs(width), morf__abs(height)};
    fit_radii(path, sides, radii);

    /* The top left corner comes twice, for its end and then for itself. */
    oval shape;
    shape.direction = morf__xy_of(0, -MORF_UNIT);
    shape.way = 1;
    for (int corner = 0; corner <= 4; corner++) {
        morf_fixed radius = radii[corner & 3];
        shape.radii = morf__xy_of(width < 0 ? -radius : radius, height < 0 ? -radius : radius);
        shape.centre.x = (corner + 1) & 2 ? width - shape.radii.x : shape.radii.x;
        shape.centre.y = corner & 2 ? height - shape.radii.y : shape.radii.y;
        if (corner == 0) {
            move_to_oval(tracer, &shape, true);
            continue;
        }
        find_on_oval(&tracer->own[3], &shape, &shape.direction);
        morf__trace_line(tracer, tracer->own[3]);
        if (radius)
            trace_quarters(tracer, &shape, 1);
        else
            shape.direction = morf__xy_of(-shape.direction.y, shape.direction.x);
    }
}
