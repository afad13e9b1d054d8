/* `morf compile`. */
#ifndef GEN_CLI_GENERATE_H
#define GEN_CLI_GENERATE_H

#include "cli/arguments.h"

void generate_layout(struct diag *diag, const struct script *script,
                     const struct arguments *arguments);

#endif
