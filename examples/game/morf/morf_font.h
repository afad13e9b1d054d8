/* A baked font, and reading UTF-8 as its glyphs.
 *
 * A font is a header, its glyphs, and its kerning: the same bytes in generated C and in a bank, on
 * every CPU. It holds no pointer and needs no alignment. Lengths are in whole pixels, so that
 * unscaled text stays crisp. */
#ifndef MORF_FONT_H
#define MORF_FONT_H

#include "morf_base.h"

MORF_BEGIN_DECLS

typedef uint8_t morf__font;
typedef uint8_t morf__glyph;

/* The header's fields, in order. Each has 16 bits. */
enum morf__font_field {
    MORF__FONT_GLYPHS,
    MORF__FONT_CHARACTERS, /* the first glyphs, by rising code. Only shaped text shows the rest */
    MORF__FONT_RUN_CODE,   /* consecutive codes, which are found without a search */
    MORF__FONT_RUN_COUNT,
    MORF__FONT_RUN_GLYPH,
    MORF__FONT_LINE_HEIGHT,
    MORF__FONT_ASCENT,
    MORF__FONT_INK_TOP, /* no glyph reaches beyond these, from the top of its line */
    MORF__FONT_INK_BOTTOM,
    MORF__FONT_LARGEST,  /* side of any glyph */
    MORF__FONT_OUTLINED, /* 1 if the glyphs are followed by as many again, for their outlines */
    MORF__FONT_PAGES,
    MORF__FONT_TINTED_PAGES, /* the first ones. The rest keep their own colours */
    MORF__FONT_ROWS,         /* of the kerning, of which row 0 and column 0 are zeros */
    MORF__FONT_ROW_SIZE,     /* in bytes */
    MORF__FONT_KERN_SIZE,    /* 1 or 2 bytes */
    MORF__FONT_FIELDS
};

/* How lines may break around a character. */
enum morf__kind {
    MORF__KIND_LETTER,
    MORF__KIND_SPACE,
    MORF__KIND_GLUE, /* a no-break space */
    MORF__KIND_HYPHEN,
    MORF__KIND_SOFT_HYPHEN,
    MORF__KIND_WIDE, /* CJK: a line may break on either side */
    MORF__KIND_OPEN,
    MORF__KIND_CLOSE,
    MORF__KIND_WIDE_OPEN,
    MORF__KIND_WIDE_CLOSE,
    MORF__KIND_OPEN_QUOTE, /* some languages close with one, so a space after it may break */
    MORF__KIND_ATTACHED,   /* a mark or a closing quote, likewise */
    MORF__KIND_WORD,       /* the start of a word in a script that has no spaces */
    /* No glyph has these. */
    MORF__KIND_NUMBER,
    MORF__KIND_NEWLINE,
    MORF__KIND_END
};

enum {
    MORF__FONT_HEADER_SIZE = 2 * MORF__FONT_FIELDS,
    MORF__GLYPH_SIZE = 18,
    MORF__FONT_MAX_PAGES = 128,
    MORF__FONT_MAX_KERN_CLASSES = 4096 /* rows, or bytes in a row */
};

#define MORF__BYTES16(n) (uint8_t)((uint32_t)(n)&255), (uint8_t)((uint32_t)(n) >> 8 & 255)
#define MORF__BYTES32(n) MORF__BYTES16(n), MORF__BYTES16((uint32_t)(n) >> 16)

#define MORF__FONT_FIELD(name, value) [2 * MORF__FONT_##name] = MORF__BYTES16(value)

/* (u, v) is its place in a page, with clear texels all around if it may be resampled. `left` and
 * `top` count from the pen's place at the top of the line. The kerning of a pair is in the first
 * one's row, `column` bytes in by the second one's. */
#define MORF__GLYPH(code, kind, page, u, v, width, height, left, top, advance, row, column)        \
    MORF__BYTES32((uint32_t)(code) << 11 | (page) << 4 | (kind)),                                  \
        MORF__BYTES32((uint32_t)(row) << 20 | (v) << 10 | (u)),                                    \
        MORF__BYTES32((uint32_t)(column) << 20 | (height) << 10 | (width)), MORF__BYTES16(left),   \
        MORF__BYTES16(top), MORF__BYTES16(advance)

MORF__INLINE uint32_t morf__font_word(const uint8_t *at)
{
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

MORF__INLINE int32_t morf__font_length(const uint8_t *at)
{
    return (int16_t)(at[0] | at[1] << 8);
}

MORF__INLINE uint32_t morf__font_count(const morf__font *font, enum morf__font_field field)
{
    return (uint16_t)morf__font_length(font + 2 * (size_t)field);
}

MORF__INLINE int32_t morf__font_metric(const morf__font *font, enum morf__font_field field)
{
    return morf__font_length(font + 2 * (size_t)field);
}

MORF__INLINE const morf__glyph *morf__glyph_at(const morf__font *font, uint32_t index)
{
    return font + MORF__FONT_HEADER_SIZE + (size_t)index * MORF__GLYPH_SIZE;
}

MORF__INLINE const uint8_t *morf__font_kerning(const morf__font *font)
{
    return morf__glyph_at(font, morf__font_count(font, MORF__FONT_GLYPHS)
                                    << morf__font_count(font, MORF__FONT_OUTLINED));
}

#define MORF__GLYPH_FIELD(name, at, shift, bits)                                                   \
    MORF__INLINE uint32_t morf__glyph_##name(const morf__glyph *glyph)                             \
    {                                                                                              \
        return morf__font_word(glyph + (at)) >> (shift) & (((uint32_t)1 << (bits)) - 1);           \
    }
MORF__GLYPH_FIELD(kind, 0, 0, 4)
MORF__GLYPH_FIELD(page, 0, 4, 7)
MORF__GLYPH_FIELD(code, 0, 11, 21)
MORF__GLYPH_FIELD(u, 4, 0, 10)
MORF__GLYPH_FIELD(v, 4, 10, 10)
MORF__GLYPH_FIELD(row, 4, 20, 12)
MORF__GLYPH_FIELD(width, 8, 0, 10)
MORF__GLYPH_FIELD(height, 8, 10, 10)
MORF__GLYPH_FIELD(column, 8, 20, 12)

MORF__INLINE int32_t morf__glyph_left(const morf__glyph *glyph)
{
    return morf__font_length(glyph + 12);
}

MORF__INLINE int32_t morf__glyph_top(const morf__glyph *glyph)
{
    return morf__font_length(glyph + 14);
}

MORF__INLINE int32_t morf__glyph_advance(const morf__glyph *glyph)
{
    return morf__font_length(glyph + 16);
}

/* Control codes, to which text gives meanings of its own. */
enum {
    MORF__CODE_NUMBER = 1, /* where `{}` stood */
    MORF__CODE_GLUE = 0x1C,
    MORF__CODE_SOFT_HYPHEN,
    MORF__CODE_BREAK,
    MORF__CODE_NOTHING
};
#define MORF__CODE_INVALID UINT32_MAX
#define MORF__CODE_ELLIPSIS 0x2026

/* Takes a character, or the longest start of one that is not completed, which is invalid. */
uint32_t morf__take_character(const uint8_t **utf8);

/* The ASCII or control code that stands in for a character which a font lacks: '?' unless it is a
 * space, a hyphen, invisible, or another spelling of an ASCII character. */
uint32_t morf__stand_in(uint32_t code);

/* NULL if the font has no such character. */
const morf__glyph *morf__find_glyph(const morf__font *font, uint32_t code);

/* Where a reader is: enough to read on from there. */
typedef struct morf__spot_in_text {
    const uint8_t *next;
    const uint8_t *resume; /* while in the number: the rest of the string. Else NULL */
} morf__spot_in_text;

/* Goes through a string a character at a time, or through shaped text a cluster at a time. */
typedef struct morf__reader {
    morf__spot_in_text at;
    const uint8_t *row; /* of the kerning: that of the last glyph */

    /* What was just read. */
    const morf__glyph *glyph; /* may be NULL */
    int32_t kern, advance;    /* before it, and after it with the spacing */
    uint32_t kind;

    const morf__font *font;
    const morf__glyph *run;
    uint32_t near_index, near_code; /* of the last character that took a search */
    uint32_t run_code, run_count, row_size;
    const uint8_t *kerning;
    bool has_wide_kerning;
    int32_t spacing;
    const char *number; /* may be NULL */
} morf__reader;

void morf__read_from(morf__reader *reader, const morf__font *font, const void *string,
                     const char *number, int32_t spacing);

/* Begins a line there: nothing kerns with what came before. */
MORF__INLINE void morf__read_line_at(morf__reader *reader, morf__spot_in_text at)
{
    reader->at = at;
    reader->row = reader->kerning;
}

/* The glyphs of a font's run all have an advance, and kerning of one byte, so a loop can pass over
 * them with these three. */
MORF__INLINE bool morf__is_in_run(const morf__reader *reader, uint32_t byte)
{
    return byte - reader->run_code < reader->run_count;
}

MORF__INLINE const morf__glyph *morf__run_glyph(const morf__reader *reader, uint32_t byte)
{
    return reader->run + (size_t)(byte - reader->run_code) * MORF__GLYPH_SIZE;
}

MORF__INLINE const uint8_t *morf__row_after(const morf__reader *reader, const morf__glyph *glyph)
{
    return reader->kerning + (size_t)morf__glyph_row(glyph) * reader->row_size;
}

/* It stays at the end, once there. */
void morf__read_character(morf__reader *reader);

MORF_END_DECLS

#endif
