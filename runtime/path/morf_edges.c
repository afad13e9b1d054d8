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
static void add_edge(morf__nib *nib, int from, int to, uint32_t base, uint32_t slope)
{
    morf__tile *tile = nib->tile;
    struct morf__edge *edge = tile->edges_end;
    if ((size_t)((char *)tile->chains - (char *)edge) < sizeof(struct morf__edge) + sizeof(morf__chain)) {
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
            nib->edge->below = (int16_t)(edge - nib->edge);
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
            edge->below = (int16_t)(nib->edge - edge);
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
        tile->least = tile->left;
        tile->most = tile->most > tile->left ? tile->most : tile->left;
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
static MORF__NOINLINE void add_cut_edge(morf__nib *nib, int from, int to, uint32_t base,
                                        uint32_t slope)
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
    least = (morf_fixed)(base + slope * (uint32_t)(enters - !leans_right));
    tile->least = morf__lesser(tile->least, least);
    morf_fixed most = (morf_fixed)(base + slope * (uint32_t)(leaves - leans_right));
    tile->most = morf__greater(tile->most, most);
    add_edge(nib, leftwards ? leaves : enters, leftwards ? enters : leaves, base, slope);
}

/* Draws to a place on another scan, by a line that is short or beside the tile. Every rounding is
 * from the upper end, so the same line drawn backwards cancels it exactly. */
static void add_line(morf__nib *nib, morf_coord x, morf_coord y, int to)
{
    morf__tile *tile = nib->tile;
    morf_coord upper_x = nib->at.x, upper_y = nib->at.y;
    int from = nib->scan, top = from, last = to - 1;
    morf_coord across = x - upper_x, down = y - upper_y;
    nib->at = morf__xy_of(x, y);
    nib->scan = to;
    if (x <= tile->box.x0 && upper_x <= tile->box.x0) {
        pass_left(nib, from, to);
        return;
    }
    if (x >= tile->box.x1 && upper_x >= tile->box.x1)
        return;
    if (down < 0) {
        upper_x = x;
        upper_y = y;
        across = -across;
        down = -down;
        top = to;
        last = from - 1;
    }
    enum { SLOPE_SCALE = 1 << (MORF__FINE_BITS + MORF__SCAN_PITCH_BITS) };
    morf_fixed slope = divide_signed(across * SLOPE_SCALE, down);
    morf_coord drop = (top << MORF__SCAN_PITCH_BITS) + HALF_PITCH - upper_y;
    morf_fixed start = upper_x * (1 << MORF__FINE_BITS) + (slope * drop >> MORF__SCAN_PITCH_BITS);
    morf_fixed end = start + slope * (last - top);
    uint32_t base = (uint32_t)start - (uint32_t)slope * (uint32_t)top;
    morf_fixed least = morf__lesser(start, end), most = morf__greater(start, end);
    if (MORF__UNLIKELY(least <= tile->left || most >= tile->right)) {
        add_cut_edge(nib, from, to, base, (uint32_t)slope);
        return;
    }
    if (least < tile->least)
        tile->least = least;
    if (most > tile->most)
        tile->most = most;
    add_edge(nib, from, to, base, (uint32_t)slope);
}

/* Whether a line may need halving; no harm comes of a wrong yes. */
MORF__INLINE bool is_long(morf_coord across, morf_coord down)
{
    return (((uint32_t)across + LONGEST_EDGE / 2) | ((uint32_t)down + LONGEST_EDGE / 2)) >=
           LONGEST_EDGE;
}

/* Draws a piece at a time. Each is found by halving the line, so it is the same whatever the tile
 * and whichever way the line runs. */
static MORF__NOINLINE void add_long_line(morf__nib *nib, morf_coord x, morf_coord y, int scan)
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
        add_line(nib, b.x, b.y, to);
    }
    nib->at = morf__xy_of(x, y);
}

void morf__nib_line(morf__nib *nib, morf_coord x, morf_coord y)
{
    int scan = scan_below(nib->tile, y);
    if (scan == nib->scan)
        nib->at = morf__xy_of(x, y);
    else if (MORF__UNLIKELY(is_long(x - nib->at.x, y - nib->at.y)))
        add_long_line(nib, x, y, scan);
    else
        add_line(nib, x, y, scan);
}

int32_t morf__outside_by(const morf__extent *box, morf__xy at)
{
    int32_t x = at.x < box->x0 ? box->x0 - at.x : at.x - box->x1;
    int32_t y = at.y < box->y0 ? box->y0 - at.y : at.y - box->y1;
    return x > y ? x : y;
}

void morf__nib_curve(morf__nib *nib, const morf__xy points[4])
{
    morf__cubic cubic;
    morf__cubic_start(&cubic, points);
    const int32_t step = cubic.step;
    for (int32_t t = step; t < MORF_UNIT; t += step) {
        int scan = nib->scan;
        morf__nib_line(nib, morf__chord_end(&cubic.x, t), morf__chord_end(&cubic.y, t));

        /* Steps that cannot reach the tile are one chord, which winds as they would. */
        if (scan == nib->scan || step < MORF_UNIT / 32) {
            int32_t span = morf__cubic_reach(&cubic, morf__outside_by(&nib->tile->box, nib->at));
            t += span ? morf__lesser(span - step, MORF_UNIT - t - 1) : 0;
        }
    }
    morf__nib_line(nib, points[3].x, points[3].y);
}
