/* `when` groups and handlers, and what joins them to the rest of a layout: to its inputs, its
 * clock, touch and its start. */
#ifndef GEN_EMIT_REACTIONS_H
#define GEN_EMIT_REACTIONS_H

#include "emit/emitter.h"
#include "plan/groups.h"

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

/* groups.c: the state of `when` groups, and the tables and the function of each form. */

void put_group_members(const struct emitter *e, struct buffer *header);

/* All up to PREFIX_groups, which is a morf__groups. */
void put_groups(struct emitter *e, struct buffer *code);

/* conditions.c: the function that gives the aims of a form's groups. `name` is the form's. */
void put_aim(struct emitter *e, struct buffer *code, const struct group_form *form,
             const char *name);

/* conditions.c: the MORF__WATCHES bits of a form. */
const char *watched_by(const struct emitter *e, const struct group_form *form);

/* handlers.c: the table of the handlers' cues, and the function that obeys them. */

/* Whether a cue runs on one of these triggers. */
bool has_cues_for(const struct emitter *e, enum trigger first, enum trigger last);

/* All up to PREFIX_handlers, which is a morf__handlers. */
void put_handlers(struct emitter *e, struct buffer *code);

#endif
