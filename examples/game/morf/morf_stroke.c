/* Takes a stroke's ribbon along lines and curves. */
#include "morf_stroker.h"

/* How far the outside of a step may fall short of the stroke's curve, in morf_coords. */
#define ROUNDNESS 44

/* A curve that turns too sharply even in this step of t has a cusp. */
#define SMALLEST_STEP (MORF_UNIT >> 16)

static void reverse_nib(morf__nib *nib)
{
    morf__nib_finish(nib);
    morf__nib_start(nib, nib->tile, -nib->sign);
}

static void end_twist(morf__stroker *stroker)
{
    morf__nib *nib = stroker->twisted;
    if (nib) {
        morf__nib_line(&stroker->centres, nib->at.x, nib->at.y);
        morf__nib_finish(&stroker->centres);
        reverse_nib(nib);
        stroker->twisted = NULL;
    }
}

/* Where a curve is tighter than the stroke is wide, the sections of a step cross at its centre, and
 * the triangle beyond would wind the wrong way. So there the inner nib counts backwards, and a
 * third, which goes from centre to centre, counts twice. */
static MORF__NOINLINE void twist(morf__stroker *stroker, morf__xy direction, uint64_t near,
                                 uint64_t whole)
{
    const morf__section *last = &stroker->last;
    int way = morf__cross(last->direction, direction) < 0 ? 1 : -1;
    morf__nib *nib = way > 0 ? &stroker->left : &stroker->right;
    if (nib != stroker->twisted) {
        end_twist(stroker);
        reverse_nib(nib);
        morf__nib_start(&stroker->centres, nib->tile, 2 * way);
        morf__nib_move(&stroker->centres, nib->at.x, nib->at.y);
        stroker->twisted = nib;
    }
    while (whole >> 32) {
        near >>= 4;
        whole >>= 4;
    }
    morf__xy centre = last->at;
    morf__xy_advance(&centre, last->side,
                     way * morf__quotient((uint32_t)near, (uint32_t)whole, MORF_UNIT_BITS));
    morf__nib_line(&stroker->centres, centre.x, centre.y);
}

MORF__INLINE uint64_t area_between(morf__xy a, morf__xy b)
{
    return morf__magnitude(morf__mul(a.x, b.y) + morf__mul(-a.y, b.x));
}

MORF__INLINE void step_to(morf__stroker *stroker, const morf__section *next)
{
    if (!stroker->ribbon)
        morf__open_ribbon(stroker);
    uint64_t near = area_between(morf__xy_sub(next->at, stroker->last.at), next->side);
    uint64_t whole = area_between(stroker->last.side, next->side);
    if (MORF__UNLIKELY(near < whole))
        twist(stroker, next->direction, near, whole);
    else if (stroker->twisted)
        end_twist(stroker);
    stroker->last = *next;
    morf__reach_section(stroker);
}

/* Where the curve stands still, this is its direction just beside, towards the middle. */
static inline void find_direction(const morf__stroker *stroker, int32_t t, morf__xy *direction)
{
    if (MORF__UNLIKELY(!morf__speed(&stroker->velocity, t, direction))) {
        *direction = morf__xy_of(MORF_UNIT, 0);
        t += t < MORF_UNIT / 2 ? MORF_UNIT >> 10 : -(MORF_UNIT >> 10);
        morf__speed(&stroker->velocity, t, direction);
    }
}

/* For the end of a step of the cubic's own, unless that is the end of the part too. */
static inline void find_place(const morf__stroker *stroker, int32_t t, bool on_mark, morf__xy *at)
{
    if (on_mark)
        *at = morf__xy_of(morf__chord_end(&stroker->cubic.x, t),
                          morf__chord_end(&stroker->cubic.y, t));
    else
        morf__segment_at(stroker, t, at);
}

/* Goes on to `goal`, in as many steps as the turning needs. */
MORF__INLINE void follow_curve(morf__stroker *stroker, int32_t t, int32_t goal, bool on_mark)
{
    for (int32_t step = goal - t; t < goal;) {
        morf__section next;
        step = morf__lesser(step, goal - t);
        find_direction(stroker, t + step, &next.direction);
        morf__xy change = morf__half_step(stroker->last.direction, next.direction);
        if (MORF__UNLIKELY(morf__mul(change.x, change.x) + morf__mul(change.y, change.y) >
                           stroker->sharpest_step)) {
            if (step > SMALLEST_STEP) {
                step /= 2;
                continue;
            }
            end_twist(stroker);
            morf__stroke_join(stroker, next.direction, MORF__JOIN_ROUND);
        }
        t += step;
        find_place(stroker, t, on_mark && t == goal, &next.at);
        morf__find_side(stroker, &next);
        step_to(stroker, &next);
        step += step / 2;
    }
}

/* Steps end on marks, the multiples of the cubic's step, so those that are drawn do not depend on
 * which are passed over. */
static MORF__NOINLINE void stroke_curve(morf__stroker *stroker, int32_t t, int32_t end)
{
    morf__section *last = &stroker->last;
    morf__xy direction;
    find_direction(stroker, t, &direction);
    morf__stroke_from(stroker, t, direction);

    const int32_t step = stroker->cubic.step;
    int32_t mark = (int32_t)morf__divide((uint32_t)t, (uint32_t)step) * step;
    for (bool passed = false; t < end || passed;) {
        int32_t outside = t < end ? morf__outside_by(&stroker->near, last->at) : 0;
        int32_t span = outside > 0 ? morf__cubic_reach(&stroker->cubic, outside) : 0;
        if (span) {
            end_twist(stroker);
            morf__close_ribbon(stroker);
            t = mark += morf__lesser(span, end - mark);
            find_place(stroker, t, t < end, &last->at);
            passed = true;
        } else if (passed) {
            find_direction(stroker, t, &last->direction);
            morf__find_side(stroker, last);
            passed = false;
        } else {
            mark += morf__lesser(step, end - mark);
            follow_curve(stroker, t, mark, mark < end);
            t = mark;
        }
    }
    end_twist(stroker);
}

void morf__segment_at(const morf__stroker *stroker, int32_t t, morf__xy *at)
{
    const morf__xy *points = stroker->tracer.screen;
    *at = points[t == MORF_UNIT ? 3 : 0];
    if (t == 0 || t == MORF_UNIT)
        return;
    if (stroker->tracer.curved)
        *at = morf__xy_of(morf__curve_point(&stroker->cubic.x, t),
                          morf__curve_point(&stroker->cubic.y, t));
    else
        morf__xy_advance(at, morf__xy_sub(points[3], points[0]), t);
}

void morf__stroke_prepare(morf__stroker *stroker)
{
    morf__tracer *tracer = &stroker->tracer;
    tracer->hidden = tracer->hidden || stroker->left.tile->overflowed;
    if (tracer->hidden)
        return;
    if (tracer->curved) {
        stroker->has_length = morf__velocity_start(&stroker->velocity, tracer->own);
        morf__cubic_start(&stroker->cubic, tracer->screen, morf__cubic_step(tracer->screen));
    } else {
        morf__xy step = morf__half_step(tracer->own[0], tracer->own[3]);
        stroker->has_length = morf__length(step, &stroker->line_direction) != 0;
    }
}

void morf__stroke_part(morf__stroker *stroker, int32_t from, int32_t to)
{
    const morf__tracer *tracer = &stroker->tracer;
    if (tracer->hidden) {
        /* No join or cap at either end can be seen. */
        morf__close_ribbon(stroker);
        stroker->last.at = tracer->screen[3];
        stroker->running = true;
        stroker->at_start = false;
    } else if (!stroker->has_length) {
        if (!stroker->running) {
            stroker->last.at = tracer->screen[0];
            stroker->dot = true;
        }
    } else if (tracer->curved) {
        stroke_curve(stroker, from, to);
    } else {
        morf__stroke_from(stroker, from, stroker->line_direction);
        morf__open_ribbon(stroker);
        morf__segment_at(stroker, to, &stroker->last.at);
        morf__reach_section(stroker);
    }
}

static void stroke_segment(morf__tracer *tracer)
{
    morf__stroker *stroker = (morf__stroker *)tracer;
    if (tracer->first)
        stroker->at_start = tracer->closed;
    morf__stroke_prepare(stroker);
    morf__stroke_part(stroker, 0, MORF_UNIT);
}

static MORF__NOINLINE morf_coord half_width_times(const morf__stroke *stroke, morf_fixed factor)
{
    enum { SHIFT = 2 * MORF_FIXED_BITS - MORF_COORD_BITS + 1 };
    int64_t product = (morf__mul(stroke->width, factor) + (1 << (SHIFT - 1))) >> SHIFT;
    return morf__clamp(morf__nearest_int32(product), -MORF__RADIUS_MAX, MORF__RADIUS_MAX);
}

static void outline_stroke(const morf__inside *inside, morf__tile *tile)
{
    const morf__stroke *stroke = inside->stroke;
    const morf__affine *place = &inside->path->place;
    if (stroke->width <= 0)
        return;
    morf__stroker stroker;
    stroker.stroke = stroke;
    morf__tracer_start(&stroker.tracer, inside->path);
    stroker.radius = morf__stroke_radius(stroke, stroker.tracer.scale);
    stroker.x_axis.x = half_width_times(stroke, place->xx);
    stroker.x_axis.y = half_width_times(stroke, place->yx);
    stroker.y_axis.x = half_width_times(stroke, place->xy);
    stroker.y_axis.y = half_width_times(stroke, place->yy);
    /* A chord across a turn falls short by radius * angle^2 / 8. The limit is for thin strokes. */
    uint32_t sharpest =
        morf__divide(2U * ROUNDNESS << 24, (uint32_t)morf__greater(stroker.radius, 16 * ROUNDNESS));
    stroker.sharpest_step = (int64_t)sharpest << (2 * MORF_UNIT_BITS - 24);
    stroker.last.direction = stroker.last.side = morf__xy_of(0, 0);
    stroker.running = stroker.has_seam = stroker.dot = stroker.ribbon = false;
    stroker.twisted = NULL;
    morf__nib_start(&stroker.left, tile, 1);
    morf__nib_start(&stroker.right, tile, -1);

    morf_coord caps = morf__cap_reach(stroke, stroker.radius);
    morf_coord joins = morf__join_reach(stroke, stroker.radius);
    morf__grow_box(&stroker.near, &tile->box, caps);
    morf__grow_box(&stroker.tracer.view, &tile->box, caps > joins ? caps : joins);
    stroker.tracer.segment = stroke_segment;
    stroker.tracer.end = morf__stroke_end_contour;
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
