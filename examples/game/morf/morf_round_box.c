/* Rows of rounded rectangles. A row's coverage is the sum of up to four sides, each of which rises
 * or falls over a few pixels; between them it stays the same. */
#include "morf_round.h"

/* A straight side is taken as the middle of a circle that is this large. */
#define STRAIGHT MORF_PIXELS(64)

/* Where a corner or a straight side crosses a row. */
struct side {
    int32_t start, end; /* the pixels across which the level changes */
    int32_t rise;       /* by how much */
    int32_t whole;      /* the same on the left, and minus that on the right: below 0 for a hole */
    morf_coord centre, radius, dy;
};

struct row {
    struct side sides[4], *last; /* from left to right */
    morf__canvas *canvas;
    int y;
};

/* How far from a corner's centre the level is above 0, and how far it is whole: on the safe side.
 */
static void find_reach(morf_coord reach[2], morf_coord radius, morf_coord dy)
{
    int64_t room = (morf__disc_room(dy, radius) >> 12) + 64;
    uint32_t margin = (uint32_t)radius / 2 + 65;
    int bits = 6;
    for (room = room > 0 ? room : 0; room >> 32 != 0; room >>= 2, margin = margin / 4 + 1)
        bits++;
    uint32_t square = (uint32_t)room, root = morf__root(square, ((uint32_t)radius >> bits) + 2) + 1;
    reach[0] = (morf_coord)(root << bits);
    reach[1] = square > margin ? (morf_coord)(morf__root(square - margin, root) << bits) : 0;
}

/* Sets the sides of the outline that lies `grow` outside a box; false if that misses the row. */
static bool cross_box(struct side *left, struct side *right, const morf__box *box, morf_coord grow,
                      morf_coord y)
{
    morf_coord below_top = y - box->y + grow, above_bottom = box->y + box->height + grow - y;
    morf_coord reach[2] = {0, 0};
    int32_t whole = MORF__COVERED;
    if (morf__lesser(below_top, above_bottom) < MORF__HALF_PIXEL)
        whole = morf__slab_level(below_top, above_bottom);
    for (int i = 0; whole > 0 && i < 2; i++) {
        struct side *side = i == 0 ? left : right;
        morf_coord radius = morf__grown_radius(box->radii[i], grow, box->corner_round);
        morf_coord dy = radius - below_top;
        if (dy <= 0 || radius == 0) {
            radius = morf__grown_radius(box->radii[3 - i], grow, box->corner_round);
            dy = radius - above_bottom;
        }
        if (dy <= 0 || radius == 0) {
            radius = STRAIGHT;
            dy = 0;
            reach[0] = STRAIGHT + MORF__HALF_PIXEL;
            reach[1] = STRAIGHT - MORF__HALF_PIXEL;
        } else if (i == 0 || radius != left->radius || dy != left->dy) {
            find_reach(reach, radius, dy);
        }
        morf_coord centre = i == 0 ? box->x - grow + radius : box->x + box->width + grow - radius;
        side->start = (centre + (i == 0 ? -reach[0] : reach[1] - !reach[1]) + MORF__HALF_PIXEL) >>
                      MORF_COORD_BITS;
        side->end =
            (centre + (i == 0 ? -reach[1] : reach[0]) + MORF__HALF_PIXEL - 1) >> MORF_COORD_BITS;
        side->whole = grow < 0 ? -whole : whole;
        side->rise = i == 0 ? side->whole : -side->whole;
        side->centre = centre;
        side->radius = radius;
        side->dy = dy;
    }
    return whole > 0;
}

/* How far a side has changed the level, at any pixel from its start on. */
static int32_t risen(const struct side *side, int x)
{
    const int32_t whole = morf__absolute(side->whole);
    morf_coord dx = (morf__pixel_centre(x) - side->centre) * (side->rise == side->whole ? -1 : 1);
    /* A row that holds the far side of the box too has that much less of this one. */
    int32_t near = morf__greater(morf__depth_level(side->radius - side->dy), whole);
    int32_t inside =
        dx < 0 ? near : morf__lesser(morf__disc_level(dx, side->dy, side->radius), near);
    if (side->radius < MORF__GENTLE_RADIUS)
        inside = morf__lesser(inside, near * morf__depth_level(side->radius - dx) >> 7);
    inside = (int32_t)morf__divide((uint32_t)(inside * whole), (uint32_t)near);
    return (side->whole < 0 ? -inside : inside) + (side->rise - side->whole) / 2;
}

/* For pixels that only this side crosses. Its room is then small, and is followed in 32 bits. */
static MORF__NOINLINE void shade_side(uint8_t *levels, const uint8_t *end, int x,
                                      const struct side *side)
{
    const uint32_t gain = morf__divide(UINT32_MAX, (uint32_t)side->radius) << 5;
    morf_coord dx = morf__pixel_centre(x) - side->centre;
    int32_t room = (int32_t)((morf__disc_room(side->dy, side->radius) + morf__mul(dx, -dx)) >> 9);
    int32_t fall = 4 * dx + 2 * MORF__PIXEL;
    do {
        int32_t inside = (int32_t)(morf__umul((uint32_t)morf__greater(room, 0), gain) >> 32);
        inside = morf__lesser(inside, MORF__COVERED);
        *levels++ = (uint8_t)(side->whole < 0 ? MORF__COVERED - inside : inside);
        room -= fall;
        fall += 4 * MORF__PIXEL;
    } while (levels != end);
}

/* Covers pixels before the end of a side, from the level before it. Later sides may cross them too.
 */
static MORF__NOINLINE void cover_slope(const struct row *row, int x, int end, int32_t level,
                                       const struct side *side)
{
    uint8_t levels[MORF__CHUNK];
    bool alone = x >= side->start && morf__absolute(side->rise) == MORF__COVERED &&
                 (side == row->last || side[1].start >= side->end) &&
                 side->radius >= MORF__GENTLE_RADIUS && side->radius < MORF_PIXELS(256);
    for (int count; x < end; x += count) {
        count = (int)morf__lesser(end - x, MORF__CHUNK);
        if (alone)
            shade_side(levels, levels + count, x, side);
        for (int i = 0; !alone && i < count; i++) {
            int32_t sum = level;
            for (const struct side *other = side; other <= row->last && x + i >= side->start;
                 other++)
                sum += x + i >= other->start ? risen(other, x + i) : 0;
            levels[i] = (uint8_t)morf__clamp(sum, 0, MORF__COVERED);
        }
        row->canvas->span(row->canvas, x, row->y, count, levels);
    }
}

static void cover_row(const struct row *row, int x, int end)
{
    const struct side *side = row->sides;
    for (int32_t level = 0;; level += side++->rise) {
        int until = (int)morf__lesser(side->start, end);
        if (x < until) {
            if (level == MORF__COVERED)
                row->canvas->span(row->canvas, x, row->y, until - x, NULL);
            else if (level != 0)
                cover_slope(row, x, until, level, side);
            x = until;
        }
        until = (int)morf__lesser(side->end, end);
        if (x < until) {
            cover_slope(row, x, until, level, side);
            x = until;
        }
        if (side == row->last)
            return;
    }
}

/* Between its corners, a box has the same sides in every row. */
static MORF__NOINLINE void cover_rows(const morf__box *box, morf__canvas *canvas, int y, int end,
                                      bool are_alike)
{
    const morf_coord grow = box->half_width;
    const bool has_hole = grow > 0 && 2 * grow < morf__lesser(box->width, box->height);
    struct row row;
    row.canvas = canvas;
    for (row.y = y; row.y < end; row.y++) {
        if (row.y == y || !are_alike) {
            morf_coord centre = morf__pixel_centre(row.y);
            row.last =
                row.sides +
                (has_hole && cross_box(&row.sides[1], &row.sides[2], box, -grow, centre) ? 3 : 1);
            row.last = cross_box(row.sides, row.last, box, grow, centre) ? row.last : NULL;
        }
        if (row.last)
            cover_row(&row, canvas->area.x0, canvas->area.x1);
    }
}

void morf__cover_box(const void *geometry, const morf_prim *head, morf__canvas *canvas)
{
    const morf__box *box = (const morf__box *)geometry;
    const morf_area area = canvas->area;
    morf_coord corner = box->half_width;
    (void)head;
    for (int i = 0; i < 4; i++)
        corner = morf__greater(corner, box->radii[i]);
    int top =
        (int)morf__clamp((box->y + corner + MORF__PIXEL - 1) >> MORF_COORD_BITS, area.y0, area.y1);
    int bottom = (int)morf__clamp((box->y + box->height - corner) >> MORF_COORD_BITS, top, area.y1);
    if (top > area.y0)
        cover_rows(box, canvas, area.y0, top, false);
    /* Most fills have their sides on whole pixels, and then those are also their bounds. */
    if (head && box->half_width == 0 && (box->x | box->width) % MORF__PIXEL == 0)
        for (; top < bottom; top++)
            canvas->span(canvas, area.x0, top, area.x1 - area.x0, NULL);
    else if (top < bottom)
        cover_rows(box, canvas, top, bottom, true);
    if (bottom < area.y1)
        cover_rows(box, canvas, bottom, area.y1, false);
}

const morf__code morf__box_code = {MORF__SHAPE_CODE, .cover = morf__cover_box,
                                   .size = sizeof(morf__box), .is_box = true};
