/* Where a stroke's ribbons begin, turn and end. */
#include "morf_stroker.h"

/* Sides of two segments that are no further apart, in morf_coords, need no join between them. */
#define SMOOTH_JOIN 64

/* Roundings never take an edge so far beyond its true place. */
#define SLACK (MORF__CUBIC_SLACK + 16)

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

/* Moves a place by a vector of the shape's own plane, in halves of the width. */
static inline void go_by(const morf__stroker *stroker, morf__xy *place, int32_t x, int32_t y)
{
    place->x += morf__mix(stroker->x_axis.x, x, stroker->y_axis.x, y);
    place->y += morf__mix(stroker->x_axis.y, x, stroker->y_axis.y, y);
}

void morf__find_side(const morf__stroker *stroker, morf__section *section)
{
    section->side = morf__xy_of(0, 0);
    go_by(stroker, &section->side, section->direction.y, -section->direction.x);
}

static bool is_hidden(const morf__stroker *stroker)
{
    return morf__outside_by(&stroker->tracer.view, stroker->last.at) > 0;
}

void morf__reach_section(morf__stroker *stroker)
{
    const morf__section *last = &stroker->last;
    morf__nib_line(&stroker->left, last->at.x + last->side.x, last->at.y + last->side.y);
    morf__nib_line(&stroker->right, last->at.x - last->side.x, last->at.y - last->side.y);
}

/* Begins a ribbon at the last section, with the left nib still at its right end. */
static void put_nibs_down(morf__stroker *stroker)
{
    morf__xy right = morf__xy_sub(stroker->last.at, stroker->last.side);
    morf__nib_move(&stroker->left, right.x, right.y);
    morf__nib_move(&stroker->right, right.x, right.y);
    stroker->ribbon = true;
}

void morf__open_ribbon(morf__stroker *stroker)
{
    if (!stroker->ribbon) {
        put_nibs_down(stroker);
        morf__reach_section(stroker);
    }
}

void morf__close_ribbon(morf__stroker *stroker)
{
    if (stroker->ribbon)
        morf__nib_line(&stroker->left, stroker->right.at.x, stroker->right.at.y);
    stroker->ribbon = false;
}

/* Takes a nib round the last section's middle, on the outside of a turn: the left if `way` is 1. */
static void draw_fan(const morf__stroker *stroker, morf__nib *nib, morf__xy from, morf__xy to,
                     int way)
{
    while (!morf__xy_equal(from, to)) {
        morf__xy turn[4], points[4];
        turn[0] = from;
        morf__bend(turn, to, way, stroker->radius);
        from = turn[3];
        points[0] = nib->at;
        for (int i = 1; i < 4; i++) {
            points[i] = stroker->last.at;
            go_by(stroker, &points[i], way * turn[i].y, -way * turn[i].x);
        }
        morf__nib_curve(nib, points);
    }
}

/* Takes the left nib round a cap, but for its last straight line. `way` is -1 at a run's start. */
static void draw_cap(morf__stroker *stroker, int way)
{
    morf__nib *nib = &stroker->left;
    const morf__section *last = &stroker->last;
    if (stroker->stroke->cap == MORF__CAP_BUTT || is_hidden(stroker))
        return;
    morf__xy out = {way * last->direction.x, way * last->direction.y};
    if (stroker->stroke->cap == MORF__CAP_ROUND) {
        draw_fan(stroker, nib, out, morf__xy_negated(out), 1);
        return;
    }
    morf__xy corner = nib->at;
    go_by(stroker, &corner, out.x, out.y);
    morf__nib_line(nib, corner.x, corner.y);
    morf__nib_line(nib, corner.x - 2 * way * last->side.x, corner.y - 2 * way * last->side.y);
}

static void draw_start_cap(morf__stroker *stroker)
{
    put_nibs_down(stroker);
    draw_cap(stroker, -1);
    morf__reach_section(stroker);
}

static MORF__NOINLINE morf_coord miter_part(morf_coord ahead, morf_fixed tangent)
{
    int32_t part = morf__nearest_int32(morf__mul(ahead, tangent) >> MORF_FIXED_BITS);
    return morf__clamp(part, -MITER_MAX, MITER_MAX);
}

/* The tip is ahead of the nib by the tangent of half the turn. */
MORF__INLINE void draw_miter(const morf__stroker *stroker, morf__nib *nib, int32_t cosine,
                             int32_t sine)
{
    morf_fixed limit = stroker->stroke->miter_limit;
    if (cosine <= -MORF_UNIT + MORF_UNIT / 65536 || limit < MORF_FIXED(1))
        return;
    morf_fixed tangent =
        morf__quotient(morf__abs(sine), (uint32_t)cosine + MORF_UNIT, MORF_FIXED_BITS);
    if (morf__mul(tangent, tangent) + ((int64_t)1 << 32) > morf__mul(limit, limit))
        return;
    morf__xy ahead = {0, 0};
    go_by(stroker, &ahead, stroker->last.direction.x, stroker->last.direction.y);
    morf__nib_line(nib, nib->at.x + miter_part(ahead.x, tangent),
                   nib->at.y + miter_part(ahead.y, tangent));
}

void morf__stroke_join(morf__stroker *stroker, morf__xy direction, enum morf__join join)
{
    morf__section *last = &stroker->last, next = *last;
    next.direction = direction;
    morf__find_side(stroker, &next);
    if (is_hidden(stroker)) {
        morf__close_ribbon(stroker);
        *last = next;
        return;
    }
    morf__open_ribbon(stroker);
    int32_t cosine = morf__dot(last->direction, direction);
    uint32_t apart = morf__rough_length(next.side.x - last->side.x, next.side.y - last->side.y);
    if (apart > SMOOTH_JOIN || cosine < MORF_UNIT / 16 * 15) {
        int32_t sine = morf__cross(last->direction, direction);
        morf__nib *outer = sine < 0 ? &stroker->right : &stroker->left;
        morf__nib_line(sine < 0 ? &stroker->left : &stroker->right, last->at.x, last->at.y);
        if (join == MORF__JOIN_ROUND)
            draw_fan(stroker, outer, last->direction, direction, sine < 0 ? -1 : 1);
        else if (join == MORF__JOIN_MITER)
            draw_miter(stroker, outer, cosine, sine);
    }
    *last = next;
    morf__reach_section(stroker);
}

/* At the last section's middle. */
static void begin_run(morf__stroker *stroker, morf__xy direction)
{
    stroker->last.direction = direction;
    morf__find_side(stroker, &stroker->last);
    stroker->running = true;
    if (stroker->at_start) {
        stroker->seam = direction;
        stroker->seam_at = stroker->last.at;
        stroker->has_seam = true;
        stroker->at_start = false;
    } else {
        draw_start_cap(stroker);
    }
}

void morf__stroke_from(morf__stroker *stroker, int32_t t, morf__xy direction)
{
    if (stroker->running) {
        morf__stroke_join(stroker, direction, (enum morf__join)stroker->stroke->join);
    } else {
        morf__segment_at(stroker, t, &stroker->last.at);
        begin_run(stroker, direction);
    }
}

void morf__stroke_lift(morf__stroker *stroker)
{
    if (stroker->dot && !stroker->running) {
        stroker->at_start = false;
        begin_run(stroker, morf__xy_of(MORF_UNIT, 0));
    }
    if (stroker->running && !is_hidden(stroker)) {
        morf__open_ribbon(stroker);
        draw_cap(stroker, 1);
    }
    morf__close_ribbon(stroker);
    stroker->running = stroker->dot = false;
}

void morf__stroke_end_contour(morf__tracer *tracer)
{
    morf__stroker *stroker = (morf__stroker *)tracer;
    if (stroker->has_seam) {
        if (stroker->running) {
            morf__stroke_join(stroker, stroker->seam, (enum morf__join)stroker->stroke->join);
        } else {
            stroker->last.at = stroker->seam_at;
            begin_run(stroker, stroker->seam);
        }
        stroker->running = stroker->dot = stroker->has_seam = false;
    }
    morf__stroke_lift(stroker);
}
