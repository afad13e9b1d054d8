/* Text from baked fonts. Strings are UTF-8, and end at a zero byte. */
#ifndef MORF_TEXT_H
#define MORF_TEXT_H

#include "morf_tilt.h"

MORF_BEGIN_DECLS

/* In whole pixels, so that unscaled text stays crisp. */
typedef struct morf_glyph {
    uint16_t code; /* the low 16 bits of the code point */
    uint8_t plane; /* and the rest */
    uint8_t page;  /* of the atlas, which is under 1024 either way */
    uint16_t u, v; /* in that page, with clear texels all around */
    uint16_t width, height;
    int16_t left, top; /* from the pen's place at the top of the line */
    int16_t advance;
} morf_glyph;

typedef struct morf_kern {
    uint16_t first, second; /* indices of glyphs */
    int16_t amount;
} morf_kern;

typedef struct morf_font {
    const morf_glyph *glyphs; /* by rising code point */
    const morf_kern *kerns;   /* by rising first, then second */
    uint32_t kern_count;
    uint16_t glyph_count;
    int16_t line_height;
} morf_font;

enum morf__align { MORF__ALIGN_LEFT, MORF__ALIGN_CENTER, MORF__ALIGN_RIGHT };

/* What a text object shows. A glyph that the font lacks shows as '?'; '\n' starts a line. Each
 * line is aligned about the origin, on a whole pixel of the font. */
typedef struct morf__text {
    const char *string;
    const morf_font *font;
    const morf_texture *pages; /* the font's atlas */
    uint8_t align;
} morf__text;

/* One record for each character at most; in a space, one quad each. They set `look.texture`. */
void morf__put_text(morf_pen *pen, const morf__text *text, morf_scale scale);
void morf__put_text_in(morf_pen *pen, const morf__space *space, const morf__text *text);

/* Stores up to `chars` characters in a buffer of chars * char_size + 1 bytes, and zeroes the rest.
 * A character longer than char_size is in no font, so it is stored as '?', as is each piece of
 * invalid UTF-8. CR LF counts as LF, and NULL as "". Returns false if the text had to be cut.
 * Sets `changed` if the buffer held something else. */
bool morf__text_store(char *buffer, size_t chars, size_t char_size, const char *utf8,
                      bool *changed);

/* Stores a number in a buffer of chars + 1 bytes in the same way: padded with zeros to `digits`
 * digits, the last `decimals` of them after a point, and at least one before it. */
bool morf__text_store_number(char *buffer, size_t chars, int32_t value, unsigned digits,
                             unsigned decimals);

MORF_END_DECLS

#endif
