/* Turning a script into a running program, with the host's C compiler. */
#ifndef GEN_HOST_LAUNCH_H
#define GEN_HOST_LAUNCH_H

#include <sys/types.h>

#include "model/script.h"

/* Builds the script's generated code into the driver, and starts that with `socket` as its standard
 * input and output. No file is left behind. Returns 0 after reporting an error. */
pid_t launch_driver(struct diag *diag, const struct script *script, int socket);

#endif
