/* Planes in space, seen orthographically, and the light on them. */
#ifndef MORF_TILT_H
#define MORF_TILT_H

#include "morf_pen.h"

MORF_BEGIN_DECLS

typedef struct morf_vector {
    int32_t x, y, z;
} morf_vector;

/* Where a rotation takes the three unit vectors, in 1/2^30. */
typedef struct morf_axes {
    morf_vector x, y, z;
} morf_axes;

typedef struct morf_angles {
    morf_angle xangle, yangle, angle;
} morf_angles;

/* R = Rx(-xangle) Ry(-yangle) Rz(angle), and back. The angles that come back are within half a turn
 * of 0, and yangle within a quarter; at a quarter the other two turn alike, and xangle is 0. */
void morf_axes_from_angles(morf_axes *axes, morf_angle xangle, morf_angle yangle, morf_angle angle);
morf_angles morf_angles_from_axes(const morf_axes *axes);

/* What a pivot and everything under it give their children. The origin is not rounded, and a point
 * is rounded once, at the end: so faces that share a corner put it on the same 1/16 pixel. */
typedef struct morf__space {
    int64_t x, y, z; /* in 1/2^30 of a morf_coord */
    morf_scale scale;
    morf_axes axes;
} morf__space;

/* An unturned space with its origin at a place on screen. */
void morf__space_at(morf__space *space, morf_coord x, morf_coord y, morf_coord z, morf_scale scale);

/* The parent's space with its origin moved to one of its points. */
void morf__space_within(morf__space *space, const morf__space *parent, morf_fixed x, morf_fixed y,
                        morf_fixed z);

/* Turns a space about its origin, as a pivot or a spin does. */
void morf__space_turn(morf__space *space, morf_angle xangle, morf_angle yangle, morf_angle angle);

/* A point of the space on screen, as morf_coords. */
morf_vector morf__space_point(const morf__space *space, morf_fixed x, morf_fixed y, morf_fixed z);

/* Where its own origin is on screen. */
morf_point morf__space_origin(const morf__space *space);

/* A space made ready for many small rectangles in its x-y plane. */
typedef struct morf__plane {
    int64_t x, y;
    morf_point x_step, y_step, z_step; /* on screen, for each 1/65536 along an axis */
} morf__plane;

/* False for a space that is very far, much magnified, or nearly edge on. */
bool morf__plane_of(morf__plane *plane, const morf__space *space);

/* The corners on screen of a rectangle in the space's x-y plane, in the watcher's order. */
void morf__space_corners(morf_point corners[4], const morf__space *space, morf_fixed x0,
                         morf_fixed y0, morf_fixed x1, morf_fixed y1);

/* Whether the space's x-y plane faces the viewer, for `cull`. */
bool morf__space_faces(const morf__space *space);

/* The light on that plane at the space's origin, as a morf_look level. `light` is on screen, or
 * NULL for the sun, which also stands in for a light at the origin itself. */
int32_t morf__gloss(const morf__space *space, const morf_vector *light, morf_fixed gain);
int32_t morf__diffuse(const morf__space *space, const morf_vector *light);

/* The morf_put functions for the x-y plane of a space, in the script's own units. Each takes as
 * many records as its flat form, a rectangle counting as a quad. */
void morf__put_point_in(morf_pen *pen, const morf__space *space);
void morf__strip_start_in(morf_pen *pen, const morf__space *space);
void morf__strip_to_in(morf_pen *pen, const morf__space *space, morf_fixed x, morf_fixed y);
void morf__put_box_in(morf_pen *pen, const morf__space *space, morf_fixed x, morf_fixed y);
void morf__put_rect_in(morf_pen *pen, const morf__space *space, morf_fixed x0, morf_fixed y0,
                       morf_fixed x1, morf_fixed y1);

/* The bounds on screen of a rectangle in the space, as morf__window gives them. */
morf_area morf__window_in(const morf_area *outer, const morf__space *space, morf_fixed x0,
                          morf_fixed y0, morf_fixed x1, morf_fixed y1);

MORF_END_DECLS

#endif
