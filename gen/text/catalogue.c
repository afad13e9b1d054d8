/* gettext's own reader is under the GPL, so this is morf's. */
#include "text/catalogue.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

#include "art/folder.h"
#include "base/recode.h"

enum { MAX_MARKS = 64 }; /* in a row: normalising takes the square of this */

struct reader {
    struct diag *diag;
    const struct source *source;
    const char *next;
    uint32_t line;
    bool is_fuzzy; /* said by the comments since the last entry */
    bool has_failed;
};

static struct location here(const struct reader *reader)
{
    size_t length = strcspn(reader->next, "\r\n");
    return (struct location){reader->source, NULL, reader->line,
                             (uint32_t)(reader->next - reader->source->text),
                             (uint32_t)(length ? length : 1)};
}

static void fail(struct reader *reader, struct location at, const char *fault)
{
    if (!reader->has_failed)
        diag_error(reader->diag, at, "%s", fault);
    reader->has_failed = true;
}

static void read_comment(struct reader *reader)
{
    const char *comment = reader->next;
    reader->next += strcspn(comment, "\r\n");
    /* Flags before an obsolete entry are that entry's. */
    if (comment[1] == '~')
        reader->is_fuzzy = false;
    for (const char *flag = comment + 1; comment[1] == ',' && flag < reader->next;) {
        flag += strspn(flag, ", \t");
        size_t length = strcspn(flag, ", \t\r\n");
        reader->is_fuzzy |= length == strlen("fuzzy") && strncmp(flag, "fuzzy", length) == 0;
        flag += length;
    }
}

static void skip_blanks(struct reader *reader)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF", no_break_space[] = "\xC2\xA0";
    for (;;) {
        const char *at = reader->next;
        if (*at == '#') {
            read_comment(reader);
        } else if (isspace((uint8_t)*at)) {
            reader->line += *at == '\n' || (*at == '\r' && at[1] != '\n');
            reader->next++;
        } else if (strncmp(at, byte_order_mark, 3) == 0) {
            reader->next += 3;
        } else if (strncmp(at, no_break_space, 2) == 0) {
            reader->next += 2;
        } else {
            return;
        }
    }
}

/* What follows a backslash, as in C. */
static char take_escape(struct reader *reader)
{
    static const char letters[] = "ntrabfv\\\"'?", meanings[] = "\n\t\r\a\b\f\v\\\"'?";
    struct location at = here(reader);
    const char *escape = ++reader->next, *letter = *escape ? strchr(letters, *escape) : NULL;
    if (letter) {
        reader->next++;
        return meanings[letter - letters];
    }
    bool is_hex = *escape == 'x';
    size_t count = strspn(escape + is_hex, is_hex ? "0123456789abcdefABCDEF" : "01234567");
    char digits[4] = {0};
    memcpy(digits, escape + is_hex, count < 3U - is_hex ? count : 3U - is_hex);
    reader->next += *digits ? is_hex + strlen(digits) : 0;
    char byte = (char)strtol(digits, NULL, is_hex ? 16 : 8);
    at.length = 2;
    if (!byte)
        fail(reader, at, "this is no escape; a backslash is written \\\\");
    return byte;
}

/* One or more quoted pieces. */
static const char *take_string(struct reader *reader)
{
    struct buffer text = {.arena = reader->diag->arena};
    struct location keyword = here(reader);
    skip_blanks(reader);
    if (*reader->next != '"')
        fail(reader, keyword, "text in straight double quotes must come here");
    while (*reader->next == '"' && !reader->has_failed) {
        struct location start = here(reader);
        for (reader->next++; *reader->next != '"' && !reader->has_failed;) {
            size_t plain = strcspn(reader->next, "\"\\\r\n");
            buffer_add(&text, reader->next, plain);
            reader->next += plain;
            if (*reader->next == '\\')
                buffer_add(&text, &(char){take_escape(reader)}, 1);
            else if (*reader->next != '"')
                fail(reader, start, "this quote is not closed on its line");
        }
        reader->next += !reader->has_failed;
        skip_blanks(reader);
    }
    return buffer_text(&text);
}

static bool take_keyword(struct reader *reader, const char *keyword)
{
    size_t length = strlen(keyword);
    if (reader->has_failed || strncmp(reader->next, keyword, length) != 0 ||
        isalnum((uint8_t)reader->next[length]) || reader->next[length] == '_')
        return false;
    reader->next += length;
    return true;
}

static bool take_msgstr(struct reader *reader)
{
    if (!take_keyword(reader, "msgstr"))
        return false;
    const char *index = reader->next + strspn(reader->next, " \t");
    if (*index == '[' && index[1 + strspn(index + 1, "0123456789 ")] == ']')
        reader->next = strchr(index, ']') + 1;
    return true;
}

/* Leaves `original` NULL for an entry with a context. */
static struct translation take_entry(struct reader *reader)
{
    struct translation entry = {.is_fuzzy = reader->is_fuzzy, .text = ""};
    reader->is_fuzzy = false;
    const char *context = take_keyword(reader, "msgctxt") ? take_string(reader) : NULL;
    struct location start = here(reader);
    if (!take_keyword(reader, "msgid")) {
        fail(reader, start,
             "expected `msgid` here; a quote inside a text is written \\\", and a comment starts "
             "with #");
        return entry;
    }
    const char *original = take_string(reader);
    bool has_plurals = take_keyword(reader, "msgid_plural");
    if (has_plurals)
        take_string(reader);
    entry.at = here(reader);
    if (!take_msgstr(reader))
        fail(reader, start, "this `msgid` has no `msgstr`");
    else
        entry.text = take_string(reader);
    while (has_plurals && take_msgstr(reader))
        take_string(reader);
    entry.original = context ? NULL : original;
    return entry;
}

static const char *normal_text(struct reader *reader, const char *text, struct location at)
{
    int marks = 0;
    for (const utf8proc_uint8_t *next = (const utf8proc_uint8_t *)text; *next;) {
        utf8proc_int32_t code;
        utf8proc_ssize_t size = utf8proc_iterate(next, -1, &code);
        marks = size > 0 && utf8proc_get_property(code)->combining_class ? marks + 1 : 0;
        if (size <= 0 || marks > MAX_MARKS) {
            fail(reader, at,
                 size > 0 ? "this entry has too many accents in a row"
                          : "this entry is not valid UTF-8; save the file as UTF-8, or name its "
                            "encoding as `charset` in its header");
            return "";
        }
        next += size;
    }
    return normal_name(reader->diag->arena, text);
}

static void add_entry(struct reader *reader, struct catalogue *catalogue, struct translation entry)
{
    struct arena *arena = reader->diag->arena;
    entry.original = normal_text(reader, entry.original, entry.at);
    entry.text = normal_text(reader, entry.text, entry.at);
    size_t count = catalogue->entries.count;
    size_t first = map_intern_name(arena, &catalogue->by_original, entry.original, count);
    if (first == count) {
        *APPEND(arena, catalogue->entries) = entry;
    } else if (!reader->has_failed && strcmp(catalogue->entries.at[first].text, entry.text) != 0) {
        fail(reader, entry.at, "this text is translated twice, differently");
        diag_note(reader->diag, catalogue->entries.at[first].at, "the first is here");
    }
}

/* What the header names, unless that is UTF-8 or a part of it, or is still the template's blank. */
static const char *charset_of(struct arena *arena, const char *text)
{
    static const char *const ours[] = {"UTF-8", "UTF8", "CHARSET", "ASCII", "US-ASCII", ""};
    const char *type = strstr(text, "\"Content-Type:");
    const char *name = type ? strstr(type, "charset=") : NULL;
    if (!name || name > type + strcspn(type, "\r\n"))
        return NULL;
    name += strlen("charset=");
    name = arena_copy(arena, name, strcspn(name, "\\\"; \t\r\n"));
    for (size_t i = 0; i < COUNT_OF(ours); i++) {
        if (strcasecmp(name, ours[i]) == 0)
            return NULL;
    }
    return name;
}

/* Gives the fault, or NULL. A byte order mark outweighs the header. */
static const char *decode(struct arena *arena, struct input_file *file)
{
    if (file->size >= 4 && (memcmp(file->bytes, "\xDE\x12\x04\x95", 4) == 0 ||
                            memcmp(file->bytes, "\x95\x04\x12\xDE", 4) == 0))
        return "this is a compiled .mo file; name the .po file that it was made from";
    const char *charset = has_utf16_mark(*file) ? "UTF-16"
                          : without_bom(*file).size != file->size
                              ? NULL
                              : charset_of(arena, (const char *)file->bytes);
    if (charset && !recode(arena, file, charset))
        return arena_printf(arena, "this file cannot be read as %s, which it claims to be",
                            charset);
    *file = without_bom(*file);
    return strlen((const char *)file->bytes) == file->size
               ? NULL
               : "this file holds a zero byte; save it as UTF-8";
}

bool catalogue_read(struct diag *diag, struct input_file file, struct catalogue *catalogue)
{
    const char *fault = decode(diag->arena, &file), *text = (const char *)file.bytes;
    struct source *source = NEW(diag->arena, struct source, 1);
    *source =
        (struct source){file.path, base_name(file.path), fault ? "" : text, fault ? 0 : file.size};
    struct reader reader = {diag, source, source->text, .line = 1};
    if (fault)
        fail(&reader, here(&reader), fault);
    for (skip_blanks(&reader); *reader.next && !reader.has_failed;) {
        struct translation entry = take_entry(&reader);
        if (!reader.has_failed && entry.original && *entry.original)
            add_entry(&reader, catalogue, entry);
    }
    return !reader.has_failed;
}

const struct translation *catalogue_find(const struct catalogue *catalogue, const char *original)
{
    size_t index = map_find_name(&catalogue->by_original, original);
    return index == NONE ? NULL : &catalogue->entries.at[index];
}
