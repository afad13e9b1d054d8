/* Indents generated lines by their braces, and wraps long ones. */
#ifndef GEN_EMIT_TIDY_H
#define GEN_EMIT_TIDY_H

#include "base/buffer.h"

/* Adds `code` to `out`, starting at `depth`. A line that starts with a space is left as it is. */
void tidy(struct buffer *out, const char *code, size_t depth);

#endif
