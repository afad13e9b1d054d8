/* The kernel for 32-bit surfaces in AVX-512 (F, BW, DQ and VL). It paints what gains most from wide
 * vectors and their permutes: rectangles under the normal blend, either solid or with a texel to a
 * pixel. The rest goes to AVX2. Only this code is compiled for the set, so the file needs no flag.
 */
#include "morf_paint.h"

#ifdef MORF__HAS_AVX512
/* gcc's x86 intrinsics bring in <stdlib.h>, for a function that is not needed here. */
#if !__STDC_HOSTED__ && !defined(_MM_MALLOC_H_INCLUDED)
#define _MM_MALLOC_H_INCLUDED
#endif
#include <immintrin.h>

#define TARGET __attribute__((target("avx512f,avx512bw,avx512dq,avx512vl")))
#define VECTOR TARGET MORF__INLINE
#define APART TARGET static MORF__NOINLINE

enum { LANES = 16, GROUP = 4 * LANES, ROWS_AHEAD = 3 };
#define ALL_LANES ((__mmask16)0xFFFF)

enum source { SOLID, TEXELS, TINTED_TEXELS, INDICES8, INDICES4 };

/* A brush and the constants of its loops, spread over the lanes. A palette is tinted already. */
struct ink {
    const morf__rgba *palette;
    size_t texels_ahead;
    __m512i color;                              /* for INDICES4, the palette */
    __m512i even_order, odd_order, alpha_order; /* shuffles, the first in the surface's order */
    __m512i negate, bias, down7, up1, alpha_mask, most_opaque;
    __mmask64 even_bytes, odd_bytes;
    __mmask32 low_halves;
    __m512i kept_even, kept_odd, added_even, added_odd; /* a solid colour's blend */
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

VECTOR void start_ink(struct ink *ink, bool swapped)
{
    ink->even_order = in_each_lane(swapped ? 0x00000202 : 0x02020000);
    ink->odd_order = hidden(in_each_lane(0x03030101));
    ink->alpha_order = hidden(in_each_lane(0x03030303));
    ink->negate = hidden(splat(0xFF00FF00U));
    ink->bias = hidden(splat(0x01800180));
    ink->down7 = hidden(_mm512_set1_epi16(-512));
    ink->up1 = hidden(_mm512_set1_epi16(-2));
    ink->alpha_mask = hidden(splat(0xFF000000U));
    ink->most_opaque = hidden(splat(0x80FFFFFFU));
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

VECTOR bool any_alpha_over_128(const struct ink *ink, __m512i colors)
{
    return _mm512_cmpgt_epu32_mask(colors, ink->most_opaque) != 0;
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
    odd = _mm512_mask_mullo_epi16(colors, ink->low_halves, _mm512_maddubs_epi16(odd, weights),
                                  ink->up1);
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

/* Paints these lanes of one vector or of a group. False, with nothing painted, at an alpha over
 * 128. A CPU does not foresee the jump from one short row to the next, so it is told. */
VECTOR bool paint_vectors(const struct ink *ink, enum source from, uint8_t *pixels, ptrdiff_t ahead,
                          const uint8_t *row, size_t x, int vectors, __mmask16 lanes)
{
    __m512i colors[GROUP / LANES], frames[GROUP / LANES], most = _mm512_setzero_si512();
#pragma GCC unroll 4
    for (int i = 0; i < vectors; i++) {
        __builtin_prefetch(pixels + i * LANES * 4 + ahead, 1);
        if (from == TEXELS || from == TINTED_TEXELS)
            __builtin_prefetch(row + (x + (size_t)i * LANES) * 4 + ink->texels_ahead);
        frames[i] = hidden(_mm512_maskz_loadu_epi32(lanes, pixels + i * LANES * 4));
        colors[i] = read_colors(ink, from, row, x + (size_t)i * LANES, lanes);
        most = i == 0 ? colors[i] : _mm512_max_epu32(most, colors[i]);
    }
    if ((from == TEXELS || from == TINTED_TEXELS) && MORF__UNLIKELY(any_alpha_over_128(ink, most)))
        return false;
#pragma GCC unroll 4
    for (int i = 0; i < vectors; i++)
        write_colors(ink, from, pixels + i * LANES * 4, colors[i], frames[i], lanes);
    return true;
}

/* Has AVX2 paint a patch from a pixel on: the rest of its row, and the rows below. */
APART void give_up(const morf__brush *brush, morf__patch *patch, int x, int y)
{
    patch->pixels += y * patch->stride;
    patch->v.at.whole += (uint32_t)y * 16;
    patch->height -= y;
    morf__patch row = *patch;
    row.pixels += x * 4;
    row.u.at.whole += (uint32_t)x * 16;
    row.width -= x;
    row.height = 1;
    morf__paint32_avx2(brush, &row);
    patch->v.at.whole += 16;
    if (morf__patch_down(patch))
        morf__paint32_avx2(brush, patch);
}

/* Returns how many pixels it painted: fewer than all at an alpha over 128. */
VECTOR ptrdiff_t paint_row(const struct ink *ink, enum source from, uint8_t *pixels,
                           ptrdiff_t ahead, const uint8_t *row, size_t left, ptrdiff_t width)
{
    ptrdiff_t x = 0;
    __builtin_prefetch(pixels + width * 4 - 1 + ahead, 1);
    for (; x + GROUP <= width; x += GROUP) {
        if (!paint_vectors(ink, from, pixels + x * 4, ahead, row, left + (size_t)x, GROUP / LANES,
                           ALL_LANES))
            return x;
    }
    for (; x < width; x += LANES) {
        __mmask16 lanes = width - x < LANES ? (__mmask16)((1U << (width - x)) - 1) : ALL_LANES;
        if (!paint_vectors(ink, from, pixels + x * 4, ahead, row, left + (size_t)x, 1, lanes))
            return x;
    }
    return width;
}

VECTOR void paint_rows(const struct ink *ink, enum source from, const morf__brush *brush,
                       morf__patch *patch)
{
    const size_t texel_stride = from == SOLID ? 0 : morf_image_stride(brush->image);
    const size_t left = from == SOLID ? 0 : patch->u.at.whole / 16;
    const ptrdiff_t stride = patch->stride, width = patch->width, height = patch->height;
    uint8_t *const top = patch->pixels;
    const uint8_t *row =
        from == SOLID ? top
                      : morf_image_texels(brush->image) + patch->v.at.whole / 16 * texel_stride;
    for (ptrdiff_t y = 0; y < height; y++, row += texel_stride) {
        ptrdiff_t done =
            paint_row(ink, from, top + y * stride, ROWS_AHEAD * stride, row, left, width);
        if (MORF__UNLIKELY(done < width)) {
            give_up(brush, patch, (int)done, (int)y);
            return;
        }
    }
}

VECTOR void paint_from(enum source from, const morf__brush *brush, morf__patch *patch)
{
    /* With room on both sides for the colours around any index; what lies there is never used. */
    __m512i palette[2 + 256 / LANES + 2], most = _mm512_setzero_si512();
    struct ink ink;
    start_ink(&ink, patch->swapped);
    ink.color = splat(brush->color);
    ink.texels_ahead = ROWS_AHEAD * morf_image_stride(brush->image);
    ink.palette = (const morf__rgba *)(palette + 2);
    palette[0] = palette[1] = palette[18] = palette[19] = most;
    for (int i = 0; i < (from == INDICES8 ? 256 / LANES : from == INDICES4); i++) {
        palette[2 + i] = modulate(_mm512_loadu_si512(brush->palette + i * LANES), ink.color);
        most = _mm512_max_epu32(most, palette[2 + i]);
    }
    if (from == INDICES4)
        ink.color = palette[2];
    if (any_alpha_over_128(&ink, most))
        morf__paint32_avx2(brush, patch);
    else
        paint_rows(&ink, from, brush, patch);
}

#define PAINTER(name, from)                                                                        \
    APART void name(const morf__brush *brush, morf__patch *patch)                                  \
    {                                                                                              \
        paint_from(from, brush, patch);                                                            \
    }

PAINTER(paint_texels, TEXELS)
PAINTER(paint_tinted_texels, TINTED_TEXELS)
PAINTER(paint_indices8, INDICES8)
PAINTER(paint_indices4, INDICES4)

/* For an alpha from 1 to 127. A channel becomes (frame * kept + added) >> 7. */
APART void paint_solid(const morf__brush *brush, morf__patch *patch)
{
    const morf__rgba color = patch->swapped ? morf__swap_red_blue(brush->color) : brush->color;
    const uint32_t alpha = color >> 24, kept = 128 - alpha;
    struct ink ink;
    start_ink(&ink, false);
    ink.color = splat(color);
    ink.kept_even = splat(kept * 0x00020002U);
    ink.kept_odd = splat(kept << 9);
    ink.added_even = splat(((color & 0x00FF00FFU) * alpha + kept * 0x00800080U) * 2);
    ink.added_odd = splat(((color >> 8 & 0xFF) * alpha + kept * 128) * 2 | alpha << 24);
    paint_rows(&ink, SOLID, brush, patch);
}

static morf__kernel *textured_painter(const morf__brush *brush, const morf__patch *patch)
{
    morf__sampler sampler;
    morf__sampler_start(&sampler, brush);
    if (brush->skipped_alpha != 0 || morf__needs_filter(brush, patch) ||
        !morf__is_run(&patch->u, patch->width, sampler.first_x, sampler.last_x) ||
        !morf__is_run(&patch->v, patch->height, sampler.first_y, sampler.last_y))
        return morf__paint32_avx2;
    if (sampler.format == MORF_PSMCT32)
        return brush->color == MORF__NEUTRAL ? paint_texels : paint_tinted_texels;
    return sampler.format == MORF_PSMT8   ? paint_indices8
           : sampler.format == MORF_PSMT4 ? paint_indices4
                                          : morf__paint32_avx2;
}

void morf__paint32_avx512(const morf__brush *brush, morf__patch *patch)
{
    uint32_t alpha = brush->color >> 24;
    if (patch->outline || patch->width < 4 || brush->blend != MORF_BLEND_NORMAL)
        morf__paint32_avx2(brush, patch);
    else if (brush->image)
        textured_painter(brush, patch)(brush, patch);
    else if (alpha > 0 && alpha < 128 && alpha != brush->skipped_alpha)
        paint_solid(brush, patch);
    else
        morf__paint32_avx2(brush, patch);
}
#endif
