/* The tables of NAME_refresh. */
#ifndef GEN_EMIT_REFRESH_H
#define GEN_EMIT_REFRESH_H

#include "emit/emitter.h"
#include "plan/refresh.h"

/* Ends with NAME_scene, which refers to NAME_walk. */
void put_refresh_tables(const struct emitter *e, struct buffer *code,
                        const struct refresh_plan *refresh);

#endif
