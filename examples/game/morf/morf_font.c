#include "morf_font.h"

#define NOT_FOUND UINT32_MAX

uint32_t morf__take_character(const uint8_t **utf8)
{
    const uint8_t *bytes = *utf8;
    uint32_t lead = *bytes++, code = lead;
    if (lead >= 0xC2 && lead <= 0xF4) {
        int more = 1 + (lead >= 0xE0) + (lead >= 0xF0);
        /* The second byte rules out overlong forms, surrogates and all beyond U+10FFFF. */
        uint32_t low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        uint32_t high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        code &= 0x3FU >> more;
        for (; more > 0 && *bytes >= low && *bytes <= high; more--, low = 0x80, high = 0xBF)
            code = code << 6 | (*bytes++ & 0x3FU);
        code = more > 0 ? MORF__CODE_INVALID : code;
    } else if (lead >= 0x80) {
        code = MORF__CODE_INVALID;
    }
    *utf8 = bytes;
    return code;
}

uint32_t morf__stand_in(uint32_t code)
{
    enum { GLUE = MORF__CODE_GLUE, NOTHING = MORF__CODE_NOTHING };
    /* The first range that has the code counts. */
    static const struct {
        uint16_t first;
        uint8_t count, stand_in;
    } ranges[] = {
        {'\t', 1, ' '},
        {0x00, 28, NOTHING},
        {0x7F, 33, NOTHING},
        {0xA0, 1, GLUE},
        {0xAD, 1, MORF__CODE_SOFT_HYPHEN},
        {0x034F, 1, NOTHING},
        {0x037E, 1, ';'},
        {0x061C, 1, NOTHING},
        {0x1680, 1, ' '},
        {0x180B, 5, NOTHING},
        {0x1FEF, 1, '`'},
        {0x2007, 1, GLUE},
        {0x2000, 11, ' '},
        {0x200B, 1, MORF__CODE_BREAK},
        {0x200C, 4, NOTHING},
        {0x2010, 2, '-'},
        {0x2028, 2, ' '},
        {0x202A, 5, NOTHING},
        {0x202F, 1, GLUE},
        {0x205F, 1, ' '},
        {0x2060, 16, NOTHING},
        {0x212A, 1, 'K'},
        {0x3000, 1, ' '},
        {0xFE00, 16, NOTHING},
        {0xFEFF, 1, NOTHING},
    };
    if (code - MORF__CODE_GLUE <= MORF__CODE_NOTHING - MORF__CODE_GLUE)
        return code;
    for (size_t i = 0; i < sizeof ranges / sizeof ranges[0]; i++) {
        if (code - ranges[i].first < ranges[i].count)
            return ranges[i].stand_in;
    }
    bool is_tag_or_selector = code >> 12 == 0xE0;
    return is_tag_or_selector ? NOTHING : '?';
}

static uint32_t search(const morf__font *font, uint32_t code)
{
    for (uint32_t low = 0, high = morf__font_count(font, MORF__FONT_CHARACTERS); low < high;) {
        uint32_t middle = (low + high) / 2, found = morf__glyph_code(morf__glyph_at(font, middle));
        if (found == code)
            return middle;
        if (found < code)
            low = middle + 1;
        else
            high = middle;
    }
    return NOT_FOUND;
}

const morf__glyph *morf__find_glyph(const morf__font *font, uint32_t code)
{
    uint32_t index = search(font, code);
    return index == NOT_FOUND ? NULL : morf__glyph_at(font, index);
}

void morf__read_from(morf__reader *reader, const morf__font *font, const void *string,
                     const char *number, int32_t spacing)
{
    reader->at.next = string;
    reader->at.resume = NULL;
    reader->row = reader->kerning = morf__font_kerning(font);
    reader->font = font;
    reader->run = morf__glyph_at(font, morf__font_count(font, MORF__FONT_RUN_GLYPH));
    reader->run_code = morf__font_count(font, MORF__FONT_RUN_CODE);
    reader->run_count = morf__font_count(font, MORF__FONT_RUN_COUNT);
    reader->row_size = morf__font_count(font, MORF__FONT_ROW_SIZE);
    reader->has_wide_kerning = morf__font_count(font, MORF__FONT_KERN_SIZE) > 1;
    reader->near_index = reader->near_code = 0;
    reader->spacing = spacing;
    reader->number = number;
}

/* The next code, which is 0 at the end. */
static uint32_t take_code(morf__reader *reader)
{
    morf__spot_in_text *at = &reader->at;
    if (*at->next == MORF__CODE_NUMBER && reader->number) {
        at->resume = at->next + 1;
        at->next = (const uint8_t *)reader->number;
    }
    if (!*at->next && at->resume) {
        at->next = at->resume;
        at->resume = NULL;
    }
    return *at->next ? morf__take_character(&at->next) : 0;
}

/* The letters of an alphabet lie together, so one mostly gives the place of the next. */
static const morf__glyph *find_nearby(morf__reader *reader, uint32_t code)
{
    const morf__font *font = reader->font;
    uint32_t index = reader->near_index + code - reader->near_code;
    if (index >= morf__font_count(font, MORF__FONT_CHARACTERS) ||
        morf__glyph_code(morf__glyph_at(font, index)) != code) {
        index = search(font, code);
        if (index == NOT_FOUND)
            return NULL;
        reader->near_index = index;
        reader->near_code = code;
    }
    return morf__glyph_at(font, index);
}

/* Any character but one of the run. Sets the kind, and gives the glyph if it has one. */
static MORF__NOINLINE const morf__glyph *read_other(morf__reader *reader)
{
    for (;;) {
        uint32_t code = take_code(reader);
        reader->kind = code ? MORF__KIND_NEWLINE : MORF__KIND_END;
        if (!code || code == '\n')
            return NULL;
        const morf__glyph *glyph = find_nearby(reader, code);
        if (!glyph) {
            code = morf__stand_in(code);
            reader->kind = code == MORF__CODE_BREAK ? MORF__KIND_WIDE : MORF__KIND_SOFT_HYPHEN;
            if (code == MORF__CODE_BREAK || code == MORF__CODE_SOFT_HYPHEN)
                return NULL;
            if (code == MORF__CODE_NOTHING)
                continue;
            glyph = morf__find_glyph(reader->font, code == MORF__CODE_GLUE ? ' ' : code);
            if (!glyph || code == '?' || code == MORF__CODE_GLUE) {
                reader->kind = code == ' '               ? MORF__KIND_SPACE
                               : code == MORF__CODE_GLUE ? MORF__KIND_GLUE
                                                         : MORF__KIND_LETTER;
                return glyph ? glyph : morf__find_glyph(reader->font, '?');
            }
        }
        reader->kind = morf__glyph_kind(glyph);
        return glyph;
    }
}

void morf__read_character(morf__reader *reader)
{
    const morf__glyph *glyph;
    if (MORF__LIKELY(morf__is_in_run(reader, *reader->at.next))) {
        glyph = morf__run_glyph(reader, *reader->at.next++);
        reader->kind = morf__glyph_kind(glyph);
    } else if ((glyph = read_other(reader)) == NULL) {
        reader->glyph = NULL;
        reader->kern = reader->advance = 0;
        return;
    }
    const uint8_t *kern = reader->row + morf__glyph_column(glyph);
    int32_t advance = morf__glyph_advance(glyph);
    reader->glyph = glyph;
    reader->kern = reader->has_wide_kerning ? morf__font_length(kern) : (int8_t)*kern;
    reader->advance = advance ? advance + reader->spacing : 0;
    reader->row = morf__row_after(reader, glyph);
}
