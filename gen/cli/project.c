#include "cli/project.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "host/output.h"

static const char usual_command[] = "MORF ?= morf\n";

/* As one word of a shell command; and for make, with its own specials protected too. */
static const char *quoted(struct arena *arena, const char *path, bool for_make)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-";
    if (!path[strspn(path, plain)])
        return path;
    struct buffer word = {.arena = arena};
    for (; *path; path++) {
        if (*path == '\'')
            buffer_puts(&word, "'\\''");
        else if (for_make && (*path == '$' || *path == '#'))
            buffer_puts(&word, *path == '$' ? "$$" : "\\#");
        else
            buffer_add(&word, path, 1);
    }
    return arena_printf(arena, "'%s'", buffer_text(&word));
}

/* The project must build at once, also with a morf that is not installed. */
static void name_this_command(struct arena *arena, struct output *file, const char *invoked_as)
{
    char path[PATH_MAX];
    const char *line = strstr(file->bytes, usual_command);
    if (!line || !strchr(invoked_as, '/') || !realpath(invoked_as, path) || strchr(path, '\n'))
        return;
    file->bytes = arena_printf(arena, "%.*sMORF ?= %s\n%s", (int)(line - file->bytes), file->bytes,
                               quoted(arena, path, true), line + strlen(usual_command));
    file->size = strlen(file->bytes);
}

void project_write(struct diag *diag, const char *folder, const char *invoked_as)
{
    struct arena *arena = diag->arena;
    struct outputs files = outputs_embedded(arena, "templates/project/", folder), wanted = {0};
    EACH (file, files.list) {
        struct stat status;
        name_this_command(arena, file, invoked_as);
        if (lstat(file->path, &status) != 0)
            *APPEND(arena, wanted.list) = *file;
        else if (strcmp(strrchr(file->path, '/'), "/.gitignore") != 0)
            diag_error(diag, (struct location){0}, "\"%s\" exists already", file->path);
    }
    if (diag->errors || !output_write(diag, wanted.list.at, wanted.list.count))
        return;
    printf("Wrote a project. Next:\n"
           "    cd %s%s\n"
           "    make run     # build and run main.c\n"
           "    make test    # run the tests in hello.morf\n"
           "    make play    # watch it in a window while you edit it\n",
           folder[0] == '-' ? "./" : "", quoted(arena, folder, false));
}
