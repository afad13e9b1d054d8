/* Private: what the scanners share. A scanner finds the pixels of a shape, as patches. */
#ifndef MORF_SCAN_H
#define MORF_SCAN_H

#include "morf_loops.h"
#include "morf_paint.h"

MORF_BEGIN_DECLS

void morf__read_vertices(morf__vertex vertices[2], const morf_prim *prim);

/* Rounds down, so the rest is never negative. */
void morf__divide_down(morf__ratio *ratio, uint32_t divisor, int64_t dividend);

/* Starts from + (to - from) * distance / length, with a distance that grows by a pixel a step. */
void morf__start_ramp(morf__ramp *ramp, int32_t from, int32_t to, int32_t distance, int32_t length);

/* Sets all that a patch takes from its surface. */
MORF__INLINE void morf__patch_start(morf__patch *patch, const morf_surface *surface,
                                    struct morf__outline *outline)
{
    patch->stride = surface->stride;
    patch->swapped = surface->swapped;
    patch->writers = surface->writers;
    patch->outline = outline;
}

MORF_END_DECLS

#endif
