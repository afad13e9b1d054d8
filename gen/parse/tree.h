/* The syntax tree. A node's kind is the token that opens it, and its children are what follows
 * that token in the script: `morf 10 "a" left` is a TOK_MORF holding a TOK_NUMBER, a TOK_NAME and
 * a TOK_LEFT. A block's children are its heading and then its body. */
#ifndef GEN_PARSE_TREE_H
#define GEN_PARSE_TREE_H

#include "base/diag.h"
#include "model/instance.h"
#include "parse/grammar.h"

enum {
    MAX_NESTING = 64,
    MAX_SCRIPT_MIB = 16,
    MAX_SCRIPT_SIZE = MAX_SCRIPT_MIB << 20,
    FULL_TURN = 4096,
};

/* The part of a location that many nodes share. */
struct origin {
    const struct source *source;
    const struct expansion *via;
    const struct scope *scope; /* see scope.h */
    bool is_passed;            /* it is text from an argument, and keeps the scope of that */
};

struct node {
    script_token_kind_t kind;
    uint32_t line, offset, length;
    const struct origin *origin;
    struct node *next;
    union {
        struct node *children;
        double number;    /* of TOK_NUMBER, TOK_TIME (ticks), TOK_DEGREES (of 4096), TOK_COMPUTED */
        const char *text; /* of names, paths, constants and TOK_QUOTED */
        struct inclusion *inclusion; /* of TOK_INCLUDE */
    };
};

struct tree {
    const struct source *source; /* the main file */
    struct node *statements;
    /* Lines were dropped after syntax errors, so what seems to be missing may have been written. */
    bool has_gaps;

    struct members members[MEMBER_KINDS];
    LIST(struct instance) instances; /* the checker fills in the roots of these and of the arrays */
    LIST(struct array) arrays;

    size_t size; /* in bytes, of all the files and what they have been expanded to */
    struct node *spare_nodes;
    size_t spare_count;
};

struct node *node_new(struct arena *arena, struct tree *tree);
struct location node_location(const struct node *node);

/* Whether the node holds a list of others, and not a number or text. */
bool node_has_children(const struct node *node);

/* Whether it is a plain value that has a `number`. */
static inline bool is_number(const struct node *node)
{
    return node->kind == TOK_NUMBER || node->kind == TOK_TIME || node->kind == TOK_DEGREES ||
           node->kind == TOK_COMPUTED;
}

/* What a plain value is, as in "expected a number, not a colour". */
const char *value_noun(const struct node *value);

/* Counts bytes that expansion adds. False, with an error at `cause`, if they pass the limit. */
bool tree_grow(struct diag *diag, struct tree *tree, const struct node *cause, double bytes);

/* Whether it is a `use` that makes an array. */
bool has_count(const struct node *node);

/* The number of nodes from `first` to the end of its list. */
size_t node_count(const struct node *first);

/* A keyword as the script spells it, or what another kind of token is called. */
const char *token_name(script_token_kind_t kind);

/* The nearest whole number of ticks, a half going up. */
double round_ticks(double ticks);

#endif
