/* Inputs and their binds, and the clocks that run beside actions: chases and flipbooks. */
#ifndef GEN_EMIT_INPUTS_H
#define GEN_EMIT_INPUTS_H

#include "emit/emitter.h"

/* Call before the others. */
void find_input_homes(struct emitter *e);

void put_input_members(const struct emitter *e, struct buffer *header);

/* The functions that show each input, and PREFIX_set_input. */
void put_inputs(struct emitter *e, struct buffer *code);

/* Lines of PREFIX_init. */
void put_input_starts(struct emitter *e, struct buffer *code);

bool has_clocks(const struct emitter *e);
void put_clocks(struct emitter *e, struct buffer *code);

/* binds.c: what an input does to its objects, for the value `shown`. */

/* Writes the functions of the binds that instances share. Call once, before put_binds. */
void put_shared_binds(struct emitter *e, struct buffer *code);

void put_binds(struct emitter *e, struct buffer *code, const struct input *input);

#endif
