/* A script's generated code as WebAssembly, with the runtime and program/page.c. */
#ifndef GEN_PAGE_WASM_H
#define GEN_PAGE_WASM_H

#include "base/input.h"
#include "model/script.h"

/* False after reporting an error. */
bool wasm_build(struct diag *diag, const struct script *script, struct input_file *module);

#endif
