/* The syntax tree. A node's kind is the token that opens it, and its children are what follows
 * that token in the script: `morf 10 "a" left` is a TOK_MORF holding a TOK_NUMBER, a TOK_NAME and
 * a TOK_LEFT. A block's children are its heading and then its body. */
#ifndef GEN_PARSE_TREE_H
#define GEN_PARSE_TREE_H

#include "base/diag.h"
#include "parse/grammar.h"

enum {
    MAX_NESTING = 64,
    MAX_SCRIPT_MIB = 16,
    MAX_SCRIPT_SIZE = MAX_SCRIPT_MIB << 20,
};

/* The part of a location that many nodes share. */
struct origin {
    const struct source *source;
    const struct expansion *via;
};

struct node {
    script_token_kind_t kind;
    uint32_t line, offset, length;
    const struct origin *origin;
    struct node *next;
    union {
        struct node *children;
        double number;    /* of TOK_NUMBER, TOK_TIME (in ticks) and TOK_COMPUTED */
        const char *text; /* of TOK_NAME, TOK_PATH, TOK_CONSTANT and TOK_IDENTIFIER */
    };
};

struct tree {
    const struct source *source; /* the main file */
    struct node *statements;
    bool has_gaps; /* lines were dropped after syntax errors, so a lack proves nothing */

    /* For the expansion. */
    LIST(struct node *) constants; /* each `const` that is outside every `for` */
    size_t size;                   /* in bytes, of all the files */
    struct node *spare_nodes;
    size_t spare_count;
};

struct node *node_new(struct arena *arena, struct tree *tree);
struct location node_location(const struct node *node);

/* The number of nodes from `first` to the end of its list. */
size_t node_count(const struct node *first);

/* A keyword as the script spells it, or what another kind of token is called. */
const char *token_name(script_token_kind_t kind);

/* The nearest whole number of ticks, a half going up. */
double round_ticks(double ticks);

#endif
