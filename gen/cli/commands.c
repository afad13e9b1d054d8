#include "cli/commands.h"

#include <string.h>
#include <strings.h>

#include "cli/render.h"
#include "host/output.h"
#include "host/tester.h"
#include "host/trace.h"
#include "lsp/server.h"
#include "play/play.h"
#include "size/size.h"
#include "text/catalogue.h"

static void check(struct diag *diag, const struct script *script, const struct arguments *arguments)
{
    /* Loading the script was the whole job. */
    (void)diag, (void)script, (void)arguments;
}

static void test(struct diag *diag, const struct script *script, const struct arguments *arguments)
{
    struct run only;
    if (!arguments->run.test)
        run_tests(diag, script, script->tests.at, script->tests.count,
                  arguments->given[OPTION_UPDATE], stdout);
    else if (run_resolve(diag, script, &arguments->run, &only))
        run_tests(diag, script, &only.test, 1, arguments->given[OPTION_UPDATE], stdout);
}

static void trace(struct diag *diag, const struct script *script, const struct arguments *arguments)
{
    struct run run;
    struct session *session = run_open(diag, script, &arguments->run, &run);
    if (!session)
        return;
    trace_run(session, &run.test, arguments->step, stdout);
    session_close(session);
}

static void render(struct diag *diag, const struct script *script,
                   const struct arguments *arguments)
{
    struct run run;
    struct session *session = run_open(diag, script, &arguments->run, &run);
    if (!session)
        return;
    const char *path = arguments->given[OPTION_OUTPUT];
    struct output picture = output_of(path, render_run(session, &run, path));
    session_close(session);
    if (!diag->errors)
        output_write(diag, &picture, 1);
}

static void play(struct diag *diag, const struct arguments *arguments)
{
#ifdef MORF_PLAY
    play_script(diag, arguments->operand, arguments->load, &arguments->run);
#else
    (void)arguments;
    diag_error(diag, (struct location){0},
               "this morf has no `play`: it was built without SDL2 and fontconfig");
#endif
}

static void size(struct diag *diag, const struct script *script, const struct arguments *arguments)
{
    (void)arguments;
    size_report(diag, script, stdout);
}

static void strings(struct diag *diag, const struct arguments *arguments)
{
    const char *extension = strrchr(arguments->given[OPTION_OUTPUT], '.');
    if (extension && strcasecmp(extension, ".po") == 0) {
        diag_error(
            diag, (struct location){0},
            "a .po file is a translator's; write a .pot, and give that to msginit or msgmerge");
        return;
    }
    struct load_options load = arguments->load;
    load.lists_strings = true;
    const struct script *script = load_script(diag, arguments->operand, load);
    if (!script)
        return;
    struct buffer pot = {.arena = diag->arena};
    template_write(&pot, script->source->name, script->messages.at, script->messages.count);
    struct output file = output_of(arguments->given[OPTION_OUTPUT], pot);
    file.is_text = true;
    if (arguments->given[OPTION_CHECK])
        output_check(diag, &file, 1);
    else
        output_write(diag, &file, 1);
}

static void init(struct diag *diag, const struct arguments *arguments)
{
    project_write(diag, arguments->operand, arguments->given[OPTION_FIRMWARE], arguments->program);
}

static void lsp(struct diag *diag, const struct arguments *arguments)
{
    (void)arguments;
    lsp_serve(diag);
}

#define TAKES_RUN (TAKES(TEST) | TAKES(PLAY) | TAKES(TICKS))

const struct command commands[] = {
    {"check", "SCRIPT", NULL, 0, "report a script's errors and warnings",
     "Reads the script and its art, and reports errors and warnings. Writes nothing.",
     .use = check},
    {"compile", "SCRIPT", "DIR",
     TAKES(NAME) | TAKES(DEPFILE) | TAKES(DEPFILE_FOR) | TAKES(CHECK) | TAKES(BANK) | TAKES(LINES),
     "write a script as C", "Writes NAME.c and NAME.h, which build with the runtime.",
     .use = generate_layout},
    {"runtime", NULL, "DIR", TAKES(CHECK) | TAKES(WITH), "write the runtime's sources",
     "Writes the runtime's sources. `cc -IDIR -c DIR/*.c` builds them for any target.",
     .run = generate_runtime},
    {"test", "SCRIPT", NULL, TAKES(TEST) | TAKES(UPDATE), "run a script's test blocks",
     "Builds the generated C with $CC, runs the test blocks on it, and prints TAP.", .use = test},
    {"trace", "SCRIPT", NULL, TAKES_RUN | TAKES(STEP), "print the state as JSON Lines",
     "Builds the generated C with $CC, runs it, and prints its state as JSON Lines.", .use = trace},
    {"render", "SCRIPT", "FILE", TAKES_RUN | TAKES(PANEL),
     "draw a picture, or write a page to share",
     "Builds the generated C with $CC and runs it. The end of FILE says what to write:\n"
     "  .png     the last frame\n"
     "  .gif     the whole run, animated\n"
     "  .gifpkt  the last frame, as a stream for the PlayStation 2's GS\n"
     "  .html    a page that runs the layout in any browser; this needs clang and lld",
     .use = render},
    {"play", "SCRIPT", NULL, TAKES(TEST) | TAKES(PLAY) | TAKES(PANEL),
     "show a script in a live window",
     "Shows the script in a window, which lists its keys, and reloads it whenever it or its\n"
     "art is saved. It starts with the first action, unless --play or --test says otherwise.",
     .run = play},
    {"size", "SCRIPT", NULL, 0, "report flash, RAM, VRAM and stack",
     "Prints the flash, RAM and VRAM that the script takes, by texture and action, and its stack.\n"
     "It compiles the code with $CC, which may be a cross compiler with flags, and runs nothing.",
     .use = size},
    {"strings", "SCRIPT", "FILE", TAKES(CHECK), "list the strings to translate",
     "Writes the script's strings as a gettext template, FILE.pot, from which msginit, Poedit or\n"
     "Weblate start each language's .po file.",
     .run = strings},
    {"import", "FILE", "FILE", TAKES(NAME) | TAKES(LENIENT), "write a Lottie file as a script",
     "Writes a Lottie .json or .lottie file as a component, for a script to include and use.",
     .run = import_lottie},
    {"init", "DIR", NULL, TAKES(FIRMWARE), "start a small project",
     "Writes an interactive screen, a C program and its build file to DIR. Replaces no file.",
     .run = init},
    {"lsp", NULL, NULL, TAKES(STDIO), "serve an editor, as a language server",
     "Speaks the Language Server Protocol on standard input and output. An editor starts it.",
     .run = lsp},
    {0},
};
