/* The word kernel's writers. Each is written once, and made for each format of surface. */
#include "morf_paint_word.h"

/* A pixel as it is stored, read in the CPU's order. */
typedef uint32_t stored;

/* The normal blend of any colour onto a pixel, as a function apart for the rare cases of loops. */
typedef stored blender(morf__rgba color, stored under);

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

/* Red and blue are blended as a pair, with blue in the low half but in RGBA. */
MORF__INLINE uint32_t pair_of_color(enum format format, morf__rgba color)
{
    return (format == RGBA ? color : color << 16 | color >> 16) & MORF__PAIR;
}

MORF__INLINE uint32_t pair_of_pixel(enum format format, uint32_t bits)
{
    return (size_of(format) == 4 ? bits : ((bits | bits << 5) & 0x001F001FU) * 33 >> 2) &
           MORF__PAIR;
}

MORF__INLINE uint32_t green_of_pixel(enum format format, uint32_t bits)
{
    return size_of(format) == 4 ? bits >> 8 & 0xFF : (bits & 0x7E0) * 65 >> 9;
}

/* The normal blend, for an alpha of 128 at most. The colour's channels come multiplied by that. */
MORF__INLINE stored blend_products(enum format format, uint32_t pair, uint32_t green,
                                   uint32_t alpha, stored under)
{
    uint32_t bits = reorder(format, under);
    pair += pair_of_pixel(format, bits) * (128 - alpha);
    green += green_of_pixel(format, bits) * (128 - alpha);
    if (size_of(format) == 4)
        return reorder(format, (pair >> 7 & MORF__PAIR) | green >> 7 << 8 | alpha << 24);
    return reorder(format, (pair >> 26 << 6 | green >> 9) << 5 | (pair >> 10 & 31));
}

MORF__INLINE stored blend_normal(enum format format, morf__rgba color, stored under)
{
    uint32_t alpha = color >> 24;
    return blend_products(format, pair_of_color(format, color) * alpha, (color >> 8 & 0xFF) * alpha,
                          alpha, under);
}

MORF__INLINE stored blend_any(enum format format, const morf__brush *brush, morf__rgba color,
                              stored under)
{
    if (brush->blend != MORF_BLEND_OFF) {
        uint32_t bits = reorder(format, under), pair = pair_of_pixel(format, bits);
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

MORF__INLINE stored blend_apart(enum format format, morf__span_writer *any, morf__rgba color,
                                stored under)
{
    static const morf__brush normal = {.blend = MORF_BLEND_NORMAL};
    if (color >> 24 <= 128)
        return color >> 24 == 0 ? under : blend_normal(format, color, under);
    uint32_t pixel;
    morf__store(&pixel, size_of(format), under);
    any((uint8_t *)&pixel, (morf__rgba[]){color}, 1, &normal);
    return morf__load(&pixel, size_of(format));
}

MORF__INLINE void blend_pixel(enum format format, blender *apart, uint8_t *pixel, morf__rgba color)
{
    const int size = size_of(format);
    uint32_t alpha = color >> 24;
    if (alpha == 0)
        return;
    if (MORF__LIKELY(alpha < 128))
        morf__store(pixel, size, blend_normal(format, color, morf__load(pixel, size)));
    else if (alpha == 128)
        morf__store(pixel, size, encode(format, color));
    else
        morf__store(pixel, size, apart(color, morf__load(pixel, size)));
}

MORF__INLINE void write_normal(enum format format, blender *apart, uint8_t *pixel,
                               const uint8_t *colors, int count)
{
    const uint8_t *end = colors + count * 4;
    do {
        blend_pixel(format, apart, pixel, morf__load(colors, 4));
        pixel += size_of(format);
        colors += 4;
    } while (colors != end);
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

/* Repeats a word over aligned pixels, of either size. */
static MORF__NOINLINE void fill(uint8_t *at, uint8_t *end, uint32_t word)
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
    for (size /= 32; size > 0; size--, at += 32) {
        morf__store32(at, word);
        morf__store32(at + 4, word);
        morf__store32(at + 8, word);
        morf__store32(at + 12, word);
        morf__store32(at + 16, word);
        morf__store32(at + 20, word);
        morf__store32(at + 24, word);
        morf__store32(at + 28, word);
    }
}

/* What lies under a blended shape is mostly flat, so a pixel like the last is not blended again. */
MORF__INLINE void blend_row(enum format format, uint8_t *pixel, const uint8_t *end,
                            morf__rgba color)
{
    const int size = size_of(format);
    const uint32_t alpha = color >> 24, pair = pair_of_color(format, color) * alpha;
    const uint32_t green = (color >> 8 & 0xFF) * alpha;
    for (stored under = morf__load(pixel, size);;) {
        stored before = under, after = blend_products(format, pair, green, alpha, under);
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
            fill(pixel, end, word);
        else if (aligned && brush->blend == MORF_BLEND_NORMAL && color >> 24 < 128)
            blend(pixel, end, color);
        else
            for (; pixel < end; pixel += size)
                patch->writers->any(pixel, &brush->color, 1, brush);
    } while (morf__patch_down(patch));
}

/* Glyphs and icons mostly lie on one colour, the ground. What each of the 16 colours gives there
 * is worked out once. */
struct ground {
    stored results[16]; /* 0 where not yet known */
    const morf__rgba *colors;
    stored pixel;
};

MORF__INLINE void write_nibble(enum format format, blender *apart, struct ground *ground,
                               stored flat, uint8_t *pixel, unsigned index)
{
    const int size = size_of(format);
    if (morf__load(pixel, size) == flat) {
        stored result = ground->results[index];
        if (MORF__UNLIKELY(result == 0)) {
            result = apart(ground->colors[index], flat) | (size == 2 ? 0x10000U : 0);
            ground->results[index] = result;
        }
        morf__store(pixel, size, result);
    } else {
        blend_pixel(format, apart, pixel, ground->colors[index]);
    }
}

MORF__INLINE void write_nibbles(enum format format, blender *apart, const morf__reading *reading,
                                const uint8_t *row, size_t x, const morf__patch *patch)
{
    const int size = size_of(format);
    /* A byte of two clear texels, if index 0 is clear. */
    const unsigned blank = reading->tinted[0] >> 24 == 0 ? 0 : 256;
    struct ground ground;
    ground.colors = reading->tinted;
    ground.pixel = 0;
    row += x / 2;
    for (ptrdiff_t y = 0; y < patch->height; y++, row += reading->sampler.stride) {
        uint8_t *pixel = patch->pixels + y * patch->stride,
                *last = pixel + (patch->width - 1) * size;
        stored flat = morf__load(pixel, size);
        if (y == 0 || (flat != ground.pixel && flat == morf__load(last, size))) {
            ground.pixel = flat;
            for (int i = 0; i < 16; i += 4)
                ground.results[i] = ground.results[i + 1] = ground.results[i + 2] =
                    ground.results[i + 3] = 0;
        }
        flat = ground.pixel;

        const uint8_t *texels = row;
        unsigned pair = *texels++;
        if (x % 2)
            goto right;
        for (;; pair = *texels++) {
            if (pair == blank) {
                if (last - pixel <= size)
                    break;
                pixel += 2 * size;
                continue;
            }
            write_nibble(format, apart, &ground, flat, pixel, pair & 15);
            if (pixel == last)
                break;
            pixel += size;
        right:
            write_nibble(format, apart, &ground, flat, pixel, pair >> 4);
            if (pixel == last)
                break;
            pixel += size;
        }
    }
}

#define WRITERS(name, format)                                                                      \
    static MORF__NOINLINE void any_##name(uint8_t *pixel, const void *colors, int count,           \
                                          const morf__brush *brush)                                \
    {                                                                                              \
        write_any(format, pixel, colors, count, brush);                                            \
    }                                                                                              \
    static MORF__NOINLINE stored apart_##name(morf__rgba color, stored under)                      \
    {                                                                                              \
        return blend_apart(format, any_##name, color, under);                                      \
    }                                                                                              \
    static void normal_##name(uint8_t *pixel, const void *colors, int count,                       \
                              const morf__brush *brush)                                            \
    {                                                                                              \
        (void)brush;                                                                               \
        write_normal(format, apart_##name, pixel, colors, count);                                  \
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
    static void solid_##name(const morf__brush *brush, morf__patch *patch)                         \
    {                                                                                              \
        paint_solid(format, row_##name, brush, patch);                                             \
    }                                                                                              \
    static void nibbles_##name(const morf__reading *reading, const uint8_t *row, size_t x,         \
                               const morf__patch *patch)                                           \
    {                                                                                              \
        write_nibbles(format, apart_##name, reading, row, x, patch);                               \
    }                                                                                              \
    const morf__writers morf__writers_##name = {                                                   \
        .pixel_size = (format) == RGBA || (format) == BGRA ? 4 : 2,                                \
        .swapped = (format) == BGRA || (format) == RGB565_BE,                                      \
        .any = any_##name,                                                                         \
        .normal = normal_##name,                                                                   \
        .replace = replace_##name,                                                                 \
        .solid = solid_##name,                                                                     \
        .nibbles = nibbles_##name}

WRITERS(rgba, RGBA);
WRITERS(bgra, BGRA);
WRITERS(rgb565_le, RGB565_LE);
WRITERS(rgb565_be, RGB565_BE);
