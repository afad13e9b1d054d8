#include "cli/cli.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/suggest.h"
#include "cli/commands.h"
#include "cli/help.h"

enum status { STATUS_OK, STATUS_FAULT, STATUS_USAGE };

static const struct location nowhere;

static const struct command *find_command(struct diag *diag, const char *name)
{
    struct suggestion suggestion = suggest_start(diag, name);
    for (const struct command *command = commands; command->name; command++) {
        if (strcmp(command->name, name) == 0)
            return command;
        suggest_offer(&suggestion, command->name);
    }
    diag_error(diag, nowhere, "unknown command \"%s\"%s", name, suggest_text(&suggestion));
    fputs("`morf --help` lists the commands.\n", stderr);
    return NULL;
}

/* Where the shell found this program. */
static const char *program_path(struct arena *arena, const char *program)
{
    const char *folders = getenv("PATH");
    while (folders && !strchr(program, '/')) {
        int length = (int)strcspn(folders, ":");
        const char *path =
            arena_printf(arena, "%.*s%s%s", length, folders, length ? "/" : "", program);
        if (access(path, X_OK) == 0)
            return path;
        folders = folders[length] ? folders + length + 1 : NULL;
    }
    return program;
}

static enum status run(struct diag *diag, const char *program, const struct command *command,
                       int count, char **words)
{
    struct arguments arguments = {.program = program};
    if (!arguments_read(diag, command, count, words, &arguments)) {
        help_usage(stderr, command);
        fprintf(stderr, "`morf %s --help` lists the options.\n", command->name);
        return STATUS_USAGE;
    }
    if (arguments.given[OPTION_HELP]) {
        help_command(stdout, command);
        return STATUS_OK;
    }
    diag->program = program_path(diag->arena, program);
    if (command->run)
        command->run(diag, &arguments);
    const struct script *script =
        command->use ? load_script(diag, arguments.operand, arguments.load) : NULL;
    if (script)
        command->use(diag, script, &arguments);
    return diag->errors ? STATUS_FAULT : STATUS_OK;
}

static enum status dispatch(struct diag *diag, const char *program, int count, char **words)
{
    if (count < 1) {
        help_overview(stderr);
        return STATUS_USAGE;
    }
    if (strcmp(words[0], "--version") == 0) {
        puts("morf " MORF_VERSION);
        return STATUS_OK;
    }
    bool help = !strcmp(words[0], "--help") || !strcmp(words[0], "-h") || !strcmp(words[0], "help");
    if (help && !words[1]) {
        help_overview(stdout);
        return STATUS_OK;
    }
    const struct command *command = find_command(diag, words[help]);
    if (!command)
        return STATUS_USAGE;
    if (!help)
        return run(diag, program, command, count, words);
    help_command(stdout, command);
    return STATUS_OK;
}

/* If a standard stream is closed, the next file opened would take its place and get its output. */
static void fill_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
    }
}

int cli_main(int argc, char **argv)
{
    fill_closed_streams();
    /* If the parent left it ignored, no child's exit status could be read. */
    signal(SIGCHLD, SIG_DFL);
    struct arena arena = {0};
    struct diag diag = {.arena = &arena, .stream = stderr};
    enum status status = dispatch(&diag, argv[0], argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        diag_error(&diag, nowhere, "cannot write to standard output: %s", strerror(errno));
        status = STATUS_FAULT;
    }
    arena_free(&arena);
    return (int)status;
}
