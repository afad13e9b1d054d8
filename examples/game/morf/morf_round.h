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

/* A depth in a circle is (radius^2 - distance^2) / (radius + distance). From this radius up, twice
 * the radius will do for that sum near the edge, and the quick loops count on that. */
#define MORF__GENTLE_RADIUS MORF_PIXELS(3)

/* That dividend at (0, dy), raised by half a pixel and for rounding. */
MORF__INLINE int64_t morf__disc_room(morf_coord dy, morf_coord radius)
{
    return morf__mul(radius, radius + MORF__PIXEL + 8) + morf__mul(dy, -dy);
}

/* The level at (dx, dy) from the centre of a circle. */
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

/* A circle with a hole or without, in units that keep the squares of its lengths to 31 bits. It has
 * four outlines, half a pixel either side of each of its edges, from the outermost in. */
typedef struct morf__ring {
    morf__canvas *canvas;
    int32_t x, y; /* from the centre to that of pixel (0, 0) */
    int32_t pixel;
    int bits; /* of that */
    bool is_direct;
    int32_t squares[4];  /* of the outlines' radii */
    uint32_t reaches[4]; /* how far they were from the centre in the last row */
    /* At an edge a level is (room - dx^2) * gain: for the outer one, then the inner. */
    struct morf__ring_edge {
        int32_t room, gain;
    } edges[2];
    int row;
    int32_t cuts[8]; /* the first pixel past each outline in this row, from left to right */
} morf__ring;

/* False if either circle is too small or too large for it. An inner radius up to 0 is no hole. */
bool morf__ring_start(morf__ring *ring, morf__canvas *canvas, morf_point centre, morf_coord outer,
                      morf_coord inner);
void morf__ring_row(morf__ring *ring, int y);

/* Covers that row from `x` up to `end`. */
void morf__ring_cover(const morf__ring *ring, int x, int end);

/* Gives a pixel's level. It may raise `same` from 1 to a count of pixels, this and those right of
 * it, that are certainly all empty or all whole. */
typedef int32_t morf__field(const void *geometry, int x, int y, int32_t *same);

void morf__cover_field(morf__canvas *canvas, int x, int end, int y, morf__field *field,
                       const void *geometry);

MORF_END_DECLS

#endif
