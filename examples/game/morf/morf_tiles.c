/* Cuts an area into tiles whose edges fit the scratch memory. */
#include "morf_edges.h"

#define PIXEL (1 << MORF_FIXED_BITS)
#define SCRATCH_WORDS_MAX INT16_MAX /* edges find each other by 16-bit numbers */

/* Collects the edges of the tile, whose sides and memory are set. False if they do not fit. */
static MORF__NOINLINE bool collect(const morf__inside *inside, morf__tile *tile)
{
    tile->box.x0 = tile->left >> MORF__FINE_BITS;
    tile->box.x1 = (tile->right + (1 << MORF__FINE_BITS) - 1) >> MORF__FINE_BITS;
    tile->box.y0 = tile->top << MORF__SCAN_PITCH_BITS;
    tile->box.y1 = tile->bottom << MORF__SCAN_PITCH_BITS;
    tile->inner_x = tile->box.x0 + 1;
    tile->inner_width = (uint32_t)morf__greater(tile->box.x1 - tile->box.x0 - 2, 0);
    tile->winding = 0;
    tile->least = MORF__HAS_GRIDS ? tile->left : INT32_MAX;
    tile->most = MORF__HAS_GRIDS ? tile->right - 1 : 0;
    tile->edges_end = tile->edges;
    tile->chains = tile->chains_end;
    tile->overflowed = false;
    inside->outline(inside, tile);
    return !tile->overflowed;
}

/* The length inside, of a tile with one scan. */
static morf_fixed length_inside(const morf__tile *tile, int mask)
{
    morf_fixed length = 0, x = tile->left;
    int winding = tile->winding;
    while (x < tile->right) {
        morf_fixed next = tile->right;
        for (const morf__chain *chain = tile->chains; chain != tile->chains_end; chain++) {
            morf_fixed crossing = morf__edge_x(chain->edge, tile->top);
            if (crossing == x)
                winding += chain->winding;
            else if (crossing > x && crossing < next)
                next = crossing;
        }
        length += winding & mask ? next - x : 0;
        x = next;
    }
    return length;
}

/* For a pixel with more edges than fit: each scan is measured by itself, in as many parts as it
 * takes. A part 1 wide has no edges inside it, so that always ends. */
static MORF__NOINLINE void draw_crowded_pixel(const morf__inside *inside, morf__tile *tile,
                                              morf__canvas *canvas)
{
    morf_fixed left = tile->left, length = 0;
    int top = tile->top;
    for (tile->bottom = top + 1; tile->top < top + MORF__SCANS; tile->top = tile->bottom++) {
        for (morf_fixed x = 0, width = PIXEL; x < PIXEL;) {
            tile->left = left + x;
            tile->right = tile->left + width;
            if (collect(inside, tile)) {
                length += length_inside(tile, morf__rule_mask(inside->rule));
                x += width;
                width = x & -x;
            } else {
                width /= 2;
            }
        }
    }
    enum { LEVEL_SHIFT = MORF_FIXED_BITS + MORF__SCAN_BITS - 7 };
    uint8_t level = (uint8_t)((length + (1 << (LEVEL_SHIFT - 1))) >> LEVEL_SHIFT);
    canvas->span(canvas, left >> MORF_FIXED_BITS, top >> MORF__SCAN_BITS, 1, &level);
}

/* Makes the tile one of the 2^depth parts of an area. Returns how many pixels it has. */
MORF__INLINE int choose_part(morf__tile *tile, morf_area area, int depth, uint32_t part)
{
    int x = area.x0, y = area.y0, width = area.x1 - x, height = area.y1 - y;
    while (depth-- > 0) {
        bool second = part >> depth & 1;
        /* Whole rows make longer spans. */
        if (height > 1 && height * 2 >= width) {
            y += second ? height >> 1 : 0;
            height = (height + second) >> 1;
        } else {
            x += second ? width >> 1 : 0;
            width = (width + second) >> 1;
        }
    }
    tile->left = x << MORF_FIXED_BITS;
    tile->right = (x + width) << MORF_FIXED_BITS;
    tile->top = y << MORF__SCAN_BITS;
    tile->bottom = (y + height) << MORF__SCAN_BITS;
    return width * height;
}

void morf__inside_draw(const morf__inside *inside, morf__canvas *canvas)
{
    if (canvas->area.x0 >= canvas->area.x1 || canvas->area.y0 >= canvas->area.y1)
        return;
    size_t words = canvas->scratch_words;
    words = words < SCRATCH_WORDS_MAX ? words : SCRATCH_WORDS_MAX;
    uint32_t *end = canvas->scratch + words;
    morf__tile tile;
    tile.edges = (struct morf__edge *)canvas->scratch;
    tile.chains_end = (morf__chain *)((char *)end - (uintptr_t)end % sizeof(void *));

    int depth = 0;
    for (uint32_t part = 0; part >> depth == 0;) {
        int pixels = choose_part(&tile, canvas->area, depth, part);
        bool roomy = true;
        if (pixels > 0) {
            /* A row takes five bytes a pixel. */
            bool narrow = (size_t)((tile.right - tile.left) >> MORF_FIXED_BITS) * 5 < words * 4;
            if (narrow && collect(inside, &tile) && morf__sweep(&tile, inside->rule, canvas)) {
                roomy =
                    (size_t)((uint32_t *)tile.chains - (uint32_t *)tile.edges_end) > words / 8 * 5;
            } else if (pixels == 1) {
                draw_crowded_pixel(inside, &tile, canvas);
            } else {
                depth++;
                part *= 2;
                continue;
            }
        }
        /* Neighbours tend to be alike, so try a larger tile only after one with room to spare. */
        if (++part % 2 == 0 && roomy) {
            depth--;
            part /= 2;
        }
    }
}
