/* Surfaces, and the choice of their kernels. */
#include "morf_paint.h"

static morf_surface make_surface(void *pixels, int width, int height, ptrdiff_t stride,
                                 uint8_t pixel_size, bool swapped, morf_kernel *paint)
{
    morf_surface surface;
    surface.pixels = pixels;
    surface.stride = stride;
    surface.x = surface.y = 0;
    surface.width = width;
    surface.height = height;
    surface.pixel_size = pixel_size;
    surface.swapped = swapped;
    surface.paint = paint;
    return surface;
}

morf_surface morf_surface_rgba(void *pixels, int width, int height, ptrdiff_t stride)
{
    return make_surface(pixels, width, height, stride, 4, false, morf_paint32_plain);
}

morf_surface morf_surface_bgra(void *pixels, int width, int height, ptrdiff_t stride)
{
    return make_surface(pixels, width, height, stride, 4, true, morf_paint32_plain);
}

morf_surface morf_surface_rgb565_le(void *pixels, int width, int height, ptrdiff_t stride)
{
    return make_surface(pixels, width, height, stride, 2, false, morf_paint16_plain);
}

morf_surface morf_surface_rgb565_be(void *pixels, int width, int height, ptrdiff_t stride)
{
    return make_surface(pixels, width, height, stride, 2, true, morf_paint16_plain);
}

bool morf_surface_use(morf_surface *surface, enum morf_kernels kernels)
{
    if (kernels != MORF_KERNELS_PLAIN)
        return false;
    surface->paint = surface->pixel_size == 4 ? morf_paint32_plain : morf_paint16_plain;
    return true;
}
