/* `morf init`: the files of templates/hello, with those of project or firmware. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/commands.h"
#include "host/output.h"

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

static void replace_text(struct arena *arena, struct output *file, const char *old, const char *new)
{
    const char *place = strstr(file->bytes, old);
    if (!place)
        return;
    file->bytes = arena_printf(arena, "%.*s%s%s", (int)(place - file->bytes), file->bytes, new,
                               place + strlen(old));
    file->size = strlen(file->bytes);
}

/* The project must build at once, also with a morf that is not installed. */
static void name_this_command(struct arena *arena, struct output *file, const char *invoked_as)
{
    char path[PATH_MAX];
    if (!strchr(invoked_as, '/') || !realpath(invoked_as, path) || strchr(path, '\n'))
        return;
    replace_text(arena, file, "MORF ?= morf\n",
                 arena_printf(arena, "MORF ?= %s\n", quoted(arena, path, true)));
    if (!strstr(path, "]==]"))
        replace_text(arena, file, "set(MORF morf ",
                     arena_printf(arena, "set(MORF [==[%s]==] ", path));
}

static const char HOST_STEPS[] = "    make run     # build and run main.c\n"
                                 "    make test    # run the tests in hello.morf\n"
                                 "    make play    # use it in a window while you edit it\n";
static const char FIRMWARE_STEPS[] =
    "    cmake -B build && cmake --build build    # needs arm-none-eabi-gcc\n"
    "    cmake --build build --target run         # needs qemu-system-arm\n"
    "    morf play hello.morf                     # use it in a window while you edit it\n";

void project_write(struct diag *diag, const char *folder, bool firmware, const char *invoked_as)
{
    struct arena *arena = diag->arena;
    struct outputs files = outputs_embedded(arena, "templates/hello/", folder), wanted = {0};
    struct outputs program =
        outputs_embedded(arena, firmware ? "templates/firmware/" : "templates/project/", folder);
    EACH (file, program.list)
        *APPEND(arena, files.list) = *file;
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
    printf("Wrote a project. Next:\n    cd %s%s\n%s", folder[0] == '-' ? "./" : "",
           quoted(arena, folder, false), firmware ? FIRMWARE_STEPS : HOST_STEPS);
}
