/* Private: what the forms of gradient share. */
#ifndef MORF_GRADIENT_H
#define MORF_GRADIENT_H

#include "morf_records.h"
#include "morf_shape_math.h"

MORF_BEGIN_DECLS

#define MORF__LAST_PLACE 65536 /* where a stop with offset 1 is */

/* A gradient's own space has its first point at 0, and 1/2^40 for its unit. */
#define MORF__SPACE_BITS (MORF_UNIT_BITS + MORF_COORD_BITS)

typedef struct morf__shader morf__shader;
struct morf__shader {
    morf__canvas canvas;
    morf__output *output;
    const morf__form *form;

    morf_point origin;  /* of the gradient's space, on screen */
    morf_point axes[2]; /* how u and v grow for a pixel right and a pixel down, in 1/2^30 */
    int32_t own[3];     /* the form's */
    bool is_one_color;  /* everywhere that of the last stop */

    morf__color_stop stops[MORF__STOPS_MAX];
    unsigned count;
    /* The places between two stops, as last looked up. */
    uint32_t start, length, reciprocal;
    morf__rgba from, to;

#if MORF__HAS_GRIDS
    /* The same for all such stretches at once, as vectors look them up. */
    struct morf__stretches {
        uint32_t start[8], reciprocal[8];
        morf__rgba from[8], to[8];
    } stretches;
#endif
};

/* The `put` and the `render` of every form. */
void morf__put_gradient(morf_pen *pen, const morf__shape *shape, morf_prim *paint);
void morf__render_gradient(morf__output *output, const morf_prim *head);

/* Makes the shader's canvas give a paint's gradient to an output. */
void morf__start_shader(morf__shader *shader, morf__output *output, const morf_prim *paint);

/* The `start` and `locate` of radial forms, whose circle has a radius of 2^MORF__RADIAL_BITS. */
#define MORF__RADIAL_BITS 14
bool morf__start_radial(morf__shader *shader, const morf__gradient_head *head);
void morf__locate_radial(const morf__shader *shader, int x, int y, int count, uint32_t *places);

/* The colour that is weight / 256 of the way. */
MORF__INLINE morf__rgba morf__mixed(morf__rgba from, morf__rgba to, uint32_t weight)
{
    const uint32_t pair = 0x00FF00FFU; /* red and blue, or green and alpha after a shift by 8 */
    uint32_t even = (from & pair) * (256 - weight) + (to & pair) * weight + 0x00800080U;
    uint32_t odd = (from >> 8 & pair) * (256 - weight) + (to >> 8 & pair) * weight + 0x00800080U;
    return (even >> 8 & pair) | (odd & ~pair);
}

/* Sets the shader's origin to a point of the shape, and each of `count` axes to the dot product of
 * a way in the shape with one of `vectors`, divided by length / 2^length_bits. False if there is no
 * such space. */
bool morf__shader_place(morf__shader *shader, const morf__affine *place, morf_fixed x, morf_fixed y,
                        const morf_point *vectors, int count, uint64_t length, int length_bits);

/* A pixel's place along an axis, and how that changes from one pixel to the next. */
MORF__INLINE int64_t morf__shader_at(const morf__shader *shader, int axis, int x, int y)
{
    return morf__mul(shader->axes[axis].x, morf__pixel_centre(x) - shader->origin.x) +
           morf__mul(shader->axes[axis].y, morf__pixel_centre(y) - shader->origin.y);
}

MORF__INLINE int64_t morf__shader_step(const morf__shader *shader, int axis)
{
    return morf__mul(shader->axes[axis].x, MORF__PIXEL);
}

MORF_END_DECLS

#endif
