/* Seeded random art and primitives. Freestanding, so that other CPUs draw the same scenes. */
#ifndef TESTS_RASTER_SCENES_H
#define TESTS_RASTER_SCENES_H

#include "morf_raster.h"

enum { SCENE_WIDTH = 150, SCENE_HEIGHT = 40, SCENE_PRIMS = 12 };

/* Gives memory of exactly this size, in which a sanitizer sees any step outside. */
typedef void *scene_allocator(size_t size);

struct scene_art {
    struct {
        morf_image *image;
        morf_color *palette;
    } textures[48];
};

void scene_make_art(struct scene_art *art, uint32_t *seed, scene_allocator *allocate);

/* Writes one primitive, and returns its count of records: 1 or 2. */
size_t scene_make_prim(morf_prim *prims, const struct scene_art *art, uint32_t *seed);

/* Writes up to SCENE_PRIMS records, and returns how many. */
size_t scene_make_list(morf_prim *prims, const struct scene_art *art, uint32_t *seed);

enum { SCENE_FORMATS = 4 }; /* RGBA, BGRA, and RGB565 in both byte orders */

static inline int scene_pixel_size(int format)
{
    return format < 2 ? 4 : 2;
}

morf_surface scene_surface(int format, void *pixels, int width, int height, ptrdiff_t stride);

void scene_fill(uint8_t *bytes, size_t size, uint32_t *seed);

/* Draws a random list on a random surface, with these kernels and with the reference, in the two
 * buffers. False if the bytes differ. */
enum { SCENE_BUFFER_SIZE = (SCENE_WIDTH * 4 + 8) * SCENE_HEIGHT };
bool scene_kernels_agree(enum morf_kernels kernels, const struct scene_art *art, uint32_t seed,
                         uint8_t *buffers[2]);

#endif
