/* Art as C: images, palettes, textures, fonts, strings and flipbooks. */
#ifndef GEN_EMIT_ART_H
#define GEN_EMIT_ART_H

#include "emit/emitter.h"

/* The array of textures, by their constants: an expression that may use `self`. */
const char *textures_table(const struct emitter *e);

/* Images, palettes, textures and flipbooks, unless they are in a bank. */
void put_art(const struct emitter *e, struct buffer *code);

/* fonts.c */
void put_fonts(const struct emitter *e, struct buffer *code);
void put_bytes(struct buffer *code, const uint8_t *bytes, size_t size);

/* strings.c: those that are stored as glyphs; the tables of all; and the first kind's texts. */
void put_phrases(const struct emitter *e, struct buffer *code);
void put_strings(const struct emitter *e, struct buffer *code);
void put_phrase_list(const struct emitter *e, struct buffer *code);

/* The array that holds a piece of the art. */
const char *piece_symbol(const struct emitter *e, const struct piece *piece);

#endif
