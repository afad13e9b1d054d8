/* Private: a shape's usual case on a small CPU, which is the normal blend on RGB565. Most spans are
 * a pixel or two of an edge, and blending them here costs less than calling a kernel. */
#ifndef MORF_RGB565_H
#define MORF_RGB565_H

#include "morf_paint_word.h"
#include "morf_records.h"

MORF_BEGIN_DECLS

/* The `span` of an output for which the rest of this file holds. */
void morf__rgb565_span(morf__canvas *canvas, int x, int y, int count, const uint8_t *levels);

MORF__INLINE uint8_t *morf__rgb565_at(const morf__output *output, int x, int y)
{
    return (uint8_t *)output->surface->pixels +
           (output->origin + y * output->surface->stride + 2 * x);
}

MORF__INLINE bool morf__rgb565_swaps(const morf__output *output)
{
    return output->surface->swapped == morf__little_endian();
}

/* Takes no notice of the colour's own alpha. */
MORF__INLINE void morf__rgb565_blend(uint8_t *pixel, morf__rgba color, uint32_t alpha, bool swaps)
{
    uint32_t bits = morf__load(pixel, 2);
    bits = MORF__UNLIKELY(swaps) ? morf__swap_bytes(bits) : bits;
    uint32_t pair = ((bits << 16 | bits >> 11) & 0x1F001F) * 33 >> 2 & MORF__PAIR;
    uint32_t green = (bits & 0x7E0) * 65 >> 9;
    pair = pair * (128 - alpha) + (color & MORF__PAIR) * alpha;
    green = green * (128 - alpha) + (color >> 8 & 0xFF) * alpha;
    bits = pair >> 10 << 11 | green >> 9 << 5 | pair >> 26;
    morf__store(pixel, 2, MORF__UNLIKELY(swaps) ? morf__swap_bytes(bits) : bits);
}

/* The 4 by 4 ordered dither, as what it adds to red, green and blue. Each row is there nearly
 * twice, so that four thresholds can be read from any column on. */
extern const uint32_t morf__thresholds[4][7];

/* A panel shows 31 as 255, not as 248: a colour is scaled to match before it is dithered, which
 * also leaves room for the threshold. So a colour that a pixel can hold comes out as it is. */
MORF__INLINE morf__rgba morf__scaled_for_rgb565(morf__rgba color)
{
    return color - (color >> 5 & 0x070007) - (color >> 6 & 0x0300);
}

MORF_END_DECLS

#endif
