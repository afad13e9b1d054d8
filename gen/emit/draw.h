/* The functions that visit a layout's objects with a pen. */
#ifndef GEN_EMIT_DRAW_H
#define GEN_EMIT_DRAW_H

#include "emit/emitter.h"

/* Adds PREFIX_find_frames and PREFIX_visit_drawn to `code`, and PREFIX_visit_undrawn, which only
 * queries need, to `queries`. */
void put_drawing(struct emitter *e, struct buffer *code, struct buffer *queries);

#endif
