/* The code of `morf ... via`, which overrides the straight pose of vertex 0. */
#ifndef GEN_EMIT_VIA_H
#define GEN_EMIT_VIA_H

#include "emit/machine.h"

/* An expression for each part of one axis of a route. */
struct via_axis {
    const char *first, *second, *to;
};

void put_via_start(const struct machine_site *site, struct buffer *code,
                   const struct via_axis axes[2]);

/* At progress `p`. */
void put_via_pose(const struct machine_site *site, struct buffer *code);

#endif
