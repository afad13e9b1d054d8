/* Private: the parts of the rasterizer that a program may do without.
 *
 * Generated code lists those that its script can reach, and the linker drops the rest. */
#ifndef MORF_LOOPS_H
#define MORF_LOOPS_H

#include "morf_part.h"
#include "morf_raster.h"

MORF_BEGIN_DECLS

struct morf__reading;

/* Draws a record, with any that continue it. */
typedef void morf__scanner(const morf_surface *surface, struct morf__brush *brush,
                           const morf_prim *prim);
morf__scanner morf__raster_line, morf__raster_quad;

/* Gives the colours of neighbouring texels, from the reading's column on: in `colors`, or where
 * they already lie. */
typedef const void *morf__run_reader(const struct morf__reading *reading, uint32_t *colors,
                                     const uint32_t *end);
morf__run_reader morf__run_psmct32, morf__run_psmct16, morf__run_psmt8, morf__run_psmt4;

/* Replaces places in a texture with the colours there. */
typedef void morf__sample_reader(const struct morf__reading *reading, uint32_t *colors,
                                 const uint32_t *end);
morf__sample_reader morf__filter_any, morf__filter_psmct32, morf__filter_psmt8, morf__filter_psmt4;

/* Paints a rectangle whose rows are runs. False, with nothing painted, if the rows are not
 * neighbours too, or the brush or the surface does not suit it. */
typedef bool morf__blitter(struct morf__reading *reading, const struct morf__patch *patch);
morf__blitter morf__blit_psmct16, morf__blit_psmt4;

/* The word kernel's quick loops for one format. In place of any that is NULL it uses a general
 * loop, which is slower and gives the same pixels. */
typedef struct morf__texel_loops {
    morf__blitter *blit;
    morf__run_reader *run;
    morf__sample_reader *filter;
} morf__texel_loops;

typedef struct morf__loops {
    /* Each of these four may be NULL only if no record needs it. */
    morf__scanner *lines, *quads; /* points count as lines */
    morf__sample_reader *filter;  /* MORF_PRIM_LINEAR, in a format with none of its own */
    void (*parts)(morf_area *texels, const morf_prim *prim); /* MORF_PRIM_PART */

    morf__texel_loops psmct32, psmct16, psmt8, psmt4;
} morf__loops;

extern const morf__loops morf__all_loops;

/* morf_raster and the public surfaces cannot know what they will draw. In a build for size they
 * leave out the loops that only add speed, unless MORF_FAST_RASTER is defined. */
#if defined(__OPTIMIZE_SIZE__) && !defined(MORF_FAST_RASTER)
#define MORF__LEAN 1
#else
#define MORF__LEAN 0
#endif

/* The surfaces of morf_raster.h, never lean. */
typedef morf_surface morf__surface_maker(void *pixels, int width, int height, ptrdiff_t stride);
morf__surface_maker morf__surface_rgba, morf__surface_bgra;
morf__surface_maker morf__surface_rgb565_le, morf__surface_rgb565_be;

/* morf_raster, with only these loops. */
void morf__raster(const morf_surface *surface, const morf_prim *prims, size_t count,
                  const morf__loops *loops);

MORF_END_DECLS

#endif
