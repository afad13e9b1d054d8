/* A home is the member of the layout's struct that holds something's state. Where the twins of a
 * component's instances have the same type, they are one array, which shared code can index. */
#ifndef GEN_EMIT_HOMES_H
#define GEN_EMIT_HOMES_H

#include "emit/emitter.h"

struct home {
    const char *name;
    struct home *first; /* of its array, which has the array's name and count; or NULL */
    size_t index, count;
};

/* Finds the homes of one sort of thing. Set `e` and `prefix`, and leave the rest zero. */
struct housing {
    const struct emitter *e;
    const char *prefix; /* of the members' names */
    struct map kins, names;
    LIST(struct home *) firsts;
};

/* Two or more things with the same `kin`, which is any number, become one array. For one that has
 * no twins it is NONE, and `member` may be NULL. */
void find_home(struct housing *housing, struct home *home, const char *name,
               const struct member *member, size_t kin);

/* What follows the type in the layout's struct, or NULL if an earlier twin has declared it. */
const char *home_declarator(const struct emitter *e, const struct home *home);

/* The member, less `self->`. */
const char *home_member(const struct emitter *e, const struct home *home);

/* The same with no index. */
const char *home_name(const struct home *home);

#endif
