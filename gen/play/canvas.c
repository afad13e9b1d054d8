#include "play/canvas.h"

#include <math.h>

bool box_holds(struct box box, int x, int y)
{
    return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

bool boxes_meet(struct box one, struct box other)
{
    return one.x < other.x + other.width && other.x < one.x + one.width &&
           one.y < other.y + other.height && other.y < one.y + one.height;
}

static void narrow(int *start, int *size, int other_start, int other_size)
{
    int end = *start + *size < other_start + other_size ? *start + *size : other_start + other_size;
    *start = *start > other_start ? *start : other_start;
    *size = end > *start ? end - *start : 0;
}

struct canvas canvas_within(struct canvas canvas, struct box box)
{
    narrow(&canvas.clip.x, &canvas.clip.width, box.x, box.width);
    narrow(&canvas.clip.y, &canvas.clip.height, box.y, box.height);
    return canvas;
}

void canvas_blend(const struct canvas *canvas, int x, int y, uint32_t color, unsigned cover)
{
    if (!box_holds(canvas->clip, x, y))
        return;
    uint32_t *pixel = &canvas->pixels[y * canvas->width + x], mixed = 0;
    for (unsigned shift = 0; shift < 24; shift += 8) {
        unsigned over = color >> shift & 255, under = *pixel >> shift & 255;
        mixed |= (over * cover + under * (255 - cover)) / 255 << shift;
    }
    *pixel = mixed;
}

void canvas_fill(const struct canvas *canvas, struct box box, uint32_t color)
{
    box = canvas_within(*canvas, box).clip;
    for (int y = box.y; y < box.y + box.height; y++) {
        for (int x = box.x; x < box.x + box.width; x++)
            canvas->pixels[y * canvas->width + x] = color;
    }
}

/* It steps along the longer axis, over the part that is on the canvas. */
void canvas_line(const struct canvas *canvas, double x0, double y0, double x1, double y1,
                 uint32_t color)
{
    bool steep = fabs(y1 - y0) > fabs(x1 - x0);
    double along0 = steep ? y0 : x0, along1 = steep ? y1 : x1;
    double across0 = steep ? x0 : y0, across1 = steep ? x1 : y1;
    double slope = along0 == along1 ? 0 : (across1 - across0) / (along1 - along0);
    int first = (int)fmax(floor(fmin(along0, along1)), 0);
    int last = (int)fmin(floor(fmax(along0, along1)), steep ? canvas->height : canvas->width);
    for (int along = first; along <= last; along++) {
        int across = (int)floor(across0 + slope * (along - along0));
        canvas_blend(canvas, steep ? across : along, steep ? along : across, color, 255);
    }
}
