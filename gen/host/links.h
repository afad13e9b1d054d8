/* What the records of shapes and masks may point to in the runtime. The command and the driver each
 * have it at addresses of their own, so they name it to each other by its place in this table. */
#ifndef GEN_HOST_LINKS_H
#define GEN_HOST_LINKS_H

#include "morf_records.h"

static const union link {
    const void *constant;
    void (*trace)(const morf__path *path, struct morf__tracer *tracer);
    void (*cut)(const morf__path *path, struct morf__stroker *stroker);
} runtime_links[] = {
    {&morf__box_code},
    {&morf__turned_code},
    {&morf__ellipse_code},
    {&morf__circle_code},
    {&morf__arc_code},
    {&morf__dashes_code},
    {&morf__strip_code},
    {&morf__line_code},
    {&morf__fill_code},
    {&morf__stroke_code},
    {&morf__mask_code},
    {&morf__linear_form},
    {&morf__radial_form},
    {&morf__glow_form},
    {&morf__conic_form},
    {.trace = morf__trace_data},
    {.trace = morf__trace_polyline},
    {.trace = morf__trace_rect},
    {.trace = morf__trace_ellipse},
    {.trace = morf__trace_arc},
    {.cut = morf__cut_stroke},
};

#define LINK_COUNT (sizeof runtime_links / sizeof *runtime_links)

#endif
