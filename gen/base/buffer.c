#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

/* Returns room for `size` more bytes and a zero after them. */
static char *reserve(struct buffer *buffer, size_t size)
{
    if (buffer->size + size >= buffer->capacity) {
        buffer->capacity = (buffer->size + size) * 2 + 32;
        char *moved = arena_alloc(buffer->arena, buffer->capacity, 1);
        buffer->bytes = buffer->size ? memcpy(moved, buffer->bytes, buffer->size) : moved;
    }
    return buffer->bytes + buffer->size;
}

void buffer_add(struct buffer *buffer, const void *bytes, size_t size)
{
    char *end = reserve(buffer, size);
    if (size)
        memcpy(end, bytes, size);
    end[size] = '\0';
    buffer->size += size;
}

void buffer_puts(struct buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    char *end = reserve(buffer, 0);
    size_t room = buffer->capacity - buffer->size;
    size_t size = (size_t)vsnprintf(end, room, format, again);
    va_end(again);
    if (size >= room)
        vsnprintf(reserve(buffer, size), size + 1, format, arguments);
    buffer->size += size;
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_text(const struct buffer *buffer)
{
    return buffer->size ? buffer->bytes : "";
}
