#include "emit/emitter.h"

#include <string.h>

#include "emit/names.h"

void put(struct buffer *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(code, format, arguments);
    va_end(arguments);
    buffer_add(code, "\n", 1);
}

void put_code(struct buffer *code, const struct buffer *more)
{
    buffer_add(code, buffer_text(more), more->size);
}

void put_block(struct buffer *code, const char *head, const struct buffer *body)
{
    if (!body->size)
        return;
    bool one_line = strchr(body->bytes, '\n') == body->bytes + body->size - 1;
    put(code, "%s%s", head, one_line ? "" : " {");
    put_code(code, body);
    if (!one_line)
        put(code, "}");
}

void put_function(struct buffer *code, const char *signature, const struct buffer *body,
                  const char *const *unused)
{
    put(code, "%s\n{", signature);
    for (; unused && *unused; unused++)
        put(code, "(void)%s;", *unused);
    put_code(code, body);
    put(code, "}\n");
}

enum { CHUNK_BYTES = 16384 };

/* Past the usual size, the names choose where to cut, so that an edit moves few of the cuts. */
static bool is_full(const struct chunk_of_code *chunk, const char *next)
{
    return chunk->code.size > 2 * CHUNK_BYTES ||
           (chunk->code.size > CHUNK_BYTES && hash_bytes(next, strlen(next)) % 16 == 0);
}

void add_to_chunks(struct chunks *chunks, const char *name, const struct buffer *code)
{
    if (!code->size)
        return;
    if (!chunks->list.count || is_full(&chunks->list.at[chunks->list.count - 1], name))
        *APPEND(chunks->e->arena, chunks->list) = (struct chunk_of_code){name, new_code(chunks->e)};
    put_code(&chunks->list.at[chunks->list.count - 1].code, code);
}

void put_chunks(const struct chunks *chunks, struct buffer *code, struct buffer *functions)
{
    struct emitter *e = chunks->e;
    if (chunks->list.count == 1) {
        put_code(code, &chunks->list.at[0].code);
        return;
    }
    struct buffer arguments = new_code(e);
    for (const char *const *argument = chunks->arguments; *argument; argument++)
        buffer_printf(&arguments, "%s%s", arguments.size ? ", " : "", *argument);
    EACH (chunk, chunks->list) {
        const char *name = unused_name(e, TEXT(e, "%s__%s", chunks->kind, chunk->name));
        put_function(functions,
                     TEXT(e, "static MORF__NOINLINE void %s(%s)", name, chunks->parameters),
                     &chunk->code, chunks->arguments);
        put(code, "%s(%s);", name, buffer_text(&arguments));
    }
}
