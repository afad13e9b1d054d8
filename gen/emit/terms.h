/* The terms of a drawing plan as C, and the tables that hold their columns. */
#ifndef GEN_EMIT_TERMS_H
#define GEN_EMIT_TERMS_H

#include "emit/emitter.h"
#include "walk/batch.h"

const char *term_text(struct emitter *e, const struct term *term);

/* A known term's number for one of its batch, as C. */
const char *known_literal(const struct emitter *e, const struct term *term, size_t index);

/* The member of a row that holds a column. */
const char *column_name(const struct emitter *e, const struct batch *b, size_t column);

#endif
