/* `morf size`: what a script costs. Art is counted in the model, and the rest by compiling. */
#ifndef GEN_SIZE_SIZE_H
#define GEN_SIZE_SIZE_H

#include "model/script.h"

/* False after reporting an error. */
bool size_report(struct diag *diag, const struct script *script, FILE *out);

#endif
