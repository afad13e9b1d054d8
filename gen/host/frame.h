/* What a running layout shows, as pixels. */
#ifndef GEN_HOST_FRAME_H
#define GEN_HOST_FRAME_H

#include "base/buffer.h"
#include "host/session.h"
#include "morf_panel.h"
#include "morf_raster.h"

#define FRAME_BACKGROUND ((morf_color){0, 0, 0, 128})

struct frame {
    uint32_t width, height;
    morf_color *pixels; /* their alpha means nothing */
    morf_surface surface;
    const morf_pixels *panel; /* the format that it is seen through, or NULL */
};

/* Of the script's `screen` size. */
struct frame frame_new(struct arena *arena, const struct script *script);
struct frame frame_of_size(struct arena *arena, uint32_t width, uint32_t height);

void frame_draw(const struct frame *frame, struct prim_list drawing);

struct buffer frame_png(struct arena *arena, const struct frame *frame);

static inline bool same_rgb(morf_color one, morf_color other)
{
    return one.r == other.r && one.g == other.g && one.b == other.b;
}

#endif
