/* Parallelograms. */
#include "morf_put.h"

void morf__bounds(const morf_point corners[4], morf_point *low, morf_point *high)
{
    *low = *high = corners[0];
    for (int i = 1; i < 4; i++) {
        low->x = corners[i].x < low->x ? corners[i].x : low->x;
        low->y = corners[i].y < low->y ? corners[i].y : low->y;
        high->x = corners[i].x > high->x ? corners[i].x : high->x;
        high->y = corners[i].y > high->y ? corners[i].y : high->y;
    }
}

static morf_point point_between(morf_point from, morf_point to, uint32_t part, uint32_t whole)
{
    morf_point point = {morf__partway(from.x, to.x, part, whole),
                        morf__partway(from.y, to.y, part, whole)};
    return point;
}

morf_point morf__quad_point(const morf_point corners[4], uint32_t across, uint32_t width,
                            uint32_t down, uint32_t height)
{
    return point_between(point_between(corners[0], corners[1], across, width),
                         point_between(corners[3], corners[2], across, width), down, height);
}

static void put_pair(morf_pen *pen, enum morf_prim_kind kind, bool textured,
                     const morf__tile_corner *a, const morf__tile_corner *b)
{
    morf_prim *prim = morf__put_record(pen, kind, (int32_t[]){a->at.x, a->at.y, b->at.x, b->at.y});
    if (textured)
        morf__put_texture(&pen->look, prim, (int32_t[]){a->u, a->v, b->u, b->v});
}

static void bound_pair(int32_t xy[4], const morf_prim pair[2])
{
    xy[0] = xy[1] = MORF__XY_MAX;
    xy[2] = xy[3] = 0;
    for (const morf_prim *prim = pair; prim < pair + 2; prim++) {
        xy[0] = morf__lesser(xy[0], morf__lesser(prim->x0, prim->x1));
        xy[1] = morf__lesser(xy[1], morf__lesser(prim->y0, prim->y1));
        xy[2] = morf__greater(xy[2], morf__greater(prim->x0, prim->x1));
        xy[3] = morf__greater(xy[3], morf__greater(prim->y0, prim->y1));
    }
}

bool morf__scissor_hides_quad(const morf_area *scissor, const morf_prim pair[2])
{
    int32_t xy[4];
    bound_pair(xy, pair);
    return morf__scissor_hides(scissor, xy, 0);
}

static bool is_pair_hidden(const morf_pen *pen, const morf_prim pair[2])
{
    int32_t xy[4];
    bound_pair(xy, pair);
    return morf__is_hidden(pen, xy, 0);
}

void morf__put_triangles(morf_pen *pen, bool textured, const morf__tile_corner *a,
                         const morf__tile_corner *b, const morf__tile_corner *c,
                         const morf__tile_corner *d)
{
    morf_prim *pair = pen->next;
    put_pair(pen, MORF_PRIM_QUAD, textured, a, b);
    put_pair(pen, MORF_PRIM_REST, textured, c, d);
    if (morf__is_scissored(pen) && is_pair_hidden(pen, pair))
        pen->next = pair;
    else if (textured && !pen->look.linear)
        morf__untie_quad(pair);
}

int morf__turning(morf_point a, morf_point b, morf_point c)
{
    int64_t area = morf__mul(b.x - a.x, c.y - a.y) - morf__mul(b.y - a.y, c.x - a.x);
    return (area > 0) - (area < 0);
}

/* Rounding can turn a triangle over in a face that is nearly edge on. It would then lie on top of
 * its neighbour, and the face is too thin to be missed. */
static bool is_folded(const morf_point exact[4], const morf__tile_corner rounded[4])
{
    int backwards = -morf__turning(exact[0], exact[1], exact[3]);
    return backwards != 0 &&
           (morf__turning(rounded[0].at, rounded[1].at, rounded[3].at) == backwards ||
            morf__turning(rounded[1].at, rounded[2].at, rounded[3].at) == backwards);
}

/* Draws `part` of a quad, between two corners of the texture. False if it is out of range. */
static bool draw_in_range(morf_pen *pen, bool textured, const morf_point whole[4],
                          const morf_point part[4], const int32_t uv[4])
{
    morf__tile_corner corners[4];
    int32_t bits = 0;
    for (int i = 0; i < 4; i++) {
        corners[i].at.x = morf__edge(part[i].x);
        corners[i].at.y = morf__edge(part[i].y);
        bits |= corners[i].at.x | corners[i].at.y;
    }
    if (!morf__in_range(bits))
        return false;
    corners[0].u = corners[3].u = uv[0];
    corners[0].v = corners[1].v = uv[1];
    corners[1].u = corners[2].u = uv[2];
    corners[2].v = corners[3].v = uv[3];
    if (!is_folded(whole, corners))
        morf__put_triangles(pen, textured, &corners[0], &corners[1], &corners[3], &corners[2]);
    return true;
}

static void draw_tile(morf_pen *pen, const morf__tile *tile, const morf_point whole[4])
{
    const morf__piece *across = &tile->across, *down = &tile->down;
    morf_point part[4];
    int32_t uv[4];
    for (int i = 0; i < 4; i++) {
        const morf__piece *piece = i % MORF__AXES == MORF__ACROSS ? across : down;
        uv[i] = morf__piece_texel(piece, piece->ends[i / MORF__AXES]);
        part[i] = morf__quad_point(whole, across->ends[i == 1 || i == 2], across->length,
                                   down->ends[i >= 2], down->length);
    }
    if (!draw_in_range(pen, tile->textured, whole, part, uv))
        morf__draw_cut_tile(pen, tile, part);
}

/* Whether a to b and c to d are level, and b to c and d to a plumb. */
static bool is_upright(morf_point a, morf_point b, morf_point c, morf_point d)
{
    return a.y == b.y && c.y == d.y && b.x == c.x && d.x == a.x;
}

/* A cut in a slanted edge is rounded, and would open cracks beside the next face. So a slanted quad
 * that just reaches 1024 keeps its corners, and gives up the last sixteenth of a texel instead. */
static morf__texels short_of_1024(morf__texels texels)
{
    for (int i = 0; i < 2; i++)
        texels.edges[i] -= texels.edges[i] == MORF__UV_MAX + 1;
    return texels;
}

static void draw_in_pieces(morf_pen *pen, const morf__mapping *mapping, const morf_point corners[4])
{
    const morf__texels solid = {{0, 0}, 0, 0};
    morf__texels across = mapping ? mapping->axes[MORF__ACROSS] : solid;
    morf__texels down = mapping ? mapping->axes[MORF__DOWN] : solid;
    if (!is_upright(corners[1], corners[2], corners[3], corners[0])) {
        across = short_of_1024(across);
        down = short_of_1024(down);
    }
    morf__tile tile;
    tile.textured = mapping != NULL;
    for (int row = 0; row < MORF__PIECES; row++) {
        if (!morf__piece_of(&tile.down, &down, row))
            continue;
        for (int column = 0; column < MORF__PIECES; column++)
            if (morf__piece_of(&tile.across, &across, column))
                draw_tile(pen, &tile, corners);
    }
}

/* Gives the sprite that a quad is, in a primitive's units; false if it is slanted or on its side.
 */
MORF__INLINE bool is_sprite(const morf_point corners[4], int32_t xy[4])
{
    if (!is_upright(corners[0], corners[1], corners[2], corners[3]))
        return false;
    for (int i = 0; i < 4; i += MORF__AXES) {
        xy[i] = morf__edge(corners[i].x);
        xy[i + 1] = morf__edge(corners[i].y);
    }
    return true;
}

void morf__put_mapped_quad(morf_pen *pen, const morf__mapping *mapping, const morf_point corners[4])
{
    if (pen->watcher) {
        morf__show(pen, MORF_FIGURE_AREA, corners, 4);
        return;
    }
    int32_t xy[4];
    if (is_sprite(corners, xy)) {
        morf__draw_sprite(pen, mapping, xy);
        return;
    }
    int32_t uv[4] = {0, 0, 0, 0};
    bool fits = !mapping || morf__fits_record(mapping, uv);
    if (!fits || !draw_in_range(pen, mapping != NULL, corners, corners, uv))
        draw_in_pieces(pen, mapping, corners);
}

void morf__put_quad_at(morf_pen *pen, const morf_point corners[4])
{
    morf__mapping mapping;
    morf__put_mapped_quad(pen, morf__map(&mapping, &pen->look), corners);
}

/* origin + a * a_factor + b * b_factor. The turned offset is under 2^31, but the sum may not be. */
static morf_coord turned(morf_coord origin, morf_coord a, int32_t a_factor, morf_coord b,
                         int32_t b_factor)
{
    int64_t offset = morf__unit_round(morf__mul(a, a_factor) + morf__mul(b, b_factor));
    return (morf_coord)morf__saturate(origin + offset, MORF_COORD_MAX);
}

MORF__INLINE void turn_corners(morf_point corners[4], const morf_pen *pen, const morf_coord rect[4],
                               morf_angle angle)
{
    int32_t sine = morf__sin(angle), cosine = morf__cos(angle);
    for (int i = 0; i < 4; i++) {
        morf_coord x = i == 1 || i == 2 ? rect[2] : rect[0], y = i >= 2 ? rect[3] : rect[1];
        corners[i].x = turned(pen->origin.x, x, cosine, y, -sine);
        corners[i].y = turned(pen->origin.y, x, sine, y, cosine);
    }
}

void morf__spin_corners(morf_point corners[4], const morf_pen *pen, const morf_coord rect[4],
                        morf_angle angle)
{
    turn_corners(corners, pen, rect, angle);
}

void morf__put_spin(morf_pen *pen, morf_coord x0, morf_coord y0, morf_coord x1, morf_coord y1,
                    morf_angle angle)
{
    morf_point corners[4];
    turn_corners(corners, pen, (morf_coord[]){x0, y0, x1, y1}, angle);
    morf__put_quad_at(pen, corners);
}

void morf__put_small_spin(morf_pen *pen, morf_coord x0, morf_coord y0, morf_coord x1, morf_coord y1,
                          morf_angle angle)
{
    morf_point corners[4];
    int32_t xy[4], uv[4] = {0, 0, 0, 0};
    turn_corners(corners, pen, (morf_coord[]){x0, y0, x1, y1}, angle);
    if (pen->watcher) {
        pen->show(pen, MORF_FIGURE_AREA, corners, 4);
    } else if (is_sprite(corners, xy)) {
        morf__draw_small_sprite(pen, xy);
    } else {
        if (pen->look.texture)
            morf__map_whole(&pen->look, uv);
        draw_in_range(pen, pen->look.texture != NULL, corners, corners, uv);
    }
}
