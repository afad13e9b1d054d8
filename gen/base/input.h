/* Reading the files that a script names. */
#ifndef GEN_BASE_INPUT_H
#define GEN_BASE_INPUT_H

#include <stdbool.h>

#include "base/diag.h"

struct input_file {
    const char *path;
    const uint8_t *bytes; /* followed by a zero byte */
    size_t size;
};

/* Reads a whole file of at most `limit` bytes and adds it to diag->inputs, or reports at `at`. */
bool input_read(struct diag *diag, struct location at, const char *path, size_t limit,
                struct input_file *file);

/* Adds a path to diag->inputs, once: for a file that was looked for, or that a library read. */
void input_record(struct diag *diag, const char *path);

/* The path that `written` means inside the file at `base`; '\' reads as '/'. */
const char *path_beside(struct arena *arena, const char *base, const char *written);

#endif
