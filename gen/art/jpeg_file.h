/* JPEG files in memory. */
#ifndef GEN_ART_JPEG_FILE_H
#define GEN_ART_JPEG_FILE_H

#include "art/picture.h"

bool is_jpeg(struct input_file file);

/* Decodes a file of at most `max_side` pixels either way, and turns it upright as its EXIF data
 * says. Returns NULL, or what is wrong, worded to follow the file's name. */
const char *jpeg_file_read(struct arena *arena, struct input_file file, uint32_t max_side,
                           struct picture *picture);

#endif
