/* `morf play`: a script in a window, reloaded whenever it or its art is saved. */
#ifndef GEN_PLAY_PLAY_H
#define GEN_PLAY_PLAY_H

#include "check/load.h"
#include "host/run.h"

/* Returns when the window is closed. It counts as an error only if it cannot start. */
void play_script(struct diag *diag, const char *path, struct load_options options,
                 const struct run_request *request);

#endif
