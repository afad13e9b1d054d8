#include "emit/emitter.h"

#include <ctype.h>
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

static bool is_word_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_';
}

/* Users' text stands only in comments, which take whole lines. */
static bool uses_word(const char *code, const char *word)
{
    size_t size = strlen(word);
    for (const char *at = code; *at; at++) {
        if (at[0] == '/' && at[1] == '*')
            at = strchr(at, '\n');
        else if (*at == *word && !strncmp(at, word, size) && !is_word_byte(at[size]) &&
                 (at == code || !is_word_byte(at[-1])))
            return true;
    }
    return false;
}

void put_function(struct buffer *code, const char *signature, const struct buffer *body,
                  const char *const *optional)
{
    put(code, "%s\n{", signature);
    for (; optional && *optional; optional++) {
        if (!uses_word(buffer_text(body), *optional))
            put(code, "(void)%s;", *optional);
    }
    put_code(code, body);
    put(code, "}\n");
}
