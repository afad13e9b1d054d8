/* What each object inherits: its place, scale, opacity and so on. Whatever of that changes is
 * worked out once for each draw, into a struct on the stack that the code knows as `f`. */
#ifndef GEN_EMIT_FRAMES_H
#define GEN_EMIT_FRAMES_H

#include "emit/placement.h"

/* Adds the struct PREFIX_frames and PREFIX_find_frames, and gives every object's placement. */
const struct placement *put_frames(struct emitter *e, struct buffer *code);

#endif
