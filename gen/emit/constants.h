/* The enums that give numbers to the script's names. */
#ifndef GEN_EMIT_CONSTANTS_H
#define GEN_EMIT_CONSTANTS_H

#include "emit/emitter.h"

void put_public_constants(const struct emitter *e, struct buffer *header);
void put_private_constants(const struct emitter *e, struct buffer *code);

#endif
