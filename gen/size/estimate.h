/* The bytes that generated C comes to on a Cortex-M4, under clang -Os. */
#ifndef GEN_SIZE_ESTIMATE_H
#define GEN_SIZE_ESTIMATE_H

#include <stdbool.h>

#include "base/buffer.h"
#include "base/map.h"

/* Of the variables, members and arrays that the lines declare, and of their strings. */
size_t declared_bytes(const struct buffer *lines);

/* The functions of the runtime that a program links. Start one as `{.arena = arena}`. */
struct linkage {
    struct arena *arena;
    struct map numbers;
    bool *linked;
    size_t bytes;
};

/* Links each function that the text names, with all that those call. */
void link_mentioned(struct linkage *linkage, const char *text);

size_t code_bytes(const struct buffer *code);

#endif
