/* Rectangles that are drawn in parts: the nine of `slice`, and the panes of a large texture. */
#ifndef MORF_SLICES_H
#define MORF_SLICES_H

#include "morf_tilt.h"

MORF_BEGIN_DECLS

typedef struct morf__slices {
    morf_fixed left, top, right, bottom; /* the margins, in texels */
    morf_fixed width, height;            /* of the rectangle, in the script's units */
} morf__slices;

/* As morf__put_rect, morf__put_spin and morf__put_rect_in. With no `slices` there are no margins.
 * Along an axis, each margin and each further pane takes one more piece. */
void morf__put_sliced_rect(morf_pen *pen, const morf__slices *slices, morf_coord x0, morf_coord y0,
                           morf_coord x1, morf_coord y1);
void morf__put_sliced_spin(morf_pen *pen, const morf__slices *slices, morf_coord x0, morf_coord y0,
                           morf_coord x1, morf_coord y1, morf_angle angle);
void morf__put_sliced_rect_in(morf_pen *pen, const morf__slices *slices, const morf__space *space,
                              morf_fixed x0, morf_fixed y0, morf_fixed x1, morf_fixed y1);

MORF_END_DECLS

#endif
