/* Parts of the generated files that emit.c asks for, and hands to the templates. */
#ifndef GEN_EMIT_PARTS_H
#define GEN_EMIT_PARTS_H

#include "emit/emitter.h"
#include "plan/refresh.h"

/* constants.c: the enums that give numbers to the script's names. */

void put_public_constants(const struct emitter *e, struct buffer *header);
void put_private_constants(const struct emitter *e, struct buffer *code);

/* Those of the entries of `laid`, and the table of values that only the language changes. */
void put_layout_data(const struct emitter *e, struct buffer *code);

/* state.c: the objects' members of a layout, and their first values. */

/* Call before any place of a slot is named. */
void find_object_homes(struct emitter *e);

void put_object_members(const struct emitter *e, struct buffer *header);

/* Lines of PREFIX_init; `functions` gets any that they call. */
void put_object_starts(struct emitter *e, struct buffer *code, struct buffer *functions);

/* actions.c: the machines of actions, their state, and the table that the event loop reads. */

/* Finds the actions of instances that can share their code. Call before the next four. */
void share_actions(struct emitter *e);

/* For the header: the types of the state, and the layout's members that hold it. */
void put_action_types(struct emitter *e, struct buffer *header);
void put_action_members(struct emitter *e, struct buffer *header);

void put_actions(struct emitter *e, struct buffer *code);

/* The fields of the layout's morf__program. */
void put_program_fields(const struct emitter *e, struct buffer *code);

/* draw.c: the functions that visit a layout's objects with a pen. */

/* Adds PREFIX_find_frames and PREFIX_visit_drawn to `code`, and PREFIX_visit_undrawn, which only
 * queries need, to `queries`. */
void put_drawing(struct emitter *e, struct buffer *code, struct buffer *queries);

/* refresh.c: the tables of NAME_refresh. */

/* Ends with NAME_scene, which refers to NAME_walk. */
void put_refresh_tables(const struct emitter *e, struct buffer *code,
                        const struct refresh_plan *refresh);

/* stage.c: the tables by which loaded actions find a layout's objects, signals, calls and clips. */

/* The rows of the two tables in templates/stage.c. */
void put_performer_places(const struct emitter *e, struct buffer *code);
void put_known_names(const struct emitter *e, struct buffer *code);

/* probe_access.c: how a test's cues reach setters and the numbers of objects; see host/probe.h. */

/* The functions probe_set and probe_read. */
const char *probe_access(const struct emitter *e);

#endif
