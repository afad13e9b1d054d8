/* Writing a command's files: all of them whole, or none. */
#ifndef GEN_HOST_OUTPUT_H
#define GEN_HOST_OUTPUT_H

#include "base/buffer.h"
#include "base/diag.h"

struct output {
    const char *path;
    const char *bytes;
    size_t size;
    const char *signature; /* if not NULL, a file that starts otherwise is not replaced */
    bool is_text;          /* the same with CR LF, as git may check it out, counts as unchanged */
};

/* An output with a buffer's bytes. */
struct output output_of(const char *path, struct buffer contents);

struct outputs {
    LIST(struct output) list;
};

/* The embedded text files whose paths start with `prefix`, all directly in `folder`. */
struct outputs outputs_embedded(struct arena *arena, const char *prefix, const char *folder);

const char *path_in(struct arena *arena, const char *folder, const char *name);

/* Makes the folders that are missing. An unchanged file keeps its time, unless one of diag->inputs
 * is newer; none of those is ever replaced. After an error or an interrupt, all is as it was. */
bool output_write(struct diag *diag, const struct output *outputs, size_t count);

/* Reports each file that output_write would change. */
bool output_check(struct diag *diag, const struct output *outputs, size_t count);

/* Writes to the file and closes it. Returns 0 or an error number, also for a descriptor of -1. */
int write_and_close(int descriptor, const char *bytes, size_t size);

#endif
