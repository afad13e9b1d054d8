/* The objects' part of a layout: its members, its first values, and the program's setters. */
#ifndef GEN_EMIT_STATE_H
#define GEN_EMIT_STATE_H

#include "emit/emitter.h"

void put_object_members(const struct emitter *e, struct buffer *header);

/* Lines of PREFIX_init; `functions` gets any that they call. */
void put_object_starts(struct emitter *e, struct buffer *code, struct buffer *functions);

/* Whether a text object keeps its own string: a number, or what the program gives. */
bool keeps_text(const struct emitter *e, size_t object);

/* The most bytes that one of its characters takes. */
size_t text_char_size(const struct emitter *e, size_t object);

bool has_text_setter(const struct emitter *e, size_t object);
void put_setters(struct emitter *e, struct buffer *header, struct buffer *code);

#endif
