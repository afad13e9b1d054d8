#ifndef GEN_EMIT_RASTER_LOOPS_H
#define GEN_EMIT_RASTER_LOOPS_H

#include "emit/emitter.h"

/* Defines PREFIX_loops: those of the rasterizer that the script can reach. */
void put_raster_loops(const struct emitter *e, struct buffer *code);

#endif
