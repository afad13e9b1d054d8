/* The word kernel's loops that take texels straight to pixels, with no span between. */
#include "morf_paint_word.h"

bool morf__blit_psmt4(const morf__reading *reading, const uint8_t *row, size_t x,
                      const morf__patch *patch)
{
    const morf__writers *writers = patch->writers;
    if (morf__writer_for(writers, reading->brush, patch->pixels, patch->stride) != writers->normal)
        return false;
    writers->nibbles(reading, row, x, patch);
    return true;
}

/* Two texels at once, or one. */
MORF__INLINE uint32_t rgb565_of_psmct16(uint32_t texels, bool swapped)
{
    uint32_t bits =
        (texels & 0x001F001FU) << 11 | (texels & 0x03E003E0U) << 1 | (texels >> 10 & 0x001F001FU);
    return swapped ? (bits & MORF__PAIR) << 8 | (bits >> 8 & MORF__PAIR) : bits;
}

/* `shown` is 0x80008000 if texels show whatever their top bit is, and 0 if they need it set. */
static MORF__NOINLINE void copy_row(uint8_t *pixel, const uint8_t *texel, const uint8_t *end,
                                    uint32_t shown, bool swapped)
{
    do {
        if (end - texel >= 4 && morf__is_aligned(pixel, 0, 4)) {
            const uint8_t *last = end - 4;
            do {
                uint32_t pair = morf__rgba_at(texel);
                if ((~(pair | shown) & 0x80008000U) != 0)
                    break;
                morf__store(pixel, 4, morf__little32(rgb565_of_psmct16(pair, swapped)));
                pixel += 4;
                texel += 4;
            } while (texel <= last);
            if (texel == end)
                return;
        }
        uint32_t one = texel[0] | (uint32_t)texel[1] << 8;
        if ((one | shown) & 0x8000) {
            one = rgb565_of_psmct16(one, swapped);
            pixel[0] = (uint8_t)one;
            pixel[1] = (uint8_t)(one >> 8);
        }
        pixel += 2;
        texel += 2;
    } while (texel < end);
}

static bool covers(const morf__brush *brush, unsigned alpha)
{
    return brush->blend == MORF_BLEND_OFF ? alpha != 0
                                          : brush->blend == MORF_BLEND_NORMAL && alpha == 128;
}

/* Untinted art that is opaque or cut out, onto RGB565. */
bool morf__blit_psmct16(const morf__reading *reading, const uint8_t *row, size_t x,
                        const morf__patch *patch)
{
    const morf__brush *brush = reading->brush;
    unsigned low_alpha = morf_image_alpha(brush->image, false);
    if (patch->writers->pixel_size != 2 || brush->color != MORF__NEUTRAL ||
        brush->skipped_alpha != 0 || !covers(brush, morf_image_alpha(brush->image, true)) ||
        (low_alpha != 0 && !covers(brush, low_alpha)))
        return false;
    for (ptrdiff_t y = 0; y < patch->height; y++) {
        const uint8_t *texel = row + (size_t)y * reading->sampler.stride + x * 2;
        copy_row(patch->pixels + y * patch->stride, texel, texel + patch->width * 2,
                 low_alpha ? 0x80008000U : 0, patch->swapped);
    }
    return true;
}
