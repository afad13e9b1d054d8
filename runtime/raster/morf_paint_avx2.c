/* The vector kernels in AVX2. Only they are compiled for it, so the file needs no flag. */
#include "morf_paint.h"

#ifdef MORF__HAS_AVX2
#define LANES 8
#define TARGET __attribute__((target("avx2")))
#define KERNEL32 morf__paint32_avx2
#define KERNEL16 morf__paint16_avx2
#include "morf_paint_lanes.h"

#include <immintrin.h>

VECTOR halves widen_low(vec bytes)
{
    return (halves)_mm256_unpacklo_epi8((__m256i)bytes, _mm256_setzero_si256());
}

VECTOR halves widen_high(vec bytes)
{
    return (halves)_mm256_unpackhi_epi8((__m256i)bytes, _mm256_setzero_si256());
}

VECTOR vec narrow(halves low, halves high)
{
    return (vec)_mm256_packus_epi16((__m256i)low, (__m256i)high);
}

VECTOR halves least(halves a, halves b)
{
    return (halves)_mm256_min_epi16((__m256i)a, (__m256i)b);
}

VECTOR halves most(halves a, halves b)
{
    return (halves)_mm256_max_epi16((__m256i)a, (__m256i)b);
}

VECTOR halves scale(halves difference, halves factor)
{
    return (halves)_mm256_mulhi_epi16((__m256i)(difference * 128), (__m256i)(factor * 4));
}

VECTOR vec dot(halves a, halves b)
{
    return (vec)_mm256_madd_epi16((__m256i)a, (__m256i)b);
}

/* Gives each lane the bytes of its own that `order` names. */
VECTOR vec reorder(vec lanes, uint32_t order)
{
    const vec starts = (vec){0, 1, 2, 3, 0, 1, 2, 3} * 0x04040404U;
    return (vec)_mm256_shuffle_epi8((__m256i)lanes, (__m256i)(starts + order));
}

VECTOR vec modulate(vec texels, vec color)
{
    __m256i factors = (__m256i)(widen_low(color) * 2), zero = {0};
    return narrow((halves)_mm256_mulhi_epu16(_mm256_unpacklo_epi8(zero, (__m256i)texels), factors),
                  (halves)_mm256_mulhi_epu16(_mm256_unpackhi_epi8(zero, (__m256i)texels), factors));
}

VECTOR vec swap_red_blue_if(bool swapped, vec pixels)
{
    return reorder(pixels, 0x03020100U - (uint32_t)swapped * 0x0001FFFEU);
}

/* Adding 127 sets the top bit of an alpha from 1 to 128, and of no other. */
VECTOR vec marks_of_alpha(vec pixels)
{
    return (pixels & 0xFF000000U) + 0x7F000000U;
}

VECTOR bool any_alpha_over_128(vec pixels)
{
    return !_mm256_testc_ps((__m256)marks_of_alpha(pixels), (__m256)pixels);
}

VECTOR vec take_alpha(vec blended, vec source)
{
    return (vec)_mm256_blendv_epi8((__m256i)blended, (__m256i)source,
                                   (__m256i)marks_of_alpha(source));
}

/* The two factors of each channel are signed bytes. They are negated, since -128 fits and 128 does
 * not: weight - (1 << bits), and -weight. */
VECTOR weights weights_in(vec lanes, int byte, int bits)
{
    vec repeated = reorder(lanes, (uint32_t)byte * 0x01010101U) ^ 0xFF00FF00U;
    __m256i factors =
        _mm256_add_epi8((__m256i)repeated, _mm256_set1_epi16((short)(512 - (1 << bits))));
    return (weights){(vec)_mm256_unpacklo_epi32(factors, factors),
                     (vec)_mm256_unpackhi_epi32(factors, factors)};
}

VECTOR halves weigh(__m256i pairs, vec factors, int bits)
{
    return (halves)_mm256_mulhi_epi16(_mm256_maddubs_epi16(pairs, (__m256i)factors),
                                      _mm256_set1_epi16((short)-(65536 >> bits)));
}

VECTOR vec mix(vec a, vec b, weights weight, int bits)
{
    return narrow(weigh(_mm256_unpacklo_epi8((__m256i)a, (__m256i)b), weight.first, bits),
                  weigh(_mm256_unpackhi_epi8((__m256i)a, (__m256i)b), weight.second, bits));
}

VECTOR __m256i pair_at(const uint8_t *address)
{
    return _mm256_set1_epi64x((long long)*(const loose_pair *)address);
}

/* Those at offsets 0, 1, 4 and 5. Loads and blends beat the gather instructions on most CPUs. */
VECTOR __m256 four_pairs(const uint8_t *base, const uint32_t *offsets)
{
    __m256i low = _mm256_blend_epi32(pair_at(base + offsets[0]), pair_at(base + offsets[1]), 0x0C);
    __m256i high = _mm256_blend_epi32(pair_at(base + offsets[4]), pair_at(base + offsets[5]), 0xC0);
    return (__m256)_mm256_blend_epi32(low, high, 0xF0);
}

VECTOR void gather_pairs(const uint8_t *base, const uint32_t *offsets, vec *left, vec *right)
{
    __m256 first = four_pairs(base, offsets), second = four_pairs(base, offsets + 2);
    *left = (vec)_mm256_shuffle_ps(first, second, 0x88);
    *right = (vec)_mm256_shuffle_ps(first, second, 0xDD);
}

#define OWN_PICK
VECTOR vec pick(vec window, vec indices)
{
    return (vec)_mm256_permutevar8x32_epi32((__m256i)window, (__m256i)indices);
}

#define OWN_NIBBLES
VECTOR vec look_up_nibbles(const morf_color *palette, vec nibbles)
{
    return (vec)_mm256_blendv_ps((__m256)pick(load(palette), nibbles),
                                 (__m256)pick(load(palette + 8), nibbles), (__m256)(nibbles << 28));
}

/* A load that fills every lane costs no more than one that fills the first. */
#define TWO_LANES(value, first)                                                                    \
    _mm256_blend_epi32((__m256i)splat(value(first)), (__m256i)splat(value((first) + 1)), 0xAA)
#define FOUR_LANES(value, first)                                                                   \
    _mm256_blend_epi32(TWO_LANES(value, first), TWO_LANES(value, (first) + 2), 0xCC)
#define EACH_LANE(value) ((vec)_mm256_blend_epi32(FOUR_LANES(value, 0), FOUR_LANES(value, 4), 0xF0))

#define OWN_PARTS
VECTOR __m256i first_lanes(int count)
{
    return (__m256i)((signed_vec){0, 1, 2, 3, 4, 5, 6, 7} < count);
}

VECTOR vec load_part(const uint8_t *address, int count)
{
    return (vec)_mm256_maskload_epi32((const void *)address, first_lanes(count));
}

VECTOR void store_part(uint8_t *address, int count, vec value)
{
    _mm256_maskstore_epi32((void *)address, first_lanes(count), (__m256i)value);
}

#include "morf_paint_vector.h"
#endif
