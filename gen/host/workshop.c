#include "host/workshop.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host/interrupt.h"
#include "host/output.h"

extern char **environ;

enum { SHELL_CANNOT_RUN = 126, SHELL_NOT_FOUND = 127, SHOWN_BYTES = 4000, MOST_JOBS = 8 };

static const struct location nowhere;

const char *variable_or(const char *name, const char *fallback)
{
    const char *value = getenv(name);
    return value && value[strspn(value, " \t")] ? value : fallback;
}

const char *chosen_compiler(const char *fallback)
{
    return variable_or("CC", fallback);
}

bool is_runtime_file(const struct embedded_file *file, const char *ending)
{
    return strncmp(file->path, "runtime/", strlen("runtime/")) == 0 &&
           strncmp(file->path, "runtime/ports/", strlen("runtime/ports/")) != 0 &&
           strcmp(strrchr(file->path, '.'), ending) == 0;
}

static bool make_folder(struct workshop *shop)
{
    const char *parent = variable_or("TMPDIR", "/tmp");
    char absolute[PATH_MAX];
    if (realpath(parent, absolute))
        shop->folder = mkdtemp(arena_printf(shop->diag->arena, "%s/morf-XXXXXX", absolute));
    if (!shop->folder)
        diag_error(shop->diag, nowhere, "cannot make a folder in \"%s\": %s; set TMPDIR to another",
                   parent, strerror(errno));
    return shop->folder;
}

bool workshop_open(struct workshop *shop, struct diag *diag)
{
    *shop = (struct workshop){.diag = diag};
    interrupt_hold();
    if (!make_folder(shop))
        return false;
    for (const struct embedded_file *file = embedded_files; file->path; file++) {
        if (is_runtime_file(file, ".h") && !workshop_put_embedded(shop, file))
            return false;
    }
    return true;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void workshop_close(struct workshop *shop)
{
    if (shop->folder)
        nftw(shop->folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    shop->folder = NULL;
    interrupt_release();
}

bool workshop_put(const struct workshop *shop, const char *name, const char *bytes, size_t size)
{
    const char *path = path_in(shop->diag->arena, shop->folder, name);
    int error = write_and_close(open(path, O_WRONLY | O_CREAT | O_EXCL, 0600), bytes, size);
    if (error)
        diag_error(shop->diag, nowhere, "cannot write \"%s\": %s", path, strerror(error));
    return !error;
}

bool workshop_put_embedded(const struct workshop *shop, const struct embedded_file *file)
{
    return workshop_put(shop, strrchr(file->path, '/') + 1, file->bytes, file->size);
}

pid_t spawn_apart(char *const arguments[], int input, int output, int errors)
{
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, errors, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

    pid_t child = 0;
    int error = posix_spawn(&child, arguments[0], &files, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    errno = error;
    return error ? 0 : child;
}

/* Runs a shell command with the workshop as $1, and gives its wait status, or -1 and errno. */
static int run_shell(const struct workshop *shop, char *command, struct buffer *said)
{
    int ends[2];
    if (pipe(ends) != 0)
        return -1;
    char *arguments[] = {"/bin/sh", "-c", command, "sh", (char *)shop->folder, NULL};
    pid_t shell = spawn_apart(arguments, ends[0], ends[1], ends[1]);
    int error = errno, status = -1;
    close(ends[1]);
    interrupt_forward(shell);
    /* The pipe ends only when no process is left that could write in the workshop. */
    char bytes[BUFSIZ];
    for (ssize_t size; (size = read(ends[0], bytes, sizeof bytes)) > 0;)
        buffer_add(said, bytes, (size_t)size);
    close(ends[0]);
    interrupt_forward(0);
    if (shell && waitpid(shell, &status, 0) < 0)
        error = errno;
    errno = error;
    return status;
}

enum compilation workshop_compile(const struct workshop *shop, const char *compiler,
                                  const char *command)
{
    struct diag *diag = shop->diag;
    struct buffer said = {.arena = diag->arena};
    int status = run_shell(
        shop, arena_printf(diag->arena, "TMPDIR=$1; export TMPDIR; exec </dev/null; %s", command),
        &said);
    if (interrupt_came())
        return COMPILATION_STOPPED;
    if (status == 0)
        return COMPILATION_DONE;
    if (status == -1) {
        diag_error(diag, nowhere, "cannot start the C compiler: %s", strerror(errno));
        return COMPILATION_STOPPED;
    }
    int code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    if (code == SHELL_NOT_FOUND || code == SHELL_CANNOT_RUN)
        return COMPILATION_NO_COMPILER;
    diag_error(diag, nowhere, "the C compiler \"%s\" could not build the generated code", compiler);
    if (diag->stream && said.size)
        fprintf(diag->stream, "%.*s%s", SHOWN_BYTES, said.bytes,
                said.size > SHOWN_BYTES ? "...\n" : "");
    return COMPILATION_REJECTED;
}

const char *command_for_each(struct arena *arena, const char *compiler, const char *const *names,
                             size_t count)
{
    long processors = sysconf(_SC_NPROCESSORS_ONLN);
    size_t jobs = processors < 1 ? 1 : processors > MOST_JOBS ? MOST_JOBS : (size_t)processors;
    struct buffer command = {.arena = arena};
    buffer_printf(&command,
                  "morf_folder=$1\n"
                  "morf_build() { for morf_file; do morf_file=$morf_folder/$morf_file\n"
                  "%s -I\"$morf_folder\" -c \"$morf_file\" -o \"$morf_file.o\" || exit\n"
                  "done; }\n",
                  compiler);
    for (size_t job = 0; job < jobs; job++) {
        buffer_puts(&command, "morf_build");
        for (size_t i = job; i < count; i += jobs)
            buffer_printf(&command, " %s", names[i]);
        buffer_puts(&command, " & set -- \"$@\" $!\n");
    }
    buffer_puts(&command, "shift; for morf_job; do wait $morf_job || exit; done");
    return buffer_text(&command);
}
