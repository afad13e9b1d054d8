/* Members of the layout. Where the twins of a component's instances have the same type, they are
 * one array, which shared code can index. */
#ifndef GEN_EMIT_HOMES_H
#define GEN_EMIT_HOMES_H

#include "emit/emitter.h"

struct home {
    const char *name;
    struct home *first; /* of its array, which has the array's name and count; or NULL */
    size_t index, count;
};

/* Finds the homes of one sort of thing. Start one with its first two fields. */
struct housing {
    const struct emitter *e;
    const char *prefix; /* of the members' names */
    struct map types, names;
    LIST(struct home *) firsts;
};

/* `member` is what a `use` has made of the name, or NULL. `type` is any text that tells types
 * apart, and is needed only for a member with twins. */
void find_home(struct housing *housing, struct home *home, const char *name,
               const struct member *member, const char *type);

/* What follows the type in the layout's struct, or NULL if an earlier twin has declared it. */
const char *home_declarator(const struct emitter *e, const struct home *home);

/* The member, less `self->`. */
const char *home_member(const struct emitter *e, const struct home *home);

/* The same with no index. */
const char *home_name(const struct home *home);

#endif
