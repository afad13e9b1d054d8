/* Goes down a tile with its chains in order from left to right. The order and the weights change
 * only on scans where a chain begins, ends or passes another, and those are found by looking ahead.
 * Between them, a chain is left alone until the rows in hand are due. */
#include "morf_cells.h"

#define STALE 0 /* as `until`: to be worked out again */
#define NEVER 0xFFFF

/* Neighbours are compared over so many edges at a time, since another may come between them. */
#define LOOKAHEAD 24

typedef struct sweep {
    morf__tile *tile;
    int mask;             /* the fill rule's */
    morf__chain *waiting; /* those that have not begun, from the top */
    morf__chain ends;     /* comes before the first chain under way, and after the last */
    morf__cells cells;
} sweep;

/* For a scan from a chain's top to its bottom. */
static inline const struct morf__edge *edge_on(const morf__chain *chain, int scan)
{
    const struct morf__edge *edge = chain->edge;
    while (edge->bottom <= scan && edge->below)
        edge = morf__edge_below(edge);
    return edge;
}

static morf_fixed x_on(const morf__chain *chain, int scan)
{
    return morf__edge_x(edge_on(chain, scan), scan);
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
            if (chain->top != scan)
                morf__cells_add(&state->cells, chain, chain->next, scan);
            chain->weight = (int8_t)(inside - was_inside);
        }
        was_inside = inside;
    }
}

/* A scan before which a chain stays left of the next one, and neither ends. It is the present scan
 * if they are out of order. */
static MORF__NOINLINE int parting_scan(const morf__chain *chain, const morf__chain *next, int scan)
{
    const struct morf__edge *left = edge_on(chain, scan), *right = edge_on(next, scan);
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
        if (left->bottom == end)
            left = morf__edge_below(left);
        if (right->bottom == end)
            right = morf__edge_below(right);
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
            morf__cells_add(&state->cells, next, next->next, scan);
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

bool morf__sweep(morf__tile *tile, enum morf__rule rule, morf__canvas *canvas)
{
    sweep state;
    morf__cells *cells = &state.cells;
    if (!morf__cells_start(cells, tile, canvas))
        return false;
    morf__chain *ends = &state.ends;
    state.tile = tile;
    state.mask = morf__rule_mask(rule);
    ends->bottom = ends->top = NEVER;
    state.waiting = sort_chains(tile, ends);
    ends->next = ends->previous = ends;

    const int scans = cells->height << MORF__SCAN_BITS, bottom = tile->bottom;
    int event = state.waiting->top;
    cells->first_sum = tile->winding & state.mask ? MORF__SCANS : 0;
    for (int top = tile->top; top < bottom; top += scans) {
        if (ends->next == ends && !cells->first_sum) {
            top = event & -MORF__SCANS;
            if (top >= bottom)
                break;
        }
        int end = morf__lesser(top + scans, bottom);
        cells->y = top >> MORF__SCAN_BITS;
        while (event < end) {
            int scan = event;
            event = rearrange(&state, scan);
            /* The rows in hand may as well stop where the shape does. */
            if (MORF__HAS_GRIDS && ends->next == ends && !cells->first_sum && event >= end)
                end = (scan + MORF__SCANS - 1) & -MORF__SCANS;
        }
        morf__cells_add(cells, ends->next, ends, end);
        if (morf__takes_cells(canvas)) {
            cells->height = (end - top) >> MORF__SCAN_BITS;
            canvas->paint_cells(canvas, cells);
        } else {
            morf__cells_to_spans(cells, canvas);
        }
    }
    return true;
}
