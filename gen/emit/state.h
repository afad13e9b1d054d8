/* The objects' part of a layout: its members and its first values. */
#ifndef GEN_EMIT_STATE_H
#define GEN_EMIT_STATE_H

#include "emit/emitter.h"

/* Call before any place of a slot is named. */
void find_object_homes(struct emitter *e);

void put_object_members(const struct emitter *e, struct buffer *header);

/* Lines of PREFIX_init; `functions` gets any that they call. */
void put_object_starts(struct emitter *e, struct buffer *code, struct buffer *functions);

/* strings.c: a text object's buffer, its first value, and the call that sets it from `utf8`. */
void put_text_member(const struct emitter *e, struct buffer *members, size_t object);
void put_text_start(const struct emitter *e, struct buffer *code, size_t object);
const char *text_store_call(const struct emitter *e, size_t object, const char *utf8);

#endif
