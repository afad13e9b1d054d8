/* How a test's cues reach the setters and the numbers of single objects: see host/probe.h. */
#ifndef GEN_EMIT_PROBE_ACCESS_H
#define GEN_EMIT_PROBE_ACCESS_H

#include "emit/emitter.h"

/* The functions probe_set and probe_read. */
const char *probe_access(const struct emitter *e);

#endif
