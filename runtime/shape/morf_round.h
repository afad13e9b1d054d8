/* Private: what rounded rectangles, ellipses and arcs share. They need no scratch memory: a pixel's
 * level comes from the distance between its centre and the outline. Lengths are morf_coords. */
#ifndef MORF_ROUND_H
#define MORF_ROUND_H

#include "morf_records.h"
#include "morf_shape_math.h"

MORF_BEGIN_DECLS

/* Lengths are held to this, a quarter of a million pixels, so that sums of a few cannot overflow.
 */
#define MORF__ROUND_MAX ((morf_coord)1 << 28)

/* A script's length on screen. */
morf_coord morf__round_length(morf_fixed length, morf_fixed scale);

/* Half of a stroke's width on screen; 0 for a fill, and below 0 for a stroke that has no width. */
morf_coord morf__half_width(const morf__shape *shape, enum morf__part part);

/* The level of a pixel whose centre is so far inside a straight edge. */
MORF__INLINE int32_t morf__depth_level(morf_coord depth)
{
    return morf__clamp((depth + MORF__HALF_PIXEL + 4) >> 3, 0, MORF__COVERED);
}

/* The same between two parallel edges. */
int32_t morf__slab_level(morf_coord depth, morf_coord other_depth);

/* The same at (dx, dy) from the centre of a circle. */
int32_t morf__disc_level(morf_coord dx, morf_coord dy, morf_coord radius);

/* An upright rectangle with round corners, which go clockwise from the top left. */
typedef struct morf__box {
    morf_coord x, y, width, height, radii[4];
    morf_coord half_width;   /* of the stroke; 0 for a fill */
    morf_coord corner_round; /* the stroke's outer radius where the box has none */
} morf__box;

/* A rect's size, radii and stroke on screen, at a scale that may mirror it. False if it is empty.
 */
bool morf__size_box(morf__box *box, const morf__shape *shape, enum morf__part part,
                    morf_fixed scale);

void morf__cover_box(const void *geometry, const morf_prim *head, morf__canvas *canvas);

/* The radius of a corner, on the outline that lies `grow` outside a box's own. */
static inline morf_coord morf__grown_radius(morf_coord radius, morf_coord grow,
                                            morf_coord corner_round)
{
    return radius > 0 ? morf__greater(radius + grow, 0) : grow > 0 ? corner_round : 0;
}

/* The outer or the inner outline of a box. */
typedef struct morf__region {
    morf_coord sides[4], radii[4]; /* x0, y0, x1, y1 */
} morf__region;

/* Returns how many: a second region is a hole in the first. */
int morf__box_regions(morf__region regions[2], const morf__box *box);

/* The left or the right side of a region, in one row. */
typedef struct morf__side {
    int32_t start, end; /* the pixels across which it rises or falls */
    int32_t rise;       /* by how much */
    morf_coord at, dy, radius;
    bool is_right, is_hole;
} morf__side;

/* The sides that cross a row, from left to right. Returns how many. */
int morf__row_sides(morf__side sides[4], const morf__region *regions, int count, int y);

/* Covers a row from `x` up to `end`. */
void morf__cover_sides(morf__canvas *canvas, int x, int end, int y, const morf__side *sides,
                       int count);

/* Gives a pixel's level. It may raise `same` from 1 to a count of pixels, this and those right of
 * it, that are certainly all empty or all whole. */
typedef int32_t morf__field(const void *geometry, int x, int y, int32_t *same);

void morf__cover_field(morf__canvas *canvas, int x, int end, int y, morf__field *field,
                       const void *geometry);

MORF_END_DECLS

#endif
