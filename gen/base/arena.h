/* Memory for one run of the compiler, freed all at once, and the lists that grow in it. */
#ifndef GEN_BASE_ARENA_H
#define GEN_BASE_ARENA_H

#include <stdarg.h>
#include <stddef.h>

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/* Zero is an empty arena. */
struct arena {
    struct arena_block *blocks;
};

/* Zeroed memory. Running out of it ends the program with a message. */
__attribute__((returns_nonnull)) void *arena_alloc(struct arena *arena, size_t count, size_t size);
void arena_free(struct arena *arena);

/* The same ending, for when a library runs out. */
_Noreturn void out_of_memory(void);

/* The copy is followed by a zero byte. */
char *arena_copy(struct arena *arena, const void *bytes, size_t size);
PRINTF_LIKE(2, 3) char *arena_printf(struct arena *arena, const char *format, ...);
PRINTF_LIKE(2, 0) char *arena_vprintf(struct arena *arena, const char *format, va_list arguments);

#define NEW(arena, type, count) ((type *)arena_alloc((arena), (count), sizeof(type)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zero is an empty list. Growing one moves its items. */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        __typeof__(type) *at;                                                                      \
        size_t count, capacity;                                                                    \
    }

/* Returns the items, moved if that is needed to make room for one more. */
__attribute__((returns_nonnull)) void *list_grow(struct arena *arena, void *items, size_t count,
                                                 size_t *capacity, size_t size);

/* Adds a zeroed item and gives its address. `list` is evaluated more than once. */
#define APPEND(arena, list)                                                                        \
    ((list).at = list_grow((arena), (list).at, (list).count, &(list).capacity, sizeof *(list).at), \
     &(list).at[(list).count++])

/* Loops with `item` pointing at each item in turn. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `item` is a name to declare */
#define EACH(item, list)                                                                           \
    for (__typeof__(*(list).at) *item = (list).at; item && item < (list).at + (list).count; item++)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
