#include "cli/ports.h"

#include <string.h>

#include "base/embedded.h"

static const char runtime_folder[] = "runtime/", ports_folder[] = "runtime/ports/";

struct runtime_file {
    const struct embedded_file *contents;
    const char *port; /* NULL for the runtime itself */
    const char *name; /* in the folder that is written */
};

struct listing {
    LIST(struct runtime_file) files;
};

/* The files of each port come together. */
static struct listing list_files(struct arena *arena)
{
    struct listing listing = {0};
    for (const struct embedded_file *file = embedded_files; file->path; file++) {
        if (strncmp(file->path, runtime_folder, strlen(runtime_folder)) != 0)
            continue;
        struct runtime_file entry = {file, NULL, strrchr(file->path, '/') + 1};
        if (strncmp(file->path, ports_folder, strlen(ports_folder)) == 0) {
            const char *rest = file->path + strlen(ports_folder);
            entry.port = arena_copy(arena, rest, strcspn(rest, "/"));
            entry.name = rest + strlen(entry.port) + 1;
        }
        *APPEND(arena, listing.files) = entry;
    }
    return listing;
}

bool is_port(struct arena *arena, const char *name)
{
    struct listing listing = list_files(arena);
    EACH (file, listing.files) {
        if (file->port && strcmp(file->port, name) == 0)
            return true;
    }
    return false;
}

const char *port_choices(struct arena *arena)
{
    struct listing listing = list_files(arena);
    const char *others = NULL, *last = NULL;
    EACH (file, listing.files) {
        if (!file->port || (last && strcmp(file->port, last) == 0))
            continue;
        others = others ? arena_printf(arena, "%s, %s", others, last) : last;
        last = file->port;
    }
    return others ? arena_printf(arena, "%s or %s", others, last) : last;
}

const char *port_with_file(struct arena *arena, const char *name)
{
    struct listing listing = list_files(arena);
    EACH (file, listing.files) {
        if (strcmp(file->name, name) == 0)
            return file->port;
    }
    return NULL;
}

static bool brings(const char *port, const char *other)
{
    bool is_sdk = strcmp(port, "zephyr") == 0 || strcmp(port, "esp-idf") == 0;
    return strcmp(port, other) == 0 || (is_sdk && strcmp(other, "cmake") == 0);
}

/* An SDK dictates names such as CMakeLists.txt, and a user's own file may have one of those. */
static const char *signature_of(const struct runtime_file *file)
{
    return strncmp(file->name, "morf", strlen("morf")) == 0 ? NULL : "# Written by `morf runtime`";
}

struct outputs runtime_files(struct arena *arena, const char *folder, const char *const *ports,
                             size_t port_count)
{
    struct listing listing = list_files(arena);
    struct outputs outputs = {0};
    EACH (file, listing.files) {
        bool is_wanted = !file->port;
        for (size_t i = 0; !is_wanted && i < port_count; i++)
            is_wanted = brings(ports[i], file->port);
        if (is_wanted)
            *APPEND(arena, outputs.list) =
                (struct output){path_in(arena, folder, file->name), file->contents->bytes,
                                file->contents->size, signature_of(file), true};
    }
    return outputs;
}
