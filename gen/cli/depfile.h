/* Telling make what a run has read. */
#ifndef GEN_CLI_DEPFILE_H
#define GEN_CLI_DEPFILE_H

#include "host/output.h"

/* A rule that makes the targets depend on diag->inputs, and an empty rule for each of those, so
 * that removing one is no error. Reports a path that make cannot read in any spelling. */
struct buffer depfile_text(struct diag *diag, const struct output *targets, size_t count);

#endif
