/* Text from baked fonts.
 *
 * A text names the function that lays it out, so a program links only those that its script needs.
 * Each puts glyphs through an ink, which draws them flat, scaled or in a space. */
#ifndef MORF_TEXT_H
#define MORF_TEXT_H

#include "morf_font.h"
#include "morf_query.h"
#include "morf_tilt.h"

MORF_BEGIN_DECLS

/* The forms of 0.1's tables, so that programs which name them still build. */
typedef struct morf_glyph {
    uint16_t code;
    uint8_t plane, page;
    uint16_t u, v, width, height;
    int16_t left, top, advance;
} morf_glyph;

typedef struct morf_kern {
    uint16_t first, second;
    int16_t amount;
} morf_kern;

/* What a watcher is told of a text's font. Its two lists are empty. */
typedef struct morf_font {
    const morf_glyph *glyphs;
    const morf_kern *kerns;
    uint32_t kern_count;
    uint16_t glyph_count;
    int16_t line_height;
} morf_font;

enum morf__align { MORF__ALIGN_LEFT, MORF__ALIGN_CENTER, MORF__ALIGN_RIGHT };

/* In the font's pixels, from the text's origin. */
typedef struct morf__text_box {
    int32_t x0, y0, x1, y1;
} morf__text_box;

typedef struct morf__text morf__text;
typedef struct morf__ink morf__ink;

/* Puts the glyphs through the ink. With no ink, gives the text's box instead. */
typedef void morf__text_layout(const morf__text *text, morf__ink *ink, morf__text_box *box);

/* What a text object shows. Zero is the default of every field after `pages`. It has no padding,
 * so it can be hashed. */
struct morf__text {
    morf__text_layout *layout;
    const void *string; /* in the layout's form; NULL is empty */
    const morf__font *font;
    const morf_texture *pages; /* the font's atlas */
    const char *number;        /* what MORF__CODE_NUMBER stands for */
    int32_t x, y;              /* added to every place, to anchor the box */
    int32_t width;             /* 0: no wrapping, and lines are aligned about the origin */
    int32_t leading, spacing;  /* a leading of 0 is the font's */
    morf_fixed concealed;      /* 1 less `reveal` */
    uint32_t lines;            /* 0: any number */
    uint32_t align;
};

/* Puts the other fields to their defaults. */
void morf__start_text(morf__text *text, morf__text_layout *layout, const morf__font *font,
                      const morf_texture *pages);

/* Starts a buffer that the program has not set yet. It is no UTF-8. */
#define MORF__TEXT_UNSET '\377'

static inline const void *morf__text_or(const char *buffer, const void *string)
{
    return *buffer == MORF__TEXT_UNSET ? string : buffer;
}

/* A negative index stands for none. */
static inline const void *morf__string_at(const void *const *strings, int32_t index)
{
    return index < 0 ? NULL : strings[index];
}

/* The fields, from numbers with so many bits of fraction. */
static inline int32_t morf__text_width(int32_t width, unsigned shift)
{
    return width >> shift > 0 ? width >> shift : width > 0;
}

static inline int32_t morf__text_pixels(int32_t length, unsigned shift)
{
    return ((length >> (shift - 1)) + 1) >> 1;
}

static inline uint32_t morf__text_align(uint32_t align, bool is_mirrored)
{
    return is_mirrored ? MORF__ALIGN_RIGHT - align : align;
}

/* UTF-8, a character at a time. It heeds neither `width`, `lines` nor `concealed`. */
morf__text_layout morf__lay_plain;

/* The same in less code, for a string that morf__text_store_number has stored. */
morf__text_layout morf__lay_number;

/* As morf__lay_plain, with all of those three. */
morf__text_layout morf__lay_wrapped;

/* The same again, for a string that may also be clusters: see morf_text_flow.h. */
morf__text_layout morf__lay_shaped;

/* Glyphs that the compiler has placed: see morf_text_flow.h. It heeds only `concealed`, and
 * with no string `width`. */
morf__text_layout morf__lay_placed;

/* Stands for an `anchor` on the first baseline. */
#define MORF__BASELINE INT32_MIN

/* Moves the text, by whole pixels, so that this fraction of its box lies on its origin. */
void morf__anchor_text(morf__text *text, morf_fixed across, morf_fixed down);

/* The size of a text's box, before any `magni`. */
typedef struct morf_size {
    int32_t width, height;
} morf_size;

/* Zero for an object that is not text. */
morf_size morf__measure(morf__inspector *inspect, const void *layout, unsigned object);

/* One record for each glyph at most, or two if the font is outlined; in a space, quads. */
void morf__put_text_unscaled(morf_pen *pen, const morf__text *text);
void morf__put_text_scaled(morf_pen *pen, const morf__text *text, morf_scale scale);
void morf__put_text_in(morf_pen *pen, const morf__space *space, const morf__text *text);

MORF__INLINE void morf__put_text(morf_pen *pen, const morf__text *text, morf_scale scale)
{
    if (scale == MORF_SCALE_ONE)
        morf__put_text_unscaled(pen, text);
    else
        morf__put_text_scaled(pen, text, scale);
}

struct morf__ink {
    /* (x, y) is the pen's place, at the top of the glyph's line. */
    void (*put)(morf__ink *ink, const morf__glyph *glyph, int32_t x, int32_t y);
    morf__text_box view; /* nothing outside this is wanted */
    uint32_t character;  /* how many come before the one being put, where `reveal` is heeded */
    bool was_cut, split_a_word; /* set by wrapping, for the compiler's warnings */
};

/* Stores up to `chars` characters in a buffer of chars * char_size + 1 bytes, and zeroes the rest.
 * A character longer than char_size is in no font, so what stands in for it is stored, and '?' for
 * each piece of invalid UTF-8. CR LF counts as LF, and NULL as "". Returns false if the text had to
 * be cut. Sets `changed` if the buffer held something else. */
bool morf__text_store(char *buffer, size_t chars, size_t char_size, const char *utf8,
                      bool *changed);

/* A character and the mark after it, or with a mark of 0 a character alone, and its normal form. */
typedef struct morf__composition {
    uint16_t first, mark, result;
} morf__composition;

/* The same, first putting the text into NFC as far as the fonts need. Hangul needs no entries in
 * the table, which is by rising `first` and then `mark`. */
bool morf__text_store_composed(char *buffer, size_t chars, size_t char_size, const char *utf8,
                               bool *changed, const morf__composition *table, size_t count);

/* Stores a number in a buffer of chars + 1 bytes in the same way: padded with zeros to `digits`
 * digits, the last `decimals` of them after a point, and at least one before it. If that is too
 * wide, it returns false and stores the nearest number that fits, with less padding if need be. */
bool morf__text_store_number(char *buffer, size_t chars, int32_t value, unsigned digits,
                             unsigned decimals);

MORF_END_DECLS

#endif
