/* `morf import`. */
#ifndef GEN_CLI_IMPORT_H
#define GEN_CLI_IMPORT_H

#include "cli/arguments.h"

void import_lottie(struct diag *diag, const struct arguments *arguments);

#endif
