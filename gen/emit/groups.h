/* `when` groups: their state, and the tables and the function of each form. */
#ifndef GEN_EMIT_GROUPS_H
#define GEN_EMIT_GROUPS_H

#include "emit/emitter.h"
#include "plan/groups.h"

void put_group_members(const struct emitter *e, struct buffer *header);

/* All up to PREFIX_groups, which is a morf__groups. */
void put_groups(struct emitter *e, struct buffer *code);

/* conditions.c: the function that gives the aims of a form's groups. `name` is the form's. */
void put_aim(struct emitter *e, struct buffer *code, const struct group_form *form,
             const char *name);

/* conditions.c: the MORF__WATCHES bits of a form. */
const char *watched_by(const struct emitter *e, const struct group_form *form);

#endif
