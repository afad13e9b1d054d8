/* The kernel for 32-bit surfaces in AVX-512 (F, BW, DQ and VL). It paints what gains most from wide
 * vectors and their permutes: rectangles under the normal blend, either solid or with a texel to a
 * pixel. The rest goes to AVX2. Only this code is compiled for the set, so the file needs no
 * flag. */
#include "morf_paint.h"

#ifdef MORF__HAS_AVX512
/* gcc's x86 intrinsics bring in <stdlib.h>, for a function that is not needed here. */
#if !__STDC_HOSTED__ && !defined(_MM_MALLOC_H_INCLUDED)
#define _MM_MALLOC_H_INCLUDED
#endif
#include <immintrin.h>

#define TARGET __attribute__((target("avx512f,avx512bw,avx512dq,avx512vl")))
#define VECTOR TARGET MORF__INLINE
#define OUT_OF_LINE TARGET static MORF__NOINLINE

enum { LANES = 16, GROUP = 4 * LANES, ROWS_AHEAD = 3 };
#define MOST_OPAQUE 0x80FFFFFFU /* the largest colour whose alpha is not over 128 */
#define ALL_LANES ((__mmask16)0xFFFF)

enum source { SOLID, TEXELS, TINTED_TEXELS, INDICES8, INDICES4 };

/* A column of a patch: a group of vectors wide, or a single one of which `lanes` are painted. */
struct strip {
    uint8_t *pixels;
    const uint8_t *row; /* of the image */
    ptrdiff_t stride, texel_stride;
    size_t x;
    int height;
    __mmask16 lanes;
    bool swapped;
    morf__rgba color;
    const morf__rgba *palette; /* tinted already */
};

/* The constants of a strip's loop. */
struct ink {
    __m512i color;                              /* for INDICES4, the palette */
    __m512i even_order, odd_order, alpha_order; /* shuffles, the first in the surface's order */
    __m512i negate, bias, down7, up1, alpha_mask, most_opaque;
    __m512i kept_even, kept_odd, added_even, added_odd; /* a solid colour's blend */
    const morf__rgba *palette;
    __mmask64 even_bytes, odd_bytes;
    __mmask32 low_halves;
};

VECTOR __m512i splat(uint32_t value)
{
    return _mm512_set1_epi32((int)value);
}

/* For a shuffle that gives each lane the bytes of its own that `order` names. */
VECTOR __m512i in_each_lane(uint32_t order)
{
    return _mm512_add_epi32(_mm512_set4_epi32(0x0C0C0C0C, 0x08080808, 0x04040404, 0), splat(order));
}

/* Hides a constant, which gcc would otherwise make afresh for every vector. */
#define HIDE(constant, kind) __asm__("" : "+" kind(constant))

VECTOR __m512i hidden(__m512i constant)
{
    HIDE(constant, "v");
    return constant;
}

/* For an alpha from 1 to 127. A channel becomes (frame * kept + added) >> 7. */
VECTOR void start_solid(struct ink *ink, morf__rgba color)
{
    const uint32_t alpha = color >> 24, kept = 128 - alpha;
    ink->kept_even = splat(kept * 0x00020002U);
    ink->kept_odd = splat(kept << 9);
    ink->added_even = splat(((color & 0x00FF00FFU) * alpha + kept * 0x00800080U) * 2);
    ink->added_odd = splat(((color >> 8 & 0xFF) * alpha + kept * 128) * 2 | alpha << 24);
}

VECTOR void start_ink(struct ink *ink, enum source from, const struct strip *strip)
{
    ink->palette = strip->palette;
    ink->color = from == INDICES4 ? _mm512_loadu_si512(strip->palette) : splat(strip->color);
    if (from == SOLID)
        start_solid(ink, strip->swapped ? morf__swap_red_blue(strip->color) : strip->color);
    ink->even_order = in_each_lane(strip->swapped ? 0x00000202 : 0x02020000);
    ink->odd_order = hidden(in_each_lane(0x03030101));
    ink->alpha_order = hidden(in_each_lane(0x03030303));
    ink->negate = hidden(splat(0xFF00FF00U));
    ink->bias = hidden(splat(0x01800180));
    ink->down7 = hidden(_mm512_set1_epi16(-512));
    ink->up1 = hidden(_mm512_set1_epi16(-2));
    ink->alpha_mask = hidden(splat(0xFF000000U));
    ink->most_opaque = hidden(splat(MOST_OPAQUE));
    ink->even_bytes = 0x5555555555555555U;
    ink->odd_bytes = ~ink->even_bytes;
    ink->low_halves = 0x55555555U;
    HIDE(ink->even_bytes, "Yk");
    HIDE(ink->odd_bytes, "Yk");
    HIDE(ink->low_halves, "Yk");
}

/* texels * color >> 7 in every channel, limited to 255. */
VECTOR __m512i modulate(__m512i texels, __m512i color)
{
    __m512i zero = _mm512_setzero_si512();
    __m512i factors = _mm512_slli_epi16(_mm512_unpacklo_epi8(color, zero), 1);
    return _mm512_packus_epi16(_mm512_mulhi_epu16(_mm512_unpacklo_epi8(zero, texels), factors),
                               _mm512_mulhi_epu16(_mm512_unpackhi_epi8(zero, texels), factors));
}

/* The normal blend, for an alpha of 128 at most. Each channel of the frame is paired with the
 * colour's, and the two are weighed by signed bytes: alpha - 128 and -alpha, since -128 fits in one
 * and 128 does not. */
VECTOR __m512i blend(const struct ink *ink, __m512i colors, __m512i frame)
{
    __m512i alphas = _mm512_shuffle_epi8(colors, ink->alpha_order);
    __m512i weights = _mm512_add_epi8(_mm512_xor_si512(alphas, ink->negate), ink->bias);
    __m512i even = _mm512_mask_shuffle_epi8(frame, ink->odd_bytes, colors, ink->even_order);
    __m512i odd = _mm512_mask_shuffle_epi8(colors, ink->even_bytes, frame, ink->odd_order);
    even = _mm512_mulhi_epi16(_mm512_maddubs_epi16(even, weights), ink->down7);
    odd =
        _mm512_mask_mullo_epi16(odd, ink->low_halves, _mm512_maddubs_epi16(odd, weights), ink->up1);
    return _mm512_mask_blend_epi8(ink->even_bytes, odd, even);
}

/* The frame's channels are taken as signed, so that the weight can be doubled and the result lands
 * in a byte. */
VECTOR __m512i blend_solid(const struct ink *ink, __m512i frame)
{
    frame = _mm512_xor_si512(frame, _mm512_set1_epi8(-128));
    __m512i even = _mm512_add_epi16(_mm512_maddubs_epi16(ink->kept_even, frame), ink->added_even);
    __m512i odd = _mm512_add_epi16(_mm512_maddubs_epi16(ink->kept_odd, frame), ink->added_odd);
    return _mm512_mask_shuffle_epi8(odd, ink->even_bytes, even, ink->odd_order);
}

/* Looks among 64 colours. A permute looks among 32, and leaves its index in the other lanes. */
VECTOR __m512i look_up_64(const morf__rgba *colors, __m512i indices, __mmask16 upper)
{
    indices = _mm512_mask2_permutex2var_epi32(_mm512_loadu_si512(colors + 32), indices, upper,
                                              _mm512_loadu_si512(colors + 48));
    return _mm512_mask2_permutex2var_epi32(_mm512_loadu_si512(colors), indices, _knot_mask16(upper),
                                           _mm512_loadu_si512(colors + 16));
}

/* Palettes are sorted, so in smooth art neighbours have near indices. If all lie among the 64
 * colours around a middle one, that takes a quarter of the permutes. */
VECTOR __m512i look_up_bytes(const morf__rgba *palette, __m128i bytes, unsigned middle)
{
    __m512i indices = _mm512_cvtepu8_epi32(bytes);
    /* From a table, since a load spreads a number over the lanes for nothing. */
    static const int32_t firsts[] = {-32, -16, 0,   16,  32,  48,  64,  80, 96,
                                     112, 128, 144, 160, 176, 192, 208, 224};
    size_t block = (middle + LANES / 2) / LANES;
    __m512i near = _mm512_sub_epi32(indices, _mm512_set1_epi32(firsts[block]));
    if (MORF__LIKELY(_mm512_test_epi32_mask(near, splat(~63U)) == 0))
        return look_up_64(palette - 32 + block * LANES, near,
                          _mm512_test_epi32_mask(near, splat(32)));

    __m128i doubled = _mm_add_epi8(bytes, bytes);
    __mmask16 bit7 = _mm_movepi8_mask(bytes), bit6 = _mm_movepi8_mask(doubled);
    __mmask16 bit5 = _mm_movepi8_mask(_mm_add_epi8(doubled, doubled));
    return _mm512_mask_blend_epi32(
        bit7,
        _mm512_mask_blend_epi32(bit6, look_up_64(palette, indices, bit5),
                                look_up_64(palette + 64, indices, bit5)),
        _mm512_mask_blend_epi32(bit6, look_up_64(palette + 128, indices, bit5),
                                look_up_64(palette + 192, indices, bit5)));
}

/* The texels from column x on. Only bytes that hold those of `lanes` are read. */
VECTOR __m512i look_up_nibbles(__m512i palette, const uint8_t *row, size_t x, __mmask16 lanes)
{
    const __m512i places = _mm512_add_epi32(
        _mm512_set_epi32(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0), splat(x % 2));
    size_t count = 32U - (unsigned)__builtin_clz(lanes), bytes = (count + x % 2 + 1) / 2;
    __m128i pairs = _mm_maskz_loadu_epi8((__mmask16)((1U << bytes) - 1), row + x / 2);
    __m512i words =
        _mm512_permutexvar_epi32(_mm512_srli_epi32(places, 3), _mm512_castsi128_si512(pairs));
    return _mm512_permutexvar_epi32(_mm512_rorv_epi32(words, _mm512_slli_epi32(places, 2)),
                                    palette);
}

VECTOR __m512i read_colors(const struct ink *ink, enum source from, const uint8_t *row, size_t x,
                           __mmask16 lanes)
{
    if (from == SOLID)
        return ink->color;
    if (from == INDICES4)
        return look_up_nibbles(ink->color, row, x, lanes);
    if (from == INDICES8)
        return look_up_bytes(ink->palette, _mm_maskz_loadu_epi8(lanes, row + x),
                             row[lanes == ALL_LANES ? x + LANES / 2 : x]);
    __m512i texels = _mm512_maskz_loadu_epi32(lanes, row + x * 4);
    return from == TEXELS ? texels : modulate(texels, ink->color);
}

VECTOR void write_colors(const struct ink *ink, enum source from, uint8_t *pixels, __m512i colors,
                         __m512i frame, __mmask16 lanes)
{
    if (from != SOLID)
        lanes = _mm512_mask_test_epi32_mask(lanes, colors, ink->alpha_mask);
    _mm512_mask_storeu_epi32(pixels, lanes,
                             from == SOLID ? blend_solid(ink, frame) : blend(ink, colors, frame));
}

/* Returns how many rows it painted: it stops before one that has an alpha over 128. A CPU does not
 * foresee the jump from one short row to the next, so it is told. */
VECTOR int paint_strip(const struct strip *strip, enum source from, int vectors)
{
    const bool has_texels = from == TEXELS || from == TINTED_TEXELS;
    const struct strip it = *strip;
    const __mmask16 lanes = vectors == 1 ? it.lanes : ALL_LANES;
    struct ink ink;
    start_ink(&ink, from, strip);
    for (ptrdiff_t y = 0; y < it.height; y++) {
        uint8_t *pixels = it.pixels + y * it.stride;
        const uint8_t *row = from == SOLID ? NULL : it.row + y * it.texel_stride;
        __m512i colors[GROUP / LANES], frames[GROUP / LANES], most = _mm512_setzero_si512();
        __builtin_prefetch(pixels + ROWS_AHEAD * it.stride + vectors * LANES * 4 - 1, 1);
#pragma GCC unroll 4
        for (int i = 0; i < vectors; i++) {
            size_t x = it.x + (size_t)i * LANES;
            __builtin_prefetch(pixels + ROWS_AHEAD * it.stride + i * LANES * 4, 1);
            if (has_texels)
                __builtin_prefetch(row + ROWS_AHEAD * it.texel_stride + x * 4);
            frames[i] = hidden(_mm512_maskz_loadu_epi32(lanes, pixels + i * LANES * 4));
            colors[i] = read_colors(&ink, from, row, x, lanes);
            most = i == 0 ? colors[i] : _mm512_max_epu32(most, colors[i]);
        }
        if (has_texels && MORF__UNLIKELY(_mm512_cmpgt_epu32_mask(most, ink.most_opaque) != 0))
            return (int)y;
#pragma GCC unroll 4
        for (int i = 0; i < vectors; i++)
            write_colors(&ink, from, pixels + i * LANES * 4, colors[i], frames[i], lanes);
    }
    return it.height;
}

typedef int strip_painter(const struct strip *strip, bool is_group);

#define PAINTER(name, from)                                                                        \
    OUT_OF_LINE int name(const struct strip *strip, bool is_group)                                 \
    {                                                                                              \
        return is_group ? paint_strip(strip, from, GROUP / LANES) : paint_strip(strip, from, 1);   \
    }

PAINTER(paint_solid, SOLID)
PAINTER(paint_texels, TEXELS)
PAINTER(paint_tinted_texels, TINTED_TEXELS)
PAINTER(paint_indices8, INDICES8)
PAINTER(paint_indices4, INDICES4)

/* Has AVX2 paint a part of a patch. */
static void give_up(const morf__brush *brush, morf__patch part, int x, int y, int width, int height)
{
    part.pixels += y * part.stride + x * 4;
    part.u.at.whole += (uint32_t)x * 16;
    part.v.at.whole += (uint32_t)y * 16;
    part.width = width;
    part.height = height;
    morf__paint32_avx2(brush, &part);
}

static void paint_strips(strip_painter *paint, const morf__brush *brush, const morf__patch *patch,
                         const morf__rgba *palette)
{
    struct strip strip = {.stride = patch->stride,
                          .swapped = patch->swapped,
                          .color = brush->color,
                          .palette = palette};
    /* Neighbouring strips share lines of the cache, so a wide patch goes a few rows at a time. */
    const int rows = patch->width > 2 * GROUP ? 8 : 64;
    for (int y = 0; y < patch->height; y += rows) {
        strip.height = (int)morf__lesser(rows, patch->height - y);
        if (brush->image) {
            strip.texel_stride = (ptrdiff_t)morf_image_stride(brush->image);
            strip.row = morf_image_texels(brush->image) +
                        ((int)patch->v.at.whole / 16 + y) * strip.texel_stride;
        }
        for (int x = 0, width; x < patch->width; x += width) {
            width = patch->width - x >= GROUP ? GROUP : (int)morf__lesser(LANES, patch->width - x);
            strip.pixels = patch->pixels + y * patch->stride + x * 4;
            strip.x = brush->image ? patch->u.at.whole / 16 + (size_t)x : 0;
            strip.lanes = (__mmask16)(width < LANES ? (1U << width) - 1 : (unsigned)ALL_LANES);
            int done = paint(&strip, width == GROUP);
            if (done < strip.height)
                give_up(brush, *patch, x, y + done, width, strip.height - done);
        }
    }
}

OUT_OF_LINE void paint_indexed(const morf__brush *brush, morf__patch *patch, unsigned format)
{
    /* With room on both sides for the colours around any index; what lies there is never used. */
    enum { MARGIN = 2, VECTORS = 256 / LANES };
    __m512i room[MARGIN + VECTORS + MARGIN], *palette = room + MARGIN,
                                             most = _mm512_setzero_si512();
    palette[-2] = palette[-1] = palette[VECTORS] = palette[VECTORS + 1] = most;
    for (int i = 0; i < (format == MORF_PSMT8 ? VECTORS : 1); i++) {
        __m512i colors = _mm512_loadu_si512(brush->palette + i * LANES);
        palette[i] = brush->color == MORF__NEUTRAL ? colors : modulate(colors, splat(brush->color));
        most = _mm512_max_epu32(most, palette[i]);
    }
    if (_mm512_cmpgt_epu32_mask(most, splat(MOST_OPAQUE)) != 0)
        morf__paint32_avx2(brush, patch);
    else
        paint_strips(format == MORF_PSMT8 ? paint_indices8 : paint_indices4, brush, patch,
                     (const morf__rgba *)palette);
}

static bool suits(const morf__brush *brush, const morf__patch *patch)
{
    uint32_t alpha = brush->color >> 24;
    if (patch->outline || patch->width < 4 || brush->blend != MORF_BLEND_NORMAL)
        return false;
    if (!brush->image)
        return alpha > 0 && alpha < 128 && alpha != brush->skipped_alpha;
    morf__sampler sampler;
    morf__sampler_start(&sampler, brush);
    return sampler.format != MORF_PSMCT16 && brush->skipped_alpha == 0 &&
           !morf__needs_filter(brush, patch) &&
           morf__is_run(&patch->u, patch->width, sampler.first_x, sampler.last_x) &&
           morf__is_run(&patch->v, patch->height, sampler.first_y, sampler.last_y);
}

void morf__paint32_avx512(const morf__brush *brush, morf__patch *patch)
{
    if (!suits(brush, patch))
        morf__paint32_avx2(brush, patch);
    else if (!brush->image)
        paint_strips(paint_solid, brush, patch, NULL);
    else if (morf_image_format(brush->image) != MORF_PSMCT32)
        paint_indexed(brush, patch, morf_image_format(brush->image));
    else
        paint_strips(brush->color == MORF__NEUTRAL ? paint_texels : paint_tinted_texels, brush,
                     patch, NULL);
}
#endif
