#include "cli/help.h"

#include "cli/commands.h"

enum { SYNOPSIS_WIDTH = 26, OPTION_WIDTH = 19 };

/* Returns its length. */
static int put_synopsis(FILE *stream, const struct command *command)
{
    int length = fprintf(stream, "%s", command->name);
    if (command->operand)
        length += fprintf(stream, " %s", command->operand);
    if (command->output)
        length += fprintf(stream, " -o %s", command->output);
    return length;
}

void help_overview(FILE *stream)
{
    fputs("usage: morf COMMAND [OPTION]...\n\n"
          "Compiles 2D layout and animation scripts to C, and previews and tests them.\n\n"
          "Commands:\n",
          stream);
    for (const struct command *command = commands; command->name; command++) {
        fputs("  ", stream);
        int length = put_synopsis(stream, command);
        fprintf(stream, "%*s%s\n", SYNOPSIS_WIDTH - length, "", command->summary);
    }
    fputs("\n`morf COMMAND --help` lists a command's options; `morf --version` gives the version.\n"
          "Exit status: 0 for success, 1 for faulty input or a failed check, 2 for wrong usage.\n",
          stream);
}

void help_usage(FILE *stream, const struct command *command)
{
    fputs("usage: morf ", stream);
    put_synopsis(stream, command);
    fputs(" [OPTION]...\n", stream);
}

void help_command(FILE *stream, const struct command *command)
{
    help_usage(stream, command);
    fprintf(stream, "\n%s\n\nOptions:\n", command->details);
    for (enum option_id id = 0; id < OPTION_COUNT; id++) {
        if (!command_takes(command, id))
            continue;
        const char *value = id == OPTION_OUTPUT ? command->output : options[id].value;
        int length = fprintf(stream, "  %s %s", options[id].name, value ? value : "");
        fprintf(stream, "%*s%s\n", OPTION_WIDTH - length, "", options[id].help);
    }
}
