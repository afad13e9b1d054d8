/* Writing an animated GIF that loops. Each picture holds only the pixels that changed. */
#ifndef GEN_HOST_GIF_FILE_H
#define GEN_HOST_GIF_FILE_H

#include "host/frame.h"

/* Times are in 1/100 s. Browsers slow down anything shorter than this. */
enum { GIF_SHORTEST_DELAY = 2 };

struct gif_file;

struct gif_file *gif_file_begin(struct arena *arena, uint32_t width, uint32_t height);

/* Shows the frame from this time on. It is exact if the changes have at most 255 colours. */
void gif_file_add(struct gif_file *file, const struct frame *frame, uint64_t time);

/* So far. */
size_t gif_file_size(const struct gif_file *file);

/* There must have been a frame. */
struct buffer gif_file_end(struct gif_file *file, uint64_t time);

#endif
