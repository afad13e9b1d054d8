/* The tables by which loaded actions find a layout's objects, signals, calls and clips. */
#ifndef GEN_EMIT_STAGE_H
#define GEN_EMIT_STAGE_H

#include "emit/emitter.h"

/* The rows of the two tables in templates/stage.c. */
void put_performer_places(const struct emitter *e, struct buffer *code);
void put_known_names(const struct emitter *e, struct buffer *code);

#endif
