/* Private: the word kernel, for CPUs with no vectors. It multiplies two channels at once in a
 * 32-bit word.
 *
 * A short span of colours is read from the texture, tinted and written, each by one small loop. The
 * readers know the texture's format and the writers the surface's, so that a program links only
 * those of its own art and its own panel. */
#ifndef MORF_PAINT_WORD_H
#define MORF_PAINT_WORD_H

#include "morf_loops.h"
#include "morf_paint.h"

MORF_BEGIN_DECLS

#define MORF__SPAN 64          /* pixels */
#define MORF__PAIR 0x00FF00FFU /* red and blue, or green and alpha after a shift by 8 */

/* Whether the CPU loads and stores words at any address. If not, the quick loops run only on
 * aligned pixels. */
#if defined(__ARM_FEATURE_UNALIGNED) || defined(__i386__) || defined(__x86_64__)
#define MORF__ANY_ALIGNMENT 1
#else
#define MORF__ANY_ALIGNMENT 0
#endif

#if MORF__GNU && MORF__ANY_ALIGNMENT
typedef uint16_t __attribute__((aligned(1), may_alias)) morf__pixel16;
typedef uint32_t __attribute__((aligned(1), may_alias)) morf__pixel32;
#elif MORF__GNU
typedef uint16_t __attribute__((may_alias)) morf__pixel16;
typedef uint32_t __attribute__((may_alias)) morf__pixel32;
#endif

/* Hides a constant from the compiler, which then keeps it in a register. On ARM that lets one
 * instruction both shift and mask. */
MORF__INLINE uint32_t morf__in_register(uint32_t value)
{
#if MORF__GNU && defined(__thumb2__)
    __asm__("" : "+r"(value));
#endif
    return value;
}

/* `size` is a power of two. */
MORF__INLINE bool morf__is_aligned(const void *address, ptrdiff_t stride, int size)
{
    return MORF__ANY_ALIGNMENT ||
           (((uintptr_t)address | (uintptr_t)stride) & ((uintptr_t)size - 1)) == 0;
}

/* Two or four bytes, in the CPU's order, at an address that morf__is_aligned passes. */
MORF__INLINE uint32_t morf__load(const void *address, int size)
{
#if MORF__GNU
    return size == 4 ? *(const morf__pixel32 *)address : *(const morf__pixel16 *)address;
#else
    uint16_t half;
    MORF__COPY(&half, address, sizeof half);
    return size == 4 ? morf__load32(address) : half;
#endif
}

MORF__INLINE void morf__store(void *address, int size, uint32_t bits)
{
#if MORF__GNU
    if (size == 4)
        *(morf__pixel32 *)address = bits;
    else
        *(morf__pixel16 *)address = (uint16_t)bits;
#else
    uint16_t half = (uint16_t)bits;
    MORF__COPY(address, size == 4 ? (void *)&bits : (void *)&half, (size_t)size);
#endif
}

/* A brush's texture, while a patch is painted. A *place* in it is u + v * 65536, where both are in
 * 1/16 texel from the sampler's first: from that texel's centre with the filter, else its corner.
 */
typedef struct morf__reading {
    morf__rgba tinted[16]; /* the palette of PSMT4, times the brush's colour */
    morf__sampler sampler;
    const morf__brush *brush;
    const uint8_t *texels; /* the sampler's first row */
    const uint8_t *row;    /* where a run of neighbouring texels starts */
    size_t x;
} morf__reading;

/* For any format. */
morf__sample_reader morf__read_nearest;

/* Multiplies colours by another, as the GS does. `from` may be `colors`. */
void morf__tint(morf__rgba color, const void *from, morf__rgba *colors, const morf__rgba *end);

/* Writes one or more colours, which are words in the CPU's order, to neighbouring pixels. */
typedef void morf__span_writer(uint8_t *pixel, const void *colors, int count,
                               const morf__brush *brush);

/* Glyphs and icons mostly lie on one colour, the ground. What each of their 16 colours gives there
 * is worked out once, whatever the blend. */
typedef struct morf__ground {
    uint32_t results[16]; /* as they are stored; 0 where not yet known */
    uint32_t pixel;       /* twice over, if it has 16 bits */
    unsigned blank;       /* a byte of two texels that are not drawn, or 256 */
    const morf__reading *reading;
    morf__span_writer *write;
} morf__ground;

/* Paints the reading's run of 4-bit texels from a pixel of the ground on, until that ends. Returns
 * the first pixel that it has not done. */
typedef uint8_t *morf__ground_writer(morf__ground *ground, uint8_t *pixel, const uint8_t *end);
morf__ground_writer morf__write_on_ground16, morf__write_on_ground32;

/* The loops for one format of surface. */
typedef struct morf__writers {
    uint8_t pixel_size;
    bool swapped;
    morf__span_writer *any;
    /* For aligned pixels, where an alpha of 0 is not drawn. `repeating` is the normal blend too,
     * and is quicker where neighbours are often alike. */
    morf__span_writer *normal, *repeating, *replace;
    morf__ground_writer *on_ground;
    morf__kernel *solid;
} morf__writers;

extern const morf__writers morf__writers_rgba, morf__writers_bgra;
extern const morf__writers morf__writers_rgb565_le, morf__writers_rgb565_be;

/* The same with no `on_ground`, and with `normal` for `repeating`. */
extern const morf__writers morf__lean_writers_rgba, morf__lean_writers_bgra;
extern const morf__writers morf__lean_writers_rgb565_le, morf__lean_writers_rgb565_be;

/* Repeats a word over aligned pixels, of either size. */
void morf__fill_pixels(uint8_t *at, uint8_t *end, uint32_t word);

/* The quickest writer for a brush, on rows that start at `pixels`. */
morf__span_writer *morf__writer_for(const morf__writers *writers, const morf__brush *brush,
                                    const uint8_t *pixels, ptrdiff_t stride);

MORF_END_DECLS

#endif
