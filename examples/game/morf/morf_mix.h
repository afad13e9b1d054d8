/* Private: the 16-bit arithmetic that rows and lanes share. Progress has `bits` of fraction. */
#ifndef MORF_MIX_H
#define MORF_MIX_H

#include "morf_track.h"

#if MORF__GNU && defined(__SSE2__)
#include <emmintrin.h>
#endif

/* A block of keys on their way, each with `bits` - `shift` of fraction. */
MORF__INLINE void morf__mix_keys(int32_t *restrict out, const int16_t *from, const int16_t *to,
                                 const int16_t *progress, unsigned bits, unsigned shift)
{
#if MORF__GNU && defined(__SSE2__)
    /* Compilers do not find that this is one product of pairs, which halves the work. 2^15 does not
     * fit a factor, so the first of each pair is negated on both sides. */
    __m128i unit = _mm_set1_epi16((int16_t) - (1 << bits)), count = _mm_cvtsi32_si128((int)shift);
#pragma GCC unroll 2
    for (size_t i = 0; i < MORF__ROW_BLOCK; i += 8) {
        __m128i part = _mm_loadu_si128((const void *)&progress[i]);
        __m128i start = _mm_sub_epi16(_mm_setzero_si128(), _mm_loadu_si128((const void *)&from[i]));
        __m128i span = _mm_add_epi16(_mm_loadu_si128((const void *)&to[i]), start);
        __m128i low =
            _mm_madd_epi16(_mm_unpacklo_epi16(span, start), _mm_unpacklo_epi16(part, unit));
        __m128i high =
            _mm_madd_epi16(_mm_unpackhi_epi16(span, start), _mm_unpackhi_epi16(part, unit));
        _mm_storeu_si128((void *)&out[i], _mm_sra_epi32(low, count));
        _mm_storeu_si128((void *)&out[i + 4], _mm_sra_epi32(high, count));
    }
#else
    for (size_t i = 0; i < MORF__ROW_BLOCK; i++)
        out[i] = (from[i] * (1 << bits) + (int16_t)(to[i] - from[i]) * progress[i]) >> shift;
#endif
}

/* The product keeps a few bits of fraction. */
static inline int16_t morf__mix_byte(uint8_t from, uint8_t to, int16_t progress, unsigned bits)
{
    int16_t moved = (int16_t)(((int16_t)((to - from) * 128) * progress) >> 16);
    return (int16_t)(from + ((int16_t)(moved + (1 << (bits - 10))) >> (bits - 9)));
}

#endif
