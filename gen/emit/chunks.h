/* A long run of statements, cut into functions: compilers take far longer over one huge one. */
#ifndef GEN_EMIT_CHUNKS_H
#define GEN_EMIT_CHUNKS_H

#include "emit/emitter.h"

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
