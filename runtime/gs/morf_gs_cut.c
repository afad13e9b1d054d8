/* Draws a primitive whose image is larger than the window in cells of the screen.
 *
 * Each cell is the whole primitive again, with its own vertices and coordinates, under a scissor so
 * small that the texels sampled there fit. So no cut shows, at any scale or angle. */
#include "morf_gs_parts.h"
#include "morf_math.h"

/* U or V over a triangle: (start * area + per_x * dx + per_y * dy) / area, from its first corner.
 */
typedef struct plane {
    int32_t start, per_x, per_y;
    int32_t low, high;
} plane;

/* A triangle, clockwise, or three corners of a sprite. */
typedef struct shape {
    morf__gs_vertex corners[3];
    uint32_t area; /* doubled */
    plane u, v;
    int32_t reach; /* how far from its coordinate a sample may read, in 1/16 texel */
    bool is_sprite;
    const morf_image *image;
} shape;

/* Positive on the inner side of a clockwise triangle's edge. */
static int64_t side_of(const morf__gs_vertex *from, const morf__gs_vertex *to, int32_t x, int32_t y)
{
    return morf__mul(to->x - from->x, y - from->y) - morf__mul(to->y - from->y, x - from->x);
}

static plane plane_through(const morf__gs_vertex *at, int32_t a, int32_t b, int32_t c)
{
    int32_t low = a < b ? a : b, high = a < b ? b : a;
    return (plane){a, (b - a) * (at[2].y - at[0].y) - (c - a) * (at[1].y - at[0].y),
                   (c - a) * (at[1].x - at[0].x) - (b - a) * (at[2].x - at[0].x), c < low ? c : low,
                   c > high ? c : high};
}

static void read_shape(shape *it, const morf_prim *prim, unsigned triangle)
{
    morf__gs_vertex all[4], *at = it->corners;
    it->is_sprite = morf__gs_vertices(prim, all) == 2;
    if (it->is_sprite)
        all[2] = (morf__gs_vertex){all[0].x, all[1].y, all[0].u, all[1].v};
    const morf__gs_vertex *own = all + triangle;
    int64_t area = side_of(&own[0], &own[1], own[2].x, own[2].y);
    at[0] = own[0];
    at[1] = own[area < 0 ? 2 : 1];
    at[2] = own[area < 0 ? 1 : 2];
    it->area = (uint32_t)morf__magnitude(area);
    it->u = plane_through(at, at[0].u, at[1].u, at[2].u);
    it->v = plane_through(at, at[0].v, at[1].v, at[2].v);
    /* Half a texel for the filter, and a little for hardware that interpolates less exactly. */
    it->reach = (prim->flags & MORF_PRIM_LINEAR ? 8 : 0) + 2;
    it->image = prim->image;
}

/* Rounded down, and held within the range of a coordinate. */
static int32_t divide(int64_t dividend, uint32_t divisor)
{
    uint32_t quotient = 0;
    for (uint32_t bit = MORF_IMAGE_MAX * 16 / 2; bit != 0; bit /= 2)
        if ((int64_t)morf__umul(quotient | bit, divisor) <= dividend)
            quotient |= bit;
    return (int32_t)quotient;
}

/* Choosing the size of the cells */

typedef struct extent {
    int width, height;
} extent;

/* The most texels along one axis that a cell of this size reads, wherever it lies. */
static int texels_across(const shape *it, const plane *axis, extent cell)
{
    uint64_t change = morf__magnitude(morf__mul(axis->per_x, (cell.width - 1) * 16)) +
                      morf__magnitude(morf__mul(axis->per_y, (cell.height - 1) * 16));
    int32_t span = morf__clamp(divide((int64_t)change, it->area) + 1, 0, axis->high - axis->low);
    return (int)(span + 2 * it->reach + 15) / 16 + 1;
}

static extent piece_for(const shape *it, extent cell)
{
    return (extent){
        morf__gs_piece_side(texels_across(it, &it->u, cell), morf_image_width(it->image)),
        morf__gs_piece_side(texels_across(it, &it->v, cell), morf_image_height(it->image))};
}

/* Strips for a sprite, down to a page's height, below which they save nothing. Otherwise squares,
 * which waste least when turned. */
static extent largest_piece(const shape *it, extent bounds, unsigned blocks)
{
    unsigned format = morf_image_format(it->image);
    extent piece = piece_for(it, bounds);
    while (morf_gs_image_blocks(format, (unsigned)piece.width, (unsigned)piece.height) > blocks) {
        bool strips = it->is_sprite && piece.height > morf__gs_page_height(format);
        int *side = strips || piece.height >= piece.width ? &piece.height : &piece.width;
        *side = 1 << (morf__gs_side_bits(*side) - 1);
    }
    return piece;
}

/* Adds to the cell as many times `step` as the piece allows. */
static extent grow(const shape *it, extent cell, extent step, extent piece)
{
    for (int times = MORF_SCREEN_MAX / 2; times != 0; times /= 2) {
        extent larger = {cell.width + step.width * times, cell.height + step.height * times};
        extent needed = piece_for(it, larger);
        if (needed.width <= piece.width && needed.height <= piece.height)
            cell = larger;
    }
    return cell;
}

static void choose_cells(morf__gs_cut *cut, const shape *it, morf_area bounds, unsigned blocks)
{
    extent all = {morf__gs_width(bounds), morf__gs_height(bounds)};
    extent piece = largest_piece(it, all, blocks);
    extent cell = grow(it, (extent){1, 1}, (extent){1, 1}, piece);
    cell = grow(it, cell, (extent){1, 0}, piece);
    cell = grow(it, cell, (extent){0, 1}, piece);
    cut->width = (int16_t)cell.width;
    cut->height = (int16_t)cell.height;
}

/* Going through them */

/* Where the first or the last of some pixels is sampled. */
static int32_t sample(int first, int end, bool last)
{
    return (last ? end - 1 : first) * 16 + MORF_PRIM_ORIGIN;
}

static bool touches(const shape *it, morf_area cell)
{
    for (unsigned i = 0; i < 3 && !it->is_sprite; i++) {
        const morf__gs_vertex *from = &it->corners[i], *to = &it->corners[i == 2 ? 0 : i + 1];
        if (side_of(from, to, sample(cell.x0, cell.x1, to->y < from->y),
                    sample(cell.y0, cell.y1, to->x > from->x)) < 0)
            return false;
    }
    return true;
}

/* The lowest or the highest texel along one axis that a cell reads. It may be -1. */
static int outer_texel(const shape *it, const plane *axis, morf_area cell, bool highest)
{
    int32_t dx = sample(cell.x0, cell.x1, (axis->per_x > 0) == highest) - it->corners[0].x;
    int32_t dy = sample(cell.y0, cell.y1, (axis->per_y > 0) == highest) - it->corners[0].y;
    int64_t scaled = (int64_t)morf__umul((uint32_t)axis->start, it->area) +
                     morf__mul(axis->per_x, dx) + morf__mul(axis->per_y, dy);
    int32_t coordinate = morf__clamp(divide(scaled, it->area), axis->low, axis->high);
    return (int)(coordinate + (highest ? it->reach : -it->reach) + 16) / 16 - 1;
}

static bool next_in_shape(morf__gs_cut *cut, const shape *it, morf_area bounds, unsigned blocks)
{
    int x = cut->cell.x1, y = cut->cell.y0;
    if (cut->width == 0) {
        choose_cells(cut, it, bounds, blocks);
        x = bounds.x0;
        y = bounds.y0;
    }
    for (; y < bounds.y1; y += cut->height, x = bounds.x0) {
        for (; x < bounds.x1; x += cut->width) {
            morf_area cell = morf__gs_area(x, y, (int)morf__clamp(x + cut->width, x, bounds.x1),
                                           (int)morf__clamp(y + cut->height, y, bounds.y1));
            if (!touches(it, cell))
                continue;
            cut->cell = cell;
            cut->texels = morf__gs_area(
                outer_texel(it, &it->u, cell, false), outer_texel(it, &it->v, cell, false),
                outer_texel(it, &it->u, cell, true) + 1, outer_texel(it, &it->v, cell, true) + 1);
            return true;
        }
    }
    return false;
}

bool morf__gs_next_cell(morf__gs_cut *cut, const morf__gs_cursor *cursor, unsigned blocks)
{
    const morf_prim *prim = &cursor->prims[cursor->at];
    for (; cut->triangle < (prim->kind == MORF_PRIM_QUAD ? 2 : 1); cut->triangle++) {
        shape it;
        read_shape(&it, prim, cut->triangle);
        morf_area bounds = morf__gs_bounds(it.corners, 3, cursor->clip);
        if (it.area != 0 && !morf__gs_empty(bounds) && next_in_shape(cut, &it, bounds, blocks))
            return true;
        cut->width = 0;
    }
    return false;
}
