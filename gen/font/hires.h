/* `--density`: drawing a font's glyphs again, finer. Their advances and kerning stay as they
 * are. */
#ifndef GEN_FONT_HIRES_H
#define GEN_FONT_HIRES_H

#include "font/font.h"

/* Gives the picture of each glyph a hi-res copy, unless the font is made of pixels. False after an
 * error. */
bool font_add_hires(struct font_cut *cut, unsigned density);

/* Gives an outline a hi-res copy, if the glyph inside it has one. */
void font_add_outline_hires(const struct font_cut *cut, struct drawn_glyph *outline,
                            const struct drawn_glyph *inner, bool is_hard);

#endif
