/* Text or bytes that grow in an arena. */
#ifndef GEN_BASE_BUFFER_H
#define GEN_BASE_BUFFER_H

#include "base/arena.h"

/* Start one as `{.arena = arena}`. */
struct buffer {
    struct arena *arena;
    char *bytes;
    size_t size, capacity;
};

void buffer_add(struct buffer *buffer, const void *bytes, size_t size);
void buffer_puts(struct buffer *buffer, const char *text);
PRINTF_LIKE(2, 3) void buffer_printf(struct buffer *buffer, const char *format, ...);
PRINTF_LIKE(2, 0) void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments);

/* The bytes so far, followed by a zero byte; never NULL. */
const char *buffer_text(const struct buffer *buffer);

#endif
