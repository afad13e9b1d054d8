#include "morf_text.h"

#include "morf_put.h"

#define INVALID UINT32_MAX /* in no font */
#define NO_GLYPH UINT32_MAX
#define MAX_WIDTH (1 << 30)

/* Takes a character, or the longest start of one that is not completed, which gives INVALID. */
static uint32_t take_character(const char **utf8)
{
    const uint8_t *bytes = (const uint8_t *)*utf8;
    uint32_t lead = *bytes++, code = lead;
    if (lead >= 0xC2 && lead <= 0xF4) {
        int more = 1 + (lead >= 0xE0) + (lead >= 0xF0);
        /* The second byte rules out overlong forms, surrogates and all beyond U+10FFFF. */
        uint32_t low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        uint32_t high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        code &= 0x3FU >> more;
        for (; more > 0 && *bytes >= low && *bytes <= high; more--, low = 0x80, high = 0xBF)
            code = code << 6 | (*bytes++ & 0x3FU);
        code = more > 0 ? INVALID : code;
    } else if (lead >= 0x80) {
        code = INVALID;
    }
    *utf8 = (const char *)bytes;
    return code;
}

static uint32_t find_glyph(const morf_font *font, uint32_t code)
{
    for (size_t low = 0, high = font->glyph_count; low < high;) {
        size_t middle = (low + high) / 2;
        const morf_glyph *glyph = &font->glyphs[middle];
        uint32_t found = (uint32_t)glyph->plane << 16 | glyph->code;
        if (found == code)
            return (uint32_t)middle;
        if (found < code)
            low = middle + 1;
        else
            high = middle;
    }
    return NO_GLYPH;
}

static int32_t kerning(const morf_font *font, uint32_t first, uint32_t second)
{
    uint32_t pair = first << 16 | second;
    for (size_t low = 0, high = font->kern_count; low < high;) {
        size_t middle = (low + high) / 2;
        const morf_kern *kern = &font->kerns[middle];
        uint32_t found = (uint32_t)kern->first << 16 | kern->second;
        if (found == pair)
            return kern->amount;
        if (found < pair)
            low = middle + 1;
        else
            high = middle;
    }
    return 0;
}

/* A walk along one line, in the font's pixels. */
struct cursor {
    const char *next;
    uint32_t glyph;
    int32_t x; /* of that glyph; at the end, of the end */
};

static bool next_glyph(struct cursor *cursor, const morf_font *font)
{
    uint32_t last = cursor->glyph, glyph = NO_GLYPH;
    while (glyph == NO_GLYPH && *cursor->next != '\0' && *cursor->next != '\n') {
        glyph = find_glyph(font, take_character(&cursor->next));
        glyph = glyph != NO_GLYPH ? glyph : find_glyph(font, '?');
    }
    if (last != NO_GLYPH) {
        int32_t kern = glyph != NO_GLYPH ? kerning(font, last, glyph) : 0;
        cursor->x =
            morf__clamp(cursor->x + font->glyphs[last].advance + kern, -MAX_WIDTH, MAX_WIDTH);
    }
    cursor->glyph = glyph;
    return glyph != NO_GLYPH;
}

static int32_t line_start(const morf__text *text, const char *line)
{
    if (text->align == MORF__ALIGN_LEFT)
        return 0;
    struct cursor cursor = {line, NO_GLYPH, 0};
    while (next_glyph(&cursor, text->font))
        continue;
    return -(text->align == MORF__ALIGN_CENTER ? cursor.x >> 1 : cursor.x);
}

/* In the font's pixels, from the origin. */
struct box {
    int32_t x0, y0, x1, y1;
};

/* Draws a glyph's box or, when watching, shows the text's. `frame` is the scale or the space. */
typedef void box_putter(morf_pen *pen, const void *frame, const struct box *box,
                        const morf__mapping *mapping);

static void put_glyph(morf_pen *pen, const morf__text *text, const struct cursor *cursor, int32_t y,
                      box_putter *put, const void *frame)
{
    const morf_glyph *glyph = &text->font->glyphs[cursor->glyph];
    if (glyph->width == 0 || glyph->height == 0)
        return;
    int32_t left = cursor->x + glyph->left, top = y + glyph->top;
    struct box box = {left, top, left + glyph->width, top + glyph->height};
    morf__mapping mapping = {{
        {{glyph->u * 16, (glyph->u + glyph->width) * 16}, INT32_MIN, INT32_MAX},
        {{glyph->v * 16, (glyph->v + glyph->height) * 16}, INT32_MIN, INT32_MAX},
    }};
    pen->look.texture = &text->pages[glyph->page];
    put(pen, frame, &box, &mapping);
}

static void lay_out(morf_pen *pen, const morf__text *text, box_putter *put, const void *frame)
{
    struct box bounds = {0, 0, 0, 0};
    for (const char *line = text->font ? text->string : NULL; line;) {
        struct cursor cursor = {line, NO_GLYPH, line_start(text, line)};
        bounds.x0 = cursor.x < bounds.x0 ? cursor.x : bounds.x0;
        while (next_glyph(&cursor, text->font))
            if (!pen->watcher)
                put_glyph(pen, text, &cursor, bounds.y1, put, frame);
        bounds.x1 = cursor.x > bounds.x1 ? cursor.x : bounds.x1;
        bounds.y1 = morf__clamp(bounds.y1 + text->font->line_height, -MAX_WIDTH, MAX_WIDTH);
        line = *cursor.next == '\n' ? cursor.next + 1 : NULL;
    }
    if (pen->watcher) {
        pen->text = text->string;
        pen->font = text->font;
        put(pen, frame, &bounds, NULL);
    }
}

static morf_fixed to_fixed(int32_t pixels)
{
    return morf__clamp(pixels, -INT16_MAX, INT16_MAX) * MORF_FIXED(1);
}

static morf_coord scaled(morf_scale scale, int32_t pixels)
{
    if (scale == MORF_SCALE_ONE)
        return to_fixed(pixels) >> (MORF_FIXED_BITS - MORF_COORD_BITS);
    return morf__scaled(scale, to_fixed(pixels));
}

static void put_flat(morf_pen *pen, const void *frame, const struct box *box,
                     const morf__mapping *mapping)
{
    morf_scale scale = *(const morf_scale *)frame;
    morf_coord rect[4] = {scaled(scale, box->x0), scaled(scale, box->y0), scaled(scale, box->x1),
                          scaled(scale, box->y1)};
    morf__put_mapped(pen, mapping, rect);
}

static void put_in_space(morf_pen *pen, const void *frame, const struct box *box,
                         const morf__mapping *mapping)
{
    morf_point corners[4];
    morf__space_corners(corners, frame, to_fixed(box->x0), to_fixed(box->y0), to_fixed(box->x1),
                        to_fixed(box->y1));
    morf__put_mapped_quad(pen, mapping, corners);
}

void morf__put_text(morf_pen *pen, const morf__text *text, morf_scale scale)
{
    lay_out(pen, text, put_flat, &scale);
}

void morf__put_text_in(morf_pen *pen, const morf__space *space, const morf__text *text)
{
    lay_out(pen, text, put_in_space, space);
}

static void store(char *place, char byte, bool *changed)
{
    *changed |= *place != byte;
    *place = byte;
}

bool morf__text_store(char *buffer, size_t chars, size_t char_size, const char *utf8, bool *changed)
{
    const char *end = buffer + chars * char_size;
    for (utf8 = utf8 ? utf8 : ""; *utf8 != '\0' && chars > 0; chars--) {
        utf8 += utf8[0] == '\r' && utf8[1] == '\n';
        const char *character = utf8;
        if (take_character(&utf8) == INVALID || (size_t)(utf8 - character) > char_size)
            store(buffer++, '?', changed);
        else
            while (character < utf8)
                store(buffer++, *character++, changed);
    }
    bool fits = *utf8 == '\0';
    while (buffer <= end)
        store(buffer++, '\0', changed);
    return fits;
}

/* Without a division, which some CPUs lack. */
static uint32_t tenth(uint32_t number)
{
    return (uint32_t)(morf__umul(number, 0xCCCCCCCDU) >> 35);
}

bool morf__text_store_number(char *buffer, size_t chars, int32_t value, unsigned digits,
                             unsigned decimals)
{
    uint32_t size = morf__distance(value, 0);
    size_t count = 1;
    for (uint32_t rest = size; rest >= 10; rest = tenth(rest))
        count++;
    count = count > digits ? count : digits;
    count = count > decimals ? count : (size_t)decimals + 1;
    size_t length = count + (value < 0) + (decimals > 0);

    for (size_t at = 0; at <= chars; at++)
        buffer[at] = '\0';
    for (size_t at = length; at-- > 0;) {
        char character = at == 0 && value < 0 ? '-' : '.';
        if (character == '.' && (decimals == 0 || at + decimals + 1 != length)) {
            character = (char)('0' + size - tenth(size) * 10);
            size = tenth(size);
        }
        if (at < chars)
            buffer[at] = character;
    }
    return length <= chars;
}
