/* Upright rectangles. */
#include "morf_put.h"

void morf__draw_fill(morf_pen *pen, const int32_t xy[4])
{
    int32_t in_range[4];
    if (morf__is_hidden(pen, xy, 0))
        return;
    for (int i = 0; i < 4; i++)
        in_range[i] = morf__clamp(xy[i], 0, MORF__XY_MAX);
    morf__put_record(pen, MORF_PRIM_SPRITE, in_range);
}

/* The corners of a sprite record. */
struct sprite {
    int32_t xy[4], uv[4];
};

static int32_t first_pixel_on_screen(int32_t x)
{
    return (morf__clamp(x, MORF_PRIM_ORIGIN, MORF__XY_END) + 15) >> 4;
}

/* Gives one axis of a sprite a piece of the whole, cut to the range. False if that has no pixel on
 * any screen. */
static bool cut_axis(struct sprite *sprite, const morf__mapping *mapping, const int32_t xy[4],
                     int axis, int index)
{
    morf__piece piece;
    int32_t x0 = xy[axis], x1 = xy[axis + MORF__AXES];
    if (!morf__piece_of(&piece, &mapping->axes[axis], index) ||
        first_pixel_on_screen(x0) == first_pixel_on_screen(x1))
        return false;
    for (int end = 0; end < 2; end++) {
        uint32_t steps = piece.ends[end];
        int32_t x = morf__partway(x0, x1, steps, piece.length);
        if (!morf__in_range(x)) {
            int32_t margin = x < 0 ? 0 : MORF__XY_END;
            int32_t near = morf__partway(0, (int32_t)piece.length,
                                         morf__distance(x0, margin + MORF__HALF_MARGIN),
                                         morf__distance(x0, x1));
            steps = (uint32_t)morf__clamp(near, (int32_t)piece.ends[0], (int32_t)piece.ends[1]);
            x = morf__clamp(morf__partway(x0, x1, steps, piece.length), margin,
                            margin + MORF_PRIM_ORIGIN - 1);
        }
        sprite->xy[axis + end * MORF__AXES] = x;
        sprite->uv[axis + end * MORF__AXES] = morf__piece_texel(&piece, steps);
    }
    return first_pixel_on_screen(sprite->xy[axis]) !=
           first_pixel_on_screen(sprite->xy[axis + MORF__AXES]);
}

static void put_sprite(morf_pen *pen, const int32_t xy[4], const int32_t uv[4])
{
    if (morf__is_hidden(pen, xy, 0))
        return;
    morf_prim *prim = morf__put_record(pen, MORF_PRIM_SPRITE, xy);
    morf__put_texture(&pen->look, prim, uv);
    if (!pen->look.linear)
        morf__untie_sprite(prim);
}

void morf__draw_sprite(morf_pen *pen, const morf__mapping *mapping, const int32_t xy[4])
{
    if (!mapping) {
        morf__draw_fill(pen, xy);
        return;
    }
    struct sprite sprite;
    if (morf__fits_record(mapping, sprite.uv) && morf__in_range(xy[0] | xy[1] | xy[2] | xy[3])) {
        put_sprite(pen, xy, sprite.uv);
        return;
    }
    for (int row = 0; row < MORF__PIECES; row++) {
        if (!cut_axis(&sprite, mapping, xy, MORF__DOWN, row))
            continue;
        for (int column = 0; column < MORF__PIECES; column++)
            if (cut_axis(&sprite, mapping, xy, MORF__ACROSS, column))
                put_sprite(pen, sprite.xy, sprite.uv);
    }
}

/* If it is out of range, it is off every screen. */
void morf__draw_small_sprite(morf_pen *pen, const int32_t xy[4])
{
    int32_t uv[4];
    if (!pen->look.texture) {
        morf__draw_fill(pen, xy);
    } else if (morf__in_range(xy[0] | xy[1] | xy[2] | xy[3])) {
        morf__map_whole(&pen->look, uv);
        put_sprite(pen, xy, uv);
    }
}

/* Gives the rectangle in a primitive's units, or else shows it to the watcher. */
static bool is_drawn(morf_pen *pen, const morf_coord rect[4], int32_t xy[4])
{
    if (pen->watcher) {
        pen->show_rect(pen, MORF_FIGURE_AREA, rect);
        return false;
    }
    for (int i = 0; i < 4; i += MORF__AXES) {
        xy[i] = morf__edge(pen->origin.x + rect[i]);
        xy[i + 1] = morf__edge(pen->origin.y + rect[i + 1]);
    }
    return true;
}

void morf__put_fill(morf_pen *pen, morf_coord x0, morf_coord y0, morf_coord x1, morf_coord y1)
{
    int32_t xy[4];
    if (is_drawn(pen, (morf_coord[]){x0, y0, x1, y1}, xy))
        morf__draw_fill(pen, xy);
}

void morf__put_mapped(morf_pen *pen, const morf__mapping *mapping, const morf_coord rect[4])
{
    int32_t xy[4];
    if (is_drawn(pen, rect, xy))
        morf__draw_sprite(pen, mapping, xy);
}

void morf__put_rect(morf_pen *pen, morf_coord x0, morf_coord y0, morf_coord x1, morf_coord y1)
{
    morf__mapping mapping;
    morf__put_mapped(pen, morf__map(&mapping, &pen->look), (morf_coord[]){x0, y0, x1, y1});
}

void morf__put_small_rect(morf_pen *pen, morf_coord x0, morf_coord y0, morf_coord x1, morf_coord y1)
{
    int32_t xy[4];
    if (is_drawn(pen, (morf_coord[]){x0, y0, x1, y1}, xy))
        morf__draw_small_sprite(pen, xy);
}
