/* Part of morf_paint_vector.h: tints colours, and blends them into a block of pixels. */
#ifndef MORF_PAINT_VECTOR_WRITE_H
#define MORF_PAINT_VECTOR_WRITE_H

#include "morf_paint_lanes.h"

#define STRIP 128 /* pixels: the widest block that goes through a buffer */

/* A CPU does not foresee the jump from one short row to the next. */
#define ROWS_AHEAD 3

struct block {
    uint8_t *pixels;
    ptrdiff_t stride;
    const uint8_t *colors; /* RGBA; not read if the brush is solid */
    ptrdiff_t color_stride;
    int width, height;
    bool swapped;
};

/* Writes a block of 32-bit pixels. */
typedef void block_writer(const morf__brush *brush, const struct block *block);

enum source { SOLID, TEXELS, TINTED_TEXELS };
enum formula { REPLACE, NORMAL, ANY_FORMULA };

/* A brush, spread over the lanes. */
struct ink {
    vec color, fix;
    signed_vec skipped_alpha;
    unsigned_halves kept, added; /* a solid colour's normal blend is (frame * kept + added) >> 7 */
    unsigned blend;
    bool swapped;
};

#ifndef OWN_PARTS
VECTOR vec load_part(const uint8_t *address, int count)
{
    const loose_word *words = (const loose_word *)address;
    return (vec){words[0], words[count / 2], words[count - 1]};
}

VECTOR void store_part(uint8_t *address, int count, vec value)
{
    loose_word *words = (loose_word *)address;
    words[count - 1] = value[2];
    words[count / 2] = value[1];
    words[0] = value[0];
}
#endif

VECTOR halves blend_solid(const struct ink *ink, halves frame)
{
    return (halves)(((unsigned_halves)frame * ink->kept + ink->added) >> 7);
}

VECTOR vec operand(unsigned selector, vec source, vec frame, vec other)
{
    return selector % 4 == 0 ? source : selector % 4 == 1 ? frame : other;
}

VECTOR vec blend_any(const struct ink *ink, unsigned blend, vec source, vec frame)
{
    vec zero = {0}, a = operand(blend, source, frame, zero);
    vec b = operand(blend >> 2, source, frame, zero), d = operand(blend >> 6, source, frame, zero);
    vec c = operand(blend >> 4, source, frame, ink->fix) >> 24;
    c |= c << 8 | c << 16;
    vec blended = narrow(scale(widen_low(a) - widen_low(b), widen_low(c)) + widen_low(d),
                         scale(widen_high(a) - widen_high(b), widen_high(c)) + widen_high(d));
    return (blended & 0x00FFFFFFU) | (source & 0xFF000000U);
}

VECTOR vec shade(const struct ink *ink, enum source from, enum formula formula, vec texels,
                 vec frame)
{
    if (from == SOLID && formula == NORMAL)
        return narrow(blend_solid(ink, widen_low(frame)), blend_solid(ink, widen_high(frame)));
    if (from == SOLID)
        return formula == REPLACE ? ink->color : blend_any(ink, ink->blend, ink->color, frame);

    vec source = swap_red_blue_if(ink->swapped, texels);
    if (from == TINTED_TEXELS)
        source = modulate(source, ink->color);
    if (formula == NORMAL && __builtin_expect(!any_alpha_over_128(source), 1))
        return take_alpha(mix(frame, source, weights_in(source, 3, 7), 7), source);
    vec result =
        formula == REPLACE
            ? source
            : blend_any(ink, formula == NORMAL ? MORF_BLEND_NORMAL : ink->blend, source, frame);
    return choose((signed_vec)(source >> 24) == ink->skipped_alpha, frame, result);
}

VECTOR struct ink make_ink(const morf__brush *brush, bool swapped)
{
    morf__rgba color = swapped ? morf__swap_red_blue(brush->color) : brush->color;
    uint32_t alpha = color >> 24;
    struct ink ink;
    ink.color = splat(color);
    ink.fix = splat((uint32_t)brush->fix << 24);
    ink.skipped_alpha = (signed_vec)splat(brush->skipped_alpha);
    ink.kept = (unsigned_halves)widen_low(splat((128 - alpha) * 0x010101U));
    ink.added = (unsigned_halves)widen_low(ink.color) *
                (unsigned_halves)widen_low(splat(alpha * 0x010101U | 0x80000000U));
    ink.blend = brush->blend;
    ink.swapped = swapped;
    return ink;
}

VECTOR void write_block(const morf__brush *brush, const struct block *block, enum source from,
                        enum formula formula)
{
    const struct ink ink = make_ink(brush, block->swapped);
    const struct block it = *block;
    const ptrdiff_t last = (it.width - LANES) * 4;
    if (last < 0) {
        for (ptrdiff_t y = 0; y < it.height; y++) {
            uint8_t *pixels = it.pixels + y * it.stride;
            const uint8_t *colors = from == SOLID ? pixels : it.colors + y * it.color_stride;
            vec texels = load_part(colors, it.width), frame = load_part(pixels, it.width);
            store_part(pixels, it.width, shade(&ink, from, formula, texels, frame));
        }
        return;
    }
    for (ptrdiff_t y = 0; y < it.height; y++) {
        uint8_t *pixels = it.pixels + y * it.stride;
        const uint8_t *colors = from == SOLID ? pixels : it.colors + y * it.color_stride;
        /* The last vector may overlap the one before it, so it is read before that is written. */
        vec end = load(pixels + last);
        for (ptrdiff_t at = 0; at < last; at += VECTOR_SIZE) {
            __builtin_prefetch(pixels + at + ROWS_AHEAD * it.stride, 1);
            store(pixels + at, shade(&ink, from, formula, load(colors + at), load(pixels + at)));
        }
        __builtin_prefetch(pixels + last + VECTOR_SIZE - 1 + ROWS_AHEAD * it.stride, 1);
        store(pixels + last, shade(&ink, from, formula, load(colors + last), end));
    }
}

#define BLOCK_WRITER(name, from, formula)                                                          \
    OUT_OF_LINE void name(const morf__brush *brush, const struct block *block)                     \
    {                                                                                              \
        write_block(brush, block, from, formula);                                                  \
    }

BLOCK_WRITER(fill_rows, SOLID, REPLACE)
BLOCK_WRITER(write_solid_normal, SOLID, NORMAL)
BLOCK_WRITER(write_solid_any, SOLID, ANY_FORMULA)
BLOCK_WRITER(write_texels, TEXELS, REPLACE)
BLOCK_WRITER(write_texels_normal, TEXELS, NORMAL)
BLOCK_WRITER(write_tinted, TINTED_TEXELS, REPLACE)
BLOCK_WRITER(write_tinted_normal, TINTED_TEXELS, NORMAL)
BLOCK_WRITER(write_tinted_any, TINTED_TEXELS, ANY_FORMULA)

/* Rows with no gap between them, as when a surface is cleared, are one long run. */
OUT_OF_LINE void fill(const morf__brush *brush, const struct block *block)
{
    enum { RUN = 8 * VECTOR_SIZE };
    const ptrdiff_t size = block->stride * block->height;
    if (block->stride != (ptrdiff_t)block->width * 4 || size < RUN) {
        fill_rows(brush, block);
        return;
    }
    const vec color = make_ink(brush, block->swapped).color;
    uint8_t *const last = block->pixels + size - RUN;
    for (uint8_t *at = block->pixels;; at = at + RUN < last ? at + RUN : last) {
#pragma GCC unroll 8
        for (int i = 0; i < RUN; i += VECTOR_SIZE)
            store(at + i, color);
        if (at == last)
            break;
    }
}

VECTOR block_writer *writer_for(const morf__brush *brush)
{
    bool normal = brush->blend == MORF_BLEND_NORMAL, tinted = brush->color != MORF__NEUTRAL;
    if (!brush->image && morf__covers(brush))
        return fill;
    if (!brush->image)
        return normal && brush->color >> 24 < 128 ? write_solid_normal : write_solid_any;
    if (brush->blend == MORF_BLEND_OFF)
        return tinted ? write_tinted : write_texels;
    if (normal && brush->skipped_alpha == 0)
        return tinted ? write_tinted_normal : write_texels_normal;
    return write_tinted_any;
}

VECTOR vec load_shorts(const void *address)
{
    return __builtin_convertvector(*(const loose_short_vec *)address, vec);
}

VECTOR vec swap_bytes(vec shorts)
{
    return (vec)((unsigned_halves)shorts >> 8 | (unsigned_halves)shorts << 8);
}

VECTOR vec load_rgb565(const void *address, bool swapped)
{
    vec bits = swapped ? swap_bytes(load_shorts(address)) : load_shorts(address);
    unsigned_halves red_blue = (unsigned_halves)(bits >> 11 | (bits & 31) << 16);
    unsigned_halves green = (unsigned_halves)(bits >> 5 & 63);
    return (vec)(red_blue * 33 >> 2 | green * 65 >> 4 << 8) | 0x80000000U;
}

VECTOR void store_rgb565(void *address, bool swapped, vec color)
{
    vec bits = (color & 0xF8) << 8 | (color >> 5 & 0x7E0) | (color >> 19 & 31);
    *(loose_short_vec *)address =
        __builtin_convertvector(swapped ? swap_bytes(bits) : bits, short_vec);
}

/* Takes the pixels of `shorts` to the 32-bit ones of `wide`, or back. */
VECTOR void convert_block(const struct block *shorts, const struct block *wide, bool back)
{
    const struct block from = *shorts, to = *wide;
    for (ptrdiff_t y = 0; y < to.height; y++) {
        uint8_t *pixels = from.pixels + y * from.stride, *buffer = to.pixels + y * to.stride;
        if (to.width < LANES) {
            uint8_t few[LANES * 2] = {0};
            if (back)
                store_rgb565(few, from.swapped, load(buffer));
            for (int i = 0; i < LANES * 2 && i < to.width * 2; i++)
                *(back ? &pixels[i] : &few[i]) = back ? few[i] : pixels[i];
            if (!back)
                store(buffer, load_rgb565(few, from.swapped));
            continue;
        }
        for (ptrdiff_t x = 0; x < to.width; x += LANES) {
            ptrdiff_t at = x < to.width - LANES ? x : to.width - LANES;
            if (back)
                store_rgb565(pixels + at * 2, from.swapped, load(buffer + at * 4));
            else
                store(buffer + at * 4, load_rgb565(pixels + at * 2, from.swapped));
        }
    }
}

/* Fills a block of RGB565 pixels as half as many 32-bit ones, and any odd column apart. */
OUT_OF_LINE void fill_rgb565(const morf__brush *brush, const struct block *block)
{
    uint32_t bits = morf__rgb565_of(brush->color);
    morf__brush doubled = *brush;
    doubled.color = (block->swapped ? morf__swap_bytes(bits) : bits) * 0x10001U;
    struct block pairs = *block;
    pairs.width /= 2;
    pairs.swapped = false;
    if (pairs.width > 0)
        fill(&doubled, &pairs);
    for (ptrdiff_t y = 0; block->width % 2 && y < block->height; y++) {
        uint8_t *pixel = block->pixels + y * block->stride + pairs.width * 4;
        pixel[0] = (uint8_t)doubled.color;
        pixel[1] = (uint8_t)(doubled.color >> 8);
    }
}

/* Writes a block of RGB565 pixels by way of 32-bit ones. A pixel that the brush leaves alone comes
 * back as it was. */
OUT_OF_LINE void write_rgb565(block_writer *write, const morf__brush *brush,
                              const struct block *block)
{
    enum { ROWS = 4 };
    vec buffer[ROWS][STRIP / LANES];
    if (write == fill) {
        fill_rgb565(brush, block);
        return;
    }
    for (int y = 0; y < block->height; y += ROWS) {
        for (int x = 0; x < block->width; x += STRIP) {
            struct block shorts = *block, wide = *block;
            shorts.pixels += y * block->stride + x * 2;
            wide.pixels = (uint8_t *)buffer;
            wide.stride = sizeof *buffer;
            wide.width = (int)morf__lesser(STRIP, block->width - x);
            wide.height = (int)morf__lesser(ROWS, block->height - y);
            wide.swapped = false;
            if (brush->image)
                wide.colors += y * block->color_stride + x * 4;
            convert_block(&shorts, &wide, false);
            write(brush, &wide);
            convert_block(&shorts, &wide, true);
        }
    }
}

#endif
