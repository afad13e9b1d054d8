/* Private: textures that are too large for one image.
 *
 * Such a texture is a mosaic of panes. They are ordinary images of one format, which lie one after
 * another, by rows, starting at the texture's `image`. A pane's last column is also the first of
 * the next, and likewise for rows, so that the linear filter finds its neighbours at a join.
 * Code that knows nothing of mosaics sees a trimmed texture, and safely draws the first pane. */
#ifndef MORF_MOSAIC_H
#define MORF_MOSAIC_H

#include "morf_hires.h"

#define MORF__TEXTURE_MAX 4096

/* From the start of a pane to that of the next. A pane is then under 1024, as u and v must be. */
#define MORF__PANE_STEP (MORF_IMAGE_MAX - 2)
#define MORF__PANES_MAX 5 /* along a side */

static inline bool morf__is_mosaic(unsigned width, unsigned height)
{
    return width > MORF_IMAGE_MAX || height > MORF_IMAGE_MAX;
}

/* Along a side of a mosaic: the number of panes, and the length of one. */
static inline unsigned morf__pane_count(unsigned side)
{
    unsigned count = 1;
    while (count * MORF__PANE_STEP + 1 < side)
        count++;
    return count;
}

static inline unsigned morf__pane_side(unsigned side, unsigned index)
{
    unsigned rest = side - index * MORF__PANE_STEP;
    return rest > MORF__PANE_STEP ? MORF__PANE_STEP + 1 : rest;
}

#endif
