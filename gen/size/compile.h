/* Compiling files of a workshop to objects, and reading those. */
#ifndef GEN_SIZE_COMPILE_H
#define GEN_SIZE_COMPILE_H

#include "host/workshop.h"
#include "size/units.h"

/* $CC, with -Os unless it chooses a level itself. */
const char *measuring_compiler(struct arena *arena);

/* Fills in each file from its name. False after an error; or after a warning, if there is no
 * compiler whose output can be read. */
bool compile_files(const struct workshop *shop, struct compiled_file *files, size_t count);

#endif
