/* A run as a picture file. */
#ifndef GEN_CLI_RENDER_H
#define GEN_CLI_RENDER_H

#include "base/buffer.h"
#include "host/run.h"

/* Whether the path's ending names a format. */
bool render_knows(const char *path);

/* The bytes for such a path. They mean nothing if an error was reported. */
struct buffer render_run(struct session *session, const struct run *run, const char *path);

#endif
