/* Cuts damage into pieces that fit a buffer, and fills and sends each. */
#include "morf_passes.h"

/* An object is set up again for each piece that it touches, and a row of it for each piece across.
 * So a wide area is cut into pieces of about so many of the layout's rows, which are no shorter.
 * A smooth shape's rows cost far more than its set-up, so with shapes a piece is as wide as can be.
 */
enum { USUAL_ROWS = 16, SHORTEST_ROW = 64 };

static int32_t quotient(uint32_t dividend, int32_t divisor)
{
    return (int32_t)morf__divide(dividend, (uint32_t)divisor);
}

void morf__choose_part(int32_t part[2], const morf__grid *grid, const morf_area *area,
                       const int32_t cell[2], uint32_t room)
{
    const int32_t whole[2] = {area->x1 - area->x0, area->y1 - area->y0};
    int along = grid->swapped, across = !along;
    int32_t cells = morf__greater(quotient(room, cell[0] * cell[1]), 1);
    int32_t longest = morf__greater(
        quotient(room, grid->has_shapes ? 1 : morf__lesser(whole[across], USUAL_ROWS)),
        SHORTEST_ROW);
    int32_t most = morf__clamp(quotient((uint32_t)longest, cell[along]), 1, cells);
    /* The parts of a row are equal. */
    uint32_t last_cell = (uint32_t)quotient((uint32_t)whole[along] - 1, cell[along]);
    int32_t in_row = quotient(last_cell, quotient(last_cell, most) + 1) + 1;
    part[along] = in_row * cell[along];
    part[across] = morf__lesser(quotient((uint32_t)cells, in_row), MORF_SCREEN_MAX) * cell[across];
}

bool morf__next_part(morf_area *part, const morf_area *area, const int32_t size[2])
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

static void send_piece(morf__sender *sender, const morf_area *piece)
{
    const morf_panel *panel = sender->job->panel;
    morf__display *display = sender->job->display;
    uint8_t *buffer = panel->buffers[display->buffer && panel->buffers[1]];
    display->buffer = !display->buffer;
    if (sender->grid->adapter)
        sender->grid->adapter->fill(sender, piece, buffer);
    else
        morf__draw_band(sender, *piece, buffer);
    panel->send(panel->data, *piece, buffer);
}

void morf__send_areas(const morf__refresh *job, const morf__grid *grid, const morf__areas *damage)
{
    morf__sender sender;
    sender.job = job;
    sender.grid = grid;
    sender.surface = job->panel->pixels->surface(NULL, 0, 0, 0);
    for (const morf_area *area = damage->areas; area < damage->areas + damage->count; area++) {
        morf_area piece = *area;
        if (grid->adapter)
            grid->adapter->to_layout(grid, &piece);
        sender.covers.count = 0;
        if (job->scene->find_covers)
            job->scene->find_covers(&sender.covers, job, &piece);
        int32_t size[2];
        morf__choose_part(size, grid, area, grid->cell, grid->room);
        for (piece.x1 = area->x0, piece.y0 = area->y0; morf__next_part(&piece, area, size);)
            send_piece(&sender, &piece);
    }
}
