/* An open file may be only a part of a script, and is then checked as a part of that. */
#ifndef GEN_LSP_ROOTS_H
#define GEN_LSP_ROOTS_H

#include "lsp/documents.h"

/* The path of a script that includes the document, or else the document's own. It looks in the
 * document's folder, in the two above, and then through `folders`, a JSON array of URIs. */
const char *find_root(struct arena *arena, const struct documents *documents, const json_t *folders,
                      const struct document *document);

#endif
