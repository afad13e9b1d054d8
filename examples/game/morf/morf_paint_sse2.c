/* The vector kernels in SSE2, which every x86-64 CPU has. */
#include "morf_paint.h"

#ifdef MORF__HAS_SSE2
#define LANES 4
#define TARGET
#define KERNEL32 morf__paint32_sse2
#define KERNEL16 morf__paint16_sse2
#include "morf_paint_lanes.h"

#include <emmintrin.h>

VECTOR halves widen_low(vec bytes)
{
    return (halves)_mm_unpacklo_epi8((__m128i)bytes, _mm_setzero_si128());
}

VECTOR halves widen_high(vec bytes)
{
    return (halves)_mm_unpackhi_epi8((__m128i)bytes, _mm_setzero_si128());
}

VECTOR vec narrow(halves low, halves high)
{
    return (vec)_mm_packus_epi16((__m128i)low, (__m128i)high);
}

VECTOR halves least(halves a, halves b)
{
    return (halves)_mm_min_epi16((__m128i)a, (__m128i)b);
}

VECTOR halves most(halves a, halves b)
{
    return (halves)_mm_max_epi16((__m128i)a, (__m128i)b);
}

VECTOR halves scale(halves difference, halves factor)
{
    return (halves)_mm_mulhi_epi16((__m128i)(difference * 128), (__m128i)(factor * 4));
}

VECTOR vec dot(halves a, halves b)
{
    return (vec)_mm_madd_epi16((__m128i)a, (__m128i)b);
}

VECTOR vec modulate(vec texels, vec color)
{
    __m128i factors = (__m128i)(widen_low(color) * 2), zero = {0};
    return narrow((halves)_mm_mulhi_epu16(_mm_unpacklo_epi8(zero, (__m128i)texels), factors),
                  (halves)_mm_mulhi_epu16(_mm_unpackhi_epi8(zero, (__m128i)texels), factors));
}

VECTOR vec swap_red_blue_if(bool swapped, vec pixels)
{
    vec pair = pixels & 0x00FF00FFU;
    return swapped ? (pixels ^ pair) | pair << 16 | pair >> 16 : pixels;
}

VECTOR bool any_alpha_over_128(vec pixels)
{
    return _mm_movemask_epi8((__m128i)((signed_vec)(pixels >> 24) > 128)) != 0;
}

VECTOR vec take_alpha(vec blended, vec source)
{
    return choose(((signed_vec)(source >> 24) > 0) & (signed_vec)splat(0xFF000000U), source,
                  blended);
}

/* Only `first` is used: the weight, in both halves of a lane. */
VECTOR weights weights_in(vec lanes, int byte, int bits)
{
    vec weight = lanes >> byte * 8 & 0xFF;
    (void)bits;
    return (weights){weight | weight << 16, splat(0)};
}

/* Even and odd bytes are mixed apart, which needs no shuffle. Each sum is right in its own byte. */
VECTOR vec mix(vec a, vec b, weights weight, int bits)
{
    unsigned_halves from = (unsigned_halves)a, to = (unsigned_halves)b;
    unsigned_halves factor = (unsigned_halves)weight.first;
    unsigned_halves even = ((to & 0xFF) - (from & 0xFF)) * factor >> bits & 0xFF;
    unsigned_halves odd = ((to >> 8) - (from >> 8)) * factor << (8 - bits) & 0xFF00;
    return (vec)_mm_add_epi8((__m128i)a, (__m128i)(even | odd));
}

VECTOR __m128 two_pairs(const uint8_t *base, const uint32_t *offsets)
{
    return (__m128)_mm_set_epi64x((long long)*(const loose_pair *)(base + offsets[1]),
                                  (long long)*(const loose_pair *)(base + offsets[0]));
}

VECTOR void gather_pairs(const uint8_t *base, const uint32_t *offsets, vec *left, vec *right)
{
    __m128 first = two_pairs(base, offsets), second = two_pairs(base, offsets + 2);
    *left = (vec)_mm_shuffle_ps(first, second, 0x88);
    *right = (vec)_mm_shuffle_ps(first, second, 0xDD);
}

#include "morf_paint_vector.h"
#endif
