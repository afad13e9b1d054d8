/* A port is the glue between the runtime and one environment: a folder of runtime/ports. */
#ifndef GEN_CLI_PORTS_H
#define GEN_CLI_PORTS_H

#include "host/output.h"

bool is_port(struct arena *arena, const char *name);

/* All their names, as "a, b or c". */
const char *port_choices(struct arena *arena);

/* The port that writes a file of this name beside the runtime's, or NULL. */
const char *port_with_file(struct arena *arena, const char *name);

/* The runtime's files, flat in `folder`, and those of these ports, which keep their subfolders. */
struct outputs runtime_files(struct arena *arena, const char *folder, const char *const *ports,
                             size_t port_count);

#endif
