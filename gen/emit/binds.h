/* What an input does to its objects, for the value `shown`. */
#ifndef GEN_EMIT_BINDS_H
#define GEN_EMIT_BINDS_H

#include "emit/emitter.h"

/* Writes the functions of the binds that instances share. Call once, before put_binds. */
void put_shared_binds(struct emitter *e, struct buffer *code);

void put_binds(struct emitter *e, struct buffer *code, const struct input *input);

/* Any 32-bit integer as C. */
const char *integer_literal(const struct emitter *e, int32_t value);

#endif
