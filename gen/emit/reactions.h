/* What joins `when` groups and handlers to the rest of a layout: to its inputs, its clock, touch
 * and its start. */
#ifndef GEN_EMIT_REACTIONS_H
#define GEN_EMIT_REACTIONS_H

#include "emit/emitter.h"

/* Whether the layout has a morf__reactor, and PREFIX_react. */
bool has_reactor(const struct emitter *e);

/* Whether it has PREFIX_touched. */
bool reacts_to_touch(const struct emitter *e);

/* Whether PREFIX_set_input and PREFIX_jump_input are put_reactions' own, around functions of the
 * same names that end in `_quietly`. */
bool watches_inputs(const struct emitter *e);

/* Whether handlers need events to be queued, even while the program does not listen. */
bool hears_events(const struct emitter *e);

void put_reaction_members(const struct emitter *e, struct buffer *header);

/* After the inputs, and before the clocks. */
void put_reactions(struct emitter *e, struct buffer *code);

/* Lines of PREFIX_init: those that must come before anything settles, and the last. */
void put_reaction_starts(const struct emitter *e, struct buffer *first, struct buffer *last);

#endif
