/* Channels as C: where a slot lives in the layout, and how its values are written. */
#ifndef GEN_EMIT_SLOTS_H
#define GEN_EMIT_SLOTS_H

#include "emit/numbers.h"

const char *channel_name(const struct emitter *e, channel_id channel);
enum c_type slot_type(const struct emitter *e, const struct slot *slot);

/* The member of the layout that holds an object's own state, or a family's arrays. */
const char *object_member(const struct emitter *e, size_t object);
const char *family_member(const struct emitter *e, const struct family *family);

/* family_member with no index, for the names of tables. */
const char *family_name(const struct emitter *e, const struct family *family);

/* What a slot is called in a struct, as it is used and as it is declared. A strip's array is used
 * with an expression for the vertex. */
const char *slot_field(const struct emitter *e, const struct slot *slot, const char *vertex);
const char *slot_declarator(const struct emitter *e, size_t object, const struct slot *slot);

/* The lvalue of a slot that varies. `lane` indexes a family's or a strip's array. */
const char *slot_place(const struct emitter *e, size_t object, channel_id channel,
                       const char *lane);

/* The same in the twin of the object whose index is the expression `twin`. */
const char *twin_place(const struct emitter *e, size_t object, channel_id channel, const char *twin,
                       const char *lane);

/* The same as a member of the layout, for `offsetof`. */
const char *slot_member(const struct emitter *e, size_t object, channel_id channel,
                        const char *lane);

/* A place with the object's own lane, or the channel's own vertex. */
const char *slot_own_place(const struct emitter *e, size_t object, channel_id channel);

/* A channel as it is drawn, which layout may have worked out: a literal, or a place in `self`. The
 * second gives that place as a member, and is only for a slot that varies. */
const char *drawn_value(const struct emitter *e, size_t object, channel_id channel);
const char *drawn_member(const struct emitter *e, size_t object, channel_id channel);

/* A script's value as the slot stores it: as a number, and as C. */
int32_t slot_encode(const struct emitter *e, const struct slot *slot, double value);
const char *slot_literal(const struct emitter *e, const struct slot *slot, double value);

/* The expression for a slot on its way between two expressions at progress `p`. */
const char *slot_between(const struct emitter *e, const struct slot *slot, const char *from,
                         const char *to, enum turning turning);

/* The same where nothing can overflow or pass a limit: see morf__mix. */
const char *slot_mixed(const struct emitter *e, const struct slot *slot, const char *from,
                       const char *to);
const char *turning_constant(enum turning turning);

/* The constants that number the script's inputs and strings, and the objects that are lights or
 * have clips. */
const char *input_constant(const struct emitter *e, size_t input);
const char *string_constant(const struct emitter *e, size_t string);
const char *player_constant(const struct emitter *e, size_t object);
const char *light_constant(const struct emitter *e, size_t object);

/* The constant that indexes an entry of `laid`. */
/* The index of an entry of `laid`. */
const char *laid_constant(const struct emitter *e, size_t place);

#endif
