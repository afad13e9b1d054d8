/* Text as C: the tables of fonts and strings, and the buffers of text that the program sets. */
#ifndef GEN_EMIT_TEXT_H
#define GEN_EMIT_TEXT_H

#include "emit/emitter.h"

/* Only their tables: their atlases are textures. */
void put_fonts(const struct emitter *e, struct buffer *code);

/* The strings that are stored as glyphs. */
void put_phrases(const struct emitter *e, struct buffer *code);

/* The tables of all strings. */
void put_strings(const struct emitter *e, struct buffer *code);

/* The text that each stored string stands for. */
void put_phrase_list(const struct emitter *e, struct buffer *code);

/* A text object's buffer, its first value, and the call that sets it from `utf8`. */
void put_text_member(const struct emitter *e, struct buffer *members, size_t object);
void put_text_start(const struct emitter *e, struct buffer *code, size_t object);
const char *text_store_call(const struct emitter *e, size_t object, const char *utf8);

#endif
