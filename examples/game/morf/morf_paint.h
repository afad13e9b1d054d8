/* Inside the rasterizer. Shapes are cut into patches, which a surface's kernel paints with a brush.
 * Programs use morf_raster.h instead. */
#ifndef MORF_PAINT_H
#define MORF_PAINT_H

#include "morf_math.h"
#include "morf_raster.h"

MORF_BEGIN_DECLS

/* A colour in one word, with red in the low byte and alpha in the high one. */
typedef uint32_t morf__rgba;
#define MORF__NEUTRAL 0x80808080U /* leaves a texel as it is */

#if MORF__GNU
typedef struct __attribute__((packed, may_alias)) morf__loose_rgba {
    morf__rgba color;
} morf__loose_rgba;

MORF__INLINE morf__rgba morf__rgba_at(const void *address)
{
    return morf__little32(((const morf__loose_rgba *)address)->color);
}
#else
MORF__INLINE morf__rgba morf__rgba_at(const void *address)
{
    const uint8_t *bytes = (const uint8_t *)address;
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}
#endif

MORF__INLINE void morf__put_rgba(uint8_t *bytes, morf__rgba color)
{
    bytes[0] = (uint8_t)color;
    bytes[1] = (uint8_t)(color >> 8);
    bytes[2] = (uint8_t)(color >> 16);
    bytes[3] = (uint8_t)(color >> 24);
}

MORF__INLINE morf__rgba morf__rgba_of_psmct16(const morf_image *image, uint32_t bits)
{
    return (bits & 31) << 3 | (bits >> 5 & 31) << 11 | (bits >> 10 & 31) << 19 |
           (uint32_t)morf_image_alpha(image, bits >> 15) << 24;
}

MORF__INLINE uint32_t morf__rgb565_of(morf__rgba color)
{
    return (color & 0xF8) << 8 | (color >> 5 & 0x7E0) | (color >> 19 & 31);
}

MORF__INLINE uint32_t morf__swap_bytes(uint32_t half)
{
    return (uint16_t)((uint16_t)half >> 8 | (uint16_t)half << 8);
}

MORF__INLINE morf__rgba morf__swap_red_blue(morf__rgba color)
{
    return (color & 0xFF00FF00U) | (color >> 16 & 0xFF) | (color & 0xFF) << 16;
}

/* All that decides the colour of a primitive's pixels. */
#define MORF__SKIP_NONE 256
typedef struct morf__brush {
    morf__rgba color;
    uint8_t blend, fix;
    uint16_t skipped_alpha; /* a pixel of this alpha is not drawn */
    bool linear;
    const morf_image *image; /* NULL if solid */
    const morf_color *palette;
    const morf_area *part; /* the only texels that may show; NULL for all */
    const struct morf__loops *loops;
} morf__brush;

/* A solid brush, in a record's colour and blend. */
MORF__INLINE void morf__brush_start(morf__brush *brush, const morf_prim *prim)
{
    brush->color = morf__rgba_at(&prim->color);
    brush->blend = prim->blend;
    brush->fix = prim->fix;
    brush->skipped_alpha = MORF__SKIP_NONE;
    brush->image = NULL;
}

/* Whether a solid brush simply replaces what is there. */
MORF__INLINE bool morf__covers(const morf__brush *brush)
{
    return brush->blend == MORF_BLEND_OFF ||
           (brush->blend == MORF_BLEND_NORMAL && brush->color >> 24 == 128);
}

/* whole + rest / divisor. `whole` is signed, but may wrap where a sliver's plane is steep. */
typedef struct morf__ratio {
    uint32_t whole, rest;
} morf__ratio;

/* A number that grows by equal steps with no error, so that its floor is always the exact one. */
typedef struct morf__ramp {
    morf__ratio at, step;
    uint32_t divisor;
} morf__ramp;

static inline void morf__ratio_add(morf__ratio *sum, const morf__ratio *term, uint32_t divisor)
{
    uint32_t whole = sum->whole + term->whole, rest = sum->rest + term->rest;
    if (sum->rest >= divisor - term->rest) {
        rest -= divisor;
        whole++;
    }
    sum->whole = whole;
    sum->rest = rest;
}

/* Returns the floor of the present value, and takes a step. */
static inline int32_t morf__ramp_next(morf__ramp *ramp)
{
    int32_t value = (int32_t)ramp->at.whole;
    morf__ratio_add(&ramp->at, &ramp->step, ramp->divisor);
    return value;
}

/* Pixels to paint, all on the surface: a rectangle or a triangle. */
typedef struct morf__patch {
    uint8_t *pixels; /* the first of the present row */
    ptrdiff_t stride;
    int width;  /* of the present row; never 0 */
    int height; /* rows left, with the present one */
    bool swapped;
    const struct morf__writers *writers;             /* the surface's */
    struct morf__outline *outline;                   /* NULL for a rectangle */
    bool (*outline_down)(struct morf__patch *patch); /* by pointer, to link only with triangles */
    /* Set only for a textured brush: in 1/16 texel, at `pixels`. Both step from pixel to pixel,
     * except that a rectangle's v steps from row to row. */
    morf__ramp u, v;
} morf__patch;

/* Goes to the next row that has pixels, if any. It leaves a rectangle's v to the caller. */
MORF__INLINE bool morf__patch_down(morf__patch *patch)
{
    if (patch->outline)
        return patch->outline_down(patch);
    if (--patch->height == 0)
        return false;
    patch->pixels += patch->stride;
    return true;
}

/* Whether the filter changes anything: not if every sample is at the centre of a texel. */
static inline bool morf__needs_filter(const morf__brush *brush, const morf__patch *patch)
{
    const morf__ramp *u = &patch->u, *v = &patch->v;
    uint32_t fractions = (u->at.whole - 8) | (v->at.whole - 8) | u->step.whole | v->step.whole;
    return brush->linear && (patch->outline || fractions % 16 || u->step.rest || v->step.rest);
}

/* x and y are in 1/16 pixel from the screen's corner, and differ by less than 65536 within a shape.
 * u and v are in 1/16 texel, and differ by less than 16384. */
typedef struct morf__vertex {
    int32_t x, y, u, v;
} morf__vertex;

/* The GS's shapes, clipped to the surface. Points and lines take a solid brush; a line starts in
 * the brush's colour, and changes it as it goes. */
void morf__scan_point(const morf_surface *surface, const morf__brush *brush,
                      const morf__vertex *at);
void morf__scan_line(const morf_surface *surface, morf__brush *brush, const morf__vertex ends[2],
                     morf__rgba end_color);
void morf__scan_sprite(const morf_surface *surface, const morf__brush *brush,
                       const morf__vertex corners[2]);
void morf__scan_triangle(const morf_surface *surface, const morf__brush *brush,
                         const morf__vertex corners[3]);

/* Paints whole pixels, with x1 and y1 left out, with a solid brush. */
void morf__scan_block(const morf_surface *surface, const morf__brush *brush, int32_t x0, int32_t y0,
                      int32_t x1, int32_t y1);

/* These paint part of a row, which must lie on the surface, under a solid brush's blend. A pixel
 * whose alpha is 0 is not drawn. The first gives each pixel a colour of its own. In the second a
 * pixel has the brush's, with its alpha times a coverage from 0 to 128. */
void morf__paint_colors(const morf_surface *surface, const morf__brush *brush, int32_t x, int32_t y,
                        const morf__rgba *colors, int count);
void morf__paint_coverage(const morf_surface *surface, const morf__brush *brush, int32_t x,
                          int32_t y, const uint8_t *coverage, int count);

MORF__INLINE uint8_t *morf__pixel_at(const morf_surface *surface, int32_t x, int32_t y)
{
    return (uint8_t *)surface->pixels + (y - surface->y) * surface->stride +
           (x - surface->x) * surface->pixel_size;
}

/* The first pixel that is sampled at or after a position in 1/16 pixel. */
MORF__INLINE int32_t morf__first_pixel(int32_t position)
{
    return (position + 15) >> 4;
}

MORF__INLINE int32_t morf__nearest_pixel(int32_t position)
{
    return (position + 8) >> 4;
}

/* The reference's blend, on which the word kernels fall back for rare formulas. */
morf__rgba morf__blend(const morf__brush *brush, morf__rgba source, morf__rgba frame);

/* A brush's image, unpacked for inner loops. */
typedef struct morf__sampler {
    const morf_image *image;
    const morf_color *palette;
    size_t stride;
    int32_t first_x, first_y, last_x, last_y; /* the texels that may show */
    unsigned format;
} morf__sampler;

MORF__INLINE void morf__sampler_start(morf__sampler *sampler, const morf__brush *brush)
{
    const morf_image *image = brush->image;
    const morf_area *part = brush->part;
    sampler->image = image;
    sampler->palette = brush->palette;
    sampler->stride = morf_image_stride(image);
    sampler->first_x = part ? part->x0 : 0;
    sampler->first_y = part ? part->y0 : 0;
    sampler->last_x = (part ? part->x1 : (int32_t)morf_image_width(image)) - 1;
    sampler->last_y = (part ? part->y1 : (int32_t)morf_image_height(image)) - 1;
    sampler->format = morf_image_format(image);
}

/* Any y will do. */
MORF__INLINE const uint8_t *morf__sampler_row(const morf__sampler *sampler, int32_t y)
{
    size_t line = (size_t)morf__greater(morf__lesser(y, sampler->last_y), sampler->first_y);
    return morf_image_texels(sampler->image) + line * sampler->stride;
}

/* `format` is the sampler's, given apart so that a caller can make it a constant. */
MORF__INLINE morf__rgba morf__texel(const morf__sampler *sampler, unsigned format,
                                    const uint8_t *row, size_t x)
{
    if (format == MORF_PSMT4)
        return morf__rgba_at(&sampler->palette[row[x / 2] >> x % 2 * 4 & 15]);
    if (format == MORF_PSMT8)
        return morf__rgba_at(&sampler->palette[row[x]]);
    if (format == MORF_PSMCT32)
        return morf__rgba_at(row + x * 4);
    return morf__rgba_of_psmct16(sampler->image, row[x * 2] | (uint32_t)row[x * 2 + 1] << 8);
}

/* Whether `count` steps go forwards through neighbouring texels, all from `first` to `last`. */
MORF__INLINE bool morf__is_run(const morf__ramp *ramp, int count, int32_t first, int32_t last)
{
    int32_t start = (int32_t)ramp->at.whole >> 4;
    return ramp->step.whole == 16 && ramp->step.rest == 0 && start >= first &&
           start + count - 1 <= last;
}

/* The vector kernels are written with the vector types of gcc and clang. */
#if defined(__GNUC__) && (defined(__clang__) || __GNUC__ >= 9)
#ifdef __SSE2__
#define MORF__HAS_SSE2
/* gcc for Windows does not align the stack for AVX. */
#if defined(__clang__) || !(defined(_WIN32) || defined(__CYGWIN__))
#define MORF__HAS_AVX2
#ifdef __x86_64__
#define MORF__HAS_AVX512
#endif
#endif
#elif defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)
#define MORF__HAS_NEON
#endif
#endif

/* The kernels: for any surface, or for those of 32-bit pixels and of 16-bit ones. */
typedef void morf__kernel(const morf__brush *brush, morf__patch *patch);
morf__kernel morf__paint_word;
morf__kernel morf__paint32_plain, morf__paint16_plain;
morf__kernel morf__paint32_sse2, morf__paint16_sse2;
morf__kernel morf__paint32_avx2, morf__paint16_avx2;
morf__kernel morf__paint32_avx512;
morf__kernel morf__paint32_neon, morf__paint16_neon;

MORF_END_DECLS

#endif
