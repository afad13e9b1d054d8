/* The values that layout works out at run time: their names, and the table of those that only the
 * language changes. */
#ifndef GEN_EMIT_ARRANGEMENT_H
#define GEN_EMIT_ARRANGEMENT_H

#include "emit/emitter.h"

/* The index of an entry of `laid`. */
const char *laid_constant(const struct emitter *e, size_t place);

void put_layout_data(const struct emitter *e, struct buffer *code);

#endif
