/* The state of a running layout, as JSON Lines. */
#ifndef GEN_HOST_TRACE_H
#define GEN_HOST_TRACE_H

#include "host/session.h"

/* A line as each wait begins, and one after every `step` ticks of it and at its end. */
void trace_run(struct session *session, const struct test *test, uint32_t step, FILE *stream);

#endif
