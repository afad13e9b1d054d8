/* Cuts damage into pieces that fit a buffer, and fills and sends each.
 *
 * A piece is drawn where it is sent from, if the panel is not turned and has whole bytes to a
 * pixel. Otherwise it is drawn in the rest of the buffer, and converted from there. */
#include "morf_passes.h"

/* An object is set up again for each piece that it touches, and a row of it for each piece across.
 * So a wide area is cut into pieces of about so many of the layout's rows, which are no shorter. */
enum { USUAL_ROWS = 16, SHORTEST_ROW = 64 };

struct sender {
    const morf__refresh *job;
    const morf__grid *grid;
    const morf_pixels *format;
    morf__cover_set covers;
    morf_surface surface;
    bool in_place;
    uint32_t size; /* of a buffer, as far as it can be of use */
};

static MORF__NOINLINE int32_t quotient(uint32_t dividend, int32_t divisor)
{
    return (int32_t)morf__divide(dividend, (uint32_t)divisor);
}

/* The most pixels across and down of a part of `area`: whole cells, and `room` pixels at most
 * unless one cell has more. */
static void choose_part(int32_t part[2], const morf__grid *grid, const morf_area *area,
                        const int32_t cell[2], uint32_t room)
{
    const int32_t whole[2] = {area->x1 - area->x0, area->y1 - area->y0};
    int along = grid->swapped, across = !along;
    int32_t cells = morf__greater(quotient(room, cell[0] * cell[1]), 1);
    int32_t longest =
        morf__greater(quotient(room, morf__lesser(whole[across], USUAL_ROWS)), SHORTEST_ROW);
    int32_t most = morf__clamp(quotient((uint32_t)longest, cell[along]), 1, cells);
    /* The parts of a row are equal. */
    uint32_t last_cell = (uint32_t)quotient((uint32_t)whole[along] - 1, cell[along]);
    int32_t in_row = quotient(last_cell, quotient(last_cell, most) + 1) + 1;
    part[along] = in_row * cell[along];
    part[across] = morf__lesser(quotient((uint32_t)cells, in_row), MORF_SCREEN_MAX) * cell[across];
}

/* Steps through an area in parts, by rows. Start with a part that is empty, at its top left. */
static bool next_part(morf_area *part, const morf_area *area, const int32_t size[2])
{
    part->x0 = part->x1;
    if (part->x0 == area->x1) {
        part->x0 = area->x0;
        part->y0 = part->y1;
    }
    part->x1 = (int16_t)morf__lesser(part->x0 + size[0], area->x1);
    part->y1 = (int16_t)morf__lesser(part->y0 + size[1], area->y1);
    return part->y0 < area->y1;
}

static void draw_tile(struct sender *sender, morf_area tile, void *pixels)
{
    morf_surface *surface = &sender->surface;
    morf__to_layout(sender->grid, &tile);
    surface->pixels = pixels;
    surface->x = tile.x0;
    surface->y = tile.y0;
    surface->width = tile.x1 - tile.x0;
    surface->height = tile.y1 - tile.y0;
    surface->stride = surface->width * sender->format->drawn_size;
    morf__draw_band(sender->job, &sender->covers, surface, tile);
}

/* Converts the tile just drawn into its place in a piece. */
static void store_tile(const struct sender *sender, const morf_area *tile, const morf_area *piece,
                       uint8_t *buffer)
{
    const morf__grid *grid = sender->grid;
    const int32_t size[2] = {tile->x1 - tile->x0, tile->y1 - tile->y0};
    ptrdiff_t steps[2], first = 0;
    for (int axis = 0; axis < 2; axis++) {
        ptrdiff_t step =
            axis == grid->swapped ? sender->format->drawn_size : sender->surface.stride;
        first += grid->backward[axis] ? (size[axis] - 1) * step : 0;
        steps[axis] = grid->backward[axis] ? -step : step;
    }
    size_t row_bytes = morf__row_bytes(sender->format, piece->x1 - piece->x0);
    morf__pixel_run run;
    run.step = steps[0];
    run.count = (unsigned)size[0];
    run.x = (unsigned)(tile->x0 - piece->x0);
    for (int32_t y = 0; y < size[1]; y++) {
        run.from = (const uint8_t *)sender->surface.pixels + (first + y * steps[1]);
        run.y = (unsigned)(tile->y0 - piece->y0 + y);
        run.row = buffer + (run.y >> sender->format->byte_shift[1]) * row_bytes;
        sender->format->store(&run);
    }
}

/* One tile is enough unless a single cell leaves too little of the buffer to draw it in. */
static MORF__NOINLINE void fill_by_tiles(struct sender *sender, const morf_area *piece,
                                         uint8_t *buffer)
{
    static const int32_t pixel[2] = {1, 1};
    uint32_t last_resort[16];
    size_t used = morf__area_bytes(sender->format, piece->x1 - piece->x0, piece->y1 - piece->y0);
    if (sender->format->bits < 8)
        MORF__FILL(buffer, 0, used);
    used += (0 - (uintptr_t)(buffer + used)) & 3;
    bool has_room = used + sizeof last_resort <= sender->size;
    size_t room = has_room ? sender->size - used : sizeof last_resort;

    int32_t size[2];
    choose_part(size, sender->grid, piece, pixel,
                (uint32_t)quotient((uint32_t)room, sender->format->drawn_size));
    for (morf_area tile = {0, piece->y0, piece->x0, 0}; next_part(&tile, piece, size);) {
        draw_tile(sender, tile, has_room ? buffer + used : (void *)last_resort);
        store_tile(sender, &tile, piece, buffer);
    }
}

static void send_piece(struct sender *sender, const morf_area *piece)
{
    const morf_panel *panel = sender->job->panel;
    morf__display *display = sender->job->display;
    uint8_t *buffer = panel->buffers[display->buffer && panel->buffers[1]];
    display->buffer = !display->buffer;
    if (sender->in_place) {
        draw_tile(sender, *piece, buffer);
        if (!sender->format->as_drawn)
            store_tile(sender, piece, piece, buffer);
    } else {
        fill_by_tiles(sender, piece, buffer);
    }
    panel->send(panel->data, *piece, buffer);
}

/* How many pixels a piece should have. */
static uint32_t choose_room(struct sender *sender)
{
    const morf_pixels *format = sender->format;
    const morf_panel *panel = sender->job->panel;
    const uint32_t most = MORF_SCREEN_MAX * MORF_SCREEN_MAX * 8;
    sender->size = panel->buffer_size < most ? (uint32_t)panel->buffer_size : most;
    int32_t drawn = quotient(sender->size, format->drawn_size);
    sender->in_place = panel->turn == 0 && format->bits >= 8 &&
                       sender->grid->cell[0] * sender->grid->cell[1] <= drawn;
    if (sender->in_place)
        return (uint32_t)drawn;
    /* Up to 3 bytes go to align the part that is drawn in. */
    uint32_t usable = sender->size > 3 ? sender->size - 3 : 0;
    return (uint32_t)quotient(usable * 8, format->bits + 8 * format->drawn_size);
}

void morf__send_areas(const morf__refresh *job, const morf__grid *grid, const morf__areas *damage)
{
    struct sender sender;
    sender.job = job;
    sender.grid = grid;
    sender.format = job->panel->pixels;
    sender.surface = sender.format->surface(NULL, 0, 0, 0);
    uint32_t room = choose_room(&sender);
    for (const morf_area *area = damage->areas; area < damage->areas + damage->count; area++) {
        morf_area in_layout = *area;
        morf__to_layout(grid, &in_layout);
        sender.covers.count = 0;
        if (job->scene->find_covers)
            job->scene->find_covers(&sender.covers, job, &in_layout);
        int32_t size[2];
        choose_part(size, grid, area, grid->cell, room);
        for (morf_area piece = {0, area->y0, area->x0, 0}; next_part(&piece, area, size);)
            send_piece(&sender, &piece);
    }
}
