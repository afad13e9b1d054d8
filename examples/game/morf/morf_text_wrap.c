/* Breaking text into lines. The compiler places fixed strings with this same code. */
#include "morf_text_flow.h"

#define NO_LIMIT INT32_MAX

/* Sets of kinds that may start a line. */
enum {
    WIDE_STARTS = 1 << MORF__KIND_WIDE | 1 << MORF__KIND_WIDE_OPEN | 1 << MORF__KIND_WORD,
    ANY_START = WIDE_STARTS | 1 << MORF__KIND_LETTER | 1 << MORF__KIND_OPEN |
                1 << MORF__KIND_OPEN_QUOTE | 1 << MORF__KIND_NUMBER,
    SPACED_STARTS =
        ANY_START | 1 << MORF__KIND_HYPHEN | 1 << MORF__KIND_ATTACHED | 1 << MORF__KIND_GLUE
};

/* What may start a line straight after each kind. */
static const uint16_t starts_after[MORF__KIND_NEWLINE] = {
    [MORF__KIND_LETTER] = WIDE_STARTS,    [MORF__KIND_HYPHEN] = ANY_START,
    [MORF__KIND_SOFT_HYPHEN] = ANY_START, [MORF__KIND_WIDE] = ANY_START,
    [MORF__KIND_CLOSE] = WIDE_STARTS,     [MORF__KIND_WIDE_CLOSE] = ANY_START,
    [MORF__KIND_ATTACHED] = WIDE_STARTS,  [MORF__KIND_WORD] = WIDE_STARTS,
    [MORF__KIND_NUMBER] = WIDE_STARTS,
};

struct wrapper {
    morf__reader reader;
    void (*read)(morf__reader *reader);
    morf__line line;
    int32_t x; /* while skimming */
};

MORF__INLINE int32_t width_after(const morf__reader *reader, const uint8_t *row,
                                 const morf__glyph *glyph)
{
    return (int8_t)row[morf__glyph_column(glyph)] + morf__glyph_advance(glyph) + reader->spacing;
}

/* Passes over the letters of the font's run that come next and fit, and over single spaces between
 * them, as find_line would but faster. It starts after a letter, the line's `count`th, and gives
 * the count at the last. */
static MORF__NOINLINE uint32_t skim_words(struct wrapper *wrapper, uint32_t count, int32_t room)
{
    morf__reader *reader = &wrapper->reader;
    const uint8_t *next = reader->at.next, *row = reader->row;
    int32_t x = wrapper->x;
    while (morf__is_in_run(reader, *next)) {
        const morf__glyph *glyph = morf__run_glyph(reader, *next);
        int32_t end = x + width_after(reader, row, glyph);
        if (morf__glyph_kind(glyph) != MORF__KIND_LETTER) {
            if (*next != ' ' || !morf__is_in_run(reader, next[1]))
                break;
            const uint8_t *space_row = morf__row_after(reader, glyph);
            glyph = morf__run_glyph(reader, next[1]);
            end += width_after(reader, space_row, glyph);
            if (morf__glyph_kind(glyph) != MORF__KIND_LETTER || end > room)
                break;
            morf__line *line = &wrapper->line;
            line->count = count + (uint32_t)(next++ - reader->at.next);
            line->taken = line->count + 1;
            line->width = x;
            line->next.next = next;
            line->next.resume = reader->at.resume;
            line->suffix = NULL;
            line->is_split = false;
        } else if (end > room) {
            break;
        }
        x = end;
        row = morf__row_after(reader, glyph);
        next++;
    }
    count += (uint32_t)(next - reader->at.next);
    reader->at.next = next;
    reader->row = row;
    wrapper->x = x;
    return count;
}

/* Finds the end of the line at `start`: the last place within `room` where it may break, or else,
 * or if `anywhere`, the last character that fits. Spaces at a break take no room. */
static void find_line(struct wrapper *wrapper, int32_t room, bool anywhere)
{
    morf__reader *reader = &wrapper->reader;
    morf__line *line = &wrapper->line;
    morf__read_line_at(reader, line->start);
    int32_t x = 0, inked = 0;
    uint32_t taken = 0, count = 0, starts = 0, last = MORF__KIND_OPEN;
    const morf__glyph *hyphen = NULL;
    line->taken = 0;
    line->is_last = line->is_split = false;
    for (;; taken++) {
        morf__spot_in_text at = reader->at;
        wrapper->read(reader);
        uint32_t kind = reader->kind;
        x += reader->kern + reader->advance;
        if (kind == MORF__KIND_SPACE) {
            starts = last == MORF__KIND_OPEN || last == MORF__KIND_WIDE_OPEN ? 0 : SPACED_STARTS;
            continue;
        }
        if (kind >= MORF__KIND_NEWLINE) {
            line->next = reader->at;
            line->count = room == NO_LIMIT ? taken : count;
            line->width = room == NO_LIMIT ? x : inked;
            line->taken = taken + 1;
            line->suffix = NULL;
            line->is_last = kind == MORF__KIND_END;
            return;
        }
        bool overflows = x > room && taken && (reader->advance > 0 || count != taken);
        if (starts >> kind & 1 || (overflows && (anywhere || !line->taken))) {
            line->next = at;
            line->count = count;
            line->width = inked;
            line->taken = taken;
            line->suffix = last == MORF__KIND_SOFT_HYPHEN && count == taken ? hyphen : NULL;
            line->is_split = !(starts >> kind & 1);
        }
        if (overflows) {
            line->suffix = line->is_split ? NULL : line->suffix;
            return;
        }
        starts = starts_after[kind];
        /* The one in "-5" is a sign, and a soft one must have room for its glyph. */
        if (kind == MORF__KIND_HYPHEN && (count != taken || last == MORF__KIND_OPEN))
            starts = 0;
        if (kind == MORF__KIND_SOFT_HYPHEN) {
            hyphen = morf__find_glyph(reader->font, '-');
            starts = hyphen && x + morf__glyph_advance(hyphen) > room ? 0 : starts;
        }
        if (kind == MORF__KIND_LETTER && wrapper->read == morf__read_character &&
            morf__is_in_run(reader, *reader->at.next)) {
            wrapper->x = x;
            taken = skim_words(wrapper, taken + 1, room) - 1;
            x = wrapper->x;
        }
        last = kind;
        inked = x;
        count = taken + 1;
    }
}

/* Whether anything but spaces and newlines comes after the line. */
static bool has_more(struct wrapper *wrapper)
{
    morf__reader *reader = &wrapper->reader;
    morf__read_line_at(reader, wrapper->line.next);
    do
        wrapper->read(reader);
    while (reader->kind == MORF__KIND_SPACE || reader->kind == MORF__KIND_NEWLINE);
    return reader->kind != MORF__KIND_END;
}

/* Fills the line as far as an ellipsis leaves room. */
static void cut_line(struct wrapper *wrapper, int32_t room)
{
    const morf__glyph *ellipsis = morf__find_glyph(wrapper->reader.font, MORF__CODE_ELLIPSIS);
    morf__line *line = &wrapper->line;
    room -= ellipsis ? morf__glyph_advance(ellipsis) : 1;
    find_line(wrapper, room, true);
    if (line->width > room) {
        line->width = 0;
        line->count = 0;
    }
    line->suffix = ellipsis;
    line->is_split = false;
}

static uint32_t count_characters(struct wrapper *wrapper)
{
    uint32_t count = 0;
    for (wrapper->read(&wrapper->reader); wrapper->reader.kind != MORF__KIND_END; count++)
        wrapper->read(&wrapper->reader);
    return count;
}

/* A suffix shows with the character after it. */
static void put_line(struct wrapper *wrapper, const morf__flow *flow, morf__ink *ink,
                     uint32_t shown, int32_t x, int32_t y)
{
    const morf__line *line = &wrapper->line;
    int32_t suffix_width = line->suffix ? morf__glyph_advance(line->suffix) : 0;
    uint32_t first = ink->character;
    morf__read_line_at(&wrapper->reader, line->start);
    flow->put_line(&wrapper->reader, ink, line, shown < line->count ? shown : line->count,
                   flow->is_right_to_left ? x + suffix_width : x, y);
    ink->character = first + line->count;
    if (line->suffix && shown > line->count)
        ink->put(ink, line->suffix, flow->is_right_to_left ? x : x + line->width, y);
}

void morf__lay_flow(const morf__text *text, morf__ink *ink, morf__text_box *box,
                    const morf__flow *flow, const void *start)
{
    struct wrapper wrapper;
    morf__line *line = &wrapper.line;
    morf__read_from(&wrapper.reader, text->font, start, text->number, text->spacing);
    wrapper.read = flow->read;
    line->start = wrapper.reader.at;
    uint32_t shown =
        ink && text->concealed > 0 ? morf__revealed(text, count_characters(&wrapper)) : UINT32_MAX;
    int32_t room = text->width > 0 ? text->width : NO_LIMIT, y = 0, widest = 0;
    int32_t box_width = text->width > 0 ? text->width : 0;
    for (uint32_t number = 1, before = 0;; number++, y += morf__text_leading(text)) {
        find_line(&wrapper, room, false);
        bool is_last = line->is_last || number == text->lines;
        bool is_cut = is_last && !line->is_last && has_more(&wrapper);
        if (is_cut)
            cut_line(&wrapper, room);
        int32_t width = line->width + (line->suffix ? morf__glyph_advance(line->suffix) : 0);
        widest = width > widest ? width : widest;
        if (ink) {
            ink->character = before;
            ink->was_cut = is_cut;
            ink->split_a_word = line->is_split || (number > 1 && ink->split_a_word);
            if (morf__line_shows(ink, text->font, y))
                put_line(&wrapper, flow, ink, shown - before,
                         morf__line_start(text, width - box_width), y);
            else if (y + morf__font_metric(text->font, MORF__FONT_INK_TOP) >= ink->view.y1 &&
                     morf__text_leading(text) >= 0)
                return;
        }
        before += line->taken;
        line->start = line->next;
        if (is_last || before >= shown)
            break;
    }
    if (!ink) {
        box->x0 = box_width ? 0 : morf__line_start(text, widest);
        box->x1 = box->x0 + (box_width ? box_width : widest);
        box->y0 = 0;
        box->y1 = y + morf__font_metric(text->font, MORF__FONT_LINE_HEIGHT);
    }
}

static void put_characters(morf__reader *reader, morf__ink *ink, const morf__line *line,
                           uint32_t count, int32_t x, int32_t y)
{
    (void)line;
    morf__run_plain(reader, ink, count, x, y);
}

void morf__lay_wrapped(const morf__text *text, morf__ink *ink, morf__text_box *box)
{
    static const morf__flow characters = {morf__read_character, put_characters, false};
    morf__lay_flow(text, ink, box, &characters, text->string ? text->string : "");
}
