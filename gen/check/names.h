/* One kind of name, such as the script's actions or an object's modes. */
#ifndef GEN_CHECK_NAMES_H
#define GEN_CHECK_NAMES_H

#include "parse/tree.h"

enum { MAX_NAMES = 65535 };

/* Start one as `{.noun = "action"}`. A name's index is its place in `nodes`. */
struct names {
    const char *noun;
    const char *owner; /* the name of what holds them, or NULL */
    enum member_kind kind;
    struct map indices;
    LIST(const struct node *) nodes;
    /* An error has cost it some names, so a name that is not found is not reported. */
    bool is_incomplete;
};

/* Each gives the name's index, or NONE after an error. */
size_t names_declare(struct diag *diag, struct names *names, const struct node *name);
size_t names_find(struct diag *diag, const struct names *names, const struct node *name);

/* NONE if there is none, which is no error. */
size_t names_look_up(struct diag *diag, const struct names *names, const struct node *name);

/* For names that need no declaration: the first mention adds one. */
size_t names_mention(struct diag *diag, struct names *names, const struct node *name);

#endif
