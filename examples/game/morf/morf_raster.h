/* The software rasterizer: draws primitives with the very pixels that the GS would give.
 *
 *     morf_surface screen = morf_surface_rgba(pixels, 640, 448, 640 * 4);
 *     morf_clear(&screen, black);
 *     morf_raster(&screen, prims, hud_draw(&hud, prims));
 */
#ifndef MORF_RASTER_H
#define MORF_RASTER_H

#include "morf_prim.h"

MORF_BEGIN_DECLS

struct morf__brush;
struct morf__patch;
struct morf__writers;

/* A rectangle of the screen and the memory that holds it. A whole frame, a band of rows and a
 * damaged rectangle are all surfaces, and a pixel comes out the same in any of them. The first six
 * fields may be changed at any time; the rectangle must stay within 0 to MORF_SCREEN_MAX. */
typedef struct morf_surface {
    void *pixels;     /* the top left one; any alignment will do */
    ptrdiff_t stride; /* bytes from a row to the next; negative if rows go upwards in memory */
    int x, y;         /* where the top left pixel is on the screen; 0 at first */
    int width, height;

    /* Private. */
    uint8_t pixel_size;
    bool swapped; /* BGRA, or big-endian RGB565 */
    void (*paint)(const struct morf__brush *brush, struct morf__patch *patch);
    const struct morf__writers *writers;
} morf_surface;

/* A program pays only for the formats that it names. These pick the fastest kernels for the CPU,
 * which can take tens of microseconds on x86: make a surface once, and keep or copy it.
 *
 * Four bytes to a pixel, in the order of the name. Alpha is stored as the GS stores it: that of the
 * last thing drawn, with 128 for opaque. Show the picture without it. */
morf_surface morf_surface_rgba(void *pixels, int width, int height, ptrdiff_t stride);
morf_surface morf_surface_bgra(void *pixels, int width, int height, ptrdiff_t stride);

/* Red in the top five bits of sixteen; little-endian, or big-endian as SPI panels take it. Each
 * pixel drawn keeps the top bits of its channels. A blend reads them back repeated to fill a byte,
 * so white is 255, and reads the frame's alpha as 128. */
morf_surface morf_surface_rgb565_le(void *pixels, int width, int height, ptrdiff_t stride);
morf_surface morf_surface_rgb565_be(void *pixels, int width, int height, ptrdiff_t stride);

/* The part of a surface inside an area of the screen, in the same memory. It may be empty. */
morf_surface morf_surface_part(const morf_surface *surface, morf_area area);

void morf_clear(const morf_surface *surface, morf_color color);

/* Draws a list, in order, over what the surface holds. */
void morf_raster(const morf_surface *surface, const morf_prim *prims, size_t count);

/* All kernels give the same pixels. Choosing among them is for tests and benchmarks. */
enum morf_kernels {
    MORF_KERNELS_PLAIN, /* the reference */
    MORF_KERNELS_WORD,  /* two channels at a time in 32-bit words */
    MORF_KERNELS_SSE2,
    MORF_KERNELS_AVX2,
    MORF_KERNELS_NEON,
    MORF_KERNELS_AVX512, /* for 32-bit surfaces */
    MORF_KERNELS_COUNT
};

/* False, with nothing changed, if this CPU or this surface's format has no such kernels. */
bool morf_surface_use(morf_surface *surface, enum morf_kernels kernels);

MORF_END_DECLS

#endif
