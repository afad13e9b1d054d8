/* What baking and shaping need to know of Unicode. */
#ifndef GEN_FONT_CHARACTERS_H
#define GEN_FONT_CHARACTERS_H

#include "model/art.h"

typedef LIST(uint32_t) code_list;
typedef LIST(morf__composition) composition_list;

/* Of valid UTF-8. */
code_list codes_of(struct arena *arena, const char *text);
const char *utf8_of(struct arena *arena, const uint32_t *codes, size_t count);

enum morf__kind character_kind(uint32_t code);

/* Whether it never has a glyph, whatever a font says. A newline is one of these. */
bool is_invisible(uint32_t code);
bool is_mark(uint32_t code);

/* Its form in NFC, if that is one character; else itself. */
uint32_t normal_character(struct arena *arena, uint32_t code);

/* The characters that NFC replaces by another, such as the ohm sign. */
composition_list list_respellings(struct arena *arena);

/* Adds the steps by which NFC arrives at this character, from a letter and marks. */
void list_compositions(struct arena *arena, uint32_t code, composition_list *steps);

#endif
