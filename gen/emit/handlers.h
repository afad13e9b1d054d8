/* The table of the handlers' cues, and the function that obeys them. */
#ifndef GEN_EMIT_HANDLERS_H
#define GEN_EMIT_HANDLERS_H

#include "emit/emitter.h"

/* Whether a cue runs on one of these triggers. */
bool has_cues_for(const struct emitter *e, enum trigger first, enum trigger last);

/* All up to PREFIX_handlers, which is a morf__handlers. */
void put_handlers(struct emitter *e, struct buffer *code);

#endif
