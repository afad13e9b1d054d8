/* Which of the rasterizer's optional loops a script can reach; see morf_loops.h. */
#ifndef GEN_PLAN_RASTER_LOOPS_H
#define GEN_PLAN_RASTER_LOOPS_H

#include "plan/plan.h"

enum texel_format { TEXELS_32, TEXELS_16, TEXELS_8, TEXELS_4, TEXEL_FORMATS };

struct raster_loops {
    bool lines, quads, filter, parts;
    bool quick;       /* the blits and runs of each format that is drawn */
    bool any_texture; /* the program may set one that is not the script's */
    bool drawn[TEXEL_FORMATS];
};

/* A screen so small that a whole frame takes little time, on a device that has little flash. A
 * refresh of it does without the code that only adds speed. */
static inline bool has_small_screen(const struct plan *plan)
{
    return plan->script->screen_width * plan->script->screen_height <= 128 * 64;
}

/* With `art_may_change`, textures may come in other formats than they have now. */
struct raster_loops plan_raster_loops(const struct plan *plan, bool art_may_change);

#endif
