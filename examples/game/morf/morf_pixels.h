/* Private: what a panel's format is made of. */
#ifndef MORF_PIXELS_H
#define MORF_PIXELS_H

#include "morf_panel.h"
#include "morf_raster.h"

/* Drawn pixels that go into one row of the panel, from left to right. */
typedef struct morf__pixel_run {
    const uint8_t *from;
    ptrdiff_t step; /* in bytes; on a turned panel it goes backwards, or along a column */
    unsigned count;
    uint8_t *row;  /* of bytes, which are zero where no pixel is stored yet */
    unsigned x, y; /* of the first pixel, in the area that is sent */
} morf__pixel_run;

struct morf_pixels {
    /* Makes the surface that is drawn on, whose pixels have `drawn_size` bytes. */
    morf_surface (*surface)(void *pixels, int width, int height, ptrdiff_t stride);
    /* Converts from that. With whole bytes to a pixel, it may do so in place. */
    void (*store)(const morf__pixel_run *run);
    const struct morf__adapter *adapter; /* NULL if the surface has the panel's very format */
    uint8_t drawn_size;                  /* 2 or 4 */
    uint8_t bits;                        /* of a pixel on the panel */
    uint8_t byte_shift[2]; /* a byte spans 2 to the power of these pixels, across and down */
};

MORF__INLINE unsigned morf__grey_at(const uint8_t *rgb)
{
    return (77U * rgb[0] + 150U * rgb[1] + 29U * rgb[2] + 128) >> 8;
}

#endif
