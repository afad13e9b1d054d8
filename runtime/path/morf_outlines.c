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

/* An upright ellipse. A negative radius mirrors it. */
typedef struct oval {
    morf__xy centre, radii;
} oval;

static morf_fixed along(morf_fixed centre, morf_fixed radius, int32_t fraction)
{
    int64_t value = centre + ((morf__mul(radius, fraction) + MORF_UNIT / 2) >> MORF_UNIT_BITS);
    return (morf_fixed)morf__saturate(value, INT32_MAX);
}

static morf__xy oval_point(const oval *shape, int32_t x, int32_t y)
{
    return morf__xy_of(along(shape->centre.x, shape->radii.x, x),
                       along(shape->centre.y, shape->radii.y, y));
}

/* Follows an oval between two directions from its centre, half a turn apart at most. */
static void trace_turn(morf__tracer *tracer, const oval *shape, morf__xy from, morf__xy to, int way)
{
    uint32_t x = morf__abs(shape->radii.x), y = morf__abs(shape->radii.y);
    morf_coord radius =
        morf__scale_length(morf__affine_scale(tracer->place), x > y ? x : y, MORF_COORD_MAX);
    while (!morf__xy_equal(from, to)) {
        morf__bend bend = morf__bend_towards(from, to, way, (uint32_t)radius);
        morf__xy out = morf__xy_times(from, way * bend.handle);
        morf__xy in = morf__xy_times(bend.to, way * bend.handle);
        tracer->own[1] = oval_point(shape, from.x - out.y, from.y + out.x);
        tracer->own[2] = oval_point(shape, bend.to.x + in.y, bend.to.y - in.x);
        tracer->own[3] = oval_point(shape, bend.to.x, bend.to.y);
        morf__trace_curve(tracer);
        from = bend.to;
    }
}

static morf__xy quarter_on(morf__xy direction, int way)
{
    return morf__xy_of(-way * direction.y, way * direction.x);
}

static void trace_quarters(morf__tracer *tracer, const oval *shape, morf__xy *from, int count,
                           int way)
{
    for (; count > 0; count--) {
        morf__xy to = quarter_on(*from, way);
        trace_turn(tracer, shape, *from, to, way);
        *from = to;
    }
}

void morf__trace_ellipse(const morf__path *path, morf__tracer *tracer)
{
    morf__xy radii = {path->as.ellipse.width / 2, path->as.ellipse.height / 2};
    if (radii.x == 0 || radii.y == 0)
        return;
    const oval shape = {radii, radii};
    morf__xy up = {0, -MORF_UNIT};
    tracer->blunt = true;
    morf__trace_move(tracer, morf__xy_of(radii.x, 0), true);
    trace_quarters(tracer, &shape, &up, 4, 1);
}

static morf__xy direction_of(morf_angle angle)
{
    return morf__xy_of(morf__sin(angle), -morf__cos(angle));
}

void morf__trace_arc(const morf__path *path, morf__tracer *tracer)
{
    morf_angle from = path->as.arc.from, to = path->as.arc.to;
    uint32_t sweep = morf__distance(from, to);
    if (sweep == 0 || path->as.arc.radius <= 0)
        return;
    const oval shape = {{0, 0}, {path->as.arc.radius, path->as.arc.radius}};
    bool whole = sweep >= MORF_TURN;
    int way = from < to ? 1 : -1;
    morf__xy direction = direction_of(from);
    tracer->blunt = true;
    morf__trace_move(tracer, oval_point(&shape, direction.x, direction.y), whole);
    trace_quarters(tracer, &shape, &direction, whole ? 4 : (int)(sweep / (MORF_TURN / 4)), way);
    if (whole)
        return;
    /* Too short a last piece would have no direction of its own to give the cap. */
    if (sweep % (MORF_TURN / 4) > MORF_TURN >> 16 || sweep < MORF_TURN / 4)
        trace_turn(tracer, &shape, direction, direction_of(to), way);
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

    morf__xy direction = {0, -MORF_UNIT};
    tracer->blunt = true;
    morf__trace_move(tracer, morf__xy_of(width < 0 ? -radii[0] : radii[0], 0), true);
    for (int corner = 1; corner <= 4; corner++) {
        morf_fixed radius = radii[corner % 4];
        oval shape;
        shape.radii = morf__xy_of(width < 0 ? -radius : radius, height < 0 ? -radius : radius);
        shape.centre.x = corner <= 2 ? width - shape.radii.x : shape.radii.x;
        shape.centre.y = corner == 2 || corner == 3 ? height - shape.radii.y : shape.radii.y;
        morf__xy next = quarter_on(direction, 1);
        morf__trace_line(tracer, oval_point(&shape, direction.x, direction.y));
        if (radius)
            trace_turn(tracer, &shape, direction, next, 1);
        direction = next;
    }
}
