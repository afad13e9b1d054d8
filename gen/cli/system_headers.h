/* The folder of generated files is on a program's include path, where NAME.h hides any other. */
#ifndef GEN_CLI_SYSTEM_HEADERS_H
#define GEN_CLI_SYSTEM_HEADERS_H

#include "base/diag.h"

void warn_of_hidden_header(struct diag *diag, const char *name);

#endif
