/* For a panel that is turned, aligns its areas, or has a format that cannot be drawn on.
 *
 * A piece is drawn where it is sent from, if the panel is not turned and has whole bytes to a
 * pixel. Otherwise it is drawn in the rest of the buffer, and converted from there. */
#include "morf_passes.h"

static size_t row_bytes(const morf_pixels *format, int32_t width)
{
    return (((size_t)width * format->bits << format->byte_shift[1]) + 7) >> 3;
}

static size_t area_bytes(const morf_pixels *format, int32_t width, int32_t height)
{
    return row_bytes(format, width) * (size_t)(((height - 1) >> format->byte_shift[1]) + 1);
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
    return area_bytes(format, grid->cell[0], grid->cell[1]) <= panel->buffer_size;
}

static bool start(morf__grid *grid, const morf_panel *panel)
{
    const morf_pixels *format = panel->pixels;
    int turn = panel->turn;
    grid->backward[0] = turn == 90 || turn == 180;
    grid->backward[1] = turn == 180 || turn == 270;
    grid->swapped = turn == 90 || turn == 270;
    bool fits =
        fit_cell(grid, panel, panel->align_x, panel->align_y) || fit_cell(grid, panel, 1, 1);
    grid->in_place =
        turn == 0 && format->bits >= 8 && (uint32_t)(grid->cell[0] * grid->cell[1]) <= grid->room;
    /* Up to 3 bytes go to align the part that is drawn in. */
    if (!grid->in_place)
        grid->room = morf__divide((grid->bytes > 3 ? grid->bytes - 3 : 0) << 3,
                                  format->bits + 8U * format->drawn_size);
    return fits && (turn == 0 || turn == 180 || grid->swapped);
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

static void to_layout(const morf__grid *grid, morf_area *area)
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

static void to_panel(const morf__grid *grid, morf_area *area)
{
    swap_axes(grid, area);
    mirror(grid, area);
    align_span(&area->x0, &area->x1, grid->cell[0], grid->size[0]);
    align_span(&area->y0, &area->y1, grid->cell[1], grid->size[1]);
}

/* Converts the tile just drawn into its place in a piece. */
static void store_tile(const morf__sender *sender, const morf_area *tile, const morf_area *piece,
                       uint8_t *buffer)
{
    const morf__grid *grid = sender->grid;
    const morf_pixels *format = sender->job->panel->pixels;
    const int32_t size[2] = {tile->x1 - tile->x0, tile->y1 - tile->y0};
    ptrdiff_t steps[2], first = 0;
    for (int axis = 0; axis < 2; axis++) {
        ptrdiff_t step = axis == grid->swapped ? format->drawn_size : sender->surface.stride;
        first += grid->backward[axis] ? (size[axis] - 1) * step : 0;
        steps[axis] = grid->backward[axis] ? -step : step;
    }
    size_t stride = row_bytes(format, piece->x1 - piece->x0);
    morf__pixel_run run;
    run.step = steps[0];
    run.count = (unsigned)size[0];
    run.x = (unsigned)(tile->x0 - piece->x0);
    for (int32_t y = 0; y < size[1]; y++) {
        run.from = (const uint8_t *)sender->surface.pixels + (first + y * steps[1]);
        run.y = (unsigned)(tile->y0 - piece->y0 + y);
        run.row = buffer + (run.y >> format->byte_shift[1]) * stride;
        format->store(&run);
    }
}

/* One tile is enough unless a single cell leaves too little of the buffer to draw it in. */
static void fill(morf__sender *sender, const morf_area *piece, uint8_t *buffer)
{
    static const int32_t pixel[2] = {1, 1};
    const morf__grid *grid = sender->grid;
    const morf_pixels *format = sender->job->panel->pixels;
    int32_t size[2] = {piece->x1 - piece->x0, piece->y1 - piece->y0};
    uint32_t last_resort[16];
    void *drawn = buffer;
    if (!grid->in_place) {
        uint32_t used = (uint32_t)area_bytes(format, size[0], size[1]);
        if (format->bits < 8)
            MORF__FILL(buffer, 0, used);
        used += (uint32_t)(0 - (uintptr_t)(buffer + used)) & 3;
        bool has_room = used + sizeof last_resort <= grid->bytes;
        uint32_t room = has_room ? grid->bytes - used : sizeof last_resort;
        room >>= format->drawn_size >> 1;
        drawn = has_room ? buffer + used : (void *)last_resort;
        if ((uint32_t)(size[0] * size[1]) > room)
            morf__choose_part(size, grid, piece, pixel, room);
    }
    for (morf_area tile = {0, piece->y0, piece->x0, 0}; morf__next_part(&tile, piece, size);) {
        morf_area in_layout = tile;
        to_layout(grid, &in_layout);
        morf__draw_band(sender, in_layout, drawn);
        if (!grid->in_place || format->adapter)
            store_tile(sender, &tile, piece, buffer);
    }
}

const morf__adapter morf__any_panel = {start, to_panel, to_layout, fill};
