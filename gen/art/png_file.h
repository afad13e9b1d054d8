/* PNG files in memory, as plain 8-bit RGBA. Alpha 255 is opaque here, as in the file. */
#ifndef GEN_ART_PNG_FILE_H
#define GEN_ART_PNG_FILE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"

struct png_file {
    uint32_t width, height;
    uint8_t *pixels; /* R, G, B, A; rows top to bottom, without padding */
    /* For a file that is indexed, its own indices and RGBA palette as well; else NULL. */
    uint8_t *indices, *palette;
    uint32_t palette_count;
};

/* Decodes any PNG of at most `max_side` pixels either way, with no gamma or colour correction.
 * Returns NULL, or what is wrong, worded to follow the file's name: "is not a PNG file". */
const char *png_file_read(struct arena *arena, const void *bytes, size_t size, uint32_t max_side,
                          struct png_file *file);

/* Encodes RGBA pixels: as 8-bit RGBA if `keep_alpha`, else as 8-bit RGB. Neither side may be 0. */
struct buffer png_file_write(struct arena *arena, const void *pixels, uint32_t width,
                             uint32_t height, bool keep_alpha);

#endif
