/* `morf size`: what a script will cost, with no cross compiler at hand. */
#ifndef GEN_SIZE_SIZE_H
#define GEN_SIZE_SIZE_H

#include "model/script.h"

/* False after reporting why there is no estimate. */
bool size_report(struct diag *diag, const struct script *script, FILE *out);

#endif
