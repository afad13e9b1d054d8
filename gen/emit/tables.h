/* The tables that drawing loops read: a row for each object, so that an edit changes one line. */
#ifndef GEN_EMIT_TABLES_H
#define GEN_EMIT_TABLES_H

#include "emit/terms.h"

/* Adds a batch's table, and gives the declaration of its present row. */
const char *put_table(struct emitter *e, struct buffer *code, const struct batch *b);

#endif
