/* GIF files in memory, frame by frame, as browsers show them. */
#ifndef GEN_ART_GIF_FRAMES_H
#define GEN_ART_GIF_FRAMES_H

#include "art/picture.h"

struct gif_frame {
    struct picture picture; /* the whole canvas */
    uint32_t milliseconds;
};

typedef LIST(struct gif_frame) gif_frames;

bool is_gif(struct input_file file);

/* Reads at least one frame and at most `most`. Returns NULL, or what is wrong, worded to follow the
 * file's name. */
const char *gif_frames_read(struct arena *arena, struct input_file file, uint32_t max_side,
                            size_t most, gif_frames *frames);

#endif
