/* Where a name was written decides what it means: each node's origin has its scope. At the top of
 * the script that is NULL. */
#ifndef GEN_PARSE_SCOPE_H
#define GEN_PARSE_SCOPE_H

#include "parse/tree.h"

/* Art that a component declares. Instances that declare the same share it. */
struct own_art {
    const char *word, *owner; /* its full name is OWNER.WORD */
};

/* The text of a component in one instance; or the rest of a `use` with a `count`, in one round. */
struct scope {
    const struct scope *outer; /* that of the `use` */
    size_t number;             /* the same for every scope of that component or `use` */

    const struct component *component; /* NULL for a round */
    const struct member *instance;
    const char *root; /* its name in the component, once that is known */
    bool has_window_root;
    LIST(struct own_art) art;

    uint32_t index, count; /* of a round */
};

/* What a word that is declared in the scope is called. */
struct member scope_member(struct arena *arena, const struct scope *scope, enum member_kind kind,
                           const char *word);

/* A member as that of one round. */
struct member member_in_round(struct arena *arena, struct member member, const struct scope *round);

/* The index that `names` has for what a name means where it stands, or NONE. */
size_t scope_look_up(struct arena *arena, const struct map *names, enum member_kind kind,
                     const struct node *name);

/* The same origin, with another scope. */
const struct origin *origin_in_scope(struct arena *arena, const struct origin *origin,
                                     const struct scope *scope);

#endif
