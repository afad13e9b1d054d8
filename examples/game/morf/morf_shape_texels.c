/* Draws texels that were worked out one by one. On RGB565, a gradient's are dithered. */
#include "morf_rgb565.h"

#define THRESHOLD(n) ((n) / 2 * 0x010001U + (n) / 4 * 0x0100U)
#define ROW(a, b, c, d)                                                                            \
    {                                                                                              \
        THRESHOLD(a), THRESHOLD(b), THRESHOLD(c), THRESHOLD(d), THRESHOLD(a), THRESHOLD(b),        \
            THRESHOLD(c)                                                                           \
    }
const uint32_t morf__thresholds[4][7] = {ROW(0, 8, 2, 10), ROW(12, 4, 14, 6), ROW(3, 11, 1, 9),
                                         ROW(15, 7, 13, 5)};

MORF__INLINE uint32_t dithered(morf__rgba color, uint32_t threshold)
{
    return morf__rgb565_of(morf__scaled_for_rgb565(color) + threshold);
}

static void dither_texels(const morf__output *output, int x, int y, int count,
                          const morf__rgba *texels)
{
    uint8_t *pixel = morf__pixel_at(output->surface, x, y);
    const int high = !output->surface->swapped;
    const bool normal = output->brush.blend == MORF_BLEND_NORMAL;
    const uint32_t *row = morf__thresholds[y & 3];
    for (; count > 0; count--, pixel += 2, x++) {
        morf__rgba color = *texels++;
        uint32_t alpha = color >> 24, bits;
        if (alpha == 0)
            continue;
        if (alpha != 128 || !normal) {
            bits = (uint32_t)pixel[high] << 8 | pixel[!high];
            uint32_t pair = (bits >> 11 | (bits & 31) << 16) * 33 >> 2 & MORF__PAIR;
            uint32_t green = (bits >> 5 & 63) * 65 >> 4;
            if (normal && alpha < 128)
                color = ((pair * 128 + ((color & MORF__PAIR) - pair) * alpha) >> 7 & MORF__PAIR) |
                        (green * 128 + ((color >> 8 & 0xFF) - green) * alpha) >> 7 << 8;
            else
                color = morf__blend(&output->brush, color, pair | green << 8 | 0x80000000U);
        }
        bits = dithered(color, row[x & 3]);
        pixel[high] = (uint8_t)(bits >> 8);
        pixel[!high] = (uint8_t)bits;
    }
}

MORF__INLINE morf__rgba faded(morf__rgba color, uint32_t factor)
{
    uint32_t alpha = (color >> 24) * factor >> 7;
    return (color & 0xFFFFFF) | (alpha < 255 ? alpha : 255) << 24;
}

void morf__paint_texels(morf__output *output, int x, int y, int count, morf__rgba *texels)
{
    uint32_t factor = output->brush.color >> 24;
    for (int i = 0; factor != 128 && i < count; i++)
        texels[i] = faded(texels[i], factor);
    if (output->dithers && output->surface->pixel_size == 2)
        dither_texels(output, x, y, count, texels);
    else
        morf__paint_colors(output->surface, &output->brush, x, y, texels, count);
}

static MORF__NOINLINE void fill_pattern(uint8_t *at, const uint8_t *end, uint32_t first,
                                        uint32_t second)
{
    const uint8_t *stop = at + (size_t)(end - at) / 32 * 32;
    if (at != stop) {
        do {
            morf__store32(at, first);
            morf__store32(at + 4, second);
            morf__store32(at + 8, first);
            morf__store32(at + 12, second);
            morf__store32(at + 16, first);
            morf__store32(at + 20, second);
            morf__store32(at + 24, first);
            morf__store32(at + 28, second);
        } while ((at += 32) != stop);
    }
    for (; end - at >= 8; at += 8) {
        morf__store32(at, first);
        morf__store32(at + 4, second);
    }
    if (end - at >= 4) {
        morf__store32(at, first);
        first = second;
        at += 4;
    }
    if (at != end)
        morf__store(at, 2, morf__little_endian() ? first : first >> 16);
}

bool morf__paint_even(const morf__output *output, int x, int y, int count, morf__rgba color)
{
    const morf_surface *surface = output->surface;
    color = faded(color, output->brush.color >> 24);
    if (color >> 24 == 0)
        return true;
    if (surface->pixel_size == 4) {
        morf__brush brush = output->brush;
        brush.color = color;
        morf__scan_block(surface, &brush, x, y, x + count, y + 1);
        return true;
    }
    uint8_t *pixel = morf__pixel_at(surface, x, y), *end = pixel + count * 2;
    if (color >> 24 != 128 || output->brush.blend != MORF_BLEND_NORMAL || (uintptr_t)pixel % 2 != 0)
        return false;
    /* The pattern is two words long. It begins with the first pixel that starts a word. */
    const int odd = (int)((uintptr_t)pixel / 2 % 2);
    const uint32_t *row = &morf__thresholds[y & 3][(x + odd) & 3];
    uint32_t first = morf__word_of_halves(dithered(color, row[0]), dithered(color, row[1]));
    uint32_t second = morf__word_of_halves(dithered(color, row[2]), dithered(color, row[3]));
    if (surface->swapped == morf__little_endian()) {
        first = (first & MORF__PAIR) << 8 | (first >> 8 & MORF__PAIR);
        second = (second & MORF__PAIR) << 8 | (second >> 8 & MORF__PAIR);
    }
    if (odd)
        morf__store(pixel, 2, morf__little_endian() ? second >> 16 : second);
    fill_pattern(pixel + 2 * odd, end, first, second);
    return true;
}
