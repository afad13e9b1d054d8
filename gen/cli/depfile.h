/* Telling a build tool what a run has read. */
#ifndef GEN_CLI_DEPFILE_H
#define GEN_CLI_DEPFILE_H

#include "host/output.h"

/* They agree on most paths, but each misreads some that the other needs to have escaped. */
enum depfile_reader { DEPFILE_FOR_MAKE, DEPFILE_FOR_NINJA /* and CMake */ };

/* A rule that makes the targets depend on diag->inputs. For make, each of those also gets an empty
 * rule, so that removing one is no error. Reports a path that has no spelling for the reader. */
struct buffer depfile_text(struct diag *diag, enum depfile_reader reader,
                           const struct output *targets, size_t count);

#endif
