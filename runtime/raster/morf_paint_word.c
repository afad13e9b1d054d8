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

/* a + ((b - a) * weight >> 4). Borrows between a pair's channels cancel out in the sum. */
MORF__HOT morf__rgba mix(morf__rgba a, morf__rgba b, uint32_t weight)
{
    if (a == b)
        return a;
    uint32_t even = (a & PAIR) * 16 + ((b & PAIR) - (a & PAIR)) * weight;
    uint32_t odd = (a >> 8 & PAIR) * 16 + ((b >> 8 & PAIR) - (a >> 8 & PAIR)) * weight;
    return (even >> 4 & PAIR) | (odd << 4 & ~PAIR);
}

APART void read_run(const morf__sampler *sampler, const uint8_t *row, size_t x, morf__rgba *colors,
                    const morf__rgba *end)
{
    const morf_color *palette = sampler->palette;
    if (sampler->format == MORF_PSMT4) {
        row += x / 2;
        if (x % 2)
            *colors++ = morf__rgba_at(&palette[*row++ >> 4]);
        /* This may write one colour too many, for which the span has room. */
        for (; colors < end; colors += 2) {
            unsigned pair = *row++;
            colors[0] = morf__rgba_at(&palette[pair & 15]);
            colors[1] = morf__rgba_at(&palette[pair >> 4]);
        }
    } else if (sampler->format == MORF_PSMT8) {
        row += x;
        do
            *colors++ = morf__rgba_at(&palette[*row++]);
        while (colors < end);
    } else if (sampler->format == MORF_PSMCT32) {
        do
            *colors++ = morf__texel(sampler, MORF_PSMCT32, row, x++);
        while (colors < end);
    } else {
        do
            *colors++ = morf__texel(sampler, MORF_PSMCT16, row, x++);
        while (colors < end);
    }
}

MORF__HOT int32_t held(int32_t value, int32_t last)
{
    return (uint32_t)value <= (uint32_t)last ? value : value < 0 ? 0 : last;
}

/* Steps along a row, and writes each position, held to 0..last. */
APART void read_ramp(morf__ramp *ramp, int32_t last, uint32_t *positions, const uint32_t *end)
{
    morf__ramp it = *ramp;
    do
        *positions++ = (uint32_t)held(morf__ramp_next(&it), last);
    while (positions < end);
    ramp->at = it.at;
}

/* These two take u in `colors`, and v in `downs`. */
APART void read_nearest(const morf__sampler *shared, const uint32_t *downs, morf__rgba *colors,
                        const morf__rgba *end)
{
    const morf__sampler sampler = *shared;
    do {
        /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): a down to a colour */
        const uint8_t *row = morf_image_texels(sampler.image) + *downs++ / 16 * sampler.stride;
        *colors = morf__texel(&sampler, sampler.format, row, *colors / 16);
    } while (++colors < end);
}

APART morf__rgba filter_row(const morf__sampler *sampler, const uint8_t *row, uint32_t u)
{
    unsigned format = sampler->format;
    return mix(morf__texel(sampler, format, row, u / 16),
               morf__texel(sampler, format, row, (u + 15) / 16), u % 16);
}

APART void read_linear(const morf__sampler *sampler, const uint32_t *downs, morf__rgba *colors,
                       const morf__rgba *end)
{
    do {
        uint32_t u = *colors, v = *downs++;
        const uint8_t *row = morf_image_texels(sampler->image) + v / 16 * sampler->stride;
        morf__rgba color = filter_row(sampler, row, u);
        *colors =
            v % 16 ? mix(color, filter_row(sampler, row + sampler->stride, u), v % 16) : color;
    } while (++colors < end);
}

/* Takes a pair of 9-bit channels to 255 at most. */
MORF__HOT uint32_t saturate(uint32_t pair)
{
    uint32_t over = pair & 0x01000100U;
    return (pair | (over - (over >> 8))) & PAIR;
}

/* The channels in a pair, each times its own factor. */
MORF__HOT uint32_t tint_pair(uint32_t pair, uint32_t factors)
{
    return saturate(
        ((pair & 0xFF) * (factors & 0xFF) + (pair & 0xFF0000) * (factors >> 16 & 0xFF)) >> 7);
}

/* Art has runs of one colour, clear above all, and those are multiplied once. */
APART void tint(morf__rgba color, morf__rgba *colors, const morf__rgba *end)
{
    morf__rgba texel = 0, tinted = 0;
    do {
        if (*colors != texel) {
            texel = *colors;
            tinted = tint_pair(texel, color) | tint_pair(texel >> 8, color >> 8) << 8;
        }
        *colors++ = tinted;
    } while (colors < end);
}

MORF__HOT uint32_t load(const uint8_t *pixel, int size)
{
    return size == 4 ? morf__rgba_at(pixel) : pixel[0] | (uint32_t)pixel[1] << 8;
}

MORF__HOT void store(uint8_t *pixel, int size, uint32_t bits)
{
    if (size == 4) {
        morf__put_rgba(pixel, bits);
    } else {
        pixel[0] = (uint8_t)bits;
        pixel[1] = (uint8_t)(bits >> 8);
    }
}

MORF__HOT uint32_t reorder(uint32_t bits, int size, bool swapped)
{
    return !swapped ? bits : size == 4 ? morf__swap_red_blue(bits) : morf__swap_bytes(bits);
}

MORF__HOT uint32_t red_blue_of(uint32_t bits, int size)
{
    return (size == 4 ? bits : (bits >> 11 | (bits & 31) << 16) * 33 >> 2) & PAIR;
}

MORF__HOT uint32_t green_of(uint32_t bits, int size)
{
    return size == 4 ? bits >> 8 & 0xFF : (bits >> 5 & 63) * 65 >> 4;
}

MORF__HOT uint32_t encode(morf__rgba color, int size)
{
    return size == 4 ? color : morf__rgb565_of(color);
}

/* The normal blend onto a pixel's bits, for an alpha of 128 at most. */
MORF__HOT uint32_t blend_normal(morf__rgba color, uint32_t bits, int size)
{
    uint32_t alpha = color >> 24, pair = red_blue_of(bits, size), green = green_of(bits, size);
    pair = pair * 128 + ((color & PAIR) - pair) * alpha;
    green = green * 128 + ((color >> 8 & 0xFF) - green) * alpha;
    if (size == 4)
        return (pair >> 7 & PAIR) | green >> 7 << 8 | alpha << 24;
    return (pair << 1 & 0xF800) | green >> 9 << 5 | pair >> 26;
}

/* Writes colours with the normal blend, and stops at the first whose alpha is over 128. */
MORF__HOT const morf__rgba *write_normal(uint8_t *pixel, int size, bool swapped,
                                         const morf__rgba *colors, const morf__rgba *end)
{
    for (; colors < end; colors++, pixel += size) {
        morf__rgba color = *colors;
        uint32_t bits;
        if (color >> 24 == 0)
            continue;
        if (color >> 24 == 128)
            bits = encode(color, size);
        else if (color >> 24 < 128)
            bits = blend_normal(color, reorder(load(pixel, size), size, swapped), size);
        else
            break;
        store(pixel, size, reorder(bits, size, swapped));
    }
    return colors;
}

MORF__HOT void write_span(const morf__brush *brush, uint8_t *pixel, int size, bool swapped,
                          const morf__rgba *colors, const morf__rgba *end)
{
    const morf__rgba *at = colors;
    if (brush->blend == MORF_BLEND_NORMAL && brush->skipped_alpha == 0)
        at = write_normal(pixel, size, swapped, colors, end);
    for (pixel += (at - colors) * size; at < end; at++, pixel += size) {
        morf__rgba color = *at;
        if (color >> 24 == brush->skipped_alpha)
            continue;
        if (brush->blend != MORF_BLEND_OFF) {
            uint32_t bits = reorder(load(pixel, size), size, swapped);
            if (size == 2)
                bits = red_blue_of(bits, size) | green_of(bits, size) << 8 | 0x80000000U;
            color = morf__blend(brush, color, bits);
        }
        store(pixel, size, reorder(encode(color, size), size, swapped));
    }
}

typedef void span_writer(const morf__brush *brush, uint8_t *pixel, bool swapped,
                         const morf__rgba *colors, const morf__rgba *end);

APART void write_span32(const morf__brush *brush, uint8_t *pixel, bool swapped,
                        const morf__rgba *colors, const morf__rgba *end)
{
    write_span(brush, pixel, 4, swapped, colors, end);
}

APART void write_span16(const morf__brush *brush, uint8_t *pixel, bool swapped,
                        const morf__rgba *colors, const morf__rgba *end)
{
    write_span(brush, pixel, 2, swapped, colors, end);
}

static void paint_textured(const morf__brush *brush, morf__patch *patch, int size,
                           span_writer *write)
{
    morf__sampler sampler;
    morf__sampler_start(&sampler, brush);
    bool linear = morf__needs_filter(brush, patch);
    bool run = !linear && !patch->outline && morf__is_run(&patch->u, patch->width, sampler.last_x);
    /* With the filter, positions count from the centre of the first texel. Beyond the outer centres
     * both neighbours are one texel, so holding a position there changes nothing. */
    patch->u.at.whole -= linear ? 8 : 0;
    patch->v.at.whole -= linear ? 8 : 0;
    do {
        morf__rgba colors[SPAN + 1];
        uint32_t downs[SPAN];
        morf__ramp u = patch->u, v = patch->v;
        if (!patch->outline) {
            v.step.whole = v.step.rest = 0;
            morf__ramp_next(&patch->v);
        }
        for (int x = 0; x < patch->width; x += SPAN) {
            const morf__rgba *end = colors + morf__lesser(patch->width - x, SPAN);
            if (run) {
                read_run(&sampler, morf__sampler_row(&sampler, (int32_t)v.at.whole >> 4),
                         u.at.whole / 16 + (size_t)x, colors, end);
            } else {
                read_ramp(&u, sampler.last_x * 16, colors, end);
                if (x == 0 || patch->outline)
                    read_ramp(&v, sampler.last_y * 16, downs, downs + (end - colors));
                (linear ? read_linear : read_nearest)(&sampler, downs, colors, end);
            }
            if (brush->color != MORF__NEUTRAL)
                tint(brush->color, colors, end);
            write(brush, patch->pixels + x * size, patch->swapped, colors, end);
        }
    } while (morf__patch_down(patch));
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
        morf__put_rgba((uint8_t *)&word, bytes);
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
MORF__HOT void blend_row(morf__rgba color, uint8_t *pixel, const uint8_t *end, int size,
                         bool swapped)
{
    while (pixel < end) {
        uint32_t before = load(pixel, size);
        uint32_t after =
            reorder(blend_normal(color, reorder(before, size, swapped), size), size, swapped);
        do {
            store(pixel, size, after);
            pixel += size;
        } while (pixel < end && load(pixel, size) == before);
    }
}

MORF__HOT void paint(const morf__brush *brush, morf__patch *patch, int size, span_writer *write)
{
    morf__rgba color = brush->color;
    if (brush->image) {
        paint_textured(brush, patch, size, write);
    } else if (color >> 24 != brush->skipped_alpha) {
        do {
            uint8_t *pixel = patch->pixels, *end = pixel + patch->width * size;
            if (morf__covers(brush))
                fill(pixel, end,
                     reorder(encode(color, size), size, patch->swapped) *
                         (size == 4 ? 1 : 0x10001U));
            else if (brush->blend == MORF_BLEND_NORMAL && color >> 24 < 128)
                blend_row(color, pixel, end, size, patch->swapped);
            else
                for (; pixel < end; pixel += size)
                    write(brush, pixel, patch->swapped, &brush->color, &brush->color + 1);
        } while (morf__patch_down(patch));
    }
}

void morf__paint32_word(const morf__brush *brush, morf__patch *patch)
{
    paint(brush, patch, 4, write_span32);
}

void morf__paint16_word(const morf__brush *brush, morf__patch *patch)
{
    paint(brush, patch, 2, write_span16);
}
