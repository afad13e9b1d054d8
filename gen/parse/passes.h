/* The passes of parse_script, in the order in which they run. */
#ifndef GEN_PARSE_PASSES_H
#define GEN_PARSE_PASSES_H

#include "parse/components.h"
#include "parse/parse.h"

/* Defines and works out the constants that are outside every `for`, component and array, and
 * declares the components. To find them it reads included files, and decides each `if` that is
 * outside every `for`. */
void gather_constants(struct components *components, struct script_file *script,
                      struct parse_options options);

/* Unrolls each `for`, splices in included files, the kept part of each `if` and each `use`, and
 * works out values. False if names or statements are missing after errors. */
bool expand_script(struct components *components);

/* Gives the members of instances their full names. False after an error. */
bool name_members(struct diag *diag, struct tree *tree);

/* Turns each object's body into statements of the top level: see bodies.c. */
void unnest_bodies(struct diag *diag, struct tree *tree);

#endif
