/* Actions: their machines, the state of those, and the table that the event loop reads. */
#ifndef GEN_EMIT_ACTIONS_H
#define GEN_EMIT_ACTIONS_H

#include "emit/emitter.h"

/* Finds the actions of instances that can share their code. Call before the others. */
void share_actions(struct emitter *e);

/* For the header: the types of the state, and the layout's members that hold it. */
void put_action_types(struct emitter *e, struct buffer *header);
void put_action_members(struct emitter *e, struct buffer *header);

void put_actions(struct emitter *e, struct buffer *code);

/* The fields of the layout's morf__program. */
void put_program_fields(const struct emitter *e, struct buffer *code);

#endif
