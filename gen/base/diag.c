#include "base/diag.h"

#include <string.h>
#include <utf8proc.h>

#include "base/buffer.h"
#include "base/observer.h"

enum {
    TAB_WIDTH = 4,
    QUOTE_BEFORE = 80,  /* characters of a long line that show before the place */
    QUOTE_WIDTH = 160,  /* and in all */
    MESSAGE_HEAD = 500, /* bytes that show from the start of a long message */
    MESSAGE_TAIL = 200, /* and from its end */
    CHAIN_SHOWN = 4,
    USES_SHOWN = 12,
    /* Repeats from a `for` are hidden, but show that the script is beyond help just as well. */
    MAX_HIDDEN_ERRORS = 1000
};

static const char *const SEVERITIES[] = {
    [SEVERITY_ERROR] = "error", [SEVERITY_WARNING] = "warning", [SEVERITY_NOTE] = "note"};

static bool is_line_break(char byte)
{
    return byte == '\n' || byte == '\r';
}

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* Whether a terminal would act on the character, or reorder the line for it. */
static bool is_control(utf8proc_int32_t code)
{
    const utf8proc_property_t *property = utf8proc_get_property(code);
    return property->category == UTF8PROC_CATEGORY_CC ||
           property->category == UTF8PROC_CATEGORY_ZL ||
           property->category == UTF8PROC_CATEGORY_ZP ||
           (property->category == UTF8PROC_CATEGORY_CF && code != 0x200C && code != 0x200D);
}

/* Adds the character at *text in a harmless form, steps over it, and gives its width. */
static size_t put_character(struct buffer *out, const char **text, const char *end)
{
    size_t size_before = out->size;
    const char *start = *text;
    utf8proc_int32_t code;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)start, end - start, &code);
    *text += size > 0 ? size : 1;
    if (size <= 0) {
        buffer_printf(out, "<%02X>", (unsigned char)*start);
    } else if (code == '\t') {
        buffer_printf(out, "%*s", TAB_WIDTH, "");
    } else if (is_control(code)) {
        buffer_printf(out, "<U+%04X>", (unsigned)code);
    } else {
        buffer_add(out, start, (size_t)size);
        return (size_t)utf8proc_charwidth(code);
    }
    return out->size - size_before;
}

static void put_span(struct buffer *out, const char *text, const char *end)
{
    while (text < end)
        put_character(out, &text, end);
}

/* A message may hold a name of any length: the middle of a long one is left out. */
static void put_text(struct buffer *out, const char *text)
{
    const char *end = text + strlen(text);
    if (end - text > MESSAGE_HEAD + MESSAGE_TAIL) {
        const char *cut = text + MESSAGE_HEAD;
        while (cut > text && continues_character(*cut))
            cut--;
        put_span(out, text, cut);
        buffer_puts(out, "...");
        text = end - MESSAGE_TAIL;
        while (continues_character(*text))
            text++;
    }
    put_span(out, text, end);
}

static const char *place_of(struct location at)
{
    return at.source->text + (at.offset < at.source->size ? at.offset : at.source->size);
}

/* Steps back by up to `limit` characters within the line, and counts them. */
static size_t step_back(const struct source *source, const char **place, size_t limit)
{
    size_t count = 0;
    const char *text = *place;
    while (count < limit && text > source->text && !is_line_break(text[-1]))
        count += !continues_character(*--text);
    *place = text;
    return count;
}

static void put_quote(struct buffer *out, struct location at)
{
    const char *place = place_of(at), *text = place;
    const char *end = at.source->text + at.source->size;
    step_back(at.source, &text, QUOTE_BEFORE);

    size_t margin = out->size;
    buffer_printf(out, "%5u", (unsigned)at.line);
    margin = out->size - margin;
    bool cut = text > at.source->text && !is_line_break(text[-1]);
    buffer_puts(out, cut ? " | ..." : " | ");

    size_t indent = cut ? 3 : 0, underlined = 0;
    for (size_t shown = 0; text < end && !is_line_break(*text); shown++) {
        if (shown == QUOTE_WIDTH) {
            buffer_puts(out, "...");
            break;
        }
        ptrdiff_t from_place = text - place;
        size_t width = put_character(out, &text, end);
        if (from_place < 0)
            indent += width;
        else if (from_place < (ptrdiff_t)at.length)
            underlined += width;
    }
    buffer_printf(out, "\n%*s | %*s^", (int)margin, "", (int)indent, "");
    for (size_t i = 1; i < underlined; i++)
        buffer_puts(out, "~");
    buffer_puts(out, "\n");
}

static void put_heading(struct diag *diag, struct buffer *out, struct location at,
                        enum severity severity, const char *message)
{
    put_text(out, at.source ? at.source->path : "morf");
    if (at.source && at.line) {
        const char *place = place_of(at);
        buffer_printf(out, ":%u:%zu", (unsigned)at.line,
                      step_back(at.source, &place, SIZE_MAX) + 1);
    }
    buffer_printf(out, ": %s: ", SEVERITIES[severity]);
    struct buffer harmless = {.arena = out->arena};
    put_text(&harmless, message);
    if (diag->observer)
        diag->observer->message(diag->observer, severity, at, buffer_text(&harmless));
    buffer_puts(out, buffer_text(&harmless));
    buffer_puts(out, "\n");
}

static const char *link_text(struct arena *arena, const struct expansion *via)
{
    if (via->variable)
        return arena_printf(arena, "in this `for`, where %s is %s", via->variable, via->value);
    if (via->instance)
        return arena_printf(arena, "in this `use`, which makes \"%s\"", via->instance);
    return "in the file included here";
}

/* The innermost links of the chain, and the outermost. */
static void put_chain(struct diag *diag, struct buffer *out, const struct expansion *via)
{
    for (size_t depth = 0; via; via = via->at.via, depth++) {
        if (depth >= (via->instance ? USES_SHOWN : CHAIN_SHOWN) && via->at.via)
            continue;
        put_heading(diag, out, via->at, SEVERITY_NOTE, link_text(out->arena, via));
    }
}

PRINTF_LIKE(4, 0)
static void show(struct diag *diag, struct location at, enum severity severity, const char *format,
                 va_list arguments)
{
    struct arena scratch = {0};
    struct buffer out = {.arena = &scratch};
    put_heading(diag, &out, at, severity, arena_vprintf(&scratch, format, arguments));
    if (at.source && at.line)
        put_quote(&out, at);
    put_chain(diag, &out, at.via);
    if (diag->stream)
        fputs(buffer_text(&out), diag->stream);
    arena_free(&scratch);
}

/* A fault in the body of a `for` or in a component is shown only the first time. */
static bool repeats_in_loop(struct diag *diag, struct location at, const char *format)
{
    const struct expansion *loop = at.via;
    while (loop && !loop->variable && !loop->instance)
        loop = loop->at.via;
    if (!loop)
        return false;
    uintptr_t key[] = {(uintptr_t)at.source, at.offset, (uintptr_t)format};
    if (map_find(&diag->said_in_loops, key, sizeof key) != NONE)
        return true;
    map_intern(diag->arena, &diag->said_in_loops, arena_copy(diag->arena, key, sizeof key),
               sizeof key, 0);
    return false;
}

PRINTF_LIKE(6, 0)
static void report(struct diag *diag, struct location at, enum severity severity, size_t *shown,
                   size_t limit, const char *format, va_list arguments)
{
    diag->hid_last = *shown > limit || repeats_in_loop(diag, at, format);
    if (diag->hid_last)
        return;
    diag->hid_last = ++*shown > limit;
    if (!diag->hid_last)
        show(diag, at, severity, format, arguments);
    else if (diag->stream)
        fprintf(diag->stream, "morf: note: only the first %zu %ss are shown\n", limit,
                SEVERITIES[severity]);
}

void diag_verror(struct diag *diag, struct location at, const char *format, va_list arguments)
{
    diag->errors++;
    report(diag, at, SEVERITY_ERROR, &diag->errors_shown, DIAG_MAX_ERRORS, format, arguments);
}

void diag_error(struct diag *diag, struct location at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diag_verror(diag, at, format, arguments);
    va_end(arguments);
}

void diag_warning(struct diag *diag, struct location at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(diag, at, SEVERITY_WARNING, &diag->warnings_shown, DIAG_MAX_WARNINGS, format, arguments);
    va_end(arguments);
}

void diag_note(struct diag *diag, struct location at, const char *format, ...)
{
    if (diag->hid_last)
        return;
    va_list arguments;
    va_start(arguments, format);
    show(diag, at, SEVERITY_NOTE, format, arguments);
    va_end(arguments);
}

bool diag_is_full(const struct diag *diag)
{
    return diag->errors_shown > DIAG_MAX_ERRORS || diag->errors > MAX_HIDDEN_ERRORS;
}
