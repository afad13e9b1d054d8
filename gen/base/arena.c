#include "base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Under AddressSanitizer each allocation is a block of its own, so that overruns show. */
#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define BLOCK_SIZE 0
#endif
#elif defined __SANITIZE_ADDRESS__
#define BLOCK_SIZE 0
#endif
#ifndef BLOCK_SIZE
#define BLOCK_SIZE (1 << 16)
#endif

struct arena_block {
    struct arena_block *older;
    size_t used, size;
    alignas(max_align_t) char bytes[];
};

_Noreturn void out_of_memory(void)
{
    fputs("morf: error: out of memory\n", stderr);
    exit(1);
}

void *arena_alloc(struct arena *arena, size_t count, size_t size)
{
    if (size && count > SIZE_MAX / 2 / size)
        out_of_memory();
    size_t wanted = count * size;
    struct arena_block *newest = arena->blocks;
    if (newest) {
        size_t start = (newest->used + alignof(max_align_t) - 1) & -alignof(max_align_t);
        if (start + wanted <= newest->size) {
            newest->used = start + wanted;
            return newest->bytes + start;
        }
    }
    size_t block_size = wanted >= BLOCK_SIZE / 4 + 1 ? wanted : BLOCK_SIZE;
    struct arena_block *block = calloc(1, sizeof *block + block_size);
    if (!block)
        out_of_memory();
    block->used = wanted;
    block->size = block_size;
    /* A block that is full from the start goes behind the one that still has room. */
    struct arena_block **link = newest && block_size == wanted ? &newest->older : &arena->blocks;
    block->older = *link;
    *link = block;
    return block->bytes;
}

void arena_free(struct arena *arena)
{
    while (arena->blocks) {
        struct arena_block *older = arena->blocks->older;
        free(arena->blocks);
        arena->blocks = older;
    }
}

char *arena_copy(struct arena *arena, const void *bytes, size_t size)
{
    char *copy = arena_alloc(arena, size + 1, 1);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_vprintf(struct arena *arena, const char *format, va_list arguments)
{
    char short_text[256];
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(short_text, sizeof short_text, format, again);
    va_end(again);
    if (size < sizeof short_text)
        return arena_copy(arena, short_text, size);
    char *text = arena_alloc(arena, size + 1, 1);
    vsnprintf(text, size + 1, format, arguments);
    return text;
}

char *arena_printf(struct arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

void *list_grow(struct arena *arena, void *items, size_t count, size_t *capacity, size_t size)
{
    if (count < *capacity) {
        memset((char *)items + count * size, 0, size);
        return items;
    }
    *capacity = count ? count * 2 : 2;
    void *moved = arena_alloc(arena, *capacity, size);
    return count ? memcpy(moved, items, count * size) : moved;
}
