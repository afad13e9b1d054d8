/* Art as C: images, palettes, textures and flipbooks. */
#ifndef GEN_EMIT_ART_H
#define GEN_EMIT_ART_H

#include "emit/emitter.h"

/* The array of textures, by their constants: an expression that may use `self`. */
const char *textures_table(const struct emitter *e);

/* Images, palettes, textures and flipbooks, unless they are in a bank. */
void put_art(const struct emitter *e, struct buffer *code);

/* The array that holds a piece of the art. */
const char *piece_symbol(const struct emitter *e, const struct piece *piece);

#endif
