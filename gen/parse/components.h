/* The components that a script declares, as they are written. */
#ifndef GEN_PARSE_COMPONENTS_H
#define GEN_PARSE_COMPONENTS_H

#include "parse/constants.h"
#include "parse/files.h"

struct component {
    const char *name;
    struct location at;
    size_t number;
    /* A TOK_COMPONENT. It holds a TOK_COMPUTED with its weight, its name, a TOK_PARAMETER with a
     * name and a value for each parameter, and a TOK_BODY. */
    const struct node *node;
    struct constant_frame *around; /* the constants of the `for` rounds in which it was declared */
};

/* Set `files` and `constants`, and leave the rest zero. */
struct components {
    struct files *files;
    struct constants *constants;
    struct map names;
    LIST(struct component *) all;
};

/* `round` is the origin of the `for` round in which it stands, or NULL. */
void component_declare(struct components *components, const struct node *node,
                       const struct origin *round);

/* NULL after an error. */
const struct component *component_find(struct components *components, const struct node *name);

#endif
