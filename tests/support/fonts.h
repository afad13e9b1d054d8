/* Baking a font without a script, and looking at what was baked. */
#ifndef TESTS_SUPPORT_FONTS_H
#define TESTS_SUPPORT_FONTS_H

#include "font/font.h"
#include "support/studio.h"

#define FONTS "/usr/share/fonts/"
#define DEJAVU FONTS "truetype/dejavu/DejaVuSans.ttf"

/* With those of `glyphs` that it has, '?' and all their kerning. NULL after an error. */
const struct font *bake(struct studio *studio, const char *path, double size, const char *glyphs);

const char *printable_ascii(struct studio *studio);

/* The font must have these. */
const struct glyph *glyph_of(const struct font *font, uint32_t code);
morf_color ink_at(const struct art *art, const struct font *font, const struct glyph *glyph,
                  unsigned x, unsigned y);

/* As the runtime reads it. */
int kern_of(const struct font *font, uint32_t first, uint32_t second);
size_t count_kerned_pairs(const struct font *font);

#endif
