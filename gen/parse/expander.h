/* What the parts of expand_script share. */
#ifndef GEN_PARSE_EXPANDER_H
#define GEN_PARSE_EXPANDER_H

#include "parse/passes.h"
#include "parse/scope.h"

/* Statements that are set aside, to be added to the top level later. */
typedef LIST(struct node *) statement_list;

struct expander {
    struct diag *diag;
    struct tree *tree;
    struct files *files;
    struct constants *constants;
    struct components *components;
    LIST(struct constant *) locals; /* those defined in the rounds now running */
    const struct node *loop;        /* the innermost `for` or `use` that is running */
    unsigned depth;                 /* of the lists that are being expanded */
    bool is_inside;                 /* within a statement, and so not at the top level */
    bool failed;                    /* names or statements are missing */
    bool gave_up;

    /* What instances have beside their roots goes after the statement that has the `use`. Their art
     * goes last, so that it changes neither the script's first font nor its textures' numbers. */
    statement_list lifted, art;
    LIST(const char *) art_owners; /* see struct own_art */
    struct map known_art, art_names, known_uses;
    struct scope *instance; /* whose top level is being expanded, or NULL */
    struct map instance_names;
    LIST(struct location) instance_places; /* of those names */
    size_t object_count;
};

/* expand.c: `round` is the origin of copies, or NULL where the tree is changed in place. Returns
 * the list's new end. */
struct node **expand_list(struct expander *expander, struct node *list, const struct origin *round,
                          struct node **end);
void expand_node(struct expander *expander, struct node *node, const struct origin *round);
bool expander_is_hopeless(const struct expander *expander);
const struct origin *expansion_origin(struct expander *expander, const struct source *source,
                                      struct expansion via, const struct scope *scope);

/* A node as it stands in this round. */
static inline struct node in_round(const struct node *node, const struct origin *round)
{
    struct node copy = *node;
    copy.origin = round ? round : node->origin;
    return copy;
}

/* instances.c */
struct node **expand_use(struct expander *expander, const struct node *written,
                         const struct origin *round, struct node **end);

/* Notes an object at a component's top level. False after an error. */
bool take_root(struct expander *expander, struct scope *scope, const struct node *name);

/* parameters.c: a frame with the parameters and constants of an instance, whose text has the origin
 * `inside`. The arguments are those of `use`, worked out in `round`. */
struct constant_frame *open_instance(struct expander *expander, const struct node *use,
                                     const struct origin *round, const struct origin *inside);

/* A frame that adds `index` to the present one. */
struct constant_frame *open_round(struct expander *expander, const struct origin *round);

/* own_art.c */
bool is_art(const struct node *statement);
void keep_art(struct expander *expander, struct scope *scope, struct node *declaration);

/* likeness.c: reports the first line or step that two instances of an array do not both have. */
bool check_alike(struct diag *diag, const struct node *first, const struct node *other);

#endif
