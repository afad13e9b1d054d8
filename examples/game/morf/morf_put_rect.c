/* Upright rectangles. */
#include "morf_put.h"

void morf_draw_fill(morf_pen *pen, const int32_t xy[4])
{
    int32_t in_range[4];
    for (int i = 0; i < 4; i++)
        in_range[i] = morf_clamp(xy[i], 0, MORF_XY_MAX);
    morf_put_record(pen, MORF_PRIM_SPRITE, in_range);
}

/* The corners of a sprite record. */
struct sprite {
    int32_t xy[4], uv[4];
};

static int32_t first_pixel_on_screen(int32_t x)
{
    return (morf_clamp(x, MORF_PRIM_ORIGIN, MORF_XY_END) + 15) >> 4;
}

/* Gives one axis of a sprite a piece of the whole, cut to the range. False if that has no pixel on
 * any screen. */
static bool cut_axis(struct sprite *sprite, const morf_mapping *mapping, const int32_t xy[4],
                     int axis, int index)
{
    morf_piece piece;
    int32_t x0 = xy[axis], x1 = xy[axis + MORF_AXES];
    if (!morf_piece_of(&piece, &mapping->axes[axis], index) ||
        first_pixel_on_screen(x0) == first_pixel_on_screen(x1))
        return false;
    for (int end = 0; end < 2; end++) {
        uint32_t steps = piece.ends[end];
        int32_t x = morf_partway(x0, x1, steps, piece.length);
        if (!morf_in_range(x)) {
            int32_t margin = x < 0 ? 0 : MORF_XY_END;
            int32_t near =
                morf_partway(0, (int32_t)piece.length, morf_distance(x0, margin + MORF_HALF_MARGIN),
                             morf_distance(x0, x1));
            steps = (uint32_t)morf_clamp(near, (int32_t)piece.ends[0], (int32_t)piece.ends[1]);
            x = morf_clamp(morf_partway(x0, x1, steps, piece.length), margin,
                           margin + MORF_PRIM_ORIGIN - 1);
        }
        sprite->xy[axis + end * MORF_AXES] = x;
        sprite->uv[axis + end * MORF_AXES] = morf_piece_texel(&piece, steps);
    }
    return first_pixel_on_screen(sprite->xy[axis]) !=
           first_pixel_on_screen(sprite->xy[axis + MORF_AXES]);
}

static void put_sprite(morf_pen *pen, const int32_t xy[4], const int32_t uv[4])
{
    morf_put_texture(&pen->look, morf_put_record(pen, MORF_PRIM_SPRITE, xy), uv);
}

void morf_draw_sprite(morf_pen *pen, const morf_mapping *mapping, const int32_t xy[4])
{
    if (!mapping) {
        morf_draw_fill(pen, xy);
        return;
    }
    struct sprite sprite;
    if (morf_fits_record(mapping, sprite.uv) && morf_in_range(xy[0] | xy[1] | xy[2] | xy[3])) {
        put_sprite(pen, xy, sprite.uv);
        return;
    }
    for (int row = 0; row < MORF_PIECES; row++) {
        if (!cut_axis(&sprite, mapping, xy, MORF_DOWN, row))
            continue;
        for (int column = 0; column < MORF_PIECES; column++)
            if (cut_axis(&sprite, mapping, xy, MORF_ACROSS, column))
                put_sprite(pen, sprite.xy, sprite.uv);
    }
}

/* Gives the rectangle in a primitive's units, or else shows it to the watcher. */
static bool is_drawn(morf_pen *pen, const morf_coord rect[4], int32_t xy[4])
{
    if (pen->watcher) {
        pen->show_rect(pen, MORF_FIGURE_AREA, rect);
        return false;
    }
    for (int i = 0; i < 4; i += MORF_AXES) {
        xy[i] = morf_edge(pen->origin.x + rect[i]);
        xy[i + 1] = morf_edge(pen->origin.y + rect[i + 1]);
    }
    return true;
}

void morf_put_fill(morf_pen *pen, morf_coord x0, morf_coord y0, morf_coord x1, morf_coord y1)
{
    int32_t xy[4];
    if (is_drawn(pen, (morf_coord[]){x0, y0, x1, y1}, xy))
        morf_draw_fill(pen, xy);
}

void morf_put_mapped(morf_pen *pen, const morf_mapping *mapping, const morf_coord rect[4])
{
    int32_t xy[4];
    if (is_drawn(pen, rect, xy))
        morf_draw_sprite(pen, mapping, xy);
}

void morf_put_rect(morf_pen *pen, morf_coord x0, morf_coord y0, morf_coord x1, morf_coord y1)
{
    morf_mapping mapping;
    morf_put_mapped(pen, morf_map(&mapping, &pen->look), (morf_coord[]){x0, y0, x1, y1});
}
