/* What a command line may say, and reading one. */
#ifndef GEN_CLI_ARGUMENTS_H
#define GEN_CLI_ARGUMENTS_H

#include "check/load.h"
#include "cli/depfile.h"
#include "host/run.h"

enum option_id {
    OPTION_OUTPUT,
    OPTION_NAME,
    OPTION_DEPFILE,
    OPTION_DEPFILE_FOR,
    OPTION_CHECK,
    OPTION_WITH,
    OPTION_BANK,
    OPTION_LINES,
    OPTION_TEST,
    OPTION_PLAY,
    OPTION_TICKS,
    OPTION_STEP,
    OPTION_PANEL,
    OPTION_UPDATE,
    OPTION_FIRMWARE,
    OPTION_STDIO,
    OPTION_DEFINE,
    OPTION_ENCODING,
    OPTION_COLORS,
    OPTION_DITHER,
    OPTION_DENSITY,
    OPTION_LENIENT,
    OPTION_HELP,
    OPTION_COUNT
};

#define TAKES(option) (1U << OPTION_##option)

struct option_info {
    const char *name;
    const char *value; /* what the help calls it, or NULL if it takes none */
    const char *help;
};

extern const struct option_info options[OPTION_COUNT];

struct arguments {
    const char *program; /* as it was invoked */
    const char *operand;
    /* The value of each option, or the name of one that takes none; NULL if it was not given. */
    const char *given[OPTION_COUNT];

    LIST(const char *) definitions, ports;
    struct load_options load;
    struct run_request run;
    uint32_t step;
    enum depfile_reader depfile_reader;
};

struct command {
    const char *name;
    const char *operand; /* "SCRIPT", "DIR" or NULL */
    const char *output;  /* what -o names, or NULL if it takes none */
    unsigned options;    /* the others, besides those that all commands with a script take */
    const char *summary, *details;
    /* One of these: `use` is given the script, once that is loaded. Both report what goes wrong. */
    void (*use)(struct diag *diag, const struct script *script, const struct arguments *arguments);
    void (*run)(struct diag *diag, const struct arguments *arguments);
};

bool command_takes(const struct command *command, enum option_id option);

/* Reads the words, of which the first is the command's name, into arguments that are zero but
 * for `program`. False after reporting wrong usage. Once --help is given, nothing else is read. */
bool arguments_read(struct diag *diag, const struct command *command, int count, char **words,
                    struct arguments *arguments);

#endif
