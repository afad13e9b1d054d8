/* A panel that has a memory of its own, to which NAME_refresh sends what has changed.
 *
 *     static const morf_panel panel = {
 *         .pixels = &morf_pixels_rgb565_be, .width = 240, .height = 240,
 *         .buffers = {band}, .buffer_size = sizeof band, .send = send};
 */
#ifndef MORF_PANEL_H
#define MORF_PANEL_H

#include "morf_base.h"

MORF_BEGIN_DECLS

/* How a panel takes its pixels. A program links only the formats that it names. */
typedef struct morf_pixels morf_pixels;

/* Red in the top five bits of sixteen; little-endian, or big-endian as SPI panels take it. */
extern const morf_pixels morf_pixels_rgb565_le, morf_pixels_rgb565_be;

/* A byte for each letter. Alpha is the GS's, and should not be shown. */
extern const morf_pixels morf_pixels_rgb888, morf_pixels_bgr888, morf_pixels_rgba, morf_pixels_bgra;

/* (77 R + 150 G + 29 B + 128) >> 8; or its top four bits, the left pixel in a byte's high half. */
extern const morf_pixels morf_pixels_grey8, morf_pixels_grey4;

/* 1 where that grey is 128 or more. A byte is 8 pixels of a row, the left one in its highest bit;
 * or 8 of a column, the top one in its lowest bit, as on an SSD1306. */
extern const morf_pixels morf_pixels_mono_rows, morf_pixels_mono_pages;

/* Fields that are left out are zero, which is the default. */
typedef struct morf_panel {
    const morf_pixels *pixels;
    int width, height; /* the panel's own, up to MORF_SCREEN_MAX */
    int turn;          /* 0, 90, 180 or 270: how far clockwise the picture is turned on it */

    /* Areas begin and end on multiples of these, or at the panel's edge; and on whole bytes in any
     * case. They are ignored if a buffer cannot hold align_x by align_y pixels. */
    int align_x, align_y;

    morf_color background; /* under the layout; its alpha is not used */

    /* One or two, of 512 bytes or more each, at any address. Two take turns, from one refresh to
     * the next as well. So `send` may return while DMA still reads, if it first waits for the
     * transfer before. */
    void *buffers[2];
    size_t buffer_size;

    /* Gets an area in the panel's coordinates, and its pixels with no gaps between the rows. */
    void (*send)(void *data, morf_area area, const void *pixels);
    void *data;
} morf_panel;

MORF_END_DECLS

#endif
