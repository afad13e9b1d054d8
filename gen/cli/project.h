/* `morf init`: the files of templates/hello, with those of project or firmware. */
#ifndef GEN_CLI_PROJECT_H
#define GEN_CLI_PROJECT_H

#include "base/diag.h"

/* Writes them all, or none if one would replace a file. Says what to do next. */
void project_write(struct diag *diag, const char *folder, bool firmware, const char *invoked_as);

#endif
