/* Path data as C, and what a `morf` of a shape must do before it can start. */
#ifndef GEN_EMIT_PATHS_H
#define GEN_EMIT_PATHS_H

#include "emit/emitter.h"

/* The constant that numbers a path. */
const char *path_constant(const struct emitter *e, size_t path);

/* Those constants; and PREFIX_paths, if the drawing uses it. */
void put_paths(const struct emitter *e, struct buffer *code);

/* For a step that `prepares`: lines that use `self`, and run just before that step. */
void put_preparation(const struct emitter *e, struct buffer *code, size_t index,
                     const struct step *step);

#endif
