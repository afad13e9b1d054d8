#include "morf_edges.h"

/* Longer lines are halved first, so that a slope fits 32 bits and drifts by under 1/32 pixel. */
#define LONGEST_EDGE MORF_PIXELS(128)

#define EDGE_WORDS (sizeof(morf__edge) / sizeof(uint32_t))
#define NO_JOINT INT32_MAX

/* Scans run through the middle of their sixteenth of a pixel. */
#define HALF_PITCH (1 << (MORF__SCAN_PITCH_BITS - 1))

MORF__INLINE int scan_below(const morf__tile *tile, morf_coord y)
{
    int scan = (y + HALF_PITCH - 1) >> MORF__SCAN_PITCH_BITS;
    return scan < tile->top ? tile->top : scan > tile->bottom ? tile->bottom : scan;
}

void morf__nib_start(morf__nib *nib, morf__tile *tile, int sign)
{
    nib->tile = tile;
    nib->sign = sign;
    nib->joint = NO_JOINT;
    nib->left_from = nib->left_to = 0;
}

void morf__nib_move(morf__nib *nib, morf__xy to)
{
    nib->at = to;
    nib->scan = scan_below(nib->tile, to.y);
}

/* Stores an edge that is drawn from one scan to another. x is on the upper of them. */
static void add_edge(morf__nib *nib, int from, int to, morf_fixed x, morf_fixed slope)
{
    morf__tile *tile = nib->tile;
    if ((size_t)((char *)tile->chains - (char *)tile->free) < sizeof(morf__chain)) {
        tile->overflowed = true;
        return;
    }
    bool down = from < to;
    morf__chain *chain;
    morf__edge *edge;
    uint16_t below = 0;
    if (nib->joint != (down ? from : ~from)) {
        nib->chain = chain = --tile->chains;
        chain->winding = (int8_t)(down ? nib->sign : -nib->sign);
        chain->top = (uint16_t)(down ? from : to);
        edge = &chain->edge;
    } else {
        uint16_t word = (uint16_t)(tile->free - tile->scratch);
        edge = (morf__edge *)tile->free;
        tile->free += EDGE_WORDS;
        if (down) {
            nib->lowest->below = word;
        } else {
            chain = nib->chain;
            *edge = chain->edge;
            edge = &chain->edge;
            chain->top = (uint16_t)to;
            below = word;
        }
    }
    edge->x = x;
    edge->slope = slope;
    edge->bottom = (uint16_t)(down ? to : from);
    edge->below = below;
    nib->lowest = edge;
    nib->joint = down ? to : ~to;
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
        add_edge(nib, from, to, tile->left, 0);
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

/* How many of `count` places, from x on in steps of `slope` > 0, are not beyond `limit`. */
static int count_up_to(morf_fixed x, morf_fixed slope, int count, morf_fixed limit)
{
    int within = x > limit ? 0 : (int)morf__divide((uint32_t)(limit - x), (uint32_t)slope) + 1;
    return within < count ? within : count;
}

/* For a slanted edge that crosses a side of the tile. */
static MORF__NOINLINE void add_cut_edge(morf__nib *nib, int from, int to, morf_fixed x,
                                        morf_fixed slope)
{
    morf__tile *tile = nib->tile;
    int top = from < to ? from : to, count = (int)morf__abs(to - from);
    morf_fixed least = slope > 0 ? x : x + slope * (count - 1), pace = slope > 0 ? slope : -slope;
    int left = count_up_to(least, pace, count, tile->left);
    int not_right = count_up_to(least, pace, count, tile->right - 1);

    /* The scans at the edge's left end, and where it enters and leaves the tile from there. */
    int end = slope > 0 ? top : top + count, way = slope > 0 ? 1 : -1;
    int enters = end + way * left, leaves = end + way * not_right;
    if (left)
        pass_left(nib, from == end ? end : enters, from == end ? enters : end);
    if (left == not_right)
        return;
    x += slope * ((slope > 0 ? enters : leaves) - top);
    add_edge(nib, from == end ? enters : leaves, from == end ? leaves : enters, x, slope);
    least += pace * left;
    morf_fixed most = least + pace * (not_right - left - 1);
    tile->least = least < tile->least ? least : tile->least;
    tile->most = most > tile->most ? most : tile->most;
}

/* The part of a short line that lies between two different scans. Every rounding is from the upper
 * end, so the same line drawn backwards cancels it exactly. */
MORF__INLINE void add_line(morf__nib *nib, morf__xy a, morf__xy b, int from, int to)
{
    morf__tile *tile = nib->tile;
    morf__xy upper = from < to ? a : b, lower = from < to ? b : a;
    int top = from < to ? from : to, count = from < to ? to - from : from - to;
    int32_t across = lower.x - upper.x;
    morf_fixed slope =
        (morf_fixed)morf__divide(morf__abs(across) << (MORF__FINE_BITS + MORF__SCAN_PITCH_BITS),
                                 (uint32_t)(lower.y - upper.y));
    slope = across < 0 ? -slope : slope;
    int32_t drop = (top << MORF__SCAN_PITCH_BITS) + HALF_PITCH - upper.y;
    morf_fixed x = upper.x * (1 << MORF__FINE_BITS) + (slope * drop >> MORF__SCAN_PITCH_BITS);

    morf_fixed last = x + slope * (count - 1);
    morf_fixed least = slope < 0 ? last : x, most = slope < 0 ? x : last;
    if (MORF__LIKELY(least > tile->left && most < tile->right)) {
        tile->least = least < tile->least ? least : tile->least;
        tile->most = most > tile->most ? most : tile->most;
        add_edge(nib, from, to, x, slope);
    } else if (most <= tile->left) {
        pass_left(nib, from, to);
    } else if (least < tile->right) {
        add_cut_edge(nib, from, to, x, slope);
    }
}

MORF__INLINE bool is_long(morf__xy a, morf__xy b)
{
    return (uint32_t)(b.x - a.x) + LONGEST_EDGE > 2 * LONGEST_EDGE ||
           (uint32_t)(b.y - a.y) + LONGEST_EDGE > 2 * LONGEST_EDGE;
}

/* Draws from the nib to a place on another scan. A long line is drawn a piece at a time, each of
 * which is found by halving, whatever the tile. */
static MORF__NOINLINE void cross_scans(morf__nib *nib, morf__xy end, int end_scan)
{
    const morf__tile *tile = nib->tile;
    do {
        morf__xy a = nib->at, b = end;
        int from = nib->scan, to = end_scan;
        for (;;) {
            if (a.x <= tile->box.x0 && b.x <= tile->box.x0) {
                pass_left(nib, from, to);
            } else if (a.x < tile->box.x1 || b.x < tile->box.x1) {
                if (MORF__UNLIKELY(is_long(a, b))) {
                    morf__xy middle = {(a.x + b.x) >> 1, (a.y + b.y) >> 1};
                    int scan = scan_below(tile, middle.y);
                    if (from < to ? scan <= from : scan >= from) {
                        a = middle;
                    } else {
                        b = middle;
                        to = scan;
                    }
                    continue;
                }
                add_line(nib, a, b, from, to);
            }
            break;
        }
        nib->scan = to;
    } while (nib->scan != end_scan);
    nib->at = end;
}

void morf__nib_line(morf__nib *nib, morf__xy to)
{
    int scan = scan_below(nib->tile, to.y);
    if (scan == nib->scan)
        nib->at = to;
    else
        cross_scans(nib, to, scan);
}

void morf__nib_curve(morf__nib *nib, const morf__xy points[4])
{
    int32_t step = morf__flat_step(points);
    uint32_t stride = 0;
    for (int32_t t = step; t < MORF_UNIT; t += step) {
        morf__xy at = morf__curve_at(points, t);
        morf__nib_line(nib, at);

        /* Steps that cannot reach the tile are one chord, which winds as they would. */
        int32_t outside = morf__outside_by(&nib->tile->box, at);
        if (outside > MORF_PIXELS(4)) {
            stride = stride ? stride : morf__stride(points, step);
            uint32_t steps = morf__divide((uint32_t)outside, stride);
            if (morf__umul(steps, (uint32_t)step) >= (uint32_t)(MORF_UNIT - t))
                break;
            t += steps ? (int32_t)(steps - 1) * step : 0;
        }
    }
    morf__nib_line(nib, points[3]);
}
