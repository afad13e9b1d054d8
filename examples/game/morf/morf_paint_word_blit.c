/* The word kernel's loops that take texels straight to pixels, with no span between. */
#include "morf_paint_word.h"

/* Points the reading at a patch's first texel, if its rows follow one another in the image. */
static bool start_reading(morf__reading *reading, const morf__patch *patch)
{
    const morf__sampler *sampler = &reading->sampler;
    if (!morf__is_run(&patch->v, patch->height, sampler->first_y, sampler->last_y))
        return false;
    reading->row = morf_image_texels(sampler->image) + patch->v.at.whole / 16 * sampler->stride;
    reading->x = patch->u.at.whole / 16;
    return true;
}

MORF__INLINE uint32_t learn(morf__ground *ground, unsigned index, int size)
{
    /* A 16-bit pixel goes in the low half. The high half keeps a black result from being 0. */
    uint32_t pixel = size == 2 ? ground->pixel | 0x10000U : ground->pixel;
    ground->write((uint8_t *)&pixel + (morf__little_endian() ? 0 : 4 - size),
                  &ground->reading->tinted[index], 1, ground->reading->brush);
    return ground->results[index] = pixel;
}

static MORF__NOINLINE uint32_t learn16(morf__ground *ground, unsigned index)
{
    return learn(ground, index, 2);
}

static MORF__NOINLINE uint32_t learn32(morf__ground *ground, unsigned index)
{
    return learn(ground, index, 4);
}

MORF__INLINE bool is_pair_of(uint32_t flat, const uint8_t *pixel, int size)
{
    if (size == 4)
        return morf__load(pixel, 4) == flat && morf__load(pixel + 4, 4) == flat;
    if (MORF__ANY_ALIGNMENT)
        return morf__load(pixel, 4) == flat;
    return (morf__load(pixel, 2) | morf__load(pixel + 2, 2) << 16) == flat;
}

MORF__INLINE uint32_t result_of(morf__ground *ground, unsigned index, int size)
{
    uint32_t result = ground->results[index];
    return MORF__LIKELY(result != 0) ? result : (size == 2 ? learn16 : learn32)(ground, index);
}

MORF__INLINE uint8_t *write_on_ground(morf__ground *ground, uint8_t *pixel, const uint8_t *end,
                                      int size)
{
    const uint8_t *pairs = ground->reading->row + ground->reading->x / 2, *last = end - size;
    const uint32_t flat = ground->pixel, blank = ground->blank;
    if (ground->reading->x % 2) {
        morf__store(pixel, size, result_of(ground, *pairs++ >> 4, size));
        pixel += size;
    }
    if (pixel < last) {
        do {
            unsigned pair = *pairs++;
            if (pair != blank) {
                if (!is_pair_of(flat, pixel, size))
                    return pixel;
                morf__store(pixel, size, result_of(ground, pair & 15, size));
                morf__store(pixel + size, size, result_of(ground, pair >> 4, size));
            }
            pixel += 2 * size;
        } while (pixel < last);
    }
    if (pixel == last && morf__load(pixel, size) == (size == 2 ? flat & 0xFFFF : flat)) {
        morf__store(pixel, size, result_of(ground, *pairs & 15, size));
        pixel += size;
    }
    return pixel;
}

uint8_t *morf__write_on_ground16(morf__ground *ground, uint8_t *pixel, const uint8_t *end)
{
    return write_on_ground(ground, pixel, end, 2);
}

uint8_t *morf__write_on_ground32(morf__ground *ground, uint8_t *pixel, const uint8_t *end)
{
    return write_on_ground(ground, pixel, end, 4);
}

/* Finishes a row that has left the ground. */
static MORF__NOINLINE void write_rest(const morf__ground *ground, morf__reading *reading,
                                      uint8_t *pixel, int left, int size)
{
    for (; left > 0; left -= MORF__SPAN, pixel += MORF__SPAN * size, reading->x += MORF__SPAN) {
        morf__rgba colors[MORF__SPAN + 1];
        int count = (int)morf__lesser(left, MORF__SPAN);
        ground->write(pixel, morf__run_psmt4(reading, colors, colors + count), count,
                      reading->brush);
    }
}

MORF__INLINE uint32_t word_of(const uint8_t *pixel, int size)
{
    return size == 2 ? morf__load(pixel, 2) * 0x10001U : morf__load(pixel, 4);
}

bool morf__blit_psmt4(morf__reading *reading, const morf__patch *patch)
{
    const int size = patch->writers->pixel_size;
    if (!patch->writers->on_ground || !morf__is_aligned(patch->pixels, patch->stride, size) ||
        !start_reading(reading, patch))
        return false;
    morf__ground ground;
    ground.reading = reading;
    ground.write = morf__writer_for(patch->writers, reading->brush, patch->pixels, patch->stride);
    ground.blank = reading->tinted[0] >> 24 == reading->brush->skipped_alpha ? 0 : 256;
    const size_t x = reading->x;
    for (int y = 0; y < patch->height; y++, reading->row += reading->sampler.stride) {
        uint8_t *pixel = patch->pixels + y * patch->stride, *end = pixel + patch->width * size;
        uint32_t first = word_of(pixel, size);
        if (y == 0 || (first != ground.pixel && first == word_of(end - size, size))) {
            ground.pixel = first;
            for (uint32_t *it = ground.results; it < ground.results + 16; it += 4)
                it[0] = it[1] = it[2] = it[3] = 0;
        }
        uint8_t *rest = pixel;
        if (first == ground.pixel)
            rest = patch->writers->on_ground(&ground, pixel, end);
        if (rest != end) {
            int done = (int)(rest - pixel) >> size / 2;
            reading->x += (size_t)done;
            write_rest(&ground, reading, rest, patch->width - done, size);
            reading->x = x;
        }
    }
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
bool morf__blit_psmct16(morf__reading *reading, const morf__patch *patch)
{
    const morf__brush *brush = reading->brush;
    unsigned low_alpha = morf_image_alpha(brush->image, false);
    if (patch->writers->pixel_size != 2 || brush->color != MORF__NEUTRAL ||
        brush->skipped_alpha != 0 || !covers(brush, morf_image_alpha(brush->image, true)) ||
        (low_alpha != 0 && !covers(brush, low_alpha)) || !start_reading(reading, patch))
        return false;
    for (ptrdiff_t y = 0; y < patch->height; y++) {
        const uint8_t *texel = reading->row + (size_t)y * reading->sampler.stride + reading->x * 2;
        copy_row(patch->pixels + y * patch->stride, texel, texel + patch->width * 2,
                 low_alpha ? 0x80008000U : 0, patch->swapped);
    }
    return true;
}
