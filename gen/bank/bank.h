/* Writing a script's art as a bank. The art must have been through art_pack. */
#ifndef GEN_BANK_BANK_H
#define GEN_BANK_BANK_H

#include "base/buffer.h"
#include "model/art.h"

/* Textures, flipbooks and clips have the numbers that they have in `art`. The bank must come to
 * less than 4 GiB, which art_pack has checked. `actions` are the loaded ones, as bank_actions gives
 * them. */
struct buffer bank_write(struct arena *arena, const struct art *art, struct buffer actions);
#define NO_ACTIONS ((struct buffer){0})

/* Small tables of fonts stay in the code, so that it takes banks which have none, as 0.1.0's. */
bool bank_holds_fonts(const struct art *art);

/* What morf_bank_signature gives for that bank; never 0. It covers what generated code relies on:
 * the names and order of textures, flipbooks and clips, the sizes of the textures that the script
 * names, and where each glyph lies. Pixels, times, offsets and chunks may change without it. */
uint32_t bank_signature(const struct art *art);

/* The last step of bank_write: sets the length and the checksum in a bank's header. */
void bank_seal(void *bytes, size_t size);

#endif
