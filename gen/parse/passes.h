/* The passes of parse_script, in the order in which they run. */
#ifndef GEN_PARSE_PASSES_H
#define GEN_PARSE_PASSES_H

#include "parse/constants.h"
#include "parse/files.h"
#include "parse/parse.h"

/* Defines and works out the constants that are outside every `for`. To find them it reads included
 * files, and decides each `if` that is outside every `for`. */
void gather_constants(struct files *files, struct constants *constants, struct script_file *script,
                      struct parse_options options);

/* Unrolls each `for`, splices in included files and the kept part of each `if`, and works out
 * values. False if names or statements are missing after errors. */
bool expand_script(struct files *files, struct constants *constants);

/* Turns each object's body into statements of the top level: see bodies.c. */
void unnest_bodies(struct diag *diag, struct tree *tree);

#endif
