/* `morf lsp`: the Language Server Protocol, on standard input and output. */
#ifndef GEN_LSP_SERVER_H
#define GEN_LSP_SERVER_H

#include "base/diag.h"

/* Returns when the editor says `exit` or goes away. It is an error if no `shutdown` came first. */
void lsp_serve(struct diag *diag);

#endif
