/* The code that draws one object. */
#ifndef GEN_EMIT_SHAPES_H
#define GEN_EMIT_SHAPES_H

#include "emit/placement.h"

/* Lines with holes, which use `self`, `f` and `pen`. */
const char *object_code(struct emitter *e, size_t object, const struct placement *placement);

/* For a plain sprite, lines that write its record at `next` in a loop, or leave that loop if they
 * cannot; else NULL. */
const char *quick_code(struct emitter *e, size_t object, const struct placement *placement);

/* Adds a function that runs a loop's quick code as far as it can, and has the loop call it before
 * each sprite that is left. `objects` are the loop's own. */
void put_quick_loop(struct emitter *e, struct buffer *functions, struct folded *loop,
                    const size_t *objects, const struct placement *placements);

/* For the parts of those. */

const char *visitor_parameters(const struct emitter *e);

/* Lines that take the pen's look from its defaults to the object's. They use `space` if it shades.
 */
void put_look(struct emitter *e, struct buffer *code, size_t object,
              const struct placement *placement);
const char *color_text(const struct emitter *e, size_t object, uint32_t vertex);

/* A pointer to the texture that a channel names, which may come to NULL. */
const char *texture_text(const struct emitter *e, size_t object, channel_id channel);

/* Whether a channel never leaves its default. */
bool is_default(const struct emitter *e, size_t object, channel_id channel);

#endif
