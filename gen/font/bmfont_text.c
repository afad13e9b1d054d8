/* BMFont's text and XML forms. Both are records of a word and KEY=VALUE fields: lines in the one
 * and tags in the other. An XML library would refuse what exporters write, such as letter="<". */
#include "font/bmfont.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

#include "art/folder.h"
#include "base/buffer.h"
#include "base/recode.h"

enum { MAX_FIELDS = 32 };

struct reader {
    struct arena *arena;
    struct bmfont *font;
    bool is_xml;
    const char *next;
    size_t line;
    const char *fault;

    /* The record that was last split. */
    size_t record_line, field_count;
    const char *word, *keys[MAX_FIELDS], *values[MAX_FIELDS];
};

static void skip(struct reader *reader, size_t count)
{
    for (const char *end = reader->next + count; reader->next < end; reader->next++)
        reader->line += *reader->next == '\n' || (*reader->next == '\r' && reader->next[1] != '\n');
}

static void skip_blanks(struct reader *reader)
{
    skip(reader, strspn(reader->next, reader->is_xml ? " \t\r\n" : " \t"));
}

static const char *take_until(struct reader *reader, const char *enders)
{
    const char *piece = arena_copy(reader->arena, reader->next, strcspn(reader->next, enders));
    skip(reader, strlen(piece));
    return piece;
}

static const char *take_bare(struct reader *reader)
{
    const char *word = take_until(reader, reader->is_xml ? " \t\r\n=/>" : " \t\r\n=");
    skip_blanks(reader);
    return word;
}

static const char *take_value(struct reader *reader)
{
    char quote = *reader->next;
    if (quote != '"' && !(reader->is_xml && quote == '\''))
        return take_bare(reader);
    skip(reader, 1);
    const char *value = take_until(reader, (const char[]){quote, '\r', '\n', '\0'});
    /* Some exporters add letter=""", so a value runs to the last of a run of quotes. */
    skip(reader, strspn(reader->next, (const char[]){quote, '\0'}));
    skip_blanks(reader);
    return value;
}

/* Moves to the word of the next record; false if there is none. */
static bool find_record(struct reader *reader)
{
    if (!reader->is_xml) {
        skip(reader, strspn(reader->next, " \t\r\n"));
        return *reader->next != '\0';
    }
    for (skip(reader, strcspn(reader->next, "<")); strncmp(reader->next, "<!--", 4) == 0;
         skip(reader, strcspn(reader->next, "<"))) {
        const char *end = strstr(reader->next, "-->");
        skip(reader, end ? (size_t)(end - reader->next) : strlen(reader->next));
    }
    if (!*reader->next)
        return false;
    skip(reader, 1);
    return true;
}

static void split_record(struct reader *reader)
{
    reader->record_line = reader->line;
    reader->word = take_bare(reader);
    reader->field_count = 0;
    while (*reader->next && !strchr(reader->is_xml ? "/>" : "\r\n", *reader->next)) {
        const char *key = take_bare(reader);
        if (*reader->next != '=')
            continue;
        skip(reader, 1);
        skip_blanks(reader);
        const char *value = take_value(reader);
        if (reader->field_count < MAX_FIELDS) {
            reader->keys[reader->field_count] = key;
            reader->values[reader->field_count++] = value;
        }
    }
}

static const char *text_field(const struct reader *reader, const char *key)
{
    for (size_t i = 0; i < reader->field_count; i++) {
        if (strcasecmp(reader->keys[i], key) == 0)
            return reader->values[i];
    }
    return NULL;
}

/* Rounded, since some exporters write fractions; `low` after a fault. */
static long number_field(struct reader *reader, const char *key, long low, long high)
{
    const char *text = text_field(reader, key);
    char *end = NULL;
    double value = text ? strtod(text, &end) : 0;
    if (reader->fault)
        return low;
    if (!text)
        reader->fault = arena_printf(reader->arena, "`%s` has no `%s`", reader->word, key);
    else if (end == text || *end || !(value >= (double)low && value <= (double)high))
        reader->fault =
            arena_printf(reader->arena, "`%s` must be a number from %ld to %ld", key, low, high);
    return reader->fault ? low : lround(value);
}

static long optional_field(struct reader *reader, const char *key, long low, long high)
{
    const char *text = text_field(reader, key);
    return text && *text ? number_field(reader, key, low, high) : 0;
}

/* For fields that only add to what the rest says, and which exporters fill with all sorts. */
static long lenient_field(const struct reader *reader, const char *key, long low, long high,
                          long otherwise)
{
    const char *text = text_field(reader, key);
    double value = text && *text ? strtod(text, NULL) : NAN;
    return value >= (double)low && value <= (double)high ? lround(value) : otherwise;
}

static int metric_field(struct reader *reader, const char *key)
{
    return (int)number_field(reader, key, -MAX_FONT_METRIC, MAX_FONT_METRIC);
}

/* BMFont gives its picture of a missing glyph the code -1. */
static uint32_t code_field(struct reader *reader, const char *key)
{
    return (uint32_t)number_field(reader, key, -1, BMFONT_MAX_CODE);
}

static void read_char(struct reader *reader)
{
    struct bmfont_char glyph = {.code = code_field(reader, "id"), .line = reader->record_line};
    if (reader->fault)
        return;
    glyph.part.x = (uint32_t)number_field(reader, "x", 0, MAX_SHEET_SIDE);
    glyph.part.y = (uint32_t)number_field(reader, "y", 0, MAX_SHEET_SIDE);
    glyph.part.width = (uint32_t)number_field(reader, "width", 0, MAX_SHEET_SIDE);
    glyph.part.height = (uint32_t)number_field(reader, "height", 0, MAX_SHEET_SIDE);
    glyph.left = metric_field(reader, "xoffset");
    glyph.top = metric_field(reader, "yoffset");
    glyph.advance = metric_field(reader, "xadvance");
    glyph.page = (unsigned)optional_field(reader, "page", 0, BMFONT_MAX_PAGES - 1);
    glyph.channels = (unsigned)lenient_field(reader, "chnl", 0, 15, 15);
    glyph.fault = reader->fault;
    reader->fault = NULL;
    *APPEND(reader->arena, reader->font->chars) = glyph;
}

static void read_kerning(struct reader *reader)
{
    struct bmfont_kern *kern = APPEND(reader->arena, reader->font->kerns);
    kern->first = code_field(reader, "first");
    kern->second = code_field(reader, "second");
    kern->amount = metric_field(reader, "amount");
}

static void read_info(struct reader *reader)
{
    struct bmfont *font = reader->font;
    const char *charset = text_field(reader, "charset");
    font->size = (int)labs(optional_field(reader, "size", -MAX_FONT_METRIC, MAX_FONT_METRIC));
    font->has_outline = lenient_field(reader, "outline", 0, MAX_FONT_METRIC, 0) > 0;
    if (charset && lenient_field(reader, "unicode", 0, 1, 1) == 0)
        font->charset = bmfont_charset(charset, 0);
}

static void read_common(struct reader *reader)
{
    static const char *const keys[BMFONT_CHANNELS] = {"blueChnl", "greenChnl", "redChnl",
                                                      "alphaChnl"};
    struct bmfont *font = reader->font;
    font->has_common = true;
    font->line_height = metric_field(reader, "lineHeight");
    font->base =
        (int)lenient_field(reader, "base", -MAX_FONT_METRIC, MAX_FONT_METRIC, font->line_height);
    font->is_packed = optional_field(reader, "packed", 0, 1) != 0;
    for (size_t i = 0; i < BMFONT_CHANNELS; i++)
        font->contents[i] =
            (enum bmfont_content)lenient_field(reader, keys[i], 0, BMFONT_ONE, BMFONT_GLYPH);
}

static const char *without_entities(struct arena *arena, const char *text)
{
    static const char *const entities[] = {"&&amp;", "<&lt;", ">&gt;", "\"&quot;", "'&apos;"};
    struct buffer plain = {.arena = arena};
    while (*text) {
        utf8proc_uint8_t bytes[4] = {(uint8_t)*text};
        size_t size = 1, taken = 1;
        for (size_t i = 0; i < COUNT_OF(entities); i++) {
            const char *entity = entities[i] + 1;
            if (strncmp(text, entity, strlen(entity)) == 0) {
                bytes[0] = (uint8_t)entities[i][0];
                taken = strlen(entity);
            }
        }
        if (strncmp(text, "&#", 2) == 0) {
            char *end;
            long code = text[2] == 'x' ? strtol(text + 3, &end, 16) : strtol(text + 2, &end, 10);
            if (*end == ';' && code > 0 && code <= BMFONT_MAX_CODE) {
                size = (size_t)utf8proc_encode_char((utf8proc_int32_t)code, bytes);
                taken = (size_t)(end + 1 - text);
            }
        }
        buffer_add(&plain, bytes, size);
        text += taken;
    }
    return buffer_text(&plain);
}

static void read_page(struct reader *reader)
{
    long index = number_field(reader, "id", 0, BMFONT_MAX_PAGES - 1);
    const char *file = text_field(reader, "file");
    if (file)
        reader->font->pages[index] = reader->is_xml ? without_entities(reader->arena, file) : file;
    else
        reader->fault = "`page` has no `file`";
}

static void read_count(struct reader *reader)
{
    reader->font->chars_claimed = (size_t)optional_field(reader, "count", 0, BMFONT_MAX_CODE);
}

static void note_distance_field(struct reader *reader)
{
    reader->font->is_distance_field = true;
}

static void read_record(struct reader *reader)
{
    static const struct {
        const char *word;
        void (*read)(struct reader *reader);
    } records[] = {{"char", read_char},
                   {"kerning", read_kerning},
                   {"info", read_info},
                   {"common", read_common},
                   {"page", read_page},
                   {"chars", read_count},
                   {"distanceField", note_distance_field}};
    for (size_t i = 0; i < COUNT_OF(records); i++) {
        if (strcasecmp(reader->word, records[i].word) == 0)
            records[i].read(reader);
    }
}

bool bmfont_read_text(const struct face *face, struct bmfont *font)
{
    struct arena *arena = face->diag->arena;
    struct input_file file = face->file;
    bool is_text = !has_utf16_mark(file) || recode(arena, &file, "UTF-16");
    file = without_bom(file);
    const char *text = (const char *)file.bytes;
    if (!is_text || strlen(text) != file.size)
        return face_fail(face, "is not a BMFont text file in UTF-8");
    char first = text[strspn(text, " \t\r\n")];
    if (first == '{')
        return face_fail(face, "is in JSON; export it in BMFont's text, XML or binary format");

    struct reader reader = {arena, font, first == '<', text, .line = 1};
    while (!reader.fault && find_record(&reader)) {
        split_record(&reader);
        read_record(&reader);
    }
    if (reader.fault)
        return face_fail(face, ", line %zu: %s", reader.record_line, reader.fault);
    return font->has_common || face_fail(face, "is not a BMFont file: it has no `common` %s",
                                         reader.is_xml ? "element" : "line");
}
