/* Fills in the files of templates/.
 *
 * There, "name_" and "NAME_" at the start of a word stand for the prefix, "$word" for a value, and
 * a comment that holds only "$word" for lines of code. Lines between "#if $word" and "#endif" are
 * kept only if that value is not empty; there may be an "#else". Lines of code are indented by
 * their braces, and wrapped if they are long. */
#ifndef GEN_EMIT_TEMPLATE_H
#define GEN_EMIT_TEMPLATE_H

#include "base/buffer.h"
#include "emit/emitter.h"

struct filling {
    const char *word, *text;
};

/* `fillings` end with a NULL word, and must have every word that the template asks for. */
void fill_template(const struct emitter *e, struct buffer *out, const char *file,
                   const struct filling *fillings);

#endif
