/* The functions with which a program sets exposed properties, and text. */
#ifndef GEN_EMIT_SETTERS_H
#define GEN_EMIT_SETTERS_H

#include "emit/emitter.h"

/* All but the last are the numbers of EXPOSE bits. */
enum setter_kind {
    SETTER_POSITION,
    SETTER_COLOR,
    SETTER_TEXTURE,
    SETTER_VISIBLE,
    SETTER_SIZE,
    SETTER_ANGLE,
    SETTER_OPACITY,
    SETTER_TEXT
};

enum { SETTER_KINDS = SETTER_TEXT + 1 };

/* The parameters are those after the layout, and after an array's index. */
struct setter_form {
    const char *result, *property, *parameters, *arguments;
};

bool has_setter(const struct object *object, enum setter_kind kind);
struct setter_form setter_form(const struct emitter *e, const struct object *object,
                               enum setter_kind kind);
void put_setter_body(struct emitter *e, struct buffer *body, size_t object, enum setter_kind kind);

/* setter_entries.c */
void put_setters(struct emitter *e, struct buffer *header, struct buffer *code);

#endif
