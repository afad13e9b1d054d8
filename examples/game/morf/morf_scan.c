/* Rectangles, and the exact interpolation that all shapes share. */
#include "morf_scan.h"

#define UV_MASK 0x3FFF /* the GS reads no more */

/* Long division, which takes as many turns as the quotient has bits. */
#define LONG_DIVISION(name, type)                                                                  \
    static uint32_t name(type rest, uint32_t divisor)                                              \
    {                                                                                              \
        uint32_t whole = 0;                                                                        \
        type part = divisor;                                                                       \
        while (part <= rest >> 1)                                                                  \
            part <<= 1;                                                                            \
        for (; part >= divisor; part >>= 1) {                                                      \
            whole <<= 1;                                                                           \
            if (rest >= part) {                                                                    \
                rest -= part;                                                                      \
                whole++;                                                                           \
            }                                                                                      \
        }                                                                                          \
        return whole;                                                                              \
    }

MORF__NOINLINE LONG_DIVISION(divide64, uint64_t)
#if MORF__HAS_DIVIDE
#define divide32(dividend, divisor) ((dividend) / (divisor))
#else
    LONG_DIVISION(divide32, uint32_t)
#endif

    void morf__divide_down(morf__ratio *ratio, uint32_t divisor, int64_t dividend)
{
    /* The floor of -n / d is ~((n - 1) / d), and n - 1 is ~-n. */
    uint32_t sign = dividend < 0 ? UINT32_MAX : 0;
    uint32_t high = (uint32_t)((uint64_t)dividend >> 32) ^ sign, low = (uint32_t)dividend ^ sign;
    uint32_t whole = high ? divide64((uint64_t)high << 32 | low, divisor) : divide32(low, divisor);
    ratio->whole = whole ^ sign;
    ratio->rest = (uint32_t)dividend - ratio->whole * divisor;
}

void morf__start_ramp(morf__ramp *ramp, int32_t from, int32_t to, int32_t distance, int32_t length)
{
    if (to - from == length) { /* most sprites, and every glyph */
        ramp->at.whole = (uint32_t)(from + distance);
        ramp->step.whole = 16;
        ramp->at.rest = ramp->step.rest = 0;
        ramp->divisor = 1;
        return;
    }
    int32_t rise = length < 0 ? from - to : to - from;
    ramp->divisor = (uint32_t)(length < 0 ? -length : length);
    morf__divide_down(&ramp->at, ramp->divisor, morf__mul(rise, distance));
    morf__divide_down(&ramp->step, ramp->divisor, rise * 16);
    ramp->at.whole += (uint32_t)from;
}

void morf__read_vertices(morf__vertex vertices[2], const morf_prim *prim)
{
    vertices[0].x = (int32_t)prim->x0 - MORF_PRIM_ORIGIN;
    vertices[0].y = (int32_t)prim->y0 - MORF_PRIM_ORIGIN;
    vertices[0].u = prim->with.uv.u0 & UV_MASK;
    vertices[0].v = prim->with.uv.v0 & UV_MASK;
    vertices[1].x = (int32_t)prim->x1 - MORF_PRIM_ORIGIN;
    vertices[1].y = (int32_t)prim->y1 - MORF_PRIM_ORIGIN;
    vertices[1].u = prim->with.uv.u1 & UV_MASK;
    vertices[1].v = prim->with.uv.v1 & UV_MASK;
}

/* `corners` gives the texture's place, and is needed only with a textured brush. */
static MORF__COMPACT void paint_rectangle(const morf_surface *surface, const morf__brush *brush,
                                          int32_t x0, int32_t y0, int32_t x1, int32_t y1,
                                          const morf__vertex *corners)
{
    morf__patch patch;
    x0 = morf__greater(x0, surface->x);
    y0 = morf__greater(y0, surface->y);
    patch.width = (int)(morf__lesser(x1, surface->x + surface->width) - x0);
    patch.height = (int)(morf__lesser(y1, surface->y + surface->height) - y0);
    if (patch.width <= 0 || patch.height <= 0)
        return;
    morf__patch_start(&patch, surface, NULL);
    patch.pixels = morf__pixel_at(surface, x0, y0);
    if (corners && brush->image) {
        const morf__vertex *a = &corners[0], *b = &corners[1];
        morf__start_ramp(&patch.u, a->u, b->u, x0 * 16 - a->x, b->x - a->x);
        morf__start_ramp(&patch.v, a->v, b->v, y0 * 16 - a->y, b->y - a->y);
    }
    surface->paint(brush, &patch);
}

void morf__scan_block(const morf_surface *surface, const morf__brush *brush, int32_t x0, int32_t y0,
                      int32_t x1, int32_t y1)
{
    paint_rectangle(surface, brush, x0, y0, x1, y1, NULL);
}

MORF__COMPACT void morf__scan_sprite(const morf_surface *surface, const morf__brush *brush,
                                     const morf__vertex corners[2])
{
    int32_t x0 = morf__first_pixel(corners[0].x), y0 = morf__first_pixel(corners[0].y);
    int32_t x1 = morf__first_pixel(corners[1].x), y1 = morf__first_pixel(corners[1].y);
    paint_rectangle(surface, brush, morf__lesser(x0, x1), morf__lesser(y0, y1),
                    morf__greater(x0, x1), morf__greater(y0, y1), corners);
}
