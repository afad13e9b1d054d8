/* Rows of rounded rectangles and circles. A row's coverage is the sum of up to four sides, each of
 * which rises or falls over a few pixels; between them it stays the same. */
#include "morf_round.h"

int morf__box_regions(morf__region regions[2], const morf__box *box)
{
    morf_coord grow = box->half_width;
    int count = grow > 0 && 2 * grow < morf__lesser(box->width, box->height) ? 2 : 1;
    for (morf__region *region = regions; region < regions + count; region++, grow = -grow) {
        region->sides[0] = box->x - grow;
        region->sides[1] = box->y - grow;
        region->sides[2] = box->x + box->width + grow;
        region->sides[3] = box->y + box->height + grow;
        for (int i = 0; i < 4; i++)
            region->radii[i] = morf__grown_radius(box->radii[i], grow, box->corner_round);
    }
    return count;
}

/* How far inside a side, at `dy` from the centre of its corner, pixels start to be covered and end
 * up whole. Both may err on the safe side. */
static void find_depths(morf_coord depths[2], morf_coord dy, morf_coord radius)
{
    int64_t square = morf__mul(radius - dy, radius + dy), margin = morf__mul(radius, MORF__PIXEL);
    int64_t touched = (square + margin + MORF__HALF_PIXEL * MORF__HALF_PIXEL) >> 12;
    int64_t whole = square > margin ? (square - margin) >> 12 : 0;
    int bits = 6;
    for (; touched >> 32 != 0; touched >>= 2, whole >>= 2)
        bits++;
    uint32_t far = morf__root((uint32_t)touched, ((uint32_t)radius >> bits) + 1) + 1;
    depths[0] = radius - (morf_coord)(far << bits);
    depths[1] = morf__greater(radius - (morf_coord)(morf__root((uint32_t)whole, far) << bits),
                              MORF__HALF_PIXEL);
}

/* Sets the two sides of a region; false if it misses the row. */
static bool cross_region(morf__side *left, morf__side *right, const morf__region *region,
                         morf_coord y, bool is_hole)
{
    morf_coord below_top = y - region->sides[1], above_bottom = region->sides[3] - y, depths[2];
    int32_t level = MORF__COVERED;
    if (morf__lesser(below_top, above_bottom) < MORF__HALF_PIXEL)
        level = morf__slab_level(below_top, above_bottom);
    if (level == 0)
        return false;
    for (int is_right = 0; is_right < 2; is_right++) {
        morf__side *side = is_right ? right : left;
        morf_coord radius = region->radii[is_right], dy = radius - below_top;
        if (dy <= 0 || radius == 0) {
            radius = region->radii[3 - is_right];
            dy = radius - above_bottom;
        }
        if (dy <= 0 || radius == 0) {
            radius = 0;
            depths[0] = -MORF__HALF_PIXEL;
            depths[1] = MORF__HALF_PIXEL;
        } else if (!is_right || radius != left->radius || dy != left->dy) {
            find_depths(depths, dy, radius);
        }
        morf_coord at = region->sides[2 * is_right];
        morf_coord from = is_right ? at - depths[1] : at + depths[0];
        morf_coord to = is_right ? at - depths[0] : at + depths[1];
        side->start = (from + MORF__HALF_PIXEL) >> MORF_COORD_BITS;
        side->end = (to + MORF__HALF_PIXEL - 1) >> MORF_COORD_BITS;
        side->rise = is_right == is_hole ? level : -level;
        side->at = at;
        side->dy = dy;
        side->radius = radius;
        side->is_right = is_right != 0;
        side->is_hole = is_hole;
    }
    return true;
}

int morf__row_sides(morf__side sides[4], const morf__region *regions, int count, int y)
{
    morf_coord centre = morf__pixel_centre(y);
    int last = count > 1 && cross_region(&sides[1], &sides[2], &regions[1], centre, true) ? 3 : 1;
    if (!cross_region(&sides[0], &sides[last], &regions[0], centre, false))
        return 0;
    for (morf__side *side = sides + last; side > sides; side--)
        side[-1].start = morf__lesser(side[-1].start, side->start);
    return last + 1;
}

/* How far a side has risen at a pixel. */
MORF__INLINE int32_t risen(const morf__side *side, morf_coord x)
{
    morf_coord depth = side->is_right ? side->at - x : x - side->at;
    int32_t whole = morf__absolute(side->rise), level = whole;
    if (depth < MORF__HALF_PIXEL)
        level = whole * morf__depth_level(depth) >> 7;
    if (side->radius > 0 && depth < side->radius && level > 0) {
        int32_t disc = morf__disc_level(side->radius - depth, side->dy, side->radius);
        /* The row may hold the far side of the region too. */
        if (whole < MORF__COVERED)
            disc = (int32_t)morf__divide(
                (uint32_t)(disc * whole),
                (uint32_t)morf__greater(morf__depth_level(side->radius - side->dy), whole));
        level = morf__lesser(disc, level);
    }
    level -= side->is_right ? whole : 0;
    return side->is_hole ? -level : level;
}

/* Covers pixels across which the sides from `first` up to `last` change a level. */
static void cover_slope(morf__canvas *canvas, int x, int end, int y, int32_t level,
                        const morf__side *first, const morf__side *last)
{
    uint8_t levels[MORF__CHUNK];
    while (x < end) {
        int count = (int)morf__lesser(end - x, MORF__CHUNK);
        for (int i = 0; i < count; i++) {
            int32_t sum = level;
            for (const morf__side *side = first; side < last; side++)
                sum += risen(side, morf__pixel_centre(x + i));
            levels[i] = (uint8_t)morf__clamp(sum, 0, MORF__COVERED);
        }
        canvas->span(canvas, x, y, count, levels);
        x += count;
    }
}

void morf__cover_sides(morf__canvas *canvas, int x, int end, int y, const morf__side *sides,
                       int count)
{
    const morf__side *last = sides + count;
    int32_t level = 0;
    while (sides < last) {
        int until = (int)morf__lesser(sides->start, end);
        if (x < until) {
            if (level == MORF__COVERED)
                canvas->span(canvas, x, y, until - x, NULL);
            else if (level > 0)
                cover_slope(canvas, x, until, y, level, sides, sides);
            x = until;
        }
        /* Sides that share pixels are taken together. */
        const morf__side *first = sides;
        int32_t before = level, reach = sides->end;
        do {
            level += sides->rise;
            reach = morf__greater(reach, sides->end);
        } while (++sides < last && sides->start < reach);
        until = (int)morf__lesser(reach, end);
        if (x < until) {
            cover_slope(canvas, x, until, y, before, first, sides);
            x = until;
        }
    }
}

void morf__cover_box(const void *geometry, const morf_prim *head, morf__canvas *canvas)
{
    morf__region regions[2];
    morf__side sides[4];
    int count = morf__box_regions(regions, (const morf__box *)geometry);
    (void)head;
    for (int y = canvas->area.y0; y < canvas->area.y1; y++)
        morf__cover_sides(canvas, canvas->area.x0, canvas->area.x1, y, sides,
                          morf__row_sides(sides, regions, count, y));
}

const morf__code morf__box_code = {.draw = morf__draw_shape,
                                   .render = morf__render_shape,
                                   .cover = morf__cover_box,
                                   .size = sizeof(morf__box),
                                   .is_box = true};
