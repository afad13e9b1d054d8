#include "morf_edges.h"

/* Longer lines are halved first, so that a slope fits 32 bits and drifts by under 1/32 pixel. */
#define LONGEST_EDGE MORF_PIXELS(128)

#define NO_JOINT INT32_MAX

/* Scans run through the middle of their sixteenth of a pixel. */
#define HALF_PITCH (1 << (MORF__SCAN_PITCH_BITS - 1))

MORF__INLINE int scan_below(const morf__tile *tile, morf_coord y)
{
    int scan = (y + HALF_PITCH - 1) >> MORF__SCAN_PITCH_BITS;
    return scan < tile->top ? tile->top : scan > tile->bottom ? tile->bottom : scan;
}

/* Towards zero. */
MORF__INLINE int32_t divide_signed(int32_t dividend, int32_t divisor)
{
#if MORF__HAS_DIVIDE
    return dividend / divisor;
#else
    int32_t quotient = (int32_t)morf__divide(morf__abs(dividend), (uint32_t)divisor);
    return dividend < 0 ? -quotient : quotient;
#endif
}

void morf__nib_start(morf__nib *nib, morf__tile *tile, int sign)
{
    nib->tile = tile;
    nib->sign = sign;
    nib->joint = NO_JOINT;
    nib->left_from = nib->left_to = 0;
}

void morf__nib_move(morf__nib *nib, morf_coord x, morf_coord y)
{
    nib->at = morf__xy_of(x, y);
    nib->scan = scan_below(nib->tile, y);
}

/* Stores an edge that is drawn from one scan to another. */
MORF__QUICK void add_edge(morf__nib *nib, int from, int to, uint32_t base, uint32_t slope)
{
    morf__tile *tile = nib->tile;
    struct morf__edge *edge = tile->edges_end;
    if ((size_t)((char *)tile->chains - (char *)edge) <
        sizeof(struct morf__edge) + sizeof(morf__chain)) {
        tile->overflowed = true;
        return;
    }
    tile->edges_end = edge + 1;
    edge->base = base;
    edge->slope = slope;
    edge->below = 0;
    morf__chain *chain;
    if (from < to) {
        if (nib->joint == from) {
            chain = nib->chain;
            nib->edge->below = (int16_t)((uint32_t *)edge - (uint32_t *)nib->edge);
        } else {
            nib->chain = chain = --tile->chains;
            chain->winding = (int8_t)nib->sign;
            chain->edge = edge;
            chain->top = (uint16_t)from;
        }
        chain->bottom = edge->bottom = (uint16_t)to;
        nib->joint = to;
    } else {
        if (nib->joint == ~from) {
            chain = nib->chain;
            edge->below = (int16_t)((uint32_t *)nib->edge - (uint32_t *)edge);
        } else {
            nib->chain = chain = --tile->chains;
            chain->winding = (int8_t)-nib->sign;
            chain->bottom = (uint16_t)from;
        }
        edge->bottom = (uint16_t)from;
        chain->edge = edge;
        chain->top = (uint16_t)to;
        nib->joint = ~to;
    }
    nib->edge = edge;
}

/* Widens the bounds of the edges by two places, in either order. */
MORF__QUICK void take_in(morf__tile *tile, morf_fixed one, morf_fixed other)
{
    if (!MORF__HAS_GRIDS) {
        tile->least = morf__lesser(tile->least, morf__lesser(one, other));
        tile->most = morf__greater(tile->most, morf__greater(one, other));
    }
}

void morf__nib_finish(morf__nib *nib)
{
    morf__tile *tile = nib->tile;
    int from = nib->left_from, to = nib->left_to;
    if (from == to)
        return;
    if (morf__abs(to - from) == (uint32_t)(tile->bottom - tile->top)) {
        tile->winding += from < to ? nib->sign : -nib->sign;
    } else {
        add_edge(nib, from, to, (uint32_t)tile->left, 0);
        take_in(tile, tile->left, tile->left);
    }
}

/* However a line wanders left of the tile, it winds as one upright edge from its start to its end
 * does. */
static void pass_left(morf__nib *nib, int from, int to)
{
    if (from != nib->left_to) {
        morf__nib_finish(nib);
        nib->left_from = from;
    }
    nib->left_to = to;
}

/* How many of `count` places, from x on in steps of `pace`, are not beyond `limit`. */
static MORF__NOINLINE int count_up_to(morf_fixed x, uint32_t pace, int count, morf_fixed limit)
{
    if (x > limit || pace == 0)
        return x > limit ? 0 : count;
    return morf__lesser((int)morf__divide((uint32_t)(limit - x), pace) + 1, count);
}

/* For an edge that is not all within the tile's sides. */
static void add_cut_edge(morf__nib *nib, int from, int to, uint32_t base, uint32_t slope)
{
    morf__tile *tile = nib->tile;
    bool leans_right = (int32_t)slope >= 0, leftwards = leans_right != (from < to);
    int end = leftwards ? to : from, way = leans_right ? 1 : -1, count = (int)morf__abs(to - from);
    morf_fixed least = (morf_fixed)(base + slope * (uint32_t)(end - !leans_right));
    uint32_t pace = morf__abs((int32_t)slope);

    /* Going from the edge's left end, these are the scans where it enters the tile and leaves. */
    int enters = end + way * count_up_to(least, pace, count, tile->left);
    int leaves = end + way * count_up_to(least, pace, count, tile->right - 1);
    if (enters != end)
        pass_left(nib, leftwards ? enters : end, leftwards ? end : enters);
    if (enters == leaves)
        return;
    take_in(tile, (morf_fixed)(base + slope * (uint32_t)(enters - !leans_right)),
            (morf_fixed)(base + slope * (uint32_t)(leaves - leans_right)));
    add_edge(nib, leftwards ? leaves : enters, leftwards ? enters : leaves, base, slope);
}

typedef struct slant {
    uint32_t base, slope;
} slant;

/* Of a short line that crosses the scan `top`. Every rounding is from its upper end, so the same
 * line drawn backwards cancels it exactly. */
MORF__QUICK slant slant_of(morf__xy upper, morf__xy lower, int top)
{
    enum { SLOPE_SCALE = 1 << (MORF__FINE_BITS + MORF__SCAN_PITCH_BITS) };
    morf_fixed slope = divide_signed((lower.x - upper.x) * SLOPE_SCALE, lower.y - upper.y);
    morf_coord drop = (top << MORF__SCAN_PITCH_BITS) + HALF_PITCH - upper.y;
    morf_fixed start = upper.x * (1 << MORF__FINE_BITS) + (slope * drop >> MORF__SCAN_PITCH_BITS);
    slant line = {(uint32_t)start - (uint32_t)slope * (uint32_t)top, (uint32_t)slope};
    return line;
}

/* Draws to a place on another scan, by a line that is short or beside the tile. */
static void add_line(morf__nib *nib, morf__xy end, int to)
{
    const morf__tile *tile = nib->tile;
    const morf__xy start = nib->at;
    const int from = nib->scan;
    nib->at = end;
    nib->scan = to;
    if (start.x <= tile->box.x0 && end.x <= tile->box.x0) {
        pass_left(nib, from, to);
    } else if (start.x < tile->box.x1 || end.x < tile->box.x1) {
        slant line = from < to ? slant_of(start, end, from) : slant_of(end, start, to);
        add_cut_edge(nib, from, to, line.base, line.slope);
    }
}

/* Whether a line may need halving; no harm comes of a wrong yes. */
MORF__INLINE bool is_long(morf_coord across, morf_coord down)
{
    return (((uint32_t)across + LONGEST_EDGE / 2) | ((uint32_t)down + LONGEST_EDGE / 2)) >=
           LONGEST_EDGE;
}

/* Draws a piece at a time. Each is found by halving the line, so it is the same whatever the tile
 * and whichever way the line runs. */
static MORF__NOINLINE void add_any_line(morf__nib *nib, morf_coord x, morf_coord y, int scan)
{
    const morf__tile *tile = nib->tile;
    const morf__xy start = nib->at;
    while (nib->scan != scan) {
        morf__xy a = start, b = {x, y};
        int to = scan;
        while (morf__distance(a.x, b.x) >= LONGEST_EDGE ||
               morf__distance(a.y, b.y) >= LONGEST_EDGE) {
            if (morf__greater(a.x, b.x) <= tile->box.x0 || morf__lesser(a.x, b.x) >= tile->box.x1)
                break;
            morf__xy middle = {(a.x + b.x) >> 1, (a.y + b.y) >> 1};
            int reached = scan_below(tile, middle.y);
            if (nib->scan < to ? reached <= nib->scan : reached >= nib->scan) {
                a = middle;
            } else {
                b = middle;
                to = reached;
            }
        }
        nib->at = a;
        add_line(nib, b, to);
    }
    nib->at = morf__xy_of(x, y);
}

MORF__INLINE bool is_between_sides(const morf__tile *tile, morf_coord x)
{
    return (uint32_t)(x - tile->inner_x) < tile->inner_width;
}

void morf__nib_line(morf__nib *nib, morf_coord x, morf_coord y)
{
    morf__tile *tile = nib->tile;
    const morf__xy start = nib->at, end = {x, y};
    const int from = nib->scan, to = scan_below(tile, y);
    if (from == to) {
        nib->at = end;
        return;
    }
    if (MORF__UNLIKELY(is_long(x - start.x, y - start.y) || !is_between_sides(tile, x) ||
                       !is_between_sides(tile, start.x))) {
        add_any_line(nib, x, y, to);
        return;
    }
    nib->at = end;
    nib->scan = to;
    slant line = from < to ? slant_of(start, end, from) : slant_of(end, start, to);
    take_in(tile, (morf_fixed)(line.base + line.slope * (uint32_t)(from - (from > to))),
            (morf_fixed)(line.base + line.slope * (uint32_t)(to - (from < to))));
    add_edge(nib, from, to, line.base, line.slope);
}

int32_t morf__outside_by(const morf__extent *box, morf__xy at)
{
    int32_t x = at.x < box->x0 ? box->x0 - at.x : at.x - box->x1;
    int32_t y = at.y < box->y0 ? box->y0 - at.y : at.y - box->y1;
    return x > y ? x : y;
}

MORF__INLINE void draw_chords(morf__nib *nib, const morf__xy points[4], int32_t step)
{
    morf__cubic cubic;
    morf__cubic_start(&cubic, points, step);
    for (int32_t t = step; t < MORF_UNIT; t += step) {
        int scan = nib->scan;
        morf__nib_line(nib, morf__chord_end(&cubic.x, t), morf__chord_end(&cubic.y, t));

        /* Steps that cannot reach the tile are one chord, which winds as they would. */
        if (scan == nib->scan || step < MORF_UNIT / 32) {
            int32_t span = morf__cubic_reach(&cubic, morf__outside_by(&nib->tile->box, nib->at));
            t += span ? morf__lesser(span - step, MORF_UNIT - t - 1) : 0;
        }
    }
}

void morf__nib_curve(morf__nib *nib, const morf__xy points[4])
{
    const int32_t step = morf__cubic_step(points);
    if (step < MORF_UNIT)
        draw_chords(nib, points, step);
    morf__nib_line(nib, points[3].x, points[3].y);
}
