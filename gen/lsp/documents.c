#include "lsp/documents.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/buffer.h"

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

const char *path_of_uri(struct arena *arena, const char *uri)
{
    if (strncasecmp(uri, "file:", strlen("file:")) != 0)
        return arena_copy(arena, uri, strlen(uri));
    const char *from = uri + strlen("file:");
    if (!strncmp(from, "//", 2))
        from += 2 + strcspn(from + 2, "/");
    char *path = NEW(arena, char, strlen(from) + 1);
    for (char *to = path; *from; to++) {
        if (*from == '%' && isxdigit((uint8_t)from[1]) && isxdigit((uint8_t)from[2])) {
            *to = (char)strtol((char[]){from[1], from[2], '\0'}, NULL, 16);
            from += 3;
        } else {
            *to = *from++;
        }
    }
    return path;
}

/* NULL if there is no such file. */
static const char *real_path(struct arena *arena, const char *path)
{
    char *real = realpath(path, NULL);
    const char *copy = real ? arena_copy(arena, real, strlen(real)) : NULL;
    free(real);
    return copy;
}

const char *file_key(struct arena *arena, const char *path)
{
    const char *real = real_path(arena, path), *slash = strrchr(path, '/');
    if (real)
        return real;
    const char *folder =
        slash ? real_path(arena, arena_copy(arena, path, (size_t)(slash - path))) : NULL;
    return arena_printf(arena, "%s%s", folder ? folder : "", folder ? slash : path);
}

const char *uri_of_key(struct arena *arena, const struct documents *documents, const char *key)
{
    const struct document *document = document_by_key(documents, key);
    if (document)
        return document->uri;
    struct buffer uri = {.arena = arena};
    buffer_puts(&uri, "file://");
    for (const uint8_t *byte = (const uint8_t *)key; *byte; byte++)
        buffer_printf(&uri, isalnum(*byte) || strchr("/-._~", *byte) ? "%c" : "%%%02X", *byte);
    return buffer_text(&uri);
}

struct document *document_by_uri(const struct documents *documents, const char *uri)
{
    struct document *document = documents->first;
    while (document && strcmp(document->uri, uri) != 0)
        document = document->next;
    return document;
}

struct document *document_by_key(const struct documents *documents, const char *key)
{
    struct document *document = documents->first;
    while (document && strcmp(document->key, key) != 0)
        document = document->next;
    return document;
}

static char *new_text(size_t size)
{
    char *text = calloc(size + 1, 1);
    if (!text)
        out_of_memory();
    return text;
}

struct document *document_open(struct documents *documents, const char *uri)
{
    struct arena arena = {0};
    struct document *document = NEW(&arena, struct document, 1);
    document->uri = arena_copy(&arena, uri, strlen(uri));
    document->path = path_of_uri(&arena, uri);
    document->key = file_key(&arena, document->path);
    document->text = new_text(0);
    document->arena = arena;
    document->next = documents->first;
    return documents->first = document;
}

void document_close(struct documents *documents, struct document *document)
{
    struct document **link = &documents->first;
    while (*link != document)
        link = &(*link)->next;
    *link = document->next;
    free(document->text);
    struct arena arena = document->arena;
    arena_free(&arena);
}

bool ends_line(const char *byte)
{
    return *byte == '\n' || (*byte == '\r' && byte[1] != '\n');
}

static json_int_t count_lines(const char *text, size_t size)
{
    json_int_t count = 0;
    for (size_t i = 0; i < size; i++)
        count += ends_line(text + i);
    return count;
}

/* A character's columns all count at its first byte. */
static json_int_t columns_of(enum column_unit unit, char byte)
{
    if (unit == COLUMNS_UTF8)
        return 1;
    return ((uint8_t)byte & 0xC0) == 0x80                   ? 0
           : unit == COLUMNS_UTF16 && (uint8_t)byte >= 0xF0 ? 2
                                                            : 1;
}

bool is_position(const json_t *position)
{
    const json_t *line = json_object_get(position, "line");
    const json_t *column = json_object_get(position, "character");
    return json_is_integer(line) && json_integer_value(line) >= 0 && json_is_integer(column) &&
           json_integer_value(column) >= 0;
}

/* A place beyond its line, or beyond the text, means the end of that. */
static size_t find_position(enum column_unit unit, const struct document *document,
                            const json_t *position)
{
    json_int_t lines = json_integer_value(json_object_get(position, "line"));
    json_int_t columns = json_integer_value(json_object_get(position, "character"));
    const char *text = document->text;
    size_t at = 0;
    for (; at < document->size && lines > 0; at++)
        lines -= ends_line(text + at);
    for (; at < document->size && text[at] != '\n' && text[at] != '\r'; at++) {
        if (columns <= 0 && columns_of(COLUMNS_UTF32, text[at]))
            break;
        columns -= columns_of(unit, text[at]);
    }
    return at;
}

static struct edit compare(const struct document *old, const char *text, size_t size)
{
    size_t most = size < old->size ? size : old->size, head = 0, tail = 0;
    while (head < most && text[head] == old->text[head])
        head++;
    while (head + tail < most && text[size - tail - 1] == old->text[old->size - tail - 1])
        tail++;
    return (struct edit){count_lines(old->text, head), count_lines(old->text, old->size - tail),
                         count_lines(text, size) - count_lines(old->text, old->size)};
}

struct edit document_edit(const struct documents *documents, struct document *document,
                          const json_t *range, const json_t *text)
{
    size_t start = 0, end = document->size, added = json_string_length(text);
    if (range) {
        start = find_position(documents->unit, document, json_object_get(range, "start"));
        end = find_position(documents->unit, document, json_object_get(range, "end"));
        end = end < start ? start : end;
    }
    size_t size = start + added + document->size - end;
    char *edited = new_text(size);
    memcpy(edited, document->text, start);
    memcpy(edited + start, json_string_value(text), added);
    memcpy(edited + start + added, document->text + end, document->size - end);
    struct edit edit = compare(document, edited, size);
    free(document->text);
    document->text = edited;
    document->size = size;
    return edit;
}

static size_t mark_size(const struct document *document)
{
    size_t size = strlen(BYTE_ORDER_MARK);
    return document && !strncmp(document->text, BYTE_ORDER_MARK, size) ? size : 0;
}

uint32_t offset_of(const struct documents *documents, const struct document *document,
                   const json_t *position)
{
    size_t offset = find_position(documents->unit, document, position), mark = mark_size(document);
    return (uint32_t)(offset < mark ? 0 : offset - mark);
}

static json_t *position_of(const struct documents *documents, const struct document *document,
                           const char *text, json_int_t line, size_t offset)
{
    json_int_t column = 0;
    for (size_t i = 0; line == 0 && i < mark_size(document); i++)
        column += columns_of(documents->unit, BYTE_ORDER_MARK[i]);
    for (; offset > 0 && text[offset - 1] != '\n' && text[offset - 1] != '\r'; offset--)
        column += columns_of(documents->unit, text[offset - 1]);
    return json_pack("{sIsI}", "line", line, "character", column);
}

json_t *range_of(const struct documents *documents, const struct document *document,
                 struct location at)
{
    if (!at.source || !at.line)
        return json_pack("{s{sisi}s{sisi}}", "start", "line", 0, "character", 0, "end", "line", 0,
                         "character", 0);
    const char *text = at.source->text;
    size_t start = at.offset < at.source->size ? at.offset : at.source->size;
    size_t size = at.length < at.source->size - start ? at.length : at.source->size - start;
    json_int_t line = at.line - 1, last_line = line + count_lines(text + start, size);
    return json_pack("{soso}", "start", position_of(documents, document, text, line, start), "end",
                     position_of(documents, document, text, last_line, start + size));
}
