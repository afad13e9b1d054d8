/* All the scans on which an edge is in one pixel are added to its cell at once, as a series. */
#include "morf_cells.h"

#define AREA_SHIFT 6 /* from twice a morf_fixed length */
#define FRACTION ((1U << MORF_FIXED_BITS) - 1)

#define GRID_ROWS 12

/* A shorter gap between touched pixels is not worth a span of its own. */
#define SHORTEST_GAP 6

MORF__INLINE bool start_grid(morf__cells *cells, const morf__tile *tile, size_t room)
{
    cells->x = tile->left >> MORF_FIXED_BITS;
    cells->width = (tile->right - tile->left) >> MORF_FIXED_BITS;
    cells->stride = (cells->width + MORF__CELL_BLOCK - 1) & -MORF__CELL_BLOCK;
    cells->marks = NULL;
    cells->at = (uint32_t *)tile->edges_end;
    size_t row_size = (size_t)cells->stride * sizeof *cells->at;
    int rows = morf__lesser((tile->bottom - tile->top) >> MORF__SCAN_BITS, GRID_ROWS);
    cells->height = morf__lesser(rows, (int)(room / row_size));
    for (int y = 0; y < cells->height; y++)
        MORF__FILL(cells->at + y * cells->stride, 0, row_size);
    return cells->height > 0;
}

bool morf__cells_start(morf__cells *cells, const morf__tile *tile, const morf__canvas *canvas)
{
    int room = (int)((char *)tile->chains - (char *)tile->edges_end), width = 0;
    if (morf__takes_cells(canvas))
        return start_grid(cells, tile, (size_t)room);
    cells->x = tile->left >> MORF_FIXED_BITS;
    if (tile->least <= tile->most) {
        cells->x = tile->least >> MORF_FIXED_BITS;
        width = (tile->most >> MORF_FIXED_BITS) - cells->x + 1;
    }
    cells->height = 1;
    cells->left = (tile->left >> MORF_FIXED_BITS) - cells->x;
    cells->right = (tile->right >> MORF_FIXED_BITS) - cells->x;
    cells->mark_words = (width + 31) >> 5;
    int words = cells->mark_words + width;
    if (room < words * 4 + width)
        return false;
    cells->marks = (uint32_t *)tile->edges_end;
    cells->at = cells->marks + cells->mark_words;
    cells->levels = (uint8_t *)(cells->marks + words);
    for (uint32_t *word = cells->marks + words; word != cells->marks;)
        *--word = 0;
    return true;
}

/* For scans whose places go from `first` to `last` in one pixel. `count` has their weight's sign.
 */
MORF__INLINE void add_series(uint32_t *at, uint32_t *marks, uint32_t first, uint32_t last,
                             uint32_t count)
{
    uint32_t pixel = first >> MORF_FIXED_BITS;
    if (marks)
        marks[pixel >> 5] |= 1U << (pixel & 31);
    at[pixel] += count * (1 - (((first & FRACTION) + (last & FRACTION)) << AREA_SHIFT));
}

/* Adds scans of one row, from the place `x` on. Returns the place on the scan after them. */
MORF__INLINE uint32_t add_scans(uint32_t *at, uint32_t *marks, uint32_t x, uint32_t slope,
                                uint32_t count, uint32_t weight)
{
    const uint32_t after = x + slope * count, last = after - slope;
    if ((x ^ last) > FRACTION) {
        const uint32_t pace = morf__abs((int32_t)slope), flip = (int32_t)slope > 0 ? FRACTION : 0;
        do {
            uint32_t more = MORF__HAS_DIVIDE ? morf__divide((x ^ flip) & FRACTION, pace) : 0;
            uint32_t end = x + slope * more;
            add_series(at, marks, x, end, weight * (more + 1));
            count -= more + 1;
            x = end + slope;
        } while ((x ^ last) > FRACTION);
    }
    add_series(at, marks, x, last, weight * count);
    return after;
}

MORF__INLINE void add_to_grid(const morf__cells *cells, morf__chain *chain, int scan,
                              uint32_t weight)
{
    struct morf__edge *edge = chain->edge;
    int top = chain->top;
    uint32_t *row = cells->at + ((top >> MORF__SCAN_BITS) - cells->y) * cells->stride;
    for (;; edge = morf__edge_below(edge)) {
        const int end = morf__lesser(edge->bottom, scan);
        uint32_t x = (uint32_t)morf__edge_x(edge, top) - ((uint32_t)cells->x << MORF_FIXED_BITS);
        do {
            const int stop = morf__lesser((top | (MORF__SCANS - 1)) + 1, end);
            x = add_scans(row, NULL, x, edge->slope, (uint32_t)(stop - top), weight);
            if (stop % MORF__SCANS == 0)
                row += cells->stride;
            top = stop;
        } while (top != end);
        if (top == scan)
            break;
    }
    chain->edge = edge->bottom == scan ? morf__edge_below(edge) : edge;
}

static MORF__NOINLINE void add_beginning(const morf__cells *cells, morf__chain *chain, int scan)
{
    add_to_grid(cells, chain, scan, 1);
}

static MORF__NOINLINE void add_ending(const morf__cells *cells, morf__chain *chain, int scan)
{
    add_to_grid(cells, chain, scan, UINT32_MAX);
}

MORF__INLINE void add_to_row(const morf__cells *cells, morf__chain *chain, int scan)
{
    struct morf__edge *edge = chain->edge;
    for (int top = chain->top, end; top != scan; top = end) {
        end = morf__lesser(edge->bottom, scan);
        if (chain->weight)
            add_scans(cells->at, cells->marks,
                      (uint32_t)morf__edge_x(edge, top) - ((uint32_t)cells->x << MORF_FIXED_BITS),
                      edge->slope, (uint32_t)(end - top), (uint32_t)chain->weight);
        if (edge->bottom == end)
            edge = morf__edge_below(edge);
    }
    chain->edge = edge;
}

void morf__cells_add(const morf__cells *cells, morf__chain *chain, const morf__chain *stop,
                     int scan)
{
    for (; chain != stop; chain = chain->next) {
        if (!MORF__HAS_GRIDS || cells->marks || chain->weight == 0)
            add_to_row(cells, chain, scan);
        else if (chain->top != scan)
            (chain->weight > 0 ? add_beginning : add_ending)(cells, chain, scan);
        chain->top = (uint16_t)scan;
    }
}

static MORF__NOINLINE void emit_level(morf__canvas *canvas, int x, int y, int count, uint8_t level)
{
    uint8_t levels[64];
    MORF__FILL(levels, level, sizeof levels);
    for (; count > 0; x += (int)sizeof levels, count -= (int)sizeof levels)
        canvas->span(canvas, x, y, morf__lesser(count, (int)sizeof levels), levels);
}

/* Gives the levels from `start` up to `done`; and from there up to `end`, pixels that no edge
 * touches, which all have one level. */
static inline void emit_spans(const morf__cells *row, morf__canvas *canvas, int start, int done,
                              int end, uint8_t level)
{
    if (start != done)
        canvas->span(canvas, row->x + start, row->y, done - start, row->levels + start);
    if (level == 0 || done == end)
        return;
    if (level == 128)
        canvas->span(canvas, row->x + done, row->y, end - done, NULL);
    else
        emit_level(canvas, row->x + done, row->y, end - done, level);
}

MORF__INLINE uint8_t level_between(uint32_t sum)
{
    return (uint8_t)(sum << (MORF__CELL_SCAN_SHIFT - MORF__CELL_LEVEL_SHIFT));
}

void morf__cells_to_spans(const morf__cells *row, morf__canvas *canvas)
{
    uint32_t *cells = row->at, sum = row->first_sum;
    uint8_t *levels = row->levels;
    int start = row->left, done = start;
    for (int word = 0; word < row->mark_words; word++) {
        uint32_t marks = row->marks[word];
        for (row->marks[word] = 0; marks; marks &= marks - 1) {
            int x = word * 32 + morf__trailing_zeros(marks);
            if (x != done) {
                if (x - done < SHORTEST_GAP && start != done) {
                    do
                        levels[done] = level_between(sum);
                    while (++done != x);
                } else {
                    emit_spans(row, canvas, start, done, x, level_between(sum));
                    start = x;
                }
            }
            uint32_t cell = cells[x];
            cells[x] = 0;
            sum += cell;
            levels[x] = morf__cell_level(sum, cell);
            done = x + 1;
        }
    }
    emit_spans(row, canvas, start, done, row->right, level_between(sum));
}
