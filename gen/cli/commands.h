/* The commands, and the work of those that have a file of their own. */
#ifndef GEN_CLI_COMMANDS_H
#define GEN_CLI_COMMANDS_H

#include "base/diag.h"
#include "cli/arguments.h"

/* Ends with a NULL name. */
extern const struct command commands[];

/* generate.c: `morf compile`. */
void generate_layout(struct diag *diag, const struct script *script,
                     const struct arguments *arguments);

/* import.c: `morf import`. */
void import_lottie(struct diag *diag, const struct arguments *arguments);

/* runtime.c: `morf runtime`. */
void generate_runtime(struct diag *diag, const struct arguments *arguments);

/* project.c: `morf init`. Writes all the files, or none if one would replace a file. Says what to
 * do next. */
void project_write(struct diag *diag, const char *folder, bool firmware, const char *invoked_as);

#endif
