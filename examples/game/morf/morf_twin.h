/* Private: `--density` gives an image of text or SVG a twin, the same picture with more texels.
 * Only the GPU back end reads it, so a layout is the same at any density.
 *
 * The twin follows the image's texels, as an image of its own and then its palette. */
#ifndef MORF_TWIN_H
#define MORF_TWIN_H

#include "morf_image.h"

#define MORF__DENSITY_MAX 16

/* The header of an image that has a twin. */
#define MORF__TWINNED_HEADER(width, height, format, alpha0, alpha1, density)                       \
    MORF_IMAGE_HEADER(width, height, format, alpha0, alpha1) + (density)

/* How many times as wide and as high the twin is; 0 if there is none. */
static inline unsigned morf__twin_density(const morf_image *image)
{
    return image[MORF_IMAGE_HEADER_SIZE - 1];
}

/* Of an image's header and its own texels. */
static inline size_t morf__own_size(const morf_image *image)
{
    return MORF_IMAGE_HEADER_SIZE + morf_image_stride(image) * morf_image_height(image);
}

static inline const morf_image *morf__twin_of(const morf_image *image)
{
    return image + morf__own_size(image);
}

static inline const morf_color *morf__twin_palette(const morf_image *twin)
{
    return (const morf_color *)(twin + morf__own_size(twin));
}

/* With any twin, so it is also the way to a mosaic's next pane. */
static inline size_t morf__image_size(const morf_image *image)
{
    if (morf__twin_density(image) == 0)
        return morf__own_size(image);
    const morf_image *twin = morf__twin_of(image);
    return morf__own_size(image) + morf__own_size(twin) +
           morf_format_colors(morf_image_format(twin)) * sizeof(morf_color);
}

#endif
