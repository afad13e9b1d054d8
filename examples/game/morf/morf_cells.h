/* Private: the sums from which a row's coverage follows.
 *
 * A pixel has a cell, to which each edge in it adds. The low five bits of the sum of a row's cells,
 * up to a pixel's own, count the scans that are inside at its right side. The rest of its own cell
 * is the area by which the pixel differs from that. */
#ifndef MORF_CELLS_H
#define MORF_CELLS_H

#include "morf_edges.h"

MORF_BEGIN_DECLS

#define MORF__CELL_SCAN_SHIFT 23  /* from a count of scans to their area in a pixel */
#define MORF__CELL_LEVEL_SHIFT 20 /* from an area to a level */
/* Half a level, and enough that a cell's own count never borrows from its area. */
#define MORF__CELL_ROUNDING ((1U << (MORF__CELL_LEVEL_SHIFT - 1)) + 32)

/* `sum` takes in `cell`. */
MORF__INLINE uint8_t morf__cell_level(uint32_t sum, uint32_t cell)
{
    return (uint8_t)(((sum << MORF__CELL_SCAN_SHIFT) + cell + MORF__CELL_ROUNDING) >>
                     MORF__CELL_LEVEL_SHIFT);
}

#define MORF__CELL_BLOCK 8 /* a grid's stride is a multiple of this */

/* Some rows of a tile. For a canvas that takes cells they are a grid, as wide as the tile. For any
 * other there is one row, as wide as its edges, with a mark for each cell that is touched. */
typedef struct morf__cells {
    uint32_t *at;
    int x, y; /* of the first, on screen */
    int width, height, stride;
    uint32_t first_sum; /* left of each row */

    int left, right; /* the tile's sides, from `x` */
    int mark_words;
    uint32_t *marks;
    uint8_t *levels;
} morf__cells;

MORF__INLINE bool morf__takes_cells(const morf__canvas *canvas)
{
    return MORF__HAS_GRIDS && canvas->paint_cells;
}

/* Puts clear cells between a tile's edges and its chains. False if not even a row fits. */
bool morf__cells_start(morf__cells *cells, const morf__tile *tile, const morf__canvas *canvas);

/* Adds the scans of the chains before `stop`, up to a later one within the rows. */
void morf__cells_add(const morf__cells *cells, morf__chain *chain, const morf__chain *stop,
                     int scan);

/* Turns one row's cells into spans, and clears them. */
void morf__cells_to_spans(const morf__cells *row, morf__canvas *canvas);

MORF_END_DECLS

#endif
