/* Goes down a tile with its chains in order from left to right. The order and the weights change
 * only on scans where an edge ends or passes another, so all the scans between two such are added
 * to a row's cells at once. */
#include "morf_edges.h"

/* A cell holds what the edges in a pixel add to it. Bit 0 says that there were some. Bits 1 to 5
 * count the scans that are inside at its right side, and the rest is the area inside. */
#define TOUCHED 1U
#define SCAN_COUNT_MASK 0x3EU
#define WHOLE_SCAN ((1U << 23) + 2)
#define AREA_SHIFT 6 /* from twice a morf_fixed length */
#define LEVEL_SHIFT 20
#define FULL_LEVEL 128

/* A shorter gap between touched pixels is not worth a span of its own. */
#define SHORTEST_GAP 6

#define FRACTION ((1 << MORF_FIXED_BITS) - 1)
#define STALE 0xFFFF /* as `until`: to be worked out again */
#define NEVER 0xFFFE
#define FAR_AWAY (1 << 29)

typedef struct sweep {
    morf__tile *tile;
    morf__canvas *canvas;
    int mask;             /* the fill rule's */
    morf__chain *waiting; /* those that have not begun, from the top */
    morf__chain ends;     /* comes before the first chain under way, and after the last */

    /* One row, from `origin` on. A mark is a bit that is set where touched cells may begin. */
    int origin, mark_words;
    uint32_t *cells, *marks;
    uint8_t *levels;
} sweep;

MORF__INLINE morf_fixed x_on(const morf__chain *chain, int scan)
{
    return chain->edge.x + chain->edge.slope * (scan - chain->top);
}

/* For `count` scans, signed by the chain's weight, that cross a pixel evenly between two places. */
MORF__INLINE void add_to_cell(uint32_t *cell, int count, uint32_t first, uint32_t last)
{
    uint32_t outside = ((first & FRACTION) + (last & FRACTION)) << AREA_SHIFT;
    *cell = (*cell + (uint32_t)count * (WHOLE_SCAN - outside)) | TOUCHED;
}

MORF__INLINE void mark(uint32_t *marks, uint32_t x)
{
    marks[x >> (MORF_FIXED_BITS + 5)] |= 1U << (x >> MORF_FIXED_BITS & 31);
}

/* Adds the scans of a chain with a weight, from its top up to one in the same row. */
MORF__INLINE void deposit_inline(const sweep *row, morf__chain *chain, int scan)
{
    int count = scan - chain->top, weight = chain->weight;
    morf_fixed slope = chain->edge.slope, start = chain->edge.x, end = start + slope * count;
    chain->edge.x = end;
    chain->top = (uint16_t)scan;

    uint32_t pace = morf__abs(slope);
    uint32_t x = (uint32_t)((slope < 0 ? end - slope : start) - row->origin);
    uint32_t last = x + pace * (uint32_t)(count - 1);
    uint32_t *cell = row->cells + (x >> MORF_FIXED_BITS);
    mark(row->marks, x);
    if ((x ^ last) > FRACTION) {
        if (pace > FRACTION || !MORF__HAS_DIVIDE) {
            for (; x != last; x += pace) {
                add_to_cell(row->cells + (x >> MORF_FIXED_BITS), weight, x, x);
                mark(row->marks, x + pace);
            }
            cell = row->cells + (x >> MORF_FIXED_BITS);
            count = 1;
        } else {
            do {
                int more = (int)morf__divide(~x & FRACTION, pace);
                uint32_t leaves = x + pace * (uint32_t)more;
                add_to_cell(cell++, weight * (more + 1), x, leaves);
                count -= more + 1;
                x = leaves + pace;
            } while ((x ^ last) > FRACTION);
        }
    }
    add_to_cell(cell, weight * count, x, last);
}

/* Brings any chain down to a scan. */
static void deposit(const sweep *row, morf__chain *chain, int scan)
{
    if (chain->weight && scan != chain->top) {
        deposit_inline(row, chain, scan);
    } else {
        chain->edge.x = x_on(chain, scan);
        chain->top = (uint16_t)scan;
    }
}

MORF__INLINE uint8_t level_of(uint32_t sum)
{
    return (uint8_t)((sum + (1U << (LEVEL_SHIFT - 1))) >> LEVEL_SHIFT);
}

/* Pixels that no edge touches, which all have the same sum. */
static void emit_gap(const sweep *row, int x, int end, int y, uint32_t sum)
{
    uint8_t level = level_of(sum);
    if (level == FULL_LEVEL) {
        row->canvas->span(row->canvas, x, y, end - x, NULL);
        return;
    }
    uint8_t levels[32];
    MORF__FILL(levels, level, sizeof levels);
    for (; x < end; x += (int)sizeof levels) {
        int count = end - x < (int)sizeof levels ? end - x : (int)sizeof levels;
        row->canvas->span(row->canvas, x, y, count, levels);
    }
}

/* Turns the cells into spans, and clears them. */
MORF__INLINE void emit_row(const sweep *row, int y)
{
    morf__canvas *canvas = row->canvas;
    int origin = row->origin >> MORF_FIXED_BITS;
    int done = (row->tile->left >> MORF_FIXED_BITS) - origin;
    uint32_t sum = row->tile->winding & row->mask ? MORF__SCANS * WHOLE_SCAN : 0;
    uint8_t *level = row->levels;
    for (int word = 0; word < row->mark_words; word++) {
        uint32_t marks = row->marks[word];
        if (!marks)
            continue;
        row->marks[word] = 0;
        do {
            int x = word * 32 + morf__trailing_zeros(marks);
            if (x < done)
                continue;
            int held = (int)(level - row->levels);
            if (held && x - done < SHORTEST_GAP) {
                for (; done < x; done++)
                    *level++ = level_of(sum);
            } else {
                if (held)
                    canvas->span(canvas, origin + done - held, y, held, row->levels);
                if (sum && done < x)
                    emit_gap(row, origin + done, origin + x, y, sum);
                level = row->levels;
            }
            uint32_t *cell = row->cells + x, added = *cell;
            do {
                sum += added - TOUCHED;
                *level++ = level_of(sum);
                sum = (sum & SCAN_COUNT_MASK) * (WHOLE_SCAN / 2);
                *cell++ = 0;
            } while ((added = *cell) != 0);
            done = (int)(cell - row->cells);
        } while (marks &= marks - 1);
    }
    int held = (int)(level - row->levels), right = row->tile->right >> MORF_FIXED_BITS;
    if (held)
        canvas->span(canvas, origin + done - held, y, held, row->levels);
    if (sum && origin + done < right)
        emit_gap(row, origin + done, right, y, sum);
}

MORF__INLINE void unlink_chain(morf__chain *chain)
{
    chain->previous->next = chain->next;
    chain->next->previous = chain->previous;
}

MORF__INLINE void link_after(morf__chain *previous, morf__chain *chain)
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
        morf_fixed x = chain->edge.x;
        state->waiting = chain->next;
        while (previous != ends && x_on(previous, scan) > x)
            previous = previous->previous;
        while (x_on(previous->next, scan) < x)
            previous = previous->next;
        chain->weight = 0;
        link_after(previous, chain);
        previous = chain;
    } while (state->waiting->top == scan);
}

MORF__INLINE void weigh_chains(sweep *state, int scan)
{
    int mask = state->mask, winding = state->tile->winding, was_inside = (winding & mask) != 0;
    for (morf__chain *chain = state->ends.next; chain != &state->ends; chain = chain->next) {
        winding += chain->winding;
        int inside = (winding & mask) != 0;
        if (inside - was_inside != chain->weight) {
            if (chain->top != scan)
                deposit(state, chain, scan);
            chain->weight = (int8_t)(inside - was_inside);
        }
        was_inside = inside;
    }
}

/* Where a chain's edge ends, or passes that of the next chain, which is now `gap` to its right. */
MORF__INLINE int parting_scan(const morf__chain *chain, const morf__chain *next, int scan,
                              morf_fixed gap)
{
    int bottom = chain->edge.bottom;
    morf_fixed closing = chain->edge.slope - next->edge.slope;
    if (closing > 0) {
        int shared = (bottom < next->edge.bottom ? bottom : next->edge.bottom) - scan;
        if (closing * (shared - 1) > gap)
            return scan + 1 + (int)morf__divide((uint32_t)gap, (uint32_t)closing);
    }
    return bottom;
}

/* Does all that happens on a scan. Returns the next on which anything does. */
MORF__INLINE int rearrange(sweep *state, int scan)
{
    morf__chain *ends = &state->ends, *chain = ends;
    bool reordered = state->waiting->top == scan;
    int soonest = NEVER;
    if (reordered)
        begin_chains(state, scan);
    for (;;) {
        morf__chain *next = chain->next;
        if (next->edge.bottom == scan) {
            if (next->weight)
                deposit(state, next, scan);
            chain->until = next->until = STALE;
            if (!next->edge.below) {
                unlink_chain(next);
                reordered = true;
                continue;
            }
            next->edge = *(const morf__edge *)(state->tile->scratch + next->edge.below);
            next->top = (uint16_t)scan;
        }
        if (chain != ends) {
            int until = chain->until;
            if (until == STALE || until == scan) {
                morf_fixed gap = x_on(next, scan) - x_on(chain, scan);
                if (gap < 0) {
                    unlink_chain(next);
                    link_after(chain->previous, next);
                    chain->until = STALE;
                    chain = next->previous;
                    reordered = true;
                    continue;
                }
                until = parting_scan(chain, next, scan, gap);
                chain->until = (uint16_t)until;
            }
            soonest = until < soonest ? until : soonest;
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
    row->mark_words = (width + 31) >> 5;
    int words = row->mark_words + width + 1; /* a last cell stays clear, to end a run */
    if (((char *)tile->chains - (char *)tile->free) < words * 4 + width)
        return false;
    row->marks = tile->free;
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
    ends->edge.x = FAR_AWAY;
    ends->edge.slope = 0;
    ends->edge.bottom = ends->top = NEVER;
    state.waiting = sort_chains(tile, ends);
    ends->next = ends->previous = ends;

    int event = state.waiting->top, bottom = tile->bottom;
    bool flooded = tile->winding & state.mask;
    for (int top = tile->top; top < bottom; top += MORF__SCANS) {
        if (ends->next == ends && !flooded) {
            top = event & -MORF__SCANS;
            if (top >= bottom)
                break;
        }
        int end = top + MORF__SCANS;
        while (event < end)
            event = rearrange(&state, event);
        for (morf__chain *chain = ends->next; chain != ends; chain = chain->next)
            if (chain->weight)
                deposit_inline(&state, chain, end);
        emit_row(&state, top >> MORF__SCAN_BITS);
    }
    return true;
}
