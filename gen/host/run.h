/* What `trace`, `render` and `play` are asked to run. */
#ifndef GEN_HOST_RUN_H
#define GEN_HOST_RUN_H

#include "host/session.h"
#include "morf_panel.h"

/* How long a run is given to end by itself. */
enum { LONGEST_OPEN_RUN = 10 * MORF_TICKS_PER_SECOND };

/* As the command line gives it. */
struct run_request {
    const char *test; /* or NULL, for the actions and one wait */
    LIST(const char *) actions;
    bool has_ticks;
    uint32_t ticks;
    const morf_pixels *panel; /* the format that pictures are seen through, or NULL */
};

struct run {
    struct test test;
    uint64_t ticks; /* in all; set by run_open */
    bool has_ticks; /* the command line gave them */
    const morf_pixels *panel;
};

/* False after reporting a name that the script lacks. */
bool run_resolve(struct diag *diag, const struct script *script, const struct run_request *request,
                 struct run *run);

/* Resolves the request, settles how long the run is, and gives a fresh session for it; or NULL
 * after reporting an error. */
struct session *run_open(struct diag *diag, const struct script *script,
                         const struct run_request *request, struct run *run);

#endif
