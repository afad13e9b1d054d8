/* Files that are built into the command, under their paths in the tree. */
#ifndef GEN_BASE_EMBEDDED_H
#define GEN_BASE_EMBEDDED_H

#include <stddef.h>

struct embedded_file {
    const char *path;
    const char *bytes; /* followed by a zero byte */
    size_t size;
};

/* Ends with a NULL path. */
extern const struct embedded_file embedded_files[];

/* The file must exist. */
const struct embedded_file *embedded_file(const char *path);

#endif
