/* The pointer, scrolling and keys: the tables that runtime/touch works from, and the calls. */
#ifndef GEN_EMIT_TOUCH_H
#define GEN_EMIT_TOUCH_H

#include "emit/emitter.h"

/* Each adds nothing to a script that takes no touch. */
void put_touch_members(const struct emitter *e, struct buffer *header);
void put_touch_tables(const struct emitter *e, struct buffer *code, struct buffer *fields);
void put_item_setters(const struct emitter *e, struct buffer *header, struct buffer *code);

/* The cases of the probe's call that sets a number of items. */
void put_item_cases(const struct emitter *e, struct buffer *code);

/* The expression that reviews, in a function that has `self`. */
const char *touch_review(const struct emitter *e);

bool has_drags(const struct emitter *e);

/* An input's place among the scrolling windows, or NONE. */
size_t scroller_of_input(const struct emitter *e, size_t input);

/* Whether setting this part of an object, or with 0 its text, can change what touch must review. */
bool setter_affects_touch(const struct emitter *e, size_t object, unsigned part);

/* touch_nodes.c */
void put_touch_nodes(const struct emitter *e, struct buffer *code);
const char *node_constant(const struct emitter *e, size_t node);

#endif
