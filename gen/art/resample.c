#include "art/resample.h"

#include <math.h>

/* The old pixels that a new one takes from, along one axis. Both cases are the average over a
 * window, which when growing is one old pixel wide. */
struct window {
    double start, end;
};

static struct window window_of(uint32_t index, uint32_t old_count, uint32_t new_count)
{
    double step = (double)old_count / new_count, middle = (index + 0.5) * step;
    double half = fmax(step, 1) / 2;
    return (struct window){fmax(middle - half, 0), fmin(middle + half, old_count)};
}

static double share_of(struct window window, uint32_t index)
{
    return (fmin(window.end, index + 1) - fmax(window.start, index)) / (window.end - window.start);
}

static morf_color average(const morf_color *pixels, size_t stride, struct window across,
                          struct window down)
{
    double red = 0, green = 0, blue = 0, alpha = 0;
    for (uint32_t y = (uint32_t)down.start; y < down.end; y++) {
        double row_share = share_of(down, y);
        for (uint32_t x = (uint32_t)across.start; x < across.end; x++) {
            morf_color pixel = pixels[y * stride + x];
            double weight = row_share * share_of(across, x) * pixel.a;
            red += weight * pixel.r;
            green += weight * pixel.g;
            blue += weight * pixel.b;
            alpha += weight;
        }
    }
    if (alpha < 0.5)
        return (morf_color){0};
    return (morf_color){(uint8_t)lround(red / alpha), (uint8_t)lround(green / alpha),
                        (uint8_t)lround(blue / alpha), (uint8_t)lround(alpha)};
}

struct picture picture_resample(struct arena *arena, const struct picture *picture,
                                struct rect part, uint32_t width, uint32_t height)
{
    if (width == part.width && height == part.height)
        return picture_crop(arena, picture, part);
    struct picture result = picture_new(arena, width, height);
    const morf_color *corner = picture->pixels + (size_t)part.y * picture->width + part.x;
    for (uint32_t y = 0; y < height; y++) {
        struct window down = window_of(y, part.height, height);
        for (uint32_t x = 0; x < width; x++)
            result.pixels[(size_t)y * width + x] =
                average(corner, picture->width, window_of(x, part.width, width), down);
    }
    return result;
}
