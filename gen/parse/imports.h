/* Lottie files, as scripts and as components. */
#ifndef GEN_PARSE_IMPORTS_H
#define GEN_PARSE_IMPORTS_H

#include "parse/components.h"

/* Gives a source with a Lottie file's path the text of a whole script. False after an error. */
bool import_script(struct files *files, struct source *source);

/* For a `component` with `from`, the one that the file becomes; any other is given back. NULL after
 * an error. */
const struct node *import_component(struct components *components, const struct node *node,
                                    const struct origin *round);

#endif
