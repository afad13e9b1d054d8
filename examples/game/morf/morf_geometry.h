/* Private: the geometry of each round shape as it lies in DATA records, besides a morf__box. It is
 * in the screen's units, so morf_gpu_zoom.c must know how to scale every member. */
#ifndef MORF_GEOMETRY_H
#define MORF_GEOMETRY_H

#include "morf_round.h"

struct morf__turned {
    morf_coord x, y;       /* the centre */
    morf_point normals[2]; /* of the sides that lie across its width and its height, in 1/2^30 */
    morf_coord halves[2];  /* from the centre to those sides */
    morf_coord radii[4], half_width, corner_round;
};

struct morf__ellipse {
    morf_coord x, y, a, b; /* the centre, and half of the width and height */
    morf_coord half_width; /* of the stroke; 0 for a fill */
};

struct morf__arc {
    morf_coord x, y;
    morf_coord outer, inner; /* a stroke wider than its circle has an inner radius below 0 */
    uint32_t cap;
    uint32_t from, sweep; /* morf_angles; clockwise, and no more than a turn */
};

/* Angles count from `from`, clockwise if `way` is 1, and the other way if it is -1. */
struct morf__dashes {
    morf_coord x, y, outer, inner;
    morf_angle from, sweep;
    int32_t way;
    morf_angle on, period, offset;
};

/* Its vertices follow, from the next record on. */
struct morf__strip {
    morf__affine place;
    uint16_t half_width; /* a morf_coord */
    uint8_t count, has_caps;
};

#define MORF__STRIP_HALF_WIDTH_MAX MORF_PIXELS(32)

/* The depth of a pixel is how far its middle is inside an edge, plus half a pixel: so from 0 to 1
 * it is the pixel's coverage. */
struct morf__line {
    morf_fixed sides[2], ends[2]; /* the depths of pixel (0, 0) */
    morf_fixed x, y;              /* the direction, which never points down */
    morf_coord radius;            /* of round caps, or 0 */
};

#endif
