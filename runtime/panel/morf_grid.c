/* A panel's turn and alignment. */
#include "morf_passes.h"

size_t morf__row_bytes(const morf_pixels *format, int32_t width)
{
    return (((size_t)width * format->bits << format->byte_shift[1]) + 7) >> 3;
}

size_t morf__area_bytes(const morf_pixels *format, int32_t width, int32_t height)
{
    return morf__row_bytes(format, width) * (size_t)(((height - 1) >> format->byte_shift[1]) + 1);
}

/* The least multiple of an alignment that is whole bytes, or else the panel's size. */
static int32_t cell_side(int32_t align, unsigned byte_shift, int32_t size)
{
    int32_t side = morf__clamp(align, 1, size);
    while (side >> byte_shift << byte_shift != side)
        side *= 2;
    return side < size ? side : size;
}

static bool fit_cell(morf__grid *grid, const morf_panel *panel, int align_x, int align_y)
{
    const morf_pixels *format = panel->pixels;
    grid->cell[0] = cell_side(align_x, format->byte_shift[0], grid->size[0]);
    grid->cell[1] = cell_side(align_y, format->byte_shift[1], grid->size[1]);
    return morf__area_bytes(format, grid->cell[0], grid->cell[1]) <= panel->buffer_size;
}

bool morf__grid_start(morf__grid *grid, const morf_panel *panel)
{
    int turn = panel->turn;
    grid->size[0] = panel->width;
    grid->size[1] = panel->height;
    grid->backward[0] = turn == 90 || turn == 180;
    grid->backward[1] = turn == 180 || turn == 270;
    grid->swapped = turn == 90 || turn == 270;
    return panel->pixels && panel->buffers[0] && panel->send &&
           (turn == 0 || turn == 180 || grid->swapped) &&
           (unsigned)panel->width - 1 < MORF_SCREEN_MAX &&
           (unsigned)panel->height - 1 < MORF_SCREEN_MAX &&
           (fit_cell(grid, panel, panel->align_x, panel->align_y) || fit_cell(grid, panel, 1, 1));
}

static void mirror(const morf__grid *grid, morf_area *area)
{
    int32_t x0 = area->x0, y0 = area->y0;
    if (grid->backward[0]) {
        area->x0 = (int16_t)(grid->size[0] - area->x1);
        area->x1 = (int16_t)(grid->size[0] - x0);
    }
    if (grid->backward[1]) {
        area->y0 = (int16_t)(grid->size[1] - area->y1);
        area->y1 = (int16_t)(grid->size[1] - y0);
    }
}

static void swap_axes(const morf__grid *grid, morf_area *area)
{
    if (grid->swapped)
        *area = (morf_area){area->y0, area->x0, area->y1, area->x1};
}

void morf__to_layout(const morf__grid *grid, morf_area *area)
{
    mirror(grid, area);
    swap_axes(grid, area);
}

static void align_span(int16_t *first, int16_t *end, int32_t cell, int32_t size)
{
    int32_t last = (int32_t)morf__divide((uint32_t)*end - 1, (uint32_t)cell) * cell;
    *first = (int16_t)((int32_t)morf__divide((uint16_t)*first, (uint32_t)cell) * cell);
    *end = (int16_t)(last + cell < size ? last + cell : size);
}

void morf__to_panel(const morf__grid *grid, morf_area *area)
{
    swap_axes(grid, area);
    mirror(grid, area);
    align_span(&area->x0, &area->x1, grid->cell[0], grid->size[0]);
    align_span(&area->y0, &area->y1, grid->cell[1], grid->size[1]);
}
