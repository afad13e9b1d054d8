/* Surfaces, and the choice of their kernels. */
#include "morf_paint_word.h"

#ifdef MORF__HAS_AVX2
#include <cpuid.h>

/* Asked afresh each time, since the runtime has no global in which to keep the answer. */
static bool cpu_has_avx2(void)
{
    enum { SAVES_SSE_AND_AVX = 6 };
    unsigned a, b, c, d;
    __cpuid(1, a, b, c, d);
    if (!(c & bit_OSXSAVE) || !(c & bit_AVX))
        return false;
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    if ((a & SAVES_SSE_AND_AVX) != SAVES_SSE_AND_AVX)
        return false;
    __cpuid_count(7, 0, a, b, c, d);
    return (b & bit_AVX2) != 0;
}
#endif

/* A macro, so that a program refers only to the kernels of the pixel sizes that it uses. */
#if defined(MORF__HAS_AVX2)
#define FASTEST(kernel) (cpu_has_avx2() ? kernel##_avx2 : kernel##_sse2)
#elif defined(MORF__HAS_SSE2)
#define FASTEST(kernel) kernel##_sse2
#elif defined(MORF__HAS_NEON)
#define FASTEST(kernel) kernel##_neon
#else
#define FASTEST(kernel) morf__paint_word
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

#define SURFACES(name, kernel)                                                                     \
    morf_surface morf__surface_##name(void *pixels, int width, int height, ptrdiff_t stride)       \
    {                                                                                              \
        return make_surface(pixels, width, height, stride, &morf__writers_##name,                  \
                            FASTEST(kernel));                                                      \
    }                                                                                              \
    morf_surface morf_surface_##name(void *pixels, int width, int height, ptrdiff_t stride)        \
    {                                                                                              \
        return make_surface(pixels, width, height, stride,                                         \
                            MORF__LEAN ? &morf__lean_writers_##name : &morf__writers_##name,       \
                            FASTEST(kernel));                                                      \
    }

SURFACES(rgba, morf__paint32)
SURFACES(bgra, morf__paint32)
SURFACES(rgb565_le, morf__paint16)
SURFACES(rgb565_be, morf__paint16)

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
        return !cpu_has_avx2() ? NULL : wide ? morf__paint32_avx2 : morf__paint16_avx2;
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
