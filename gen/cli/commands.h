/* The commands, and what each does. */
#ifndef GEN_CLI_COMMANDS_H
#define GEN_CLI_COMMANDS_H

#include "cli/arguments.h"

/* Ends with a NULL name. */
extern const struct command commands[];

#endif
