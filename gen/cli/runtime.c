/* `morf runtime`. */
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/ports.h"

static const struct location nowhere;

/* The files that a release's runtime had and this one lacks, less "morf_". */
static const char retired_files[] = " gif.c gif.h move.h quick.h scene.h ";

static int has_runtime_name(const struct dirent *entry)
{
    return fnmatch("morf_*.[ch]", entry->d_name, 0) == 0;
}

static bool is_among(const struct outputs *files, const char *path)
{
    EACH (file, files->list) {
        if (strcmp(file->path, path) == 0)
            return true;
    }
    return false;
}

/* A retired file would break a build of all the folder's sources. Others may be the user's. */
static void treat_stray(struct diag *diag, const char *path, const char *name, bool only_check)
{
    const char *port = port_with_file(diag->arena, name);
    if (port)
        diag_warning(diag, nowhere, "\"%s\" is not kept up to date without `--with %s`", path,
                     port);
    else if (!strstr(retired_files, arena_printf(diag->arena, " %s ", name + strlen("morf_"))))
        diag_warning(diag, nowhere,
                     "\"%s\" is no part of this runtime; remove it if it came with another", path);
    else if (only_check)
        diag_error(diag, nowhere, "\"%s\" is left from an earlier runtime", path);
    else if (unlink(path) != 0 && errno != ENOENT)
        diag_error(diag, nowhere, "cannot remove \"%s\", of an earlier runtime: %s", path,
                   strerror(errno));
}

void generate_runtime(struct diag *diag, const struct arguments *arguments)
{
    const char *folder = arguments->given[OPTION_OUTPUT];
    bool only_check = arguments->given[OPTION_CHECK];
    struct outputs files =
        runtime_files(diag->arena, folder, arguments->ports.at, arguments->ports.count);
    if (only_check)
        output_check(diag, files.list.at, files.list.count);
    else if (!output_write(diag, files.list.at, files.list.count))
        return;

    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, has_runtime_name, alphasort);
    for (int i = 0; i < count; i++) {
        const char *path = path_in(diag->arena, folder, entries[i]->d_name);
        if (!is_among(&files, path))
            treat_stray(diag, path, entries[i]->d_name, only_check);
        free(entries[i]);
    }
    free(entries);
}
