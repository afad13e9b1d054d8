/* Kernels for CPUs with no vectors, which multiply two channels at once in a 32-bit word. A short
 * span of colours is read from the texture, tinted, and then written, each by one small loop. */
#include "morf_paint.h"

#define SPAN 32          /* pixels */
#define PAIR 0x00FF00FFU /* red and blue, or green and alpha after a shift by 8 */

#ifdef __GNUC__
typedef uint32_t __attribute__((may_alias)) any_word;
#define APART static __attribute__((noinline)) /* keeps a loop's values in registers */
#else
typedef uint32_t any_word;
#define APART static
#endif

/* a + ((b - a) * weight >> 4), which is the same as this sum of two products. */
MORF_HOT morf_rgba mix(morf_rgba a, morf_rgba b, uint32_t weight)
{
    uint32_t even = (a & PAIR) * (16 - weight) + (b & PAIR) * weight;
    uint32_t odd = (a >> 8 & PAIR) * (16 - weight) + (b >> 8 & PAIR) * weight;
    return (even >> 4 & PAIR) | (odd << 4 & ~PAIR);
}

APART void read_run(const morf_sampler *sampler, const uint8_t *row, size_t x, morf_rgba *colors,
                    const morf_rgba *end)
{
    const morf_color *palette = sampler->palette;
    if (sampler->format == MORF_PSMT4) {
        row += x / 2;
        if (x % 2)
            *colors++ = morf_rgba_at(&palette[*row++ >> 4]);
        /* This may write one colour too many, for which the span has room. */
        for (; colors < end; colors += 2) {
            unsigned pair = *row++;
            colors[0] = morf_rgba_at(&palette[pair & 15]);
            colors[1] = morf_rgba_at(&palette[pair >> 4]);
        }
    } else if (sampler->format == MORF_PSMT8) {
        row += x;
        do
            *colors++ = morf_rgba_at(&palette[*row++]);
        while (colors < end);
    } else if (sampler->format == MORF_PSMCT32) {
        do
            *colors++ = morf_texel(sampler, MORF_PSMCT32, row, x++);
        while (colors < end);
    } else {
        do
            *colors++ = morf_texel(sampler, MORF_PSMCT16, row, x++);
        while (colors < end);
    }
}

static morf_rgba clamped_texel(const morf_sampler *sampler, const uint8_t *row, int32_t x)
{
    return morf_texel(sampler, sampler->format, row,
                      (size_t)morf_greater(morf_lesser(x, sampler->last_x), 0));
}

/* The colour at u along a row: filtered, unless it is at the centre of a texel. */
MORF_HOT morf_rgba sample_row(const morf_sampler *sampler, int32_t u, int32_t y)
{
    const uint8_t *row = morf_sampler_row(sampler, y);
    morf_rgba left = clamped_texel(sampler, row, u >> 4);
    return u & 15 ? mix(left, clamped_texel(sampler, row, (u >> 4) + 1), u & 15) : left;
}

APART void read_nearest(const morf_sampler *sampler, morf_ramp *u, morf_ramp *v, morf_rgba *colors,
                        const morf_rgba *end)
{
    do {
        const uint8_t *row = morf_sampler_row(sampler, morf_ramp_next(v) >> 4);
        *colors++ = clamped_texel(sampler, row, morf_ramp_next(u) >> 4);
    } while (colors < end);
}

APART void read_linear(const morf_sampler *sampler, morf_ramp *u, morf_ramp *v, morf_rgba *colors,
                       const morf_rgba *end)
{
    do {
        int32_t across = morf_ramp_next(u) - 8, down = morf_ramp_next(v) - 8;
        morf_rgba color = sample_row(sampler, across, down >> 4);
        if (down & 15)
            color = mix(color, sample_row(sampler, across, (down >> 4) + 1), down & 15);
        *colors++ = color;
    } while (colors < end);
}

/* Takes a pair of 9-bit channels to 255 at most. */
MORF_HOT uint32_t saturate(uint32_t pair)
{
    uint32_t over = pair & 0x01000100U;
    return (pair | (over - (over >> 8))) & PAIR;
}

/* The channels in a pair, each times its own factor. */
MORF_HOT uint32_t tint_pair(uint32_t pair, uint32_t factors)
{
    return saturate(
        ((pair & 0xFF) * (factors & 0xFF) + (pair & 0xFF0000) * (factors >> 16 & 0xFF)) >> 7);
}

/* Art has runs of one colour, clear above all, and those are multiplied once. */
APART void tint(morf_rgba color, morf_rgba *colors, const morf_rgba *end)
{
    morf_rgba texel = 0, tinted = 0;
    do {
        if (*colors != texel) {
            texel = *colors;
            tinted = tint_pair(texel, color) | tint_pair(texel >> 8, color >> 8) << 8;
        }
        *colors++ = tinted;
    } while (colors < end);
}

/* The normal blend, for an alpha of 128 at most. */
MORF_HOT morf_rgba over(morf_rgba source, morf_rgba frame, uint32_t alpha)
{
    uint32_t pair = (source & PAIR) * alpha + (frame & PAIR) * (128 - alpha);
    uint32_t green = (source & 0xFF00) * alpha + (frame & 0xFF00) * (128 - alpha);
    return (pair >> 7 & PAIR) | (green >> 7 & 0xFF00) | alpha << 24;
}

MORF_HOT uint32_t load(const uint8_t *pixel, int size)
{
    return size == 4 ? morf_rgba_at(pixel) : pixel[0] | (uint32_t)pixel[1] << 8;
}

MORF_HOT void store(uint8_t *pixel, int size, uint32_t bits)
{
    if (size == 4) {
        morf_put_rgba(pixel, bits);
    } else {
        pixel[0] = (uint8_t)bits;
        pixel[1] = (uint8_t)(bits >> 8);
    }
}

MORF_HOT morf_rgba decode(uint32_t bits, int size, bool swapped)
{
    if (size == 4)
        return swapped ? morf_swap_red_blue(bits) : bits;
    bits = swapped ? morf_swap_bytes(bits) : bits;
    return ((bits >> 11 | (bits & 31) << 16) * 33 >> 2 & PAIR) |
           ((bits & 0x7E0) * 65 >> 1 & 0xFF00) | 0x80000000U;
}

MORF_HOT uint32_t encode(morf_rgba color, int size, bool swapped)
{
    if (size == 4)
        return swapped ? morf_swap_red_blue(color) : color;
    return swapped ? morf_swap_bytes(morf_rgb565_of(color)) : morf_rgb565_of(color);
}

MORF_HOT void write_span(const morf_brush *brush, uint8_t *pixel, int size, bool swapped,
                         const morf_rgba *colors, const morf_rgba *end)
{
    unsigned skipped = brush->skipped_alpha, blend = brush->blend;
    do {
        morf_rgba color = *colors++;
        uint32_t alpha = color >> 24;
        if (alpha != skipped) {
            if (blend != MORF_BLEND_OFF && (alpha != 128 || blend != MORF_BLEND_NORMAL)) {
                morf_rgba frame = decode(load(pixel, size), size, swapped);
                color = blend == MORF_BLEND_NORMAL && alpha < 128 ? over(color, frame, alpha)
                                                                  : morf_blend(brush, color, frame);
            }
            store(pixel, size, encode(color, size, swapped));
        }
        pixel += size;
    } while (colors < end);
}

typedef void span_writer(const morf_brush *brush, uint8_t *pixel, bool swapped,
                         const morf_rgba *colors, const morf_rgba *end);

APART void write_span32(const morf_brush *brush, uint8_t *pixel, bool swapped,
                        const morf_rgba *colors, const morf_rgba *end)
{
    write_span(brush, pixel, 4, swapped, colors, end);
}

APART void write_span16(const morf_brush *brush, uint8_t *pixel, bool swapped,
                        const morf_rgba *colors, const morf_rgba *end)
{
    write_span(brush, pixel, 2, swapped, colors, end);
}

static void paint_textured(const morf_brush *brush, morf_patch *patch, int size, span_writer *write)
{
    morf_sampler sampler;
    morf_sampler_start(&sampler, brush);
    bool linear = morf_needs_filter(brush, patch);
    bool run = !linear && !patch->outline && morf_is_run(&patch->u, patch->width, sampler.last_x);
    do {
        morf_rgba colors[SPAN + 1];
        morf_ramp u = patch->u, v = patch->v;
        if (!patch->outline) {
            v.step.whole = v.step.rest = 0;
            morf_ramp_next(&patch->v);
        }
        for (int x = 0; x < patch->width; x += SPAN) {
            const morf_rgba *end = colors + morf_lesser(patch->width - x, SPAN);
            if (run)
                read_run(&sampler, morf_sampler_row(&sampler, (int32_t)v.at.whole >> 4),
                         u.at.whole / 16 + (size_t)x, colors, end);
            else
                (linear ? read_linear : read_nearest)(&sampler, &u, &v, colors, end);
            if (brush->color != MORF_NEUTRAL)
                tint(brush->color, colors, end);
            write(brush, patch->pixels + x * size, patch->swapped, colors, end);
        }
    } while (morf_patch_down(patch));
}

/* Repeats four bytes, the low one first. */
APART void fill(uint8_t *at, const uint8_t *end, uint32_t bytes)
{
    while (at < end) {
        if ((uintptr_t)at % 4 || end - at < 4) {
            *at++ = (uint8_t)bytes;
            bytes = bytes >> 8 | bytes << 24;
            continue;
        }
        uint32_t word;
        morf_put_rgba((uint8_t *)&word, bytes);
        any_word *words = (any_word *)(void *)at;
        size_t count = (size_t)(end - at) / 4;
        at += count * 4;
        for (; count >= 4; count -= 4, words += 4)
            words[0] = words[1] = words[2] = words[3] = word;
        while (count-- > 0)
            *words++ = word;
    }
}

/* What lies under a blended shape is mostly flat, so a pixel like the last is not blended again. */
MORF_HOT void blend_row(const morf_brush *brush, uint8_t *pixel, const uint8_t *end, int size,
                        bool swapped)
{
    morf_rgba color = brush->color;
    bool normal = brush->blend == MORF_BLEND_NORMAL && color >> 24 < 128;
    while (pixel < end) {
        uint32_t before = load(pixel, size);
        morf_rgba frame = decode(before, size, swapped);
        uint32_t after =
            encode(normal ? over(color, frame, color >> 24) : morf_blend(brush, color, frame), size,
                   swapped);
        do {
            store(pixel, size, after);
            pixel += size;
        } while (pixel < end && load(pixel, size) == before);
    }
}

MORF_HOT void paint(const morf_brush *brush, morf_patch *patch, int size, span_writer *write)
{
    if (brush->image) {
        paint_textured(brush, patch, size, write);
    } else if (brush->color >> 24 != brush->skipped_alpha) {
        uint32_t bytes = encode(brush->color, size, patch->swapped) * (size == 4 ? 1 : 0x10001U);
        bool covers = morf_covers(brush);
        do {
            const uint8_t *end = patch->pixels + patch->width * size;
            if (covers)
                fill(patch->pixels, end, bytes);
            else
                blend_row(brush, patch->pixels, end, size, patch->swapped);
        } while (morf_patch_down(patch));
    }
}

void morf_paint32_word(const morf_brush *brush, morf_patch *patch)
{
    paint(brush, patch, 4, write_span32);
}

void morf_paint16_word(const morf_brush *brush, morf_patch *patch)
{
    paint(brush, patch, 2, write_span16);
}
