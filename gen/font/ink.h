/* Working on the pictures of glyphs. */
#ifndef GEN_FONT_INK_H
#define GEN_FONT_INK_H

#include "font/face.h"

/* For a coverage from 0 to 255. Sixteen levels fit PSMT4, and look no different from more. */
morf_color ink_white(unsigned coverage);
morf_color ink_from_premultiplied(unsigned red, unsigned green, unsigned blue, unsigned alpha);

/* Resizes the picture and moves it to match. The advance is left alone. */
void ink_scale(struct arena *arena, struct drawn_glyph *glyph, double scale);

/* Makes each pixel clear or opaque. */
void ink_harden(struct drawn_glyph *glyph);

/* Adds another glyph's picture, with its pen at (x, y). */
void ink_add(struct arena *arena, struct drawn_glyph *glyph, const struct drawn_glyph *other, int x,
             int y);

/* A hollow box as high as a capital letter. */
struct drawn_glyph ink_box(struct arena *arena, int ascent);

/* What lies within `width` of a glyph, to be drawn under it. */
struct drawn_glyph ink_outline(struct arena *arena, const struct drawn_glyph *glyph, double width,
                               morf_color color, bool is_hard);
bool ink_is_hard(const struct drawn_glyph *glyph);

#endif
