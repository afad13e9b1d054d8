/* The word kernel's writers. Each is written once, and made for each format of surface. */
#include "morf_paint_word.h"

/* A pixel as it is stored, read in the CPU's order. */
typedef uint32_t stored;

/* Always a constant, so that what does not apply is compiled out. */
enum format { RGBA, BGRA, RGB565_LE, RGB565_BE };

MORF__INLINE int size_of(enum format format)
{
    return format == RGBA || format == BGRA ? 4 : 2;
}

/* From a stored pixel to RGBA or to RGB565 as a number, or back. */
MORF__INLINE uint32_t reorder(enum format format, uint32_t bits)
{
    if (size_of(format) == 2)
        return (format == RGB565_BE) == morf__little_endian() ? morf__swap_bytes(bits) : bits;
    return morf__little32(bits);
}

MORF__INLINE morf__rgba in_order(enum format format, morf__rgba color)
{
    return format == BGRA ? morf__swap_red_blue(color) : color;
}

MORF__INLINE stored encode(enum format format, morf__rgba color)
{
    return reorder(format, size_of(format) == 4 ? in_order(format, color) : morf__rgb565_of(color));
}

/* Masks that a loop keeps in registers. */
struct masks {
    uint32_t pair, green565;
};

MORF__INLINE struct masks make_masks(void)
{
    struct masks masks = {morf__in_register(MORF__PAIR), morf__in_register(0x7E0)};
    return masks;
}

/* Red and blue are blended as a pair, in which blue is low except in RGBA. */
MORF__INLINE uint32_t pair_of_pixel(enum format format, uint32_t bits, uint32_t mask)
{
    return (size_of(format) == 4 ? bits : ((bits | bits << 5) & 0x001F001FU) * 33 >> 2) & mask;
}

MORF__INLINE uint32_t green_of_pixel(enum format format, uint32_t bits)
{
    return size_of(format) == 4 ? bits >> 8 & 0xFF : (bits & 0x7E0) * 65 >> 9;
}

/* A colour's channels times its alpha, which is 128 at most. */
struct products {
    uint32_t pair, green, alpha;
};

MORF__INLINE struct products products_of(enum format format, morf__rgba color, struct masks masks)
{
    uint32_t pair = (format == RGBA ? color : color << 16 | color >> 16) & masks.pair;
    uint32_t alpha = color >> 24;
    struct products products = {pair * alpha, (color >> 8 & 0xFF) * alpha, alpha};
    return products;
}

/* Above a 16-bit pixel, the result has other bits too. */
MORF__INLINE stored blend_normal(enum format format, struct products color, stored under,
                                 struct masks masks)
{
    uint32_t bits = reorder(format, under), kept = 128 - color.alpha;
    uint32_t pair = color.pair + pair_of_pixel(format, bits, masks.pair) * kept;
    uint32_t green = color.green + green_of_pixel(format, bits) * kept;
    if (size_of(format) == 4)
        return reorder(format, (pair >> 7 & masks.pair) | green >> 7 << 8 | color.alpha << 24);
    pair &= 0x7C007C00U;
    return reorder(format, (green >> 4 & masks.green565) | pair >> 15 | pair >> 10);
}

MORF__INLINE stored blend_any(enum format format, const morf__brush *brush, morf__rgba color,
                              stored under)
{
    if (brush->blend != MORF_BLEND_OFF) {
        uint32_t bits = reorder(format, under), pair = pair_of_pixel(format, bits, MORF__PAIR);
        morf__rgba frame = size_of(format) == 4 ? in_order(format, bits)
                                                : (pair << 16 | pair >> 16) | 0x80000000U |
                                                      green_of_pixel(format, bits) << 8;
        color = morf__blend(brush, color, frame);
    }
    return encode(format, color);
}

/* Any blend, at any address. */
MORF__INLINE void write_any(enum format format, uint8_t *pixel, const uint8_t *colors, int count,
                            const morf__brush *brush)
{
    const int size = size_of(format);
    do {
        morf__rgba color = morf__load(colors, 4);
        if (color >> 24 != brush->skipped_alpha) {
            uint32_t aligned;
            void *at = MORF__ANY_ALIGNMENT ? (void *)pixel : &aligned;
            for (int i = 0; !MORF__ANY_ALIGNMENT && i < size; i++)
                ((uint8_t *)at)[i] = pixel[i];
            morf__store(at, size, blend_any(format, brush, color, morf__load(at, size)));
            for (int i = 0; !MORF__ANY_ALIGNMENT && i < size; i++)
                pixel[i] = ((uint8_t *)at)[i];
        }
        pixel += size;
        colors += 4;
    } while (--count > 0);
}

/* With `repeats`, a pixel is not blended again if it and its colour are like the last. */
MORF__INLINE void write_normal(enum format format, bool repeats, morf__span_writer *any,
                               uint8_t *pixel, const uint8_t *colors, int count,
                               const morf__brush *brush)
{
    const int size = size_of(format), scale = 4 / size;
    const struct masks masks = make_masks();
    /* One offset that counts up to 0 is the cheapest way to step through both. */
    ptrdiff_t at = -count * size;
    pixel -= at;
    colors += count * 4;
    do {
        const morf__rgba color = morf__load(colors + at * scale, 4);
        if (repeats && color >> 24 == 0)
            continue;
        if (MORF__LIKELY((int32_t)color >= 1 << 24)) { /* an alpha from 1 to 127 */
            const stored under = morf__load(pixel + at, size);
            const stored result =
                blend_normal(format, products_of(format, color, masks), under, masks);
            morf__store(pixel + at, size, result);
            while (repeats && at + size != 0 &&
                   morf__load(colors + (at + size) * scale, 4) == color &&
                   morf__load(pixel + at + size, size) == under) {
                at += size;
                morf__store(pixel + at, size, result);
            }
        } else if (color >> 24 == 128) {
            morf__store(pixel + at, size, encode(format, color));
        } else if (color >> 24 != 0) {
            any(pixel + at, (morf__rgba[]){color}, 1, brush);
        }
    } while ((at += size) != 0);
}

MORF__INLINE void write_replace(enum format format, uint8_t *pixel, const uint8_t *colors,
                                int count)
{
    const uint8_t *end = colors + count * 4;
    do {
        morf__rgba color = morf__load(colors, 4);
        if (color >> 24 != 0)
            morf__store(pixel, size_of(format), encode(format, color));
        pixel += size_of(format);
        colors += 4;
    } while (colors != end);
}

MORF__NOINLINE void morf__fill_pixels(uint8_t *at, uint8_t *end, uint32_t word)
{
    if ((uintptr_t)at & 2 && (uintptr_t)end - (uintptr_t)at >= 2) {
        morf__store(at, 2, morf__little_endian() ? word : word >> 16);
        word = word << 16 | word >> 16;
        at += 2;
    }
    size_t size = (size_t)(end - at);
    if (size & 2)
        morf__store(end - 2, 2, morf__little_endian() ? word : word >> 16);
    for (; size & 28; size -= 4, at += 4)
        morf__store32(at, word);
    if (size < 32)
        return;
    end = at + size / 32 * 32;
    do {
        morf__store32(at, word);
        morf__store32(at + 4, word);
        morf__store32(at + 8, word);
        morf__store32(at + 12, word);
        morf__store32(at + 16, word);
        morf__store32(at + 20, word);
        morf__store32(at + 24, word);
        morf__store32(at + 28, word);
        at += 32;
    } while (at != end);
}

/* What lies under a blended shape is mostly flat, so a pixel like the last is not blended again. */
MORF__INLINE void blend_row(enum format format, uint8_t *pixel, const uint8_t *end,
                            morf__rgba color)
{
    const int size = size_of(format);
    const struct masks masks = make_masks();
    const struct products products = products_of(format, color, masks);
    for (stored under = morf__load(pixel, size);;) {
        stored before = under, after = blend_normal(format, products, under, masks);
        do {
            morf__store(pixel, size, after);
            pixel += size;
            if (pixel == end)
                return;
            under = morf__load(pixel, size);
        } while (under == before);
    }
}

typedef void row_blender(uint8_t *pixel, const uint8_t *end, morf__rgba color);

MORF__INLINE void paint_solid(enum format format, row_blender *blend, const morf__brush *brush,
                              morf__patch *patch)
{
    const int size = size_of(format);
    const morf__rgba color = brush->color;
    const uint32_t word = encode(format, color) * (size == 4 ? 1 : 0x10001U);
    const bool aligned = (((uintptr_t)patch->pixels | (uintptr_t)patch->stride) & 1) == 0 &&
                         morf__is_aligned(patch->pixels, patch->stride, size);
    const bool covers = aligned && morf__covers(brush);
    /* Rows with no gaps between them are one. */
    if (!patch->outline && patch->stride == patch->width * size) {
        patch->width *= patch->height;
        patch->height = 1;
    }
    do {
        uint8_t *pixel = patch->pixels, *end = pixel + patch->width * size;
        if (covers)
            morf__fill_pixels(pixel, end, word);
        else if (aligned && brush->blend == MORF_BLEND_NORMAL && color >> 24 < 128)
            blend(pixel, end, color);
        else
            for (; pixel < end; pixel += size)
                patch->writers->any(pixel, &brush->color, 1, brush);
    } while (morf__patch_down(patch));
}

#define TABLE(name, format, bits)                                                                  \
    .pixel_size = (bits) / 8, .swapped = (format) == BGRA || (format) == RGB565_BE,                \
    .any = any_##name, .normal = normal_##name, .replace = replace_##name, .solid = solid_##name

#define WRITERS(name, format, bits)                                                                \
    static MORF__NOINLINE MORF__COMPACT void any_##name(uint8_t *pixel, const void *colors,        \
                                                        int count, const morf__brush *brush)       \
    {                                                                                              \
        write_any(format, pixel, colors, count, brush);                                            \
    }                                                                                              \
    static void normal_##name(uint8_t *pixel, const void *colors, int count,                       \
                              const morf__brush *brush)                                            \
    {                                                                                              \
        write_normal(format, false, any_##name, pixel, colors, count, brush);                      \
    }                                                                                              \
    static void repeating_##name(uint8_t *pixel, const void *colors, int count,                    \
                                 const morf__brush *brush)                                         \
    {                                                                                              \
        write_normal(format, true, any_##name, pixel, colors, count, brush);                       \
    }                                                                                              \
    static void replace_##name(uint8_t *pixel, const void *colors, int count,                      \
                               const morf__brush *brush)                                           \
    {                                                                                              \
        (void)brush;                                                                               \
        write_replace(format, pixel, colors, count);                                               \
    }                                                                                              \
    static MORF__NOINLINE void row_##name(uint8_t *pixel, const uint8_t *end, morf__rgba color)    \
    {                                                                                              \
        blend_row(format, pixel, end, color);                                                      \
    }                                                                                              \
    static MORF__COMPACT void solid_##name(const morf__brush *brush, morf__patch *patch)           \
    {                                                                                              \
        paint_solid(format, row_##name, brush, patch);                                             \
    }                                                                                              \
    const morf__writers morf__writers_##name = {TABLE(name, format, bits),                         \
                                                .repeating = repeating_##name,                     \
                                                .on_ground = morf__write_on_ground##bits};         \
    const morf__writers morf__lean_writers_##name = {TABLE(name, format, bits),                    \
                                                     .repeating = normal_##name}

WRITERS(rgba, RGBA, 32);
WRITERS(bgra, BGRA, 32);
WRITERS(rgb565_le, RGB565_LE, 16);
WRITERS(rgb565_be, RGB565_BE, 16);
