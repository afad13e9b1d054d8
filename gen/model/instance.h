/* What is left of components in a checked script. An instance's objects, actions and inputs are
 * ordinary ones, under full names such as "cell[3].icon". All that one declaration in a component
 * has made, in all its instances, are called twins. */
#ifndef GEN_MODEL_INSTANCE_H
#define GEN_MODEL_INSTANCE_H

#include "base/diag.h"

enum member_kind {
    MEMBER_NONE, /* names that instances have nothing to do with, such as modes */
    MEMBER_OBJECT,
    MEMBER_ACTION,
    MEMBER_INPUT,
    MEMBER_SIGNAL,
    MEMBER_CALL,
    MEMBER_LAYER,
    MEMBER_ART,
    MEMBER_KINDS
};

/* A name that a `use` has made, taken apart. */
struct member {
    const char *name;           /* "cell[3].icon" */
    const char *word;           /* "icon" */
    const struct member *owner; /* "cell[3]", or NULL */
    struct location at;
    /* Its place among the names that differ from it only in their indices, and how many those are.
     * In nested arrays the last index runs fastest. With no index they are 0 and 1. */
    uint32_t index, count;
    bool is_indexed;
    size_t row;                      /* a number that those names share, and no others */
    size_t pattern;                  /* a number that it shares with its twins */
    bool has_twins;                  /* another name has that number too */
    const char *component, *written; /* the first is NULL for an object in the body of a `use` */
};

struct members {
    struct map indices; /* by name */
    LIST(struct member *) all;
};

/* NULL if no `use` has made the name. */
static inline const struct member *member_named(const struct members *members, const char *name)
{
    size_t index = map_find_name(&members->indices, name);
    return index == NONE ? NULL : members->all.at[index];
}

struct instance {
    const char *name;
    size_t root;           /* an object, which has the same name */
    const char *root_name; /* as the component calls it */
};

/* A `use` with a `count`. */
struct array {
    const char *name; /* with no index of its own */
    struct location at;
    size_t *roots, count; /* objects: an instance is its root, with all the descendants */
    double pitch;         /* of `recycle`, or 0 */
};

#endif
