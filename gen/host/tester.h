/* Running a script's `test` blocks. */
#ifndef GEN_HOST_TESTER_H
#define GEN_HOST_TESTER_H

#include "model/script.h"

/* Writes TAP to the stream, and reports each `expect` that fails as an error. With `update`, the
 * files of `expect picture` are rewritten instead. */
void run_tests(struct diag *diag, const struct script *script, const struct test *tests,
               size_t count, bool update, FILE *stream);

#endif
