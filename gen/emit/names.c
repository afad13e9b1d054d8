#include "emit/names.h"

#include <string.h>
#include <strings.h>
#include <utf8proc.h>

#define LOWER "abcdefghijklmnopqrstuvwxyz"
#define UPPER "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define DIGITS "0123456789"

static bool is_one_of(char byte, const char *set)
{
    return byte && strchr(set, byte);
}

static bool is_alphanumeric(char byte)
{
    return is_one_of(byte, LOWER UPPER DIGITS);
}

static bool is_plain(const char *name)
{
    size_t size = strlen(name);
    return size && strspn(name, LOWER DIGITS "_") == size && name[0] != '_' &&
           name[size - 1] != '_' && !strstr(name, "__");
}

static bool looks_like_code(const char *text)
{
    return is_one_of(text[0], "xuU") && is_one_of(text[1], DIGITS "ABCDEF");
}

/* Takes one character. A byte that is not UTF-8, as a file's name may have, gives a surrogate. */
static int32_t take_character(const char **text)
{
    int32_t code;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)*text, -1, &code);
    if (size < 0)
        return 0xDC00 + (uint8_t) * (*text)++;
    *text += size;
    return code;
}

static const char *with_codes(struct arena *arena, const char *name, bool may_start_with_digit)
{
    struct buffer part = {.arena = arena};
    for (const char *at = name; *at;) {
        bool keep = is_alphanumeric(*at);
        if (at == name)
            keep =
                keep && !looks_like_code(at) && (may_start_with_digit || !is_one_of(*at, DIGITS));
        else if (*at == '_')
            keep = is_alphanumeric(at[1]) && !looks_like_code(at + 1);
        if (keep) {
            buffer_add(&part, at++, 1);
            continue;
        }
        const char *lead = at == name ? "" : "_";
        unsigned code = (unsigned)take_character(&at);
        if (code < 0x100)
            buffer_printf(&part, "%sx%02X", lead, code);
        else if (code < 0x10000)
            buffer_printf(&part, "%su%04X", lead, code);
        else
            buffer_printf(&part, "%sU%06X", lead, code);
    }
    return *name ? buffer_text(&part) : "x00";
}

const char *name_part(struct arena *arena, const char *name)
{
    return is_plain(name) ? name : arena_printf(arena, "%s_", with_codes(arena, name, true));
}

static const char *upper_case(struct arena *arena, const char *text)
{
    char *copy = arena_copy(arena, text, strlen(text));
    for (char *at = copy; *at; at++) {
        if (is_one_of(*at, LOWER))
            *at = (char)(*at - 'a' + 'A');
    }
    return copy;
}

const char *name_upper(struct arena *arena, const char *name)
{
    return is_plain(name) ? upper_case(arena, name) : name_part(arena, name);
}

const char *public_constant(const struct emitter *e, const char *kind, const char *name)
{
    return TEXT(e, "%s_%s_%s", e->macro_prefix, kind, name_upper(e->arena, name));
}

const char *private_symbol(const struct emitter *e, const char *kind, const char *name)
{
    return TEXT(e, "%s_%s__%s", e->prefix, kind, name_part(e->arena, name));
}

const char *unused_name(struct emitter *e, const char *wanted)
{
    const char *name = TEXT(e, "%s_%s", e->prefix, wanted);
    size_t index = e->given_names.count;
    for (size_t twin = 2; map_intern_name(e->arena, &e->given_names, name, index) != index; twin++)
        name = TEXT(e, "%s_%s__%zu", e->prefix, wanted, twin);
    return name;
}

const char *clip_constant(const struct emitter *e, const struct flipbook *book, size_t clip)
{
    return TEXT(e, "%s_of_%s", public_constant(e, "CLIP", book->clips.at[clip].name),
                name_upper(e->arena, book->name));
}

/* Beside the runtime, or on the include path, such a file would hide one that the code needs. */
static bool is_taken(const char *name)
{
    static const char *const taken[] = {"morf", "stdint", "stddef", "stdbool", "features"};
    for (size_t i = 0; i < COUNT_OF(taken); i++) {
        if (!strcasecmp(name, taken[i]))
            return true;
    }
    return !strncasecmp(name, "morf_", strlen("morf_"));
}

const char *choose_prefix(struct emitter *e, struct diag *diag, const char *name)
{
    e->prefix = with_codes(e->arena, name, false);
    e->macro_prefix = upper_case(e->arena, e->prefix);
    if (is_taken(name)) {
        diag_error(diag, (struct location){0},
                   "\"%s\" is a name that the runtime needs for itself; pick another with --name",
                   name);
        return NULL;
    }
    if (!strncasecmp(e->prefix, "morf_", strlen("morf_"))) {
        e->prefix = TEXT(e, "x%02X%s", (unsigned)e->prefix[0], e->prefix + 1);
        e->macro_prefix = upper_case(e->arena, e->prefix);
    }
    bool can_be_included =
        *name && !strpbrk(name, "\"'/\\") && !strcmp(comment_text(e->arena, name), name);
    return can_be_included ? name : e->prefix;
}

const char *comment_text(struct arena *arena, const char *text)
{
    struct buffer safe = {.arena = arena};
    for (const char *at = text; *at;) {
        const char *start = at;
        int32_t code = take_character(&at);
        utf8proc_category_t category = utf8proc_category(code);
        /* Ends and starts of comments, trigraphs, and what could hide or reorder the code. */
        if ((code == '*' && (*at == '/' || (start > text && start[-1] == '/'))) ||
            (code == '?' && *at == '?') || category == UTF8PROC_CATEGORY_CC ||
            category == UTF8PROC_CATEGORY_CF || category == UTF8PROC_CATEGORY_CS ||
            category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP)
            buffer_printf(&safe, "<U+%04X>", (unsigned)code);
        else
            buffer_add(&safe, start, (size_t)(at - start));
    }
    return buffer_text(&safe);
}

const char *comment_place(const struct emitter *e, const char *name, struct location at)
{
    if (!at.source || !e->with_lines)
        return TEXT(e, "\"%s\"", comment_text(e->arena, name));
    return TEXT(e, "\"%s\", %s:%u", comment_text(e->arena, name),
                comment_text(e->arena, at.source->name), at.line);
}

const char *string_literal(struct arena *arena, const char *text)
{
    enum { LONGEST_IN_C99 = 4095 };
    struct buffer literal = {.arena = arena};
    bool as_array = strlen(text) > LONGEST_IN_C99;
    buffer_puts(&literal, as_array ? "(const char[]){" : "\"");
    for (const char *at = text; *at; at++) {
        unsigned byte = (uint8_t)*at;
        if (as_array)
            buffer_printf(&literal, "'\\%o', ", byte);
        else if (byte == '\n')
            buffer_puts(&literal, "\\n");
        else if (byte == '"' || byte == '\\' || (byte == '?' && at > text && at[-1] == '?'))
            buffer_printf(&literal, "\\%c", *at);
        else if (byte < ' ' || byte > '~' || (byte == '*' && at > text && at[-1] == '/'))
            buffer_printf(&literal, "\\%03o", byte);
        else
            buffer_add(&literal, at, 1);
    }
    buffer_puts(&literal, as_array ? "0}" : "\"");
    return buffer_text(&literal);
}
