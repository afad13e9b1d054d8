/* Private: `--density` gives an image of text or SVG a twin, the same picture with more texels.
 * Only the GPU back end reads it, so a layout is the same at any density.
 *
 * The twin follows the image's texels, as an image of its own and then its palette. */
#ifndef MORF_TWIN_H
#define MORF_TWIN_H

#include "morf_image.h"

#define MORF__TWIN_DENSITY_AT 7 /* in the image's header */
#define MORF__TWIN_DENSITY_MAX 16

/* How many times as wide and as high the twin is; 0 if there is none. */
static inline unsigned morf__twin_density(const morf_image *image)
{
    return image[MORF__TWIN_DENSITY_AT];
}

static inline const morf_image *morf__twin_of(const morf_image *image)
{
    return morf_image_texels(image) + morf_image_stride(image) * morf_image_height(image);
}

static inline const morf_color *morf__twin_palette(const morf_image *twin)
{
    return (const morf_color *)morf__twin_of(twin);
}

#endif
