/* The rasterizer in full, for lists that may hold anything. */
#include "morf_loops.h"

const morf__loops morf__all_loops = {
    .lines = morf__raster_line,
    .quads = morf__raster_quad,
    .filter = morf__filter_any,
    .parts = morf__part_texels,
    .psmct32 = {.run = morf__run_psmct32, .filter = morf__filter_psmct32},
    .psmct16 = {.blit = morf__blit_psmct16, .run = morf__run_psmct16},
    .psmt8 = {.run = morf__run_psmt8, .filter = morf__filter_psmt8},
    .psmt4 = {.blit = morf__blit_psmt4, .run = morf__run_psmt4, .filter = morf__filter_psmt4},
};

static const morf__loops lean_loops = {
    .lines = morf__raster_line,
    .quads = morf__raster_quad,
    .filter = morf__filter_any,
    .parts = morf__part_texels,
    .psmct32 = {.run = morf__run_psmct32},
    .psmct16 = {.run = morf__run_psmct16},
    .psmt8 = {.run = morf__run_psmt8},
    .psmt4 = {.run = morf__run_psmt4},
};

void morf_raster(const morf_surface *surface, const morf_prim *prims, size_t count)
{
    morf__raster(surface, prims, count, MORF__LEAN ? &lean_loops : &morf__all_loops);
}
