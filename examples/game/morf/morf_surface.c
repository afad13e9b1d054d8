/* Surfaces, and the choice of their kernels. */
#include "morf_paint_word.h"

#ifdef MORF__HAS_AVX2
#include <cpuid.h>

/* The widest that the CPU has and the system saves. It is asked afresh each time, since the runtime
 * has no global in which to keep the answer. */
static enum morf_kernels widest_of_cpu(void)
{
    enum { SAVES_AVX = 0x06, SAVES_AVX512 = 0xE6 };
    const unsigned avx512 = bit_AVX512F | bit_AVX512DQ | bit_AVX512BW | bit_AVX512VL;
    unsigned a, b, c, d, saved;
    __cpuid(1, a, b, c, d);
    if (!(c & bit_OSXSAVE) || !(c & bit_AVX))
        return MORF_KERNELS_SSE2;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    __cpuid_count(7, 0, a, b, c, d);
    if ((saved & SAVES_AVX) != SAVES_AVX || !(b & bit_AVX2))
        return MORF_KERNELS_SSE2;
    bool has_avx512 = (saved & SAVES_AVX512) == SAVES_AVX512 && (b & avx512) == avx512;
    return has_avx512 ? MORF_KERNELS_AVX512 : MORF_KERNELS_AVX2;
}

static morf__kernel *fastest32(void)
{
    enum morf_kernels widest = widest_of_cpu();
#ifdef MORF__HAS_AVX512
    if (widest == MORF_KERNELS_AVX512)
        return morf__paint32_avx512;
#endif
    return widest == MORF_KERNELS_SSE2 ? morf__paint32_sse2 : morf__paint32_avx2;
}

static morf__kernel *fastest16(void)
{
    return widest_of_cpu() == MORF_KERNELS_SSE2 ? morf__paint16_sse2 : morf__paint16_avx2;
}
#endif

/* A macro, so that a program refers only to the kernels of the pixel sizes that it uses. */
#if defined(MORF__HAS_AVX2)
#define FASTEST(bits) fastest##bits()
#elif defined(MORF__HAS_SSE2)
#define FASTEST(bits) morf__paint##bits##_sse2
#elif defined(MORF__HAS_NEON)
#define FASTEST(bits) morf__paint##bits##_neon
#else
#define FASTEST(bits) morf__paint_word
#endif

static morf_surface make_surface(void *pixels, int width, int height, ptrdiff_t stride,
                                 const morf__writers *writers, morf__kernel *paint)
{
    morf_surface surface;
    surface.pixels = pixels;
    surface.stride = stride;
    surface.x = surface.y = 0;
    surface.width = width;
    surface.height = height;
    surface.pixel_size = writers->pixel_size;
    surface.swapped = writers->swapped;
    surface.writers = writers;
    surface.paint = paint;
    return surface;
}

#define SURFACES(name, bits)                                                                       \
    morf_surface morf__surface_##name(void *pixels, int width, int height, ptrdiff_t stride)       \
    {                                                                                              \
        return make_surface(pixels, width, height, stride, &morf__writers_##name, FASTEST(bits));  \
    }                                                                                              \
    morf_surface morf_surface_##name(void *pixels, int width, int height, ptrdiff_t stride)        \
    {                                                                                              \
        return make_surface(pixels, width, height, stride,                                         \
                            MORF__LEAN ? &morf__lean_writers_##name : &morf__writers_##name,       \
                            FASTEST(bits));                                                        \
    }

SURFACES(rgba, 32)
SURFACES(bgra, 32)
SURFACES(rgb565_le, 16)
SURFACES(rgb565_be, 16)

static morf__kernel *find_kernel(enum morf_kernels kernels, bool wide)
{
    switch (kernels) {
    case MORF_KERNELS_PLAIN:
        return wide ? morf__paint32_plain : morf__paint16_plain;
    case MORF_KERNELS_WORD:
        return morf__paint_word;
#ifdef MORF__HAS_SSE2
    case MORF_KERNELS_SSE2:
        return wide ? morf__paint32_sse2 : morf__paint16_sse2;
#endif
#ifdef MORF__HAS_AVX2
    case MORF_KERNELS_AVX2:
        if (widest_of_cpu() == MORF_KERNELS_SSE2)
            return NULL;
        return wide ? morf__paint32_avx2 : morf__paint16_avx2;
#endif
#ifdef MORF__HAS_AVX512
    case MORF_KERNELS_AVX512:
        return wide && widest_of_cpu() == MORF_KERNELS_AVX512 ? morf__paint32_avx512 : NULL;
#endif
#ifdef MORF__HAS_NEON
    case MORF_KERNELS_NEON:
        return wide ? morf__paint32_neon : morf__paint16_neon;
#endif
    default:
        return NULL;
    }
}

bool morf_surface_use(morf_surface *surface, enum morf_kernels kernels)
{
    morf__kernel *kernel = find_kernel(kernels, surface->pixel_size == 4);
    if (kernel)
        surface->paint = kernel;
    return kernel != NULL;
}
