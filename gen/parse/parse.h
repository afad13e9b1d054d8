/* From a script's files to a tree that holds only plain statements and values. */
#ifndef GEN_PARSE_PARSE_H
#define GEN_PARSE_PARSE_H

#include "parse/tree.h"

/* Both report errors, and return whether the tree is still worth checking. */

/* Reads the script and what it includes. `encoding` is for iconv, or NULL for UTF-8. */
bool parse_script(struct diag *diag, const char *path, const char *encoding, struct tree *tree);

/* Does away with `include`, `const` and `for`, and puts names into NFC. Every value is then a
 * TOK_NUMBER, TOK_TIME, TOK_COMPUTED or TOK_BRACE, or a TOK_FAULTY that has been reported. */
bool expand_script(struct diag *diag, struct tree *tree);

#endif
