/* Channels that share a statement: one alone, or the same number of many vertices of a long strip,
 * which is then the body of a loop. */
#ifndef GEN_EMIT_RUNS_H
#define GEN_EMIT_RUNS_H

#include "emit/slots.h"

struct channel_run {
    size_t object;
    const struct slot *slot; /* of the first channel */
    unsigned form;           /* channels share a statement only if the caller gave them one form */
    LIST(struct change) changes;
};

typedef LIST(struct channel_run) run_list;

void add_to_runs(const struct emitter *e, run_list *runs, size_t object, struct change change,
                 unsigned form);

/* Call once all are added: it splits runs that are too short to be worth a loop into single
 * channels. */
run_list finish_runs(const struct emitter *e, const run_list *runs);

/* The run's slot as an lvalue, and its name within a struct. `lane` indexes a family's arrays. */
const char *run_place(struct emitter *e, const struct channel_run *run, const char *lane);
const char *run_field(struct emitter *e, const struct channel_run *run);

/* An expression for a script's value of each of the run's channels. */
const char *run_value(struct emitter *e, const struct channel_run *run, const double *values);

/* The same for the values in a mode, which has them all. */
const char *run_setting(struct emitter *e, const struct channel_run *run, const struct mode *mode);

/* Adds statements about the run, in a loop if it needs one. */
void put_run(const struct emitter *e, struct buffer *code, const struct channel_run *run,
             const struct buffer *body);

#endif
