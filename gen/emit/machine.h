/* A track, or several, as a state machine: a `switch` with a case for each timed step, or a player
 * of tables. */
#ifndef GEN_EMIT_MACHINE_H
#define GEN_EMIT_MACHINE_H

#include "emit/rows.h"

/* One machine of one action. */
struct machine_site {
    struct emitter *e;
    const struct action *action;
    const struct machine *machine;
    const struct track *track; /* of the first lane */
};

struct machine_site machine_site(struct emitter *e, const struct action *action,
                                 const struct machine *machine);

/* A private name for the action, or for all that share its code. */
const char *action_symbol(const struct emitter *e, const char *kind, const struct action *action);

/* Its function, and its member of the action's state. */
const char *machine_function(const struct machine_site *site);
const char *machine_member(const struct machine_site *site);

/* The type of its state; and that type's definition, unless it is the runtime's own. */
const char *machine_state_type(const struct machine_site *site);
void put_machine_state(const struct machine_site *site, struct buffer *header);

void put_machine(const struct machine_site *site, struct buffer *code);

/* The members of the layout that hold a layer, and the state of an action's machines. */
const char *layer_place(const struct emitter *e, size_t layer);
const char *action_member(const struct emitter *e, const struct action *action);

#endif
