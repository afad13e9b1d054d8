/* What the parts of the back end share. They write C as unindented lines; see template.h. */
#ifndef GEN_EMIT_EMITTER_H
#define GEN_EMIT_EMITTER_H

#include "emit/emit.h"
#include "walk/drawing.h"

struct emitter {
    struct arena *arena;
    const struct script *script;
    const struct plan *plan;
    const struct drawing *drawing;
    const struct touch_plan *touch; /* NULL if the script takes none */
    enum art_storage art;
    bool with_lines;
    const char *file_name, *prefix, *macro_prefix;
    struct map given_names;

    /* Written as other code comes to need them; see numbers.h. */
    struct buffer tables;
    struct map table_contents;
    LIST(const char *) table_list;

    /* For the instances of components: see names.h, homes.h and sharing.h. */
    struct spellings *spellings;
    struct home *object_homes, *input_homes, *family_homes; /* the last by their first objects */
    struct sharing *actions, *shows, *binds;
    size_t *first_binds;     /* by input: the number of its first among all the script's binds */
    struct writing *writing; /* NULL unless the code at hand is for many instances */
    /* By first twin: whether its twins lie under different outer objects that can hide them. */
    bool *hiders_differ;

    /* By object: its place among those that have a flipbook, or are lights. */
    size_t *player_number, *light_number;
    size_t player_count, light_count;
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

/* Adds a function. The parameters that it may not use, which end with NULL, are cast to void. */
void put_function(struct buffer *code, const char *signature, const struct buffer *body,
                  const char *const *unused);

/* A long run of statements, cut into functions: compilers take far longer over one huge one. */

struct chunk_of_code {
    const char *name;
    struct buffer code;
};

struct chunks {
    struct emitter *e;
    const char *kind; /* for the functions' names */
    const char *parameters;
    const char *const *arguments; /* their names, and then NULL */
    LIST(struct chunk_of_code) list;
};

/* `name` is part of an identifier, and names the function if one starts here. */
void add_to_chunks(struct chunks *chunks, const char *name, const struct buffer *code);

/* Adds the statements to `code` if they are few; else calls, and their functions to `functions`. */
void put_chunks(const struct chunks *chunks, struct buffer *code, struct buffer *functions);

#endif
