/* What --help prints. */
#ifndef GEN_CLI_HELP_H
#define GEN_CLI_HELP_H

#include "cli/arguments.h"

void help_overview(FILE *stream);
void help_usage(FILE *stream, const struct command *command);
void help_command(FILE *stream, const struct command *command);

#endif
