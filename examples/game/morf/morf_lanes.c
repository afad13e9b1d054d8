#include "morf_lanes.h"

#include "morf_mix.h"

/* A track that has ended waits this long, and then ends again. */
#define PARKED_TICKS ((morf_ticks)1 << 30)

void morf__take_lanes(morf__lanes *lanes, morf_ticks now, morf__lane_taker *take, void *layout,
                      int first, int count)
{
    morf_ticks least = MORF_NEVER, next = now + 1;
    for (int lane = 0; lane < count; lane++) {
        morf_ticks left;
        while (MORF__UNLIKELY((left = lanes->ends[lane] - next) >> 31)) {
            enum morf__deed deed = take(layout, first + lane);
            unsigned bit = 1U << lane;
            lanes->morphing =
                (uint16_t)((lanes->morphing & ~bit) | (deed == MORF__DO_MORF ? bit : 0));
            if (deed == MORF__DO_END) {
                lanes->ended |= (uint16_t)bit;
                lanes->ends[lane] += PARKED_TICKS;
            }
        }
        least = left < least ? left : least;
    }
    lanes->soonest = next + least;
}

void morf__start_paced(morf__lanes *lanes, morf__paces *paces, unsigned lane, morf_ticks ticks)
{
    /* Rounded up, so that `ease steps` is never late. A morf of one tick wraps, and needs none. */
    uint32_t pace = morf__divide(UINT32_MAX, ticks) + 1;
    paces->starts[lane] = (uint16_t)lanes->ends[lane];
    paces->high[lane] = (uint16_t)(pace >> 16);
    paces->low[lane] = (uint16_t)pace;
    lanes->ends[lane] += ticks;
}

void morf__start_exact(morf__lanes *lanes, morf_ticks *lengths, unsigned lane, morf_ticks ticks)
{
    lengths[lane] = ticks;
    lanes->ends[lane] += ticks;
}

static inline uint16_t high_product(uint16_t a, uint16_t b)
{
    return (uint16_t)((uint32_t)a * b >> 16);
}

/* The upper half of a progress with 32 bits of fraction. */
static inline uint16_t paced(const morf__paces *paces, size_t lane, uint16_t elapsed)
{
    return (uint16_t)((uint32_t)elapsed * paces->high[lane] +
                      high_product(elapsed, paces->low[lane]));
}

void morf__pace_coarse(int16_t *restrict coarse, const morf__paces *paces, morf_ticks now)
{
    for (size_t i = 0; i < MORF__LANES; i++)
        coarse[i] =
            (int16_t)((uint16_t)(paced(paces, i, (uint16_t)(now - paces->starts[i])) + 1) >> 1);
}

void morf__pace_fine(morf__progress *restrict fine, const morf__paces *paces, morf_ticks now)
{
    for (size_t i = 0; i < MORF__LANES; i++) {
        uint16_t elapsed = (uint16_t)(now - paces->starts[i]);
        uint32_t whole = ((uint32_t)(uint16_t)((uint32_t)elapsed * paces->high[i]) << 16) +
                         (uint32_t)elapsed * paces->low[i];
        fine[i] = (morf__progress)(whole >> (32 - MORF__PROGRESS_BITS));
    }
}

static morf__progress stepped(morf__progress linear, uint32_t steps)
{
    uint32_t taken = (uint32_t)(morf__umul((uint32_t)linear + 1, steps) >> MORF__PROGRESS_BITS);
    return (morf__progress)(taken * morf__divide(MORF__DONE, steps));
}

void morf__ease_lanes(morf__progress *restrict fine, const morf__parabola **curves)
{
    for (size_t i = 0; i < MORF__LANES; i++) {
        const morf__parabola *piece = curves[i];
        if (!piece)
            continue;
        if (MORF__UNLIKELY(fine[i] >= piece->end)) {
            if (!piece->end) {
                fine[i] = stepped(fine[i], piece->halvings);
                continue;
            }
            do
                piece++;
            while (fine[i] >= piece->end);
            curves[i] = piece;
        }
        fine[i] = morf__parabola_at(piece, fine[i]);
    }
}

void morf__exact_lanes(morf__progress *fine, const morf__lanes *lanes, const morf_ticks *lengths,
                       const morf__parabola *const *curves, morf_ticks now)
{
    for (size_t i = 0; i < MORF__LANES; i++) {
        fine[i] = 0;
        if (lanes->morphing >> i & 1) {
            fine[i] = morf__eased(curves ? curves[i] : NULL, lengths[i] - (lanes->ends[i] - now),
                                  lengths[i]);
        }
    }
}

static inline int32_t rounded_to(morf__progress fine, unsigned bits)
{
    return (fine + (MORF__DONE >> (bits + 1))) >> (MORF__PROGRESS_BITS - bits);
}

void morf__coarsen(int16_t *restrict coarse, const morf__progress *fine)
{
    for (size_t i = 0; i < MORF__LANES; i++) {
        uint16_t part = (uint16_t)rounded_to(fine[i], MORF__ROW_BITS);
        coarse[i] = (int16_t)(part - (part >> MORF__ROW_BITS));
    }
}

void morf__coarsen_overshooting(int16_t *restrict coarse, const morf__progress *fine)
{
    for (size_t i = 0; i < MORF__LANES; i++)
        coarse[i] = (int16_t)rounded_to(fine[i], MORF__OVERSHOOT_BITS);
}

void morf__pose_lengths(int32_t *restrict out, const morf__lengths *lengths, const int16_t *coarse,
                        unsigned shift)
{
    morf__mix_keys(out, lengths->from, lengths->to, coarse, MORF__ROW_BITS, shift);
}

void morf__pose_overshooting_lengths(int32_t *restrict out, const morf__lengths *lengths,
                                     const int16_t *coarse, unsigned shift)
{
    morf__mix_keys(out, lengths->from, lengths->to, coarse, MORF__OVERSHOOT_BITS, shift);
}

MORF__INLINE void spread_over_colors(int16_t *restrict spread, const int16_t *coarse)
{
    for (size_t i = 0; i < MORF__LANES; i++)
        spread[4 * i] = spread[4 * i + 1] = spread[4 * i + 2] = spread[4 * i + 3] = coarse[i];
}

void morf__pose_colors(uint8_t *restrict out, const morf__colors *colors, const int16_t *coarse)
{
    int16_t spread[sizeof colors->from];
    spread_over_colors(spread, coarse);
    for (size_t i = 0; i < sizeof colors->from; i++)
        out[i] = (uint8_t)morf__mix_byte(colors->from[i], colors->to[i], spread[i], MORF__ROW_BITS);
}

void morf__pose_overshooting_colors(uint8_t *restrict out, const morf__colors *colors,
                                    const int16_t *coarse)
{
    int16_t spread[sizeof colors->from];
    spread_over_colors(spread, coarse);
    for (size_t i = 0; i < sizeof colors->from; i++) {
        int16_t mixed =
            morf__mix_byte(colors->from[i], colors->to[i], spread[i], MORF__OVERSHOOT_BITS);
        mixed = (int16_t)(mixed < 0 ? 0 : mixed);
        out[i] = (uint8_t)(int16_t)(mixed > 255 ? 255 : mixed);
    }
}

/* Both products round down, so the errors of many interruptions do not pull one way. */
void morf__pose_levels(uint16_t *restrict out, const morf__levels *levels, const int16_t *coarse)
{
    for (size_t i = 0; i < MORF__LANES; i++) {
        uint16_t part = (uint16_t)((uint16_t)coarse[i] << (16 - MORF__ROW_BITS));
        out[i] = (uint16_t)(levels->from[i] - high_product(levels->from[i], part) +
                            high_product(levels->to[i], part));
    }
}

void morf__pose_numbers(int32_t *restrict out, const morf__numbers *numbers,
                        const morf__progress *fine)
{
#if MORF__GNU && defined(__SSE2__)
    /* SSE2 multiplies without signs, which makes a negative span 2^32 too long. */
    enum { SPARE_BITS = 32 - MORF__PROGRESS_BITS };
    const __m128i half = _mm_set1_epi64x(MORF__DONE / 2), odd_lanes = _mm_set_epi32(-1, 0, -1, 0);
#pragma GCC unroll 4
    for (size_t i = 0; i < MORF__LANES; i += 4) {
        __m128i part = _mm_loadu_si128((const void *)&fine[i]);
        __m128i from = _mm_loadu_si128((const void *)&numbers->from[i]);
        __m128i span = _mm_sub_epi32(_mm_loadu_si128((const void *)&numbers->to[i]), from);
        __m128i even = _mm_mul_epu32(span, part);
        __m128i odd = _mm_mul_epu32(_mm_srli_epi64(span, 32), _mm_srli_epi64(part, 32));
        even = _mm_srli_epi64(_mm_add_epi64(even, half), MORF__PROGRESS_BITS);
        odd = _mm_slli_epi64(_mm_add_epi64(odd, half), SPARE_BITS);
        __m128i moved =
            _mm_or_si128(_mm_andnot_si128(odd_lanes, even), _mm_and_si128(odd_lanes, odd));
        __m128i excess = _mm_and_si128(_mm_srai_epi32(span, 31), _mm_slli_epi32(part, SPARE_BITS));
        _mm_storeu_si128((void *)&out[i], _mm_add_epi32(from, _mm_sub_epi32(moved, excess)));
    }
#else
    for (size_t i = 0; i < MORF__LANES; i++)
        out[i] = morf__mix(numbers->from[i], numbers->to[i], fine[i]);
#endif
}
