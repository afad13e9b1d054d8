/* The cues of handlers, as the rows of one table. */
#ifndef GEN_PLAN_CUE_RUNS_H
#define GEN_PLAN_CUE_RUNS_H

#include "plan/plan.h"

/* Cues of one kind whose numbers rise evenly. */
struct cue_run {
    const struct handler *handler; /* of the first */
    const struct handler_cue *cue; /* the first; NULL if these test the handlers' conditions */
    size_t subject; /* the handler's, or for the cue of a condition, the handler itself */
    size_t target;  /* the cue's, or for a test, the handler */
    int32_t value;
    size_t more;
    int64_t subject_step, target_step, value_step;
};

/* The cues of each event stay in their order. */
void find_cue_runs(struct plan *plan);

#endif
