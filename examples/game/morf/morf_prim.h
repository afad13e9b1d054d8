/* Primitives: what a layout draws, and all that either back end reads.
 *
 * They are the GS's own, and follow its rules: a pixel is sampled at its top left corner, so the
 * half pixel is already taken from rectangles and quads, and everything fits the GS's ranges.
 * A primitive points at constant art only, so a list outlives any change to its layout. */
#ifndef MORF_PRIM_H
#define MORF_PRIM_H

#include "morf_image.h"

enum morf_prim_kind {
    MORF_PRIM_POINT,   /* at (x0, y0) */
    MORF_PRIM_LINE,    /* from (x0, y0) in `color` to (x1, y1) in `with.end_color` */
    MORF_PRIM_SPRITE,  /* between two corners, in any order */
    MORF_PRIM_QUAD,    /* the first two vertices of a strip of two triangles */
    MORF_PRIM_REST,    /* the other two, straight after; the same in all but x, y, u and v */
    MORF_PRIM_SCISSOR, /* what follows, up to the next one, shows only inside `with.scissor` */

    /* Only scripts with shapes, masks, or a window under a turned pivot have the rest. */
    MORF_PRIM_SHAPE,  /* a smooth fill or stroke, within the pixels of a sprite with its corners */
    MORF_PRIM_DATA,   /* a shape's numbers, straight after it. All past `fix` is private */
    MORF_PRIM_MASK,   /* what follows is not drawn, but gives its alpha to a mask */
    MORF_PRIM_MASKED, /* what follows is multiplied by that mask, and the scissor is as before it */
    MORF_PRIM_UNMASK, /* the last mask ends */

    MORF_PRIM_CLIP = MORF_PRIM_SCISSOR /* its name in 0.1 */
};

/* x and y are in 1/16 pixel, from a corner 1024 pixels left of and above the screen's. */
#define MORF_PRIM_ORIGIN (1024 * 16)

#define MORF_PRIM_PRIORITY 0x07 /* in `flags`: the base priority plus `pri` */
#define MORF_PRIM_LINEAR 0x08   /* in `flags`: the bilinear filter */
/* In `flags`: texel indices are clamped to the texels that u and v cover, which are those from
 * min(u) / 16 up to but not including (max(u) + 15) / 16, and one at least. */
#define MORF_PRIM_PART 0x10

/* ((A - B) * C >> 7) + D, as the low byte of the GS's ALPHA register. */
enum { MORF_CS = 0, MORF_CD = 1, MORF_ZERO = 2 };
enum { MORF_AS = 0, MORF_AD = 1, MORF_FIX = 2 };
#define MORF_BLEND(a, b, c, d) ((a) | (b) << 2 | (c) << 4 | (d) << 6)
#define MORF_BLEND_OFF 0xFF
#define MORF_BLEND_NORMAL MORF_BLEND(MORF_CS, MORF_CD, MORF_AS, MORF_CD)
#define MORF_BLEND_ADD MORF_BLEND(MORF_CS, MORF_ZERO, MORF_AS, MORF_CD)
#define MORF_BLEND_SUB MORF_BLEND(MORF_ZERO, MORF_CS, MORF_AS, MORF_CD)

/* 40 bytes, or 32 where pointers have 4. There is no padding and unused fields are zero, so
 * primitives compare with memcmp. Texel indices are clamped to the image, and a textured pixel
 * whose alpha comes to 0 is not drawn; an untextured one is. A list starts and ends unclipped. */
typedef struct morf_prim {
    uint8_t kind, flags;
    uint8_t blend, fix;
    morf_color color;
    uint16_t x0, y0, x1, y1;
    union {
        struct {
            uint16_t u0, v0, u1, v1; /* in 1/16 texel, 16383 at most */
        } uv;
        morf_color end_color;
        morf_area scissor; /* within 0 to MORF_SCREEN_MAX; all of that ends the clipping */
        morf_area clip;    /* its name in 0.1 */

        /* Private: the code that draws a shape or a mask. */
        const struct morf__code *code;
    } with;
    const morf_image *image; /* NULL if untextured */
    const morf_color *palette;
} morf_prim;

#endif
