/* What the parts of the back end share. They write C as unindented lines; see tidy.h. */
#ifndef GEN_EMIT_EMITTER_H
#define GEN_EMIT_EMITTER_H

#include "emit/emit.h"
#include "plan/plan.h"

struct emitter {
    struct arena *arena;
    const struct script *script;
    const struct plan *plan;
    enum art_storage art;
    const char *prefix, *macro_prefix;

    /* Written as other code comes to need them; see columns.h. */
    struct buffer tables;
    struct map table_contents, table_names;
    LIST(const char *) table_list;

    /* By object: its place among those that have a flipbook, or are lights. */
    size_t *player_number, *light_number;
    size_t player_count, light_count;
    bool uses_fonts, uses_strings;
};

#define TEXT(e, ...) arena_printf((e)->arena, __VA_ARGS__)

static inline struct buffer new_code(const struct emitter *e)
{
    return (struct buffer){.arena = e->arena};
}

/* Adds a line. */
PRINTF_LIKE(2, 3) void put(struct buffer *code, const char *format, ...);
void put_code(struct buffer *code, const struct buffer *more);

/* Adds `head` and a body, in braces unless it is one line; nothing if the body is empty. */
void put_block(struct buffer *code, const char *head, const struct buffer *body);

/* Adds a function. Those of the `optional` parameters, which end with NULL, that the body does not
 * use are cast to void. */
void put_function(struct buffer *code, const char *signature, const struct buffer *body,
                  const char *const *optional);

#endif
