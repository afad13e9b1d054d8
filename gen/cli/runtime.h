/* `morf runtime`. */
#ifndef GEN_CLI_RUNTIME_H
#define GEN_CLI_RUNTIME_H

#include "cli/arguments.h"

void generate_runtime(struct diag *diag, const struct arguments *arguments);

#endif
