/* Where a real program would show a frame, the examples save it. These exit if they cannot. */
#ifndef EXAMPLES_SAVE_H
#define EXAMPLES_SAVE_H

#include "morf.h"

/* Writes a PNG, without the alpha. */
void save_pixels(const char *path, const morf_color *pixels, int width, int height);

/* Draws a list on black, and writes that. */
void save_frame(const char *path, const morf_prim *prims, size_t count, int width, int height);

#endif
