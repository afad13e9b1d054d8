/* Upright rectangles. */
#include "morf_put.h"

/* One axis of a sprite record. */
struct span {
    int32_t x[2], u[2];
};

static int32_t into_range(int32_t x)
{
    return morf_clamp(x, 0, MORF_XY_MAX);
}

void morf_draw_fill(morf_pen *pen, int32_t x0, int32_t y0, int32_t x1, int32_t y1)
{
    morf_put_record(pen, MORF_PRIM_SPRITE, into_range(x0), into_range(y0), into_range(x1),
                    into_range(y1));
}

static int32_t first_pixel_on_screen(int32_t x)
{
    return (morf_clamp(x, MORF_PRIM_ORIGIN, MORF_XY_END) + 15) >> 4;
}

/* A piece of the axis from x0 to x1, cut to the range. False if it has no pixel on any screen. */
static bool span_of(struct span *span, const morf_texels *texels, int index, int32_t x0, int32_t x1)
{
    morf_piece piece;
    if (!morf_piece_of(&piece, texels, index))
        return false;
    for (int end = 0; end < 2; end++) {
        uint32_t steps = piece.ends[end];
        int32_t x = morf_partway(x0, x1, steps, piece.length);
        if (!morf_in_range(x)) {
            int32_t cut = x < 0 ? MORF_HALF_MARGIN : MORF_XY_END + MORF_HALF_MARGIN;
            int32_t inside = morf_clamp(cut, x0 < x1 ? x0 : x1, x0 < x1 ? x1 : x0);
            int32_t near = morf_partway(0, (int32_t)piece.length, morf_distance(x0, inside),
                                        morf_distance(x0, x1));
            steps = (uint32_t)morf_clamp(near, (int32_t)piece.ends[0], (int32_t)piece.ends[1]);
            x = morf_clamp(morf_partway(x0, x1, steps, piece.length), cut - MORF_HALF_MARGIN,
                           cut + MORF_HALF_MARGIN);
        }
        span->x[end] = into_range(x);
        span->u[end] = morf_piece_texel(&piece, steps);
    }
    return first_pixel_on_screen(span->x[0]) != first_pixel_on_screen(span->x[1]);
}

static bool is_one_piece(const morf_texels *texels)
{
    return (uint32_t)(texels->from | texels->to) <= MORF_UV_MAX && texels->from <= texels->high &&
           texels->to <= texels->high;
}

void morf_draw_sprite(morf_pen *pen, const morf_mapping *mapping, int32_t x0, int32_t y0,
                      int32_t x1, int32_t y1)
{
    if (!mapping) {
        morf_draw_fill(pen, x0, y0, x1, y1);
        return;
    }
    const morf_texels *u = &mapping->across, *v = &mapping->down;
    if (morf_in_range(x0 | y0 | x1 | y1) && is_one_piece(u) && is_one_piece(v)) {
        morf_prim *prim = morf_put_record(pen, MORF_PRIM_SPRITE, x0, y0, x1, y1);
        morf_put_texture(&pen->look, prim, u->from, v->from, u->to, v->to);
        return;
    }
    for (int row = 0; row < MORF_PIECES; row++) {
        struct span across, down;
        if (!span_of(&down, v, row, y0, y1))
            continue;
        for (int column = 0; column < MORF_PIECES; column++) {
            if (!span_of(&across, u, column, x0, x1))
                continue;
            morf_prim *prim = morf_put_record(pen, MORF_PRIM_SPRITE, across.x[0], down.x[0],
                                              across.x[1], down.x[1]);
            morf_put_texture(&pen->look, prim, across.u[0], down.u[0], across.u[1], down.u[1]);
        }
    }
}

void morf_put_fill(morf_pen *pen, morf_coord x0, morf_coord y0, morf_coord x1, morf_coord y1)
{
    morf_coord x = pen->origin.x, y = pen->origin.y;
    if (pen->watcher)
        morf_show_rect(pen, MORF_FIGURE_AREA, x0, y0, x1, y1);
    else
        morf_draw_fill(pen, morf_edge(x + x0), morf_edge(y + y0), morf_edge(x + x1),
                       morf_edge(y + y1));
}

void morf_put_mapped(morf_pen *pen, const morf_mapping *mapping, morf_coord x0, morf_coord y0,
                     morf_coord x1, morf_coord y1)
{
    morf_coord x = pen->origin.x, y = pen->origin.y;
    if (pen->watcher)
        morf_show_rect(pen, MORF_FIGURE_AREA, x0, y0, x1, y1);
    else
        morf_draw_sprite(pen, mapping, morf_edge(x + x0), morf_edge(y + y0), morf_edge(x + x1),
                         morf_edge(y + y1));
}

void morf_put_rect(morf_pen *pen, morf_coord x0, morf_coord y0, morf_coord x1, morf_coord y1)
{
    morf_mapping mapping;
    morf_put_mapped(pen, morf_map(&mapping, &pen->look), x0, y0, x1, y1);
}
