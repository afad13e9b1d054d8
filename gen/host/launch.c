#include "host/launch.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/embedded.h"
#include "emit/emit.h"
#include "host/interrupt.h"
#include "host/output.h"

extern char **environ;

enum { SHELL_CANNOT_RUN = 126, SHELL_NOT_FOUND = 127, SHOWN_BYTES = 4000 };

static const struct location nowhere;

struct workshop {
    struct diag *diag;
    const char *folder;
};

static const char *variable_or(const char *name, const char *fallback)
{
    const char *value = getenv(name);
    return value && value[strspn(value, " \t")] ? value : fallback;
}

static bool open_workshop(struct workshop *shop)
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

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

static bool put_file(const struct workshop *shop, const char *name, const char *bytes, size_t size)
{
    const char *path = path_in(shop->diag->arena, shop->folder, name);
    int error = write_and_close(open(path, O_WRONLY | O_CREAT | O_EXCL, 0600), bytes, size);
    if (error)
        diag_error(shop->diag, nowhere, "cannot write \"%s\": %s", path, strerror(error));
    return !error;
}

static bool put_embedded(const struct workshop *shop, const struct embedded_file *file)
{
    return put_file(shop, strrchr(file->path, '/') + 1, file->bytes, file->size);
}

static bool put_sources(const struct workshop *shop, const struct emitted *code)
{
    for (const struct embedded_file *file = embedded_files; file->path; file++) {
        bool is_header = strncmp(file->path, "runtime/", strlen("runtime/")) == 0 &&
                         file->path[strlen(file->path) - 1] == 'h';
        if (is_header && !put_embedded(shop, file))
            return false;
    }
    const char *header = arena_printf(shop->diag->arena, "%s.h", code->file_name);
    return put_embedded(shop, embedded_file("gen/host/probe.h")) &&
           put_embedded(shop, embedded_file("gen/host/driver.a")) &&
           put_file(shop, header, code->header.bytes, code->header.size) &&
           put_file(shop, "preview.c", code->source.bytes, code->source.size);
}

/* In a process group of its own, so that an interrupt can end it with all its children, and so
 * that the terminal's reaches the command alone. Returns 0 and sets errno if it cannot start. */
static pid_t spawn(char *const arguments[], int input, int output, int errors)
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
    pid_t shell = spawn(arguments, ends[0], ends[1], ends[1]);
    int error = errno, status = -1;
    close(ends[1]);
    interrupt_forward(shell);
    /* The pipe ends only when no process is left that could write in the workshop. */
    char bytes[BUFSIZ];
    for (ssize_t size; (size = read(ends[0], bytes, sizeof bytes)) > 0;)
        buffer_add(said, bytes, (size_t)size);
    close(ends[0]);
    interrupt_forward(0);
    if (shell)
        waitpid(shell, &status, 0);
    errno = error;
    return status;
}

static bool compile(const struct workshop *shop)
{
    struct diag *diag = shop->diag;
    /* As in make, CC is shell text, and so may carry flags. Nothing here overrides those. */
    const char *compiler = variable_or("CC", DRIVER_CC);
    char *command = arena_printf(diag->arena,
                                 "TMPDIR=$1; export TMPDIR; %s -I\"$1\" \"$1/preview.c\" "
                                 "\"$1/driver.a\" %s -o \"$1/preview\" </dev/null",
                                 compiler, DRIVER_FLAGS);
    struct buffer said = {.arena = diag->arena};
    int status = run_shell(shop, command, &said);
    if (status == 0 || interrupt_came())
        return !interrupt_came();

    int code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    if (status == -1) {
        diag_error(diag, nowhere, "cannot start the C compiler: %s", strerror(errno));
    } else if (code == SHELL_NOT_FOUND || code == SHELL_CANNOT_RUN) {
        diag_error(diag, nowhere, "no C compiler found: cannot run \"%s\"", compiler);
        diag_note(diag, nowhere,
                  "this command runs the generated C; install gcc or clang, or set CC to a "
                  "compiler for this machine");
    } else {
        diag_error(diag, nowhere, "the C compiler \"%s\" could not build the generated code",
                   compiler);
        if (diag->stream && said.size)
            fprintf(diag->stream, "%.*s%s", SHOWN_BYTES, said.bytes,
                    said.size > SHOWN_BYTES ? "...\n" : "");
        diag_note(diag, nowhere, "CC must be a compiler for this machine, not a cross compiler");
    }
    return false;
}

static pid_t start(const struct workshop *shop, int socket)
{
    char *arguments[] = {arena_printf(shop->diag->arena, "%s/preview", shop->folder), NULL};
    pid_t driver = spawn(arguments, socket, socket, STDERR_FILENO);
    if (!driver) {
        diag_error(shop->diag, nowhere, "cannot run \"%s\": %s", arguments[0], strerror(errno));
        diag_note(shop->diag, nowhere,
                  "CC must be a compiler for this machine, and TMPDIR a folder where programs "
                  "may run");
    }
    return driver;
}

pid_t launch_driver(struct diag *diag, const struct script *script, int socket)
{
    struct emitted code = {0};
    if (!emit_script(diag, script, (struct emit_options){"preview", ART_IN_PROBE}, &code))
        return 0;

    struct workshop shop = {.diag = diag};
    pid_t driver = 0;
    interrupt_hold();
    if (open_workshop(&shop)) {
        if (put_sources(&shop, &code) && compile(&shop))
            driver = start(&shop, socket);
        nftw(shop.folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    }
    interrupt_release();
    return driver;
}
