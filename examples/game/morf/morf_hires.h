/* Private: `--density` gives an image of text or SVG a hi-res copy, the same picture with more
 * texels. Only the GPU back end reads it, so a layout is the same at any density.
 *
 * The hi-res copy follows the image's texels, as an image of its own and then its palette. */
#ifndef MORF_HIRES_H
#define MORF_HIRES_H

#include "morf_image.h"

#define MORF__DENSITY_MAX 16

/* The header of an image that has a hi-res copy. */
#define MORF__HIRES_HEADER(width, height, format, alpha0, alpha1, density)                         \
    MORF_IMAGE_HEADER(width, height, format, alpha0, alpha1) + (density)

/* How many times as wide and as high the hi-res copy is; 0 if there is none. */
static inline unsigned morf__hires_density(const morf_image *image)
{
    return image[MORF_IMAGE_HEADER_SIZE - 1];
}

/* Of an image's header and its own texels. */
static inline size_t morf__own_size(const morf_image *image)
{
    return MORF_IMAGE_HEADER_SIZE + morf_image_stride(image) * morf_image_height(image);
}

static inline const morf_image *morf__hires_of(const morf_image *image)
{
    return image + morf__own_size(image);
}

static inline const morf_color *morf__hires_palette(const morf_image *hires)
{
    return (const morf_color *)(hires + morf__own_size(hires));
}

/* With any hi-res copy, so it is also the way to a mosaic's next pane. */
static inline size_t morf__image_size(const morf_image *image)
{
    if (morf__hires_density(image) == 0)
        return morf__own_size(image);
    const morf_image *hires = morf__hires_of(image);
    return morf__own_size(image) + morf__own_size(hires) +
           morf_format_colors(morf_image_format(hires)) * sizeof(morf_color);
}

#endif
