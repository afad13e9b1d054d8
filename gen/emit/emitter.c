#include "emit/emitter.h"

#include <string.h>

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
