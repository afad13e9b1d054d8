#include "size/estimate.h"

#include <stdlib.h>
#include <string.h>

#include "morf_input.h"
#include "morf_text.h"
#include "morf_until.h"

#define WORD "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

static bool starts(const char *text, const char *with)
{
    return !strncmp(text, with, strlen(with));
}

static size_t type_size(const char *line)
{
    /* Only a font has pointers, so the others are the same size here. */
    static const struct {
        const char *name;
        size_t size;
    } types[] = {
        {"bool ", 1},
        {"char ", 1},
        {"uint8_t ", 1},
        {"int8_t ", 1},
        {"uint16_t ", 2},
        {"int16_t ", 2},
        {"uint32_t ", 4},
        {"int32_t ", 4},
        {"morf_ticks ", 4},
        {"morf_font ", 16},
        {"morf__track ", sizeof(morf__track)},
        {"morf__stretch ", sizeof(morf__stretch)},
        {"morf__motion ", sizeof(morf__motion)},
        {"morf__chase ", sizeof(morf__chase)},
        {"morf__knot ", sizeof(morf__knot)},
        {"morf_glyph ", sizeof(morf_glyph)},
        {"morf_kern ", sizeof(morf_kern)},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (starts(line, types[i].name))
            return types[i].size;
    }
    return 0;
}

static size_t declared_items(const char *line)
{
    size_t total = 0, items = 1;
    for (; !strchr(";=\n", *line); line++) {
        if (*line == '[')
            items *= strtoul(line + 1, NULL, 10);
        if (*line == ',') {
            total += items;
            items = 1;
        }
    }
    return total + items;
}

static size_t round_up(size_t bytes, size_t unit)
{
    return (bytes + unit - 1) / unit * unit;
}

size_t declared_bytes(const struct buffer *lines)
{
    enum { POINTER = 4 };
    size_t bytes = 0, alignment = 1;
    for (const char *line = buffer_text(lines); *line; line = strchr(line, '\n') + 1) {
        line += starts(line, "static const ") ? strlen("static const ") : 0;
        size_t size = type_size(line);
        if (size) {
            size_t own = size > 16 ? 8 : size > 4 ? 4 : size;
            alignment = own > alignment ? own : alignment;
            bytes = round_up(bytes, own) + size * declared_items(line);
        } else if (*line == '[') {
            bytes += POINTER + strcspn(strchr(line, '='), "\n") - strlen("= \",");
        } else if (*line == '}') {
            bytes = round_up(bytes, alignment);
            alignment = 1;
        }
    }
    return bytes;
}

static const struct {
    const char *name;
    size_t bytes;
    const char *calls;
} functions[] = {
#include "size/runtime_functions.inc"
};

void link_mentioned(struct linkage *linkage, const char *text)
{
    if (!linkage->linked) {
        linkage->linked = NEW(linkage->arena, bool, COUNT_OF(functions));
        for (size_t i = 0; i < COUNT_OF(functions); i++)
            map_intern_name(linkage->arena, &linkage->numbers, functions[i].name, i);
    }
    while (*text) {
        size_t size = strspn(text, WORD);
        size_t number = size ? map_find(&linkage->numbers, text, size) : NONE;
        if (number != NONE && !linkage->linked[number]) {
            linkage->linked[number] = true;
            linkage->bytes += functions[number].bytes;
            link_mentioned(linkage, functions[number].calls);
        }
        text += size ? size : starts(text, "/*") ? strcspn(text, "\n") : 1;
    }
}

/* What each of these adds, in bytes: a least-squares fit over the examples and random scripts. */
static const struct {
    const char *text;
    double bytes;
} costs[] = {
#include "size/code_costs.inc"
};

size_t code_bytes(const struct buffer *code)
{
    double bytes = 0;
    for (const char *at = buffer_text(code); *at; at++) {
        if (starts(at, "/*"))
            at = strchr(at, '\n');
        for (size_t i = 0; i < COUNT_OF(costs); i++) {
            if (*at == *costs[i].text && starts(at, costs[i].text))
                bytes += costs[i].bytes;
        }
    }
    return bytes > 0 ? (size_t)bytes : 0;
}
