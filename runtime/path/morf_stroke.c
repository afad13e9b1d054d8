#include "morf_stroker.h"

/* Roundings never take an edge further than this beyond its true place. */
#define SLACK 16

/* How far the outside of a step may fall short of the stroke's curve, and how far apart the sides
 * of two segments may be and still need no join; in morf_coords. */
#define ROUNDNESS 44
#define SMOOTH_JOIN 64

/* A curve that turns too sharply even in this step of t has a cusp. */
#define SMALLEST_STEP (MORF_UNIT >> 16)

#define MITER_MAX (MORF__PLACE_MAX - 2 * MORF__RADIUS_MAX)

morf_coord morf__stroke_radius(const morf__stroke *stroke, uint32_t scale)
{
    return morf__scale_length(scale, (uint32_t)stroke->width / 2 + 1, 2 * MORF__RADIUS_MAX);
}

morf_coord morf__cap_reach(const morf__stroke *stroke, morf_coord radius)
{
    return radius + (stroke->cap == MORF__CAP_SQUARE ? radius / 2 : 0) + radius / 1024 + SLACK;
}

morf_coord morf__join_reach(const morf__stroke *stroke, morf_coord radius)
{
    morf_coord reach = radius;
    if (stroke->join == MORF__JOIN_MITER && stroke->miter_limit > MORF_FIXED(1)) {
        int64_t miter = morf__mul(radius + 2, stroke->miter_limit) >> MORF_FIXED_BITS;
        reach = miter < MORF__PLACE_MAX ? (morf_coord)miter : MORF__PLACE_MAX;
    }
    return reach + reach / 1024 + SLACK;
}

/* A vector of the shape's own plane, in halves of the width, on screen. */
static morf__xy on_screen(const morf__stroker *stroker, int32_t x, int32_t y)
{
    return morf__xy_of(morf__mix(stroker->x_axis.x, x, stroker->y_axis.x, y),
                       morf__mix(stroker->x_axis.y, x, stroker->y_axis.y, y));
}

MORF__INLINE morf__xy left_of(const morf__stroker *stroker, morf__xy direction)
{
    return on_screen(stroker, direction.y, -direction.x);
}

MORF__INLINE bool is_hidden(const morf__stroker *stroker, morf__xy at)
{
    return morf__outside_by(&stroker->tracer.view, at) > 0;
}

/* Begins a ribbon at the last section, with the left nib still at its right end. */
static void put_nibs_down(morf__stroker *stroker)
{
    morf__xy right = morf__xy_sub(stroker->last.at, stroker->last.side);
    morf__nib_move(&stroker->left, right);
    morf__nib_move(&stroker->right, right);
    stroker->ribbon = true;
}

static void open_ribbon(morf__stroker *stroker)
{
    if (stroker->ribbon)
        return;
    put_nibs_down(stroker);
    morf__nib_line(&stroker->left, morf__xy_add(stroker->last.at, stroker->last.side));
}

static void close_ribbon(morf__stroker *stroker)
{
    if (stroker->ribbon)
        morf__nib_line(&stroker->left, stroker->right.at);
    stroker->ribbon = false;
}

/* Takes both nibs straight to the ends of the last section. */
static void reach_section(morf__stroker *stroker)
{
    morf__nib_line(&stroker->left, morf__xy_add(stroker->last.at, stroker->last.side));
    morf__nib_line(&stroker->right, morf__xy_sub(stroker->last.at, stroker->last.side));
}

/* Takes a nib round the last section's middle, on the outside of a turn: the left if `way` is 1. */
static void draw_fan(const morf__stroker *stroker, morf__nib *nib, morf__xy from, morf__xy to,
                     int way)
{
    morf__xy centre = stroker->last.at, points[4];
    while (!morf__xy_equal(from, to)) {
        morf__bend bend = morf__bend_towards(from, to, way, (uint32_t)stroker->radius);
        morf__xy out = morf__xy_times(from, bend.handle), in = morf__xy_times(bend.to, bend.handle);
        points[0] = nib->at;
        points[1] = morf__xy_add(points[0], on_screen(stroker, out.x, out.y));
        points[3] = morf__xy_add(centre, on_screen(stroker, way * bend.to.y, -way * bend.to.x));
        points[2] = morf__xy_sub(points[3], on_screen(stroker, in.x, in.y));
        morf__nib_curve(nib, points);
        from = bend.to;
    }
}

/* Takes the left nib round a cap that points in a direction, but for its last straight line. */
static void draw_cap(morf__stroker *stroker, morf__xy direction)
{
    morf__nib *nib = &stroker->left;
    if (stroker->stroke->cap == MORF__CAP_BUTT || is_hidden(stroker, stroker->last.at))
        return;
    if (stroker->stroke->cap == MORF__CAP_ROUND) {
        draw_fan(stroker, nib, direction, morf__xy_negated(direction), 1);
    } else {
        morf__xy middle = on_screen(stroker, direction.x, direction.y);
        morf__xy side = morf__xy_sub(nib->at, stroker->last.at);
        middle = morf__xy_add(stroker->last.at, middle);
        morf__nib_line(nib, morf__xy_add(middle, side));
        morf__nib_line(nib, morf__xy_sub(middle, side));
    }
}

static void draw_start_cap(morf__stroker *stroker)
{
    put_nibs_down(stroker);
    draw_cap(stroker, morf__xy_negated(stroker->last.direction));
    morf__nib_line(&stroker->left, morf__xy_add(stroker->last.at, stroker->last.side));
}

static morf_coord miter_part(morf_coord ahead, morf_fixed tangent)
{
    return (morf_coord)morf__saturate(morf__mul(ahead, tangent) >> MORF_FIXED_BITS, MITER_MAX);
}

/* The tip is ahead of the nib by the tangent of half the turn. */
static void draw_miter(const morf__stroker *stroker, morf__nib *nib, int32_t cosine, int32_t sine)
{
    morf_fixed limit = stroker->stroke->miter_limit;
    if (cosine <= -MORF_UNIT + MORF_UNIT / 65536 || limit < MORF_FIXED(1))
        return;
    morf_fixed tangent =
        morf__quotient(morf__abs(sine), (uint32_t)cosine + MORF_UNIT, MORF_FIXED_BITS);
    if (morf__mul(tangent, tangent) + ((int64_t)1 << 32) > morf__mul(limit, limit))
        return;
    morf__xy ahead = on_screen(stroker, stroker->last.direction.x, stroker->last.direction.y);
    morf__nib_line(nib, morf__xy_of(nib->at.x + miter_part(ahead.x, tangent),
                                    nib->at.y + miter_part(ahead.y, tangent)));
}

/* Turns the last section about its middle. */
static void draw_join(morf__stroker *stroker, morf__xy direction, enum morf__join join)
{
    morf__section *last = &stroker->last;
    morf__xy side = left_of(stroker, direction);
    if (is_hidden(stroker, last->at)) {
        close_ribbon(stroker);
    } else {
        open_ribbon(stroker);
        int32_t cosine = morf__dot(last->direction, direction);
        uint32_t apart = morf__abs(side.x - last->side.x) + morf__abs(side.y - last->side.y);
        if (apart > SMOOTH_JOIN || cosine < MORF_UNIT / 16 * 15) {
            int32_t sine = morf__cross(last->direction, direction);
            morf__nib *outer = sine < 0 ? &stroker->right : &stroker->left;
            morf__nib_line(sine < 0 ? &stroker->left : &stroker->right, last->at);
            if (join == MORF__JOIN_ROUND)
                draw_fan(stroker, outer, last->direction, direction, sine < 0 ? -1 : 1);
            else if (join == MORF__JOIN_MITER)
                draw_miter(stroker, outer, cosine, sine);
        }
    }
    last->direction = direction;
    last->side = side;
    if (stroker->ribbon)
        reach_section(stroker);
}

/* Starts along a segment. */
static void set_out(morf__stroker *stroker, morf__xy at, morf__xy direction)
{
    if (stroker->running) {
        draw_join(stroker, direction, (enum morf__join)stroker->stroke->join);
        return;
    }
    stroker->last.at = at;
    stroker->last.direction = direction;
    stroker->last.side = left_of(stroker, direction);
    stroker->running = true;
    if (stroker->at_start) {
        stroker->seam = stroker->last;
        stroker->has_seam = true;
        stroker->at_start = false;
    } else {
        draw_start_cap(stroker);
    }
}

void morf__stroke_lift(morf__stroker *stroker)
{
    if (stroker->dot && !stroker->running) {
        stroker->at_start = false;
        set_out(stroker, stroker->last.at, morf__xy_of(MORF_UNIT, 0));
    }
    if (stroker->running && stroker->stroke->cap != MORF__CAP_BUTT) {
        open_ribbon(stroker);
        draw_cap(stroker, stroker->last.direction);
    }
    close_ribbon(stroker);
    stroker->running = stroker->dot = false;
}

/* Where a curve is tighter than the stroke is wide, the two sections of a step cross, and the
 * triangle beyond the crossing would wind the wrong way. Going round it twice puts that right. */
static void untwist(morf__stroker *stroker, const morf__section *next, uint64_t near,
                    uint64_t whole)
{
    const morf__section *last = &stroker->last;
    while (whole >> 32) {
        near >>= 4;
        whole >>= 4;
    }
    int way = morf__cross(last->direction, next->direction) < 0 ? 1 : -1;
    int32_t part = morf__quotient((uint32_t)near, (uint32_t)whole, MORF_UNIT_BITS);
    morf__nib *nib = way > 0 ? &stroker->left : &stroker->right;
    morf__xy start = nib->at;
    morf__xy crossing = morf__xy_add(last->at, morf__xy_times(last->side, way * part));
    morf__nib_line(nib, crossing);
    morf__nib_line(nib, morf__xy_add(next->at, morf__xy_times(next->side, way * MORF_UNIT)));
    morf__nib_line(nib, start);
    morf__nib_line(nib, crossing);
}

MORF__INLINE uint64_t area_between(morf__xy a, morf__xy b)
{
    return morf__magnitude(morf__mul(a.x, b.y) + morf__mul(-a.y, b.x));
}

MORF__INLINE void step_to(morf__stroker *stroker, morf__xy at, morf__xy direction)
{
    morf__section next = {at, direction, left_of(stroker, direction)};
    if (!stroker->ribbon)
        open_ribbon(stroker);
    uint64_t near = area_between(morf__xy_sub(at, stroker->last.at), next.side);
    uint64_t whole = area_between(stroker->last.side, next.side);
    if (MORF__UNLIKELY(near < whole))
        untwist(stroker, &next, near, whole);
    stroker->last = next;
    reach_section(stroker);
}

/* The steps between a curve's points, made large so that directions keep their precision. False if
 * the curve is a point. */
static bool find_steps(const morf__xy own[4], morf__xy steps[3])
{
    uint32_t bits = 0;
    for (int i = 0; i < 3; i++) {
        steps[i] = morf__half_step(own[i], own[i + 1]);
        bits |= morf__abs(steps[i].x) | morf__abs(steps[i].y);
    }
    if (!bits)
        return false;
    int32_t factor = 1 << (morf__leading_zeros(bits) - 1);
    for (int i = 0; i < 3; i++)
        steps[i] = morf__xy_of(steps[i].x * factor, steps[i].y * factor);
    return true;
}

/* Where the curve stands still, this is its direction just beside, towards the middle. */
MORF__INLINE morf__xy direction_at(const morf__xy steps[3], int32_t t)
{
    morf__xy direction = {MORF_UNIT, 0};
    if (!morf__length(morf__quadratic_at(steps, t), &direction)) {
        t += t < MORF_UNIT / 2 ? MORF_UNIT >> 10 : -(MORF_UNIT >> 10);
        morf__length(morf__quadratic_at(steps, t), &direction);
    }
    return direction;
}

/* A chord across a turn by a small angle falls short by radius * angle^2 / 8. */
static uint32_t sharpest_step(morf_coord radius)
{
    uint32_t steps_to_a_radian = morf__rough_root((uint32_t)radius / (8 * ROUNDNESS / 16) + 32);
    return morf__divide(UINT32_MAX, steps_to_a_radian);
}

/* Goes on to `goal`, in as many steps as the turning needs. */
MORF__INLINE void follow_curve(morf__stroker *stroker, const morf__xy steps[3], int32_t t,
                               int32_t goal)
{
    for (int32_t step = goal - t; t < goal;) {
        int32_t next = step < goal - t ? t + step : goal;
        morf__xy direction = direction_at(steps, next), was = stroker->last.direction;
        morf__xy change = morf__half_step(was, direction);
        bool sharp = morf__rough_length(change.x, change.y) > stroker->sharpest_step / 2;
        if (sharp && next - t > SMALLEST_STEP) {
            step = (next - t) / 2;
            continue;
        }
        if (sharp)
            draw_join(stroker, direction, MORF__JOIN_ROUND);
        step_to(stroker, morf__curve_at(stroker->tracer.screen, next), direction);
        t = next;
        step += step / 2;
    }
}

/* Steps end on multiples of one step of t, so those that are drawn do not depend on which are
 * passed over. */
static MORF__NOINLINE bool stroke_curve(morf__stroker *stroker, int32_t t, int32_t end)
{
    const morf__xy *points = stroker->tracer.screen;
    morf__xy steps[3];
    if (!find_steps(stroker->tracer.own, steps))
        return false;
    if (!stroker->sharpest_step)
        stroker->sharpest_step = sharpest_step(stroker->radius);
    set_out(stroker, morf__curve_at(points, t), direction_at(steps, t));

    int32_t step = morf__flat_step(points);
    int32_t mark = (int32_t)morf__divide((uint32_t)t, (uint32_t)step) * step;
    uint32_t stride = morf__stride(points, step);
    morf__xy at = stroker->last.at;
    for (bool passed = false; t < end || passed;) {
        int32_t outside = t < end ? morf__outside_by(&stroker->near, at) : 0;
        if (outside >= (int32_t)stride) {
            uint64_t span = morf__umul(morf__divide((uint32_t)outside, stride), (uint32_t)step);
            t = mark = span < (uint32_t)(end - mark) ? mark + (int32_t)span : end;
            at = morf__curve_at(points, t);
            passed = true;
        } else if (passed) {
            close_ribbon(stroker);
            stroker->last.at = at;
            stroker->last.direction = direction_at(steps, t);
            stroker->last.side = left_of(stroker, stroker->last.direction);
            passed = false;
        } else {
            mark = step < end - mark ? mark + step : end;
            follow_curve(stroker, steps, t, mark);
            t = mark;
            at = stroker->last.at;
        }
    }
    return true;
}

morf__xy morf__segment_at(const morf__tracer *tracer, int32_t t)
{
    const morf__xy *points = tracer->screen;
    if (t == 0 || t == MORF_UNIT)
        return points[t ? 3 : 0];
    if (tracer->curved)
        return morf__curve_at(points, t);
    return morf__xy_add(points[0], morf__xy_times(morf__xy_sub(points[3], points[0]), t));
}

static bool stroke_line(morf__stroker *stroker, int32_t from, int32_t to)
{
    const morf__tracer *tracer = &stroker->tracer;
    morf__xy direction;
    if (!morf__length(morf__half_step(tracer->own[0], tracer->own[3]), &direction))
        return false;
    set_out(stroker, morf__segment_at(tracer, from), direction);
    open_ribbon(stroker);
    stroker->last.at = morf__segment_at(tracer, to);
    reach_section(stroker);
    return true;
}

void morf__stroke_part(morf__stroker *stroker, int32_t from, int32_t to)
{
    const morf__tracer *tracer = &stroker->tracer;
    if (tracer->hidden || stroker->left.tile->overflowed) {
        /* No join or cap at either end can be seen. */
        close_ribbon(stroker);
        stroker->last.at = tracer->screen[3];
        stroker->running = true;
        stroker->at_start = false;
    } else if (!(tracer->curved ? stroke_curve : stroke_line)(stroker, from, to) &&
               !stroker->running) {
        stroker->last.at = tracer->screen[0];
        stroker->dot = true;
    }
}

static void stroke_segment(morf__tracer *tracer)
{
    morf__stroker *stroker = (morf__stroker *)tracer;
    if (tracer->first)
        stroker->at_start = tracer->closed;
    morf__stroke_part(stroker, 0, MORF_UNIT);
}

static void end_contour(morf__tracer *tracer)
{
    morf__stroker *stroker = (morf__stroker *)tracer;
    if (stroker->has_seam && stroker->running) {
        draw_join(stroker, stroker->seam.direction, (enum morf__join)stroker->stroke->join);
        stroker->running = false;
    } else if (stroker->has_seam) {
        stroker->last = stroker->seam;
        draw_start_cap(stroker);
    }
    stroker->dot = stroker->dot && !stroker->has_seam;
    stroker->has_seam = false;
    morf__stroke_lift(stroker);
}

static morf_coord half_width_times(const morf__stroke *stroke, morf_fixed factor)
{
    enum { SHIFT = 2 * MORF_FIXED_BITS - MORF_COORD_BITS + 1 };
    int64_t product = (morf__mul(stroke->width, factor) + (1 << (SHIFT - 1))) >> SHIFT;
    return (morf_coord)morf__saturate(product, MORF__RADIUS_MAX);
}

MORF__INLINE void grow_box(morf__extent *grown, const morf__extent *box, morf_coord by)
{
    grown->x0 = box->x0 - by;
    grown->y0 = box->y0 - by;
    grown->x1 = box->x1 + by;
    grown->y1 = box->y1 + by;
}

static void outline_stroke(const morf__inside *inside, morf__tile *tile)
{
    const morf__stroke *stroke = inside->stroke;
    const morf__affine *place = &inside->path->place;
    if (stroke->width <= 0)
        return;
    morf__stroker stroker;
    stroker.stroke = stroke;
    stroker.scale = morf__affine_scale(place);
    stroker.radius = morf__stroke_radius(stroke, stroker.scale);
    stroker.x_axis.x = half_width_times(stroke, place->xx);
    stroker.x_axis.y = half_width_times(stroke, place->yx);
    stroker.y_axis.x = half_width_times(stroke, place->xy);
    stroker.y_axis.y = half_width_times(stroke, place->yy);
    stroker.sharpest_step = 0;
    stroker.last.direction = stroker.last.side = morf__xy_of(0, 0);
    stroker.running = stroker.has_seam = stroker.dot = stroker.ribbon = false;
    morf__nib_start(&stroker.left, tile, 1);
    morf__nib_start(&stroker.right, tile, -1);

    morf_coord caps = morf__cap_reach(stroke, stroker.radius);
    morf_coord joins = morf__join_reach(stroke, stroker.radius);
    grow_box(&stroker.near, &tile->box, caps);
    grow_box(&stroker.tracer.view, &tile->box, caps > joins ? caps : joins);
    stroker.tracer.segment = stroke_segment;
    stroker.tracer.end = end_contour;
    stroker.tracer.filling = false;
    if (stroke->cut)
        stroke->cut(inside->path, &stroker);
    else
        morf__trace(inside->path, &stroker.tracer);
    morf__nib_finish(&stroker.left);
    morf__nib_finish(&stroker.right);
}

void morf__stroke_path(const morf__path *path, const morf__stroke *stroke, morf__canvas *canvas)
{
    const morf__inside inside = {outline_stroke, path, stroke, MORF__NONZERO};
    morf__inside_draw(&inside, canvas);
}

bool morf__stroke_contains(const morf__path *path, const morf__stroke *stroke, morf_coord x,
                           morf_coord y)
{
    const morf__inside inside = {outline_stroke, path, stroke, MORF__NONZERO};
    return morf__inside_contains(&inside, x, y);
}
