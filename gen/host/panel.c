#include "host/panel.h"

#include "host/frame.h"
#include "morf_pixels.h"

const struct panel_format PANEL_FORMATS[] = {
    {"rgb565_le", &morf_pixels_rgb565_le},
    {"rgb565_be", &morf_pixels_rgb565_be},
    {"rgb888", &morf_pixels_rgb888},
    {"bgr888", &morf_pixels_bgr888},
    {"rgba", &morf_pixels_rgba},
    {"bgra", &morf_pixels_bgra},
    {"grey8", &morf_pixels_grey8},
    {"grey4", &morf_pixels_grey4},
    {"mono_rows", &morf_pixels_mono_rows},
    {"mono_pages", &morf_pixels_mono_pages},
    {NULL, NULL},
};

/* A byte from its top bits, which are repeated so that the brightest is 255. */
static uint8_t widened(unsigned level, unsigned bits)
{
    unsigned byte = level << (8 - bits) & 0xFF;
    for (; bits < 8; bits *= 2)
        byte |= byte >> bits;
    return (uint8_t)byte;
}

/* From the end, since each pixel grows over those after it. */
static void widen_rgb565(morf_color *pixels, size_t count)
{
    for (size_t i = count; i-- > 0;) {
        const uint8_t *bytes = (const uint8_t *)pixels + 2 * i;
        unsigned bits = (unsigned)bytes[0] << 8 | bytes[1];
        pixels[i] =
            (morf_color){widened(bits >> 11, 5), widened(bits >> 5, 6), widened(bits, 5), 128};
    }
}

static void make_grey(morf_color *pixels, size_t count, unsigned bits)
{
    for (morf_color *pixel = pixels; pixel < pixels + count; pixel++)
        pixel->r = pixel->g = pixel->b = widened(morf__grey_at(&pixel->r) >> (8 - bits), bits);
}

void panel_draw(const morf_pixels *format, morf_color *pixels, uint32_t width, uint32_t height,
                const morf_prim *prims, size_t count)
{
    bool narrow = format->drawn_size == 2;
    morf_surface surface = (narrow ? morf_surface_rgb565_be : morf_surface_rgba)(
        pixels, (int)width, (int)height, (ptrdiff_t)width * format->drawn_size);
    morf_clear(&surface, FRAME_BACKGROUND);
    morf_raster(&surface, prims, count);
    if (narrow)
        widen_rgb565(pixels, (size_t)width * height);
    else if (format->bits <= 8)
        make_grey(pixels, (size_t)width * height, format->bits);
}
