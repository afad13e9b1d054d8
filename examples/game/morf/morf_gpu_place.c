/* Where records lie on the target. A pixel belongs to a figure that holds its centre, so at scale 1
 * figures have the GS's pixels, and at any scale neighbours leave no gap. */
#include "morf_gpu_parts.h"
#include "morf_scan.h"

/* From 1/16 of the layout's pixel. */
static int32_t scaled(const morf_gpu *gpu, int32_t sixteenths)
{
    return (int32_t)(morf__mul(sixteenths, gpu->scale) >> 8);
}

unsigned morf__gpu_corners(const morf_gpu *gpu, const morf_prim *prim, morf__gpu_corner corners[4])
{
    const unsigned count = prim->kind == MORF_PRIM_QUAD ? 4 : 2;
    morf__vertex vertices[4];
    for (unsigned i = 0; i < count; i++) {
        if (i % 2 == 0)
            morf__read_vertices(&vertices[i], &prim[i / 2]);
        /* Records have had half a pixel taken off. */
        corners[i].x = scaled(gpu, vertices[i].x + 8);
        corners[i].y = scaled(gpu, vertices[i].y + 8);
        corners[i].u = vertices[i].u * (MORF_GPU_TEXEL / 16);
        corners[i].v = vertices[i].v * (MORF_GPU_TEXEL / 16);
    }
    return count;
}

morf_area morf__gpu_enlarged(const morf_gpu *gpu, morf_area area)
{
    return morf__gpu_area(morf__gpu_pixel_from(scaled(gpu, area.x0 * 16)),
                          morf__gpu_pixel_from(scaled(gpu, area.y0 * 16)),
                          morf__gpu_pixel_from(scaled(gpu, area.x1 * 16)),
                          morf__gpu_pixel_from(scaled(gpu, area.y1 * 16)));
}

morf_area morf__gpu_bounds(const morf_gpu *gpu, const morf_prim *prim)
{
    if (prim->kind <= MORF_PRIM_LINE) {
        morf_area area;
        morf__record_bounds(&area, prim, 1);
        return morf__gpu_enlarged(gpu, area);
    }
    morf__gpu_corner corners[4];
    unsigned count = morf__gpu_corners(gpu, prim, corners);
    int32_t x0 = corners[0].x, y0 = corners[0].y, x1 = x0, y1 = y0;
    for (unsigned i = 1; i < count; i++) {
        x0 = morf__lesser(x0, corners[i].x);
        y0 = morf__lesser(y0, corners[i].y);
        x1 = morf__greater(x1, corners[i].x);
        y1 = morf__greater(y1, corners[i].y);
    }
    /* A shape shows in every pixel that it touches. */
    int32_t reach = prim->kind == MORF_PRIM_SHAPE ? MORF_GPU_PIXEL / 2 : 0;
    return morf__gpu_area(morf__gpu_pixel_from(x0 - reach + (reach > 0)),
                          morf__gpu_pixel_from(y0 - reach + (reach > 0)),
                          morf__gpu_pixel_from(x1 + reach), morf__gpu_pixel_from(y1 + reach));
}

int32_t morf__gpu_at_pixel(int32_t start, int32_t end, int32_t from, int32_t to, int32_t pixel)
{
    enum { UNSCALED = MORF_GPU_TEXEL / MORF_GPU_PIXEL };
    int32_t centre = pixel * MORF_GPU_PIXEL + MORF_GPU_PIXEL / 2;
    if (morf__mul(end - start, UNSCALED) == to - from)
        return from + (centre - start) * UNSCALED;
    return morf__partway(from, to, morf__distance(start, centre), morf__distance(start, end));
}

morf__gpu_ramp morf__gpu_ramp_between(int32_t first, int32_t last, int32_t pixels)
{
    uint32_t steps = (uint32_t)pixels - 1;
    int32_t step =
        steps > 0 ? (int32_t)morf__divide(morf__distance(first, last) + steps / 2, steps) : 0;
    morf__gpu_ramp ramp = {first, last, last < first ? -step : step};
    return ramp;
}

/* The rasterizer finds a line's pixels, on a surface whose kernel paints nothing: a patch's address
 * tells where it is. That takes memory to point into, so the surface is a band at a time. */
static void take_run(const morf__brush *brush, morf__patch *patch)
{
    const morf__gpu_runs *runs = (const morf__gpu_runs *)brush;
    int32_t offset = (int32_t)(patch->pixels - runs->gpu->planes);
    int32_t x = offset % MORF_SCREEN_MAX, y = runs->top + offset / MORF_SCREEN_MAX;
    morf_area pixels =
        morf__gpu_enlarged(runs->gpu, morf__gpu_area(x, y, x + patch->width, y + patch->height));
    if (morf__area_intersect(&pixels, &runs->area))
        runs->run(runs, pixels, brush->color);
}

/* The layout's pixel that a pixel of the target starts in. */
static int32_t unscaled(const morf_gpu *gpu, int32_t pixel)
{
    return (int32_t)morf__divide((uint32_t)pixel << MORF_FIXED_BITS, (uint32_t)gpu->scale);
}

void morf__gpu_scan_line(morf__gpu_runs *runs)
{
    morf_gpu *gpu = runs->gpu;
    const int32_t rows = (int32_t)(sizeof gpu->planes / MORF_SCREEN_MAX);
    const int32_t end = morf__lesser(unscaled(gpu, runs->area.y1) + 1, MORF_SCREEN_MAX);
    morf_surface band = {.pixels = gpu->planes,
                         .stride = MORF_SCREEN_MAX,
                         .width = MORF_SCREEN_MAX,
                         .pixel_size = 1,
                         .paint = take_run};
    for (runs->top = unscaled(gpu, runs->area.y0); runs->top < end; runs->top += rows) {
        band.y = (int)runs->top;
        band.height = (int)morf__lesser(rows, end - runs->top);
        morf__brush_start(&runs->brush, runs->prim);
        morf__raster_line(&band, &runs->brush, runs->prim);
    }
}
