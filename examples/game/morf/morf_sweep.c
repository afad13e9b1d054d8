/* Goes down a tile with its chains in order from left to right. The order and the weights change
 * only on scans where a chain begins, ends or passes another, and those are found by looking ahead.
 * Between them, all the scans on which an edge is in one pixel are added to its cell at once. */
#include "morf_edges.h"

/* A cell holds what the edges in a pixel add to the sum along a row. The low five bits of that sum
 * count the scans that are inside at the pixel's right side, and the rest is the area inside. */
#define SCAN_COUNT_MASK 0x1FU
#define WHOLE_SCAN ((1U << 23) + 1)
#define AREA_SHIFT 6 /* from twice a morf_fixed length */
#define LEVEL_SHIFT 20
#define FULL_SUM (MORF__SCANS * WHOLE_SCAN)

/* A shorter gap between touched pixels is not worth a span of its own. */
#define SHORTEST_GAP 6

#define FRACTION ((1 << MORF_FIXED_BITS) - 1)
#define STALE 0 /* as `until`: to be worked out again */
#define NEVER 0xFFFF

/* Neighbours are compared over so many edges at a time, since another may come between them. */
#define LOOKAHEAD 24

typedef struct sweep {
    morf__tile *tile;
    morf__canvas *canvas;
    int mask;             /* the fill rule's */
    morf__chain *waiting; /* those that have not begun, from the top */
    morf__chain ends;     /* comes before the first chain under way, and after the last */

    /* One row, from `origin` on. `marks` has a bit for each cell that is touched. */
    morf_fixed origin;
    int left, right; /* the tile's, in pixels from there */
    int y, mark_words;
    uint32_t first_sum;
    uint32_t *cells, *marks;
    uint8_t *levels;
} sweep;

/* For a scan from a chain's top to its bottom. */
static inline const morf__edge *edge_on(const morf__chain *chain, int scan)
{
    const morf__edge *edge = chain->edge;
    while (edge->bottom <= scan && edge->below)
        edge += edge->below;
    return edge;
}

static morf_fixed x_on(const morf__chain *chain, int scan)
{
    return morf__edge_x(edge_on(chain, scan), scan);
}

/* Adds the scans of an edge from `top` up to `end`, which are in one row, a pixel at a time. */
MORF__INLINE void add_scans(const sweep *row, const morf__edge *edge, int top, int end, int weight)
{
    uint32_t slope = edge->slope, x = edge->base - (uint32_t)row->origin + slope * (uint32_t)top;
    for (uint32_t left = (uint32_t)(end - top);;) {
        uint32_t pixel = x >> MORF_FIXED_BITS, count = left, part = x & FRACTION;
        uint32_t last = part + slope * (count - 1);
        if (last > FRACTION) {
            bool rightwards = (int32_t)slope > 0;
            uint32_t more = !MORF__HAS_DIVIDE ? 0
                            : rightwards      ? morf__divide(FRACTION - part, slope)
                                              : morf__divide(part, 0 - slope);
            last = part + slope * more;
            count = more + 1;
        }
        row->marks[pixel >> 5] |= 1U << (pixel & 31);
        row->cells[pixel] +=
            (uint32_t)weight * count * (WHOLE_SCAN - ((part + last) << AREA_SHIFT));
        left -= count;
        if (left == 0)
            return;
        x += slope * count;
    }
}

/* Counts the scans of the chains before `stop`, up to a later one in the same row. */
static void deposit(const sweep *row, morf__chain *chain, const morf__chain *stop, int scan)
{
    for (; chain != stop; chain = chain->next) {
        morf__edge *edge = chain->edge;
        for (int top = chain->top, end; top != scan; top = end) {
            end = morf__lesser(edge->bottom, scan);
            if (chain->weight)
                add_scans(row, edge, top, end, chain->weight);
            if (edge->bottom == end)
                edge += edge->below;
        }
        chain->edge = edge;
        chain->top = (uint16_t)scan;
    }
}

MORF__INLINE uint8_t level_of(uint32_t sum)
{
    return (uint8_t)((sum + (1U << (LEVEL_SHIFT - 1))) >> LEVEL_SHIFT);
}

static MORF__NOINLINE void emit_level(morf__canvas *canvas, int x, int y, int count, uint8_t level)
{
    uint8_t levels[64];
    MORF__FILL(levels, level, sizeof levels);
    for (; count > 0; x += (int)sizeof levels, count -= (int)sizeof levels)
        canvas->span(canvas, x, y, morf__lesser(count, (int)sizeof levels), levels);
}

/* Gives the levels from `start` up to `done`; and from there up to `end`, pixels that no edge
 * touches, which all have the same sum. */
static inline void emit_spans(const sweep *row, int start, int done, int end, uint32_t sum)
{
    morf__canvas *canvas = row->canvas;
    int origin = row->origin >> MORF_FIXED_BITS;
    if (start != done)
        canvas->span(canvas, origin + start, row->y, done - start, row->levels + start);
    if (sum == 0 || done == end)
        return;
    if (sum == FULL_SUM)
        canvas->span(canvas, origin + done, row->y, end - done, NULL);
    else
        emit_level(canvas, origin + done, row->y, end - done, level_of(sum));
}

/* Turns the cells into spans, and clears them. */
static MORF__NOINLINE void emit_row(const sweep *row)
{
    uint32_t *cells = row->cells, sum = row->first_sum;
    uint8_t *levels = row->levels;
    int start = row->left, done = start;
    for (int word = 0; word < row->mark_words; word++) {
        uint32_t marks = row->marks[word];
        for (row->marks[word] = 0; marks; marks &= marks - 1) {
            int x = word * 32 + morf__trailing_zeros(marks);
            if (x != done) {
                if (x - done < SHORTEST_GAP && start != done) {
                    do
                        levels[done] = level_of(sum);
                    while (++done != x);
                } else {
                    emit_spans(row, start, done, x, sum);
                    start = x;
                }
            }
            sum += cells[x];
            cells[x] = 0;
            levels[x] = level_of(sum);
            sum = (sum & SCAN_COUNT_MASK) * WHOLE_SCAN;
            done = x + 1;
        }
    }
    emit_spans(row, start, done, row->right, sum);
}

MORF__INLINE void unlink_chain(morf__chain *chain)
{
    chain->previous->next = chain->next;
    chain->next->previous = chain->previous;
}

static inline void link_after(morf__chain *previous, morf__chain *chain)
{
    chain->previous = previous;
    chain->next = previous->next;
    previous->next->previous = chain;
    previous->next = chain;
    previous->until = chain->until = STALE;
}

/* Chains that begin together are often neighbours, so each search starts from the last find. */
MORF__INLINE void begin_chains(sweep *state, int scan)
{
    morf__chain *ends = &state->ends, *previous = ends;
    do {
        morf__chain *chain = state->waiting;
        morf_fixed x = morf__edge_x(chain->edge, scan);
        state->waiting = chain->next;
        while (previous != ends && x_on(previous, scan) > x)
            previous = previous->previous;
        while (previous->next != ends && x_on(previous->next, scan) < x)
            previous = previous->next;
        chain->weight = 0;
        link_after(previous, chain);
        previous = chain;
    } while (state->waiting != ends && state->waiting->top == scan);
}

MORF__INLINE void weigh_chains(sweep *state, int scan)
{
    int mask = state->mask, winding = state->tile->winding, was_inside = (winding & mask) != 0;
    for (morf__chain *chain = state->ends.next; chain != &state->ends; chain = chain->next) {
        winding += chain->winding;
        int inside = (winding & mask) != 0;
        if (inside - was_inside != chain->weight) {
            deposit(state, chain, chain->next, scan);
            chain->weight = (int8_t)(inside - was_inside);
        }
        was_inside = inside;
    }
}

/* A scan before which a chain stays left of the next one, and neither ends. It is the present scan
 * if they are out of order. */
MORF__INLINE int parting_scan(const morf__chain *chain, const morf__chain *next, int scan)
{
    const morf__edge *left = edge_on(chain, scan), *right = edge_on(next, scan);
    int limit = morf__lesser(chain->bottom, next->bottom);
    for (int tries = LOOKAHEAD;;) {
        int end = morf__lesser(left->bottom, right->bottom);
        uint32_t closing = left->slope - right->slope, base = right->base - left->base;
        uint32_t gap = base - closing * (uint32_t)scan;
        if ((int32_t)gap < 0)
            return scan;
        if ((int32_t)(base - closing * (uint32_t)(end - 1)) < 0)
            return scan + 1 + (int)morf__divide(gap, closing);
        if (end == limit || --tries == 0)
            return end;
        left += left->bottom == end ? left->below : 0;
        right += right->bottom == end ? right->below : 0;
        scan = end;
    }
}

/* Does all that happens on a scan. Returns the next on which anything does. */
static MORF__NOINLINE int rearrange(sweep *state, int scan)
{
    morf__chain *ends = &state->ends, *chain = ends;
    bool reordered = state->waiting != ends && state->waiting->top == scan;
    int soonest = NEVER;
    if (reordered)
        begin_chains(state, scan);
    for (;;) {
        morf__chain *next = chain->next;
        if (next->bottom == scan) {
            deposit(state, next, next->next, scan);
            unlink_chain(next);
            chain->until = STALE;
            reordered = true;
            continue;
        }
        if (chain != ends) {
            int until = chain->until;
            if (until <= scan) {
                until = next == ends ? chain->bottom : parting_scan(chain, next, scan);
                if (until == scan) {
                    unlink_chain(next);
                    link_after(chain->previous, next);
                    chain->until = STALE;
                    chain = next->previous;
                    reordered = true;
                    continue;
                }
                chain->until = (uint16_t)until;
            }
            soonest = morf__lesser(until, soonest);
        }
        if (next == ends)
            break;
        chain = next;
    }
    if (reordered)
        weigh_chains(state, scan);
    return state->waiting->top < soonest ? state->waiting->top : soonest;
}

/* Puts the chains in order of their tops. They were made roughly in order along the outline, so
 * each search starts from the last find. */
MORF__INLINE morf__chain *sort_chains(const morf__tile *tile, morf__chain *ends)
{
    morf__chain *previous = ends;
    ends->next = ends->previous = ends;
    for (morf__chain *chain = tile->chains; chain != tile->chains_end; chain++) {
        while (previous != ends && previous->top > chain->top)
            previous = previous->previous;
        while (previous->next->top < chain->top)
            previous = previous->next;
        link_after(previous, chain);
        previous = chain;
    }
    return ends->next;
}

/* False if the row does not fit between the edges and the chains. */
MORF__INLINE bool place_row(sweep *row, const morf__tile *tile)
{
    int width = 0;
    row->origin = tile->left;
    if (tile->least <= tile->most) {
        row->origin = tile->least & ~FRACTION;
        width = ((tile->most - row->origin) >> MORF_FIXED_BITS) + 1;
    }
    row->left = (tile->left - row->origin) >> MORF_FIXED_BITS;
    row->right = (tile->right - row->origin) >> MORF_FIXED_BITS;
    row->mark_words = (width + 31) >> 5;
    int words = row->mark_words + width;
    if (((char *)tile->chains - (char *)tile->edges_end) < words * 4 + width)
        return false;
    row->marks = (uint32_t *)tile->edges_end;
    row->cells = row->marks + row->mark_words;
    row->levels = (uint8_t *)(row->marks + words);
    for (uint32_t *word = row->marks + words; word != row->marks;)
        *--word = 0;
    return true;
}

bool morf__sweep(morf__tile *tile, enum morf__rule rule, morf__canvas *canvas)
{
    sweep state;
    if (!place_row(&state, tile))
        return false;
    morf__chain *ends = &state.ends;
    state.tile = tile;
    state.canvas = canvas;
    state.mask = morf__rule_mask(rule);
    ends->bottom = ends->top = NEVER;
    state.waiting = sort_chains(tile, ends);
    ends->next = ends->previous = ends;

    int event = state.waiting->top, bottom = tile->bottom;
    state.first_sum = tile->winding & state.mask ? FULL_SUM : 0;
    for (int top = tile->top; top < bottom; top += MORF__SCANS) {
        if (ends->next == ends && !state.first_sum) {
            top = event & -MORF__SCANS;
            if (top >= bottom)
                break;
        }
        int end = top + MORF__SCANS;
        while (event < end)
            event = rearrange(&state, event);
        deposit(&state, ends->next, ends, end);
        state.y = top >> MORF__SCAN_BITS;
        emit_row(&state);
    }
    return true;
}
