/* Folds runs of code that differ only in their numbers into loops over columns. */
#ifndef GEN_EMIT_FOLD_H
#define GEN_EMIT_FOLD_H

#include "emit/columns.h"

/* A number that may differ between the turns of a loop, to be put inside a fragment's code. It
 * comes out as `text` wherever it does not. `label` names its table. */
const char *hole(const struct emitter *e, const char *label, enum c_type type, int32_t value,
                 const char *text);

/* The same for a term of a sum: it comes out with its sign, or not at all if it is zero. `text` is
 * that of its magnitude. */
const char *term_hole(const struct emitter *e, const char *label, int32_t value, const char *text);

struct fragment {
    const char *name;    /* part of an identifier, for the tables of a loop that starts here */
    const char *comment; /* or NULL */
    const char *code;    /* lines, with holes */
    const char *quick;   /* lines that may stand in for those in a loop, or NULL */
};

typedef LIST(struct fragment) fragment_list;

/* Fragments with their holes filled, and the number of turns; 1 if it is no loop. */
struct folded {
    struct fragment fragment;
    size_t turns;
};

/* Takes the fragment at *next, with those after it if enough are alike, and moves *next on. */
struct folded fold_next(struct emitter *e, const fragment_list *fragments, size_t *next,
                        const char *index);

/* Adds the code, in a loop if it has turns. */
void put_folded(struct buffer *code, const struct folded *folded, const char *index);

/* Folds and adds them all. */
void put_fragments(struct emitter *e, struct buffer *code, const fragment_list *fragments,
                   const char *index);

/* Statements whose order does not matter, with those that are alike gathered into loops. */
struct buffer fold_statements(struct emitter *e, const struct buffer *statements, const char *name);

/* Code that stands alone, with its holes filled. */
const char *unfolded(struct emitter *e, const char *code);

#endif
