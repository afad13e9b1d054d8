/* What the layouts of text share, and the forms in which the compiler stores strings for them. */
#ifndef MORF_TEXT_FLOW_H
#define MORF_TEXT_FLOW_H

#include "morf_put.h"
#include "morf_text.h"

MORF_BEGIN_DECLS

/* Stored strings are numbers. A small one is its low byte; any other is MORF__LARGE and 16 bits. */
enum { MORF__SMALL_LOW = -48, MORF__SMALL_HIGH = 206, MORF__LARGE = 207 };

MORF__INLINE int32_t morf__take_number(const uint8_t **bytes)
{
    int32_t number = *(*bytes)++;
    if (MORF__LIKELY(number < MORF__LARGE))
        return number;
    if (number > MORF__LARGE)
        return number - 256;
    *bytes += 2;
    return morf__font_length(*bytes - 2);
}

/* A shaped string is a byte that no UTF-8 has, which gives its direction, and then its clusters in
 * reading order. A cluster is a byte of its kind and bidirectional level, and then
 *  - for a number, a newline or the end: nothing;
 *  - with MORF__CLUSTER_SIMPLE: its advance and its one glyph;
 *  - else its advance, a count, and for each of so many glyphs: the glyph, and its x and y. */
enum { MORF__SHAPED_RIGHT_TO_LEFT = 0xFE, MORF__SHAPED_LEFT_TO_RIGHT = 0xFF };
enum { MORF__CLUSTER_LEVEL_SHIFT = 4, MORF__CLUSTER_LEVELS = 8, MORF__CLUSTER_SIMPLE = 0x80 };

/* A placed string is the byte MORF__PLACED, its box's x0, x1 and y1, its count of characters, and
 * then its lines. A line is its size in bytes, or 0 after the last; and in those bytes, the top and
 * bottom of its ink, its y, the count of characters before it, and its glyphs in reading order.
 * Each is the glyph's index and how far it is to the right of the one before, or of the origin.
 * These may come before one: */
enum {
    MORF__PLACED = 0xFD,
    MORF__PLACED_DOWN = -1, /* and how far it and those after it are moved down */
    MORF__PLACED_SKIP = -2  /* and how many more characters than one it is beyond the last */
};

/* Where text lies that is scaled, or in a space. */
typedef struct morf__text_frame {
    /* Draws a glyph's box or, when watching, shows the text's. */
    void (*put)(morf_pen *pen, const void *data, const morf__text_box *box,
                const morf__mapping *mapping);
    const void *data;
} morf__text_frame;

static inline morf_fixed morf__text_fixed(int32_t pixels)
{
    return morf__clamp(pixels, -INT16_MAX, INT16_MAX) * MORF_FIXED(1);
}

/* Whether a line with its top at y can reach the ink's view. */
static inline bool morf__line_shows(const morf__ink *ink, const morf__font *font, int32_t y)
{
    return y + morf__font_metric(font, MORF__FONT_INK_BOTTOM) > ink->view.y0 &&
           y + morf__font_metric(font, MORF__FONT_INK_TOP) < ink->view.y1;
}

/* From one line to the next. */
static inline int32_t morf__text_leading(const morf__text *text)
{
    return text->leading ? text->leading : morf__font_metric(text->font, MORF__FONT_LINE_HEIGHT);
}

/* Where a line starts, if it is this much wider than its room. */
static inline int32_t morf__line_start(const morf__text *text, int32_t excess)
{
    return text->align == MORF__ALIGN_LEFT     ? 0
           : text->align == MORF__ALIGN_CENTER ? -(excess >> 1)
                                               : -excess;
}

/* How many of its characters a text reveals. A fraction such as 0.3 may have been rounded down,
 * which must not cost a character. */
static inline uint32_t morf__revealed(const morf__text *text, uint32_t characters)
{
    uint32_t shown = (uint32_t)morf__clamp(MORF_FIXED(1) + 1 - text->concealed, 0, MORF_FIXED(1));
    return shown * characters >> MORF_FIXED_BITS;
}

/* Puts so many of the line's next characters through the ink, if there is one, starting at x. Gives
 * the x after them. With MORF__ALL, the reader's kind then says how the line ended. */
#define MORF__ALL UINT32_MAX
int32_t morf__run_plain(morf__reader *reader, morf__ink *ink, uint32_t count, int32_t x, int32_t y);

typedef struct morf__line {
    morf__spot_in_text start, next; /* of this line and the one after it */
    uint32_t count;                 /* of what it draws */
    uint32_t taken;                 /* with the spaces and newline after that */
    int32_t width;                  /* without the suffix */
    const morf__glyph *suffix;      /* a hyphen or an ellipsis, or NULL */
    bool is_last, is_split;
} morf__line;

/* How a form of string is read and drawn. */
typedef struct morf__flow {
    void (*read)(morf__reader *reader);
    /* Puts the first `count` of a line's characters, given a reader at its start. */
    void (*put_line)(morf__reader *reader, morf__ink *ink, const morf__line *line, uint32_t count,
                     int32_t x, int32_t y);
    bool is_right_to_left;
} morf__flow;

/* Breaks a string, which starts at `start`, into lines; otherwise as a morf__text_layout. */
void morf__lay_flow(const morf__text *text, morf__ink *ink, morf__text_box *box,
                    const morf__flow *flow, const void *start);

MORF_END_DECLS

#endif
