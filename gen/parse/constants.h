/* The names of `const` and `for`, and the values and quoted names that use them. */
#ifndef GEN_PARSE_CONSTANTS_H
#define GEN_PARSE_CONSTANTS_H

#include "parse/tree.h"

struct constant {
    const char *name;
    struct location at;
    enum { CONSTANT_UNDEFINED, CONSTANT_WAITING, CONSTANT_BUSY, CONSTANT_READY } state;
    struct node value;   /* as written until it is ready */
    const char *spelled; /* the value as text, once a name has needed it */
};

struct constants {
    struct diag *diag;
    struct tree *tree;
    struct map names;
    LIST(struct constant *) all;
    unsigned depth;
};

/* The new constant, waiting for its value, or NULL after reporting that the name is in use. */
struct constant *constant_define(struct constants *constants, const struct node *name);

/* Works out a constant's value. It is then ready, though perhaps TOK_FAULTY. */
void constant_settle(struct constants *constants, struct constant *constant);

/* Turns a value as written into a plain one. What its children were is left as it was. */
void evaluate(struct constants *constants, struct node *value);

/* Replaces each ${NAME} in a name or a path. Inside a `for`, an unknown NAME is an error, for
 * which it returns false; elsewhere that is just text. */
bool substitute(struct constants *constants, struct node *name, bool in_for);

#endif
