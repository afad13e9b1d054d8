/* Tables for fonts that a test makes by hand. */
#ifndef TESTS_SUPPORT_TOY_FONT_H
#define TESTS_SUPPORT_TOY_FONT_H

#include "morf_font.h"

/* Its glyphs are all characters, and lie within their lines, on tinted pages. */
#define TOY_FONT_HEADER(glyphs, line_height, rows, row_size, kern_size)                            \
    MORF__FONT_FIELD(GLYPHS, glyphs), MORF__FONT_FIELD(CHARACTERS, glyphs),                        \
        MORF__FONT_FIELD(LINE_HEIGHT, line_height), MORF__FONT_FIELD(ASCENT, (line_height)-2),     \
        MORF__FONT_FIELD(INK_BOTTOM, line_height), MORF__FONT_FIELD(TINTED_PAGES, 2),              \
        MORF__FONT_FIELD(ROWS, rows), MORF__FONT_FIELD(ROW_SIZE, row_size),                        \
        MORF__FONT_FIELD(KERN_SIZE, kern_size)

#endif
