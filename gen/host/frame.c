#include "host/frame.h"

#include "art/png_file.h"
#include "host/panel.h"

struct frame frame_new(struct arena *arena, const struct script *script)
{
    return frame_of_size(arena, script->screen_width, script->screen_height);
}

struct frame frame_of_size(struct arena *arena, uint32_t width, uint32_t height)
{
    morf_color *pixels = NEW(arena, morf_color, (size_t)width * height);
    ptrdiff_t stride = (ptrdiff_t)(width * sizeof *pixels);
    return (struct frame){width, height, pixels,
                          morf_surface_rgba(pixels, (int)width, (int)height, stride), NULL};
}

void frame_draw(const struct frame *frame, struct prim_list drawing)
{
    if (frame->panel) {
        panel_draw(frame->panel, frame->pixels, frame->width, frame->height, drawing.prims,
                   drawing.count);
        return;
    }
    morf_clear(&frame->surface, FRAME_BACKGROUND);
    morf_raster(&frame->surface, drawing.prims, drawing.count);
}

struct buffer frame_png(struct arena *arena, const struct frame *frame)
{
    return png_file_write(arena, frame->pixels, frame->width, frame->height, false);
}
