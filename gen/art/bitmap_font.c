/* BMFont's text format: lines of a word and then KEY=VALUE fields, with pictures beside the file.
 */
#include "art/font.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "art/folder.h"

enum { MAX_FIELDS = 32, MAX_PAGES = 256, MAX_CODE = 0x10FFFF };
enum { BLUE = 1, GREEN = 2, RED = 4, ALPHA = 8 }; /* values of `chnl` */

struct line {
    size_t number;
    const char *word;
    size_t field_count;
    const char *keys[MAX_FIELDS], *values[MAX_FIELDS];
};

struct page {
    const char *file;
    struct picture picture; /* read when a glyph first needs it */
    bool is_mask;
};

struct reader {
    struct font_cut *cut;
    struct line line;
    bool failed, has_common, packed;
    long chars_claimed, chars;
    struct page pages[MAX_PAGES];
    struct folders folders;
};

PRINTF_LIKE(2, 3) static void fail(struct reader *reader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *fault = arena_vprintf(reader->cut->diag->arena, format, arguments);
    va_end(arguments);
    if (!reader->failed)
        diag_error(reader->cut->diag, reader->cut->at, "\"%s\", line %zu: %s",
                   reader->cut->file.path, reader->line.number, fault);
    reader->failed = true;
}

static const char blanks[] = " \t";

/* Ends the piece that starts at `text` before the first of `enders`, and gives what follows. */
static char *cut_at(char *text, const char *enders)
{
    text += strcspn(text, enders);
    if (*text)
        *text++ = '\0';
    return text + strspn(text, blanks);
}

static void split_line(char *text, struct line *line)
{
    line->word = text += strspn(text, blanks);
    line->field_count = 0;
    for (text = cut_at(text, blanks); *text && line->field_count < MAX_FIELDS;
         line->field_count++) {
        char *key = text;
        text = cut_at(key, "=");
        cut_at(key, blanks);
        /* Some exporters add letter=""", so a value runs to the last of a run of quotes. */
        bool quoted = *text == '"';
        line->keys[line->field_count] = key;
        line->values[line->field_count] = text += quoted;
        text = cut_at(text, quoted ? "\"" : blanks);
        text += quoted ? strspn(text, "\" \t") : 0;
    }
}

static const char *text_field(const struct reader *reader, const char *key)
{
    for (size_t i = 0; i < reader->line.field_count; i++) {
        if (strcmp(reader->line.keys[i], key) == 0)
            return reader->line.values[i];
    }
    return NULL;
}

/* Rounded, since some exporters write fractions; `low` after an error. */
static long number_field(struct reader *reader, const char *key, long low, long high)
{
    const char *text = text_field(reader, key);
    char *end = NULL;
    double value = text ? strtod(text, &end) : 0;
    if (!text)
        fail(reader, "`%s` has no `%s`", reader->line.word, key);
    else if (end == text || *end || !(value >= (double)low && value <= (double)high))
        fail(reader, "`%s` must be a number from %ld to %ld", key, low, high);
    return reader->failed ? low : lround(value);
}

static long optional_field(struct reader *reader, const char *key, long low, long high)
{
    return text_field(reader, key) ? number_field(reader, key, low, high) : 0;
}

static int metric_field(struct reader *reader, const char *key)
{
    return (int)number_field(reader, key, -MAX_FONT_METRIC, MAX_FONT_METRIC);
}

/* NULL if the script does not want it. BMFont gives its picture of a missing glyph the code -1. */
static struct cut_glyph *glyph_field(struct reader *reader, const char *key)
{
    long code = number_field(reader, key, -1, MAX_CODE);
    return code < 0 ? NULL : cut_find(reader->cut, (uint32_t)code);
}

/* Grey on black with nothing clear: the brightness is the glyph. */
static bool is_mask(const struct picture *page)
{
    bool has_black = false;
    for (size_t i = 0; i < picture_area(page); i++) {
        morf_color color = page->pixels[i];
        if (color.a != OPAQUE_ALPHA || color.r != color.g || color.g != color.b)
            return false;
        has_black |= color.r == 0;
    }
    return has_black;
}

static const struct page *open_page(struct reader *reader, long index)
{
    struct font_cut *cut = reader->cut;
    struct page *page = &reader->pages[index];
    if (!page->file) {
        fail(reader, "there is no page %ld", index);
    } else if (!page->picture.pixels) {
        /* Some exporters write the path that the picture had on their own machine. */
        const char *written = path_beside(cut->diag->arena, cut->file.path, page->file);
        const char *beside = path_beside(cut->diag->arena, cut->file.path, base_name(page->file));
        const char *path = folder_find(cut->diag, &reader->folders, written);
        path = path ? path : folder_find(cut->diag, &reader->folders, beside);
        reader->failed = !picture_read(cut->diag, cut->at, path ? path : written, MAX_SHEET_SIDE,
                                       &page->picture);
        page->is_mask = is_mask(&page->picture);
    }
    return reader->failed ? NULL : page;
}

static void ink_from_channel(struct picture *picture, long channel)
{
    for (size_t i = 0; i < picture_area(picture); i++) {
        morf_color color = picture->pixels[i];
        uint8_t level = channel == BLUE ? color.b : channel == GREEN ? color.g : color.r;
        picture->pixels[i] =
            (morf_color){255, 255, 255, channel == ALPHA ? color.a : alpha_from_byte(level)};
    }
}

static void read_char(struct reader *reader)
{
    struct cut_glyph *glyph = glyph_field(reader, "id");
    if (!glyph)
        return;
    struct rect part;
    part.x = (uint32_t)number_field(reader, "x", 0, MAX_SHEET_SIDE);
    part.y = (uint32_t)number_field(reader, "y", 0, MAX_SHEET_SIDE);
    part.width = (uint32_t)number_field(reader, "width", 0, MAX_SHEET_SIDE);
    part.height = (uint32_t)number_field(reader, "height", 0, MAX_SHEET_SIDE);
    *glyph = (struct cut_glyph){.code = glyph->code, .found = true};
    glyph->left = metric_field(reader, "xoffset");
    glyph->top = metric_field(reader, "yoffset");
    glyph->advance = metric_field(reader, "xadvance");
    long index = optional_field(reader, "page", 0, MAX_PAGES - 1);
    long channel = reader->packed ? optional_field(reader, "chnl", 0, 15) : 0;
    const struct page *page =
        reader->failed || !part.width || !part.height ? NULL : open_page(reader, index);
    if (!page)
        return;

    if (!picture_holds(&page->picture, part))
        fail(reader, "the glyph reaches outside \"%s\", which is %ux%u", page->file,
             page->picture.width, page->picture.height);
    reader->failed = reader->failed || !cut_admit(reader->cut, glyph, part.width, part.height);
    if (reader->failed)
        return;
    glyph->picture = picture_crop(reader->cut->diag->arena, &page->picture, part);
    bool has_channel = channel == BLUE || channel == GREEN || channel == RED || channel == ALPHA;
    if (has_channel || page->is_mask)
        ink_from_channel(&glyph->picture, has_channel ? channel : RED);
}

static void read_kerning(struct reader *reader)
{
    struct cut_kern kern;
    kern.first = glyph_field(reader, "first");
    kern.second = glyph_field(reader, "second");
    kern.amount = metric_field(reader, "amount");
    if (kern.first && kern.second)
        *APPEND(reader->cut->diag->arena, reader->cut->kerns) = kern;
}

static void read_info(struct reader *reader)
{
    const struct font_cut *cut = reader->cut;
    long size = labs(optional_field(reader, "size", -MAX_FONT_METRIC, MAX_FONT_METRIC));
    if (cut->size != 0 && lround(cut->size) != size)
        diag_warning(cut->diag, cut->at, "`size` is ignored: \"%s\" is a BMFont, drawn at size %ld",
                     cut->file.path, size);
}

static bool is_word(const struct reader *reader, const char *word)
{
    return strcmp(reader->line.word, word) == 0;
}

static void read_setting(struct reader *reader)
{
    if (is_word(reader, "info")) {
        read_info(reader);
    } else if (is_word(reader, "common")) {
        reader->cut->line_height = metric_field(reader, "lineHeight");
        reader->packed = optional_field(reader, "packed", 0, 1) != 0;
        reader->has_common = true;
    } else if (is_word(reader, "page")) {
        struct page *page = &reader->pages[number_field(reader, "id", 0, MAX_PAGES - 1)];
        page->file = text_field(reader, "file");
        if (!page->file)
            fail(reader, "`page` has no `file`");
    } else if (is_word(reader, "chars")) {
        reader->chars_claimed = optional_field(reader, "count", 0, MAX_CODE);
    }
}

static void read_glyph_line(struct reader *reader)
{
    if (is_word(reader, "char")) {
        reader->chars++;
        read_char(reader);
    } else if (is_word(reader, "kerning")) {
        read_kerning(reader);
    }
}

static void read_lines(struct reader *reader, const char *text, void (*read)(struct reader *))
{
    char *next = arena_copy(reader->cut->diag->arena, text, strlen(text));
    for (reader->line.number = 1; *next && !reader->failed; reader->line.number++) {
        char *start = next, *end = start + strcspn(start, "\r\n");
        next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != '\0');
        *end = '\0';
        split_line(start, &reader->line);
        read(reader);
    }
}

static const char *other_format(const char *text, size_t size)
{
    if (strncmp(text, "BMF", 3) == 0)
        return "is in BMFont's binary format; export it as text";
    if (strlen(text) != size)
        return "is not a BMFont text file in UTF-8";
    text += strspn(text, " \t\r\n");
    return *text == '<'   ? "is in BMFont's XML format; export it as text"
           : *text == '{' ? "is in JSON; export it in BMFont's text format"
                          : NULL;
}

bool cut_bitmap_font(struct font_cut *cut)
{
    struct input_file file = without_bom(cut->file);
    const char *text = (const char *)file.bytes, *fault = other_format(text, file.size);
    struct reader *reader = NEW(cut->diag->arena, struct reader, 1);
    reader->cut = cut;
    if (!fault) {
        read_lines(reader, text, read_setting);
        if (!reader->has_common && !reader->failed)
            fault = "is not a BMFont text file: it has no `common` line";
    }
    if (fault) {
        diag_error(cut->diag, cut->at, "\"%s\" %s", file.path, fault);
        return false;
    }
    read_lines(reader, text, read_glyph_line);
    /* Some exporters count one too many. */
    if (!reader->failed && reader->chars + 1 < reader->chars_claimed)
        diag_warning(cut->diag, cut->at, "\"%s\" lists %ld of its %ld glyphs; it may be cut short",
                     file.path, reader->chars, reader->chars_claimed);
    return !reader->failed;
}
