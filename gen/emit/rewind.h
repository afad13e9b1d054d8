/* A tick with an `until call` runs twice. Where tracks share a property, a step that starts in the
 * second run would then start from what a later track showed in the first. So the action notes such
 * values before the first run, and puts them back before the second. */
#ifndef GEN_EMIT_REWIND_H
#define GEN_EMIT_REWIND_H

#include "emit/emitter.h"

/* Members of the action's state, and statements that open its function; both may be empty. */
struct rewind {
    struct buffer members, code;
};

struct rewind rewind_of(struct emitter *e, const struct action_plan *action);

#endif
