#include "cli/arguments.h"

#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/suggest.h"
#include "cli/ports.h"
#include "cli/render.h"
#include "host/panel.h"
#include "lottie/lottie.h"

/* getopt_long gives a long option as its id plus this, which is past every character. */
enum { FIRST_LONG_OPTION = 256 };
enum { DEFAULT_STEP = 5, LONGEST_TIME = 3600 * MORF_TICKS_PER_SECOND };

const struct option_info options[OPTION_COUNT] = {
    [OPTION_OUTPUT] = {"-o", "PATH", "where to write; missing folders are made"},
    [OPTION_NAME] = {"--name", "N", "name the files and symbols N, not after the script"},
    [OPTION_DEPFILE] = {"--depfile", "F", "also write a make rule with every file that was read"},
    [OPTION_DEPFILE_FOR] = {"--depfile-for", "TOOL",
                            "spell that rule for make (the default), ninja or cmake"},
    [OPTION_CHECK] = {"--check", NULL, "write nothing, and exit 1 if DIR is stale"},
    [OPTION_WITH] = {"--with", "PORT",
                     "also write the glue for this, such as sdl2; may be repeated"},
    [OPTION_BANK] = {"--bank", NULL, "put art, flipbooks and chunks in NAME.bank, not the C"},
    [OPTION_LINES] = {"--lines", NULL, "give the script's line numbers in comments"},
    [OPTION_TEST] = {"--test", "NAME", "run this test block"},
    [OPTION_PLAY] = {"--play", "ACTION", "play this action at the start; may be repeated"},
    [OPTION_TICKS] = {"--ticks", "N", "run this long (default: until the actions end, or 10s)"},
    [OPTION_STEP] = {"--step", "N", "ticks from one line to the next (default: 5)"},
    [OPTION_PANEL] = {"--panel", "FORMAT",
                      "show it as a panel does: rgb565_be, grey4, mono_pages..."},
    [OPTION_UPDATE] = {"--update", NULL, "rewrite the files of `expect picture`"},
    [OPTION_FIRMWARE] = {"--firmware", NULL, "write a program for a Cortex-M, with CMake"},
    [OPTION_STDIO] = {"--stdio", NULL, "changes nothing; some editors pass it"},
    [OPTION_DEFINE] = {"-D", "NAME=VALUE", "replace the value of a constant; may be repeated"},
    [OPTION_ENCODING] = {"--encoding", "NAME", "the script's encoding, if it is not UTF-8"},
    [OPTION_COLORS] = {"--colors", "N", "16 or 256: a palette for each texture; 32768: 16 bits"},
    [OPTION_DITHER] = {"--dither", NULL, "hide the bands that --colors leaves in smooth art"},
    [OPTION_DENSITY] = {"--density", "F", "also bake fonts and SVG F times finer, for a GPU"},
    [OPTION_LENIENT] = {"--lenient", NULL, "leave out of a Lottie file what cannot be drawn"},
    [OPTION_HELP] = {"--help", NULL, "show this help"},
};

struct reader {
    struct diag *diag;
    const struct command *command;
    struct arguments *arguments;
};

static bool reads_script(const struct command *command)
{
    return command->operand && strcmp(command->operand, "SCRIPT") == 0;
}

bool command_takes(const struct command *command, enum option_id option)
{
    unsigned taken = command->options | TAKES(HELP) | (command->output ? TAKES(OUTPUT) : 0) |
                     (reads_script(command) ? TAKES(DEFINE) | TAKES(ENCODING) | TAKES(COLORS) |
                                                  TAKES(DITHER) | TAKES(DENSITY) | TAKES(LENIENT)
                                            : 0);
    return taken >> option & 1;
}

PRINTF_LIKE(2, 3) static bool misuse(const struct reader *reader, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    diag_verror(reader->diag, (struct location){0}, format, values);
    va_end(values);
    return false;
}

/* The option that a word spells in full, or OPTION_COUNT. An abbreviation would stop working as
 * soon as a new option began the same way. */
static enum option_id option_spelled(const char *word)
{
    size_t length = strncmp(word, "--", 2) == 0 ? strcspn(word, "=") : strlen(word);
    enum option_id option = 0;
    while (option < OPTION_COUNT &&
           (strncmp(options[option].name, word, length) != 0 || options[option].name[length]))
        option++;
    return strcmp(word, "-h") == 0 ? OPTION_HELP : option;
}

static bool take_operand(const struct reader *reader, const char *word)
{
    const struct command *command = reader->command;
    if (!command->operand || reader->arguments->operand)
        return misuse(reader, "unexpected argument \"%s\"", word);
    reader->arguments->operand = word;
    return *word || misuse(reader, "%s is empty", command->operand);
}

/* `value` is NULL if none was given. */
static bool take_option(const struct reader *reader, enum option_id option, const char *value)
{
    struct arguments *arguments = reader->arguments;
    const char *name = options[option].name;
    if (!command_takes(reader->command, option))
        return misuse(reader, "`%s` does not take %s", reader->command->name, name);
    if (!options[option].value && value)
        return misuse(reader, "%s takes no value", name);
    if (!options[option].value)
        value = name;
    if (!value || (!*value && option != OPTION_TEST && option != OPTION_PLAY))
        return misuse(reader, "%s needs a value", name);
    if (option == OPTION_DEFINE && (!strchr(value, '=') || *value == '='))
        return misuse(reader, "-D takes NAME=VALUE, not \"%s\"", value);
    if (option == OPTION_DEFINE)
        *APPEND(reader->diag->arena, arguments->definitions) = value;
    else if (option == OPTION_WITH)
        *APPEND(reader->diag->arena, arguments->ports) = value;
    else if (option == OPTION_PLAY)
        *APPEND(reader->diag->arena, arguments->run.actions) = value;
    else if (arguments->given[option] && strcmp(arguments->given[option], value) != 0)
        return misuse(reader, "%s is given twice", name);
    arguments->given[option] = value;
    return true;
}

static bool refuse_unknown(const struct reader *reader, const char *word)
{
    size_t length = word[1] == '-' ? strcspn(word, "=") : strlen(word);
    const char *name = arena_copy(reader->diag->arena, word, length);
    struct suggestion suggestion = suggest_start(reader->diag, name);
    for (enum option_id option = 0; option < OPTION_COUNT; option++) {
        if (command_takes(reader->command, option))
            suggest_offer(&suggestion, options[option].name);
    }
    return misuse(reader, "unknown option \"%s\"%s", name, suggest_text(&suggestion));
}

/* As in a script: whole ticks, or seconds or milliseconds. */
static bool read_time(const struct reader *reader, enum option_id option, uint32_t least,
                      uint32_t *ticks)
{
    const char *text = reader->arguments->given[option];
    if (!text)
        return true;
    char *unit;
    double number = strtod(text, &unit);
    if (strcmp(unit, "s") == 0 || strcmp(unit, "ms") == 0)
        number = round(number * MORF_TICKS_PER_SECOND / (*unit == 'm' ? 1000 : 1));
    else if (*unit)
        number = NAN;
    if (unit == text || number != floor(number) || number < least || number > LONGEST_TIME)
        return misuse(reader,
                      "%s takes whole ticks, or a time such as 0.5s or 250ms, from %s to one "
                      "hour; not \"%s\"",
                      options[option].name, least ? "one tick" : "0", text);
    *ticks = (uint32_t)number;
    return true;
}

static bool read_depfile_reader(const struct reader *reader)
{
    const char *tool = reader->arguments->given[OPTION_DEPFILE_FOR];
    if (!tool || strcmp(tool, "make") == 0)
        return true;
    reader->arguments->depfile_reader = DEPFILE_FOR_NINJA;
    return strcmp(tool, "ninja") == 0 || strcmp(tool, "cmake") == 0 ||
           misuse(reader, "--depfile-for takes make, ninja or cmake, not \"%s\"", tool);
}

static bool read_panel(const struct reader *reader)
{
    const char *name = reader->arguments->given[OPTION_PANEL];
    const char *output = reader->arguments->given[OPTION_OUTPUT];
    const char *ending = output ? strrchr(output, '.') : NULL;
    if (!name)
        return true;
    if (ending && strcasecmp(ending, ".gifpkt") == 0)
        return misuse(reader, "--panel cannot go with a .gifpkt file, which is for the GS");
    if (ending && strcasecmp(ending, ".html") == 0)
        return misuse(reader, "--panel cannot go with a page, which shows full colour");
    struct buffer names = {.arena = reader->diag->arena};
    for (const struct panel_format *format = PANEL_FORMATS; format->name; format++) {
        if (strcmp(name, format->name) == 0)
            reader->arguments->run.panel = format->pixels;
        buffer_printf(&names, "%s%s",
                      !names.size      ? ""
                      : format[1].name ? ", "
                                       : " or ",
                      format->name);
    }
    return reader->arguments->run.panel ||
           misuse(reader, "--panel takes %s, not \"%s\"", buffer_text(&names), name);
}

/* Twins have a whole number of texels to a pixel, and the GPU shrinks them to fit. */
static bool read_density(const struct reader *reader)
{
    const char *text = reader->arguments->given[OPTION_DENSITY];
    char *end = NULL;
    double density = text ? strtod(text, &end) : 1;
    if ((end && *end) || !(density >= 1 && density <= MORF__DENSITY_MAX))
        return misuse(reader, "--density takes a number from 1 to %d, not \"%s\"",
                      MORF__DENSITY_MAX, text);
    reader->arguments->load.density = (unsigned)ceil(density);
    return true;
}

static bool read_ports(const struct reader *reader)
{
    struct arena *arena = reader->diag->arena;
    EACH (name, reader->arguments->ports) {
        if (!is_port(arena, *name))
            return misuse(reader, "--with takes %s, not \"%s\"", port_choices(arena), *name);
    }
    return true;
}

/* Without this, a Lottie file would only stand on its first frame. */
static void choose_lottie_action(const struct reader *reader)
{
    struct arguments *arguments = reader->arguments;
    if (command_takes(reader->command, OPTION_PLAY) && is_lottie_path(arguments->operand) &&
        !arguments->given[OPTION_PLAY] && !arguments->given[OPTION_TEST])
        *APPEND(reader->diag->arena, arguments->run.actions) =
            strcmp(reader->command->name, "play") == 0 ? "loop" : "play";
}

static bool read_values(const struct reader *reader)
{
    struct arguments *arguments = reader->arguments;
    const char *colors = arguments->given[OPTION_COLORS];
    if (colors && strcmp(colors, "16") != 0 && strcmp(colors, "256") != 0 &&
        strcmp(colors, "32768") != 0)
        return misuse(reader, "--colors takes 16, 256 or 32768, not \"%s\"", colors);
    arguments->load.dither = arguments->given[OPTION_DITHER];
    if (arguments->load.dither && !colors)
        return misuse(reader, "--dither needs --colors, since without it no colour is changed");
    arguments->load.colors = colors ? (unsigned)strtoul(colors, NULL, 10) : 0;
    choose_lottie_action(reader);
    arguments->load.is_lenient = arguments->given[OPTION_LENIENT];
    arguments->load.encoding = arguments->given[OPTION_ENCODING];
    arguments->load.definitions = arguments->definitions.at;
    arguments->load.definition_count = arguments->definitions.count;
    arguments->run.test = arguments->given[OPTION_TEST];
    arguments->run.has_ticks = arguments->given[OPTION_TICKS];
    return read_depfile_reader(reader) && read_panel(reader) && read_ports(reader) &&
           read_density(reader) && read_time(reader, OPTION_TICKS, 0, &arguments->run.ticks) &&
           read_time(reader, OPTION_STEP, 1, &arguments->step);
}

static bool is_complete(const struct reader *reader)
{
    const struct command *command = reader->command;
    const char *const *given = reader->arguments->given;
    if (command->operand && !reader->arguments->operand)
        return misuse(reader, "`%s` needs a %s", command->name, command->operand);
    if (command->output && !given[OPTION_OUTPUT])
        return misuse(reader, "`%s` needs -o %s", command->name, command->output);
    if (given[OPTION_TEST] && (given[OPTION_PLAY] || given[OPTION_TICKS]))
        return misuse(reader, "--test cannot go with --play or --ticks: a test has its own cues");
    if (strcmp(command->name, "render") == 0 && !render_knows(given[OPTION_OUTPUT]))
        return misuse(reader, "\"%s\" must end in .png, .gif, .gifpkt or .html",
                      given[OPTION_OUTPUT]);
    return true;
}

static void list_long_options(struct option list[OPTION_COUNT + 1])
{
    for (int id = 0; id < OPTION_COUNT; id++) {
        if (options[id].name[1] == '-')
            *list++ = (struct option){options[id].name + 2,
                                      options[id].value ? required_argument : no_argument, NULL,
                                      FIRST_LONG_OPTION + id};
    }
    *list = (struct option){0};
}

/* `found` is what getopt_long made of `word`. */
static bool take_word(const struct reader *reader, const char *word, int found)
{
    if (found == 1)
        return take_operand(reader, word);
    enum option_id option = found == 'D' ? OPTION_DEFINE : option_spelled(word);
    if (option == OPTION_COUNT)
        return refuse_unknown(reader, word);
    return take_option(reader, option, found == '?' ? word : found == ':' ? NULL : optarg);
}

/* A script's name may begin with a dash. */
static bool is_dashed_script(const struct reader *reader, const char *word)
{
    return word[0] == '-' && option_spelled(word) == OPTION_COUNT && strcmp(word, "--") != 0 &&
           reads_script(reader->command) && !reader->arguments->operand && access(word, F_OK) == 0;
}

bool arguments_read(struct diag *diag, const struct command *command, int count, char **words,
                    struct arguments *arguments)
{
    arguments->step = DEFAULT_STEP;
    const struct reader reader = {diag, command, arguments};
    struct option long_options[OPTION_COUNT + 1];
    list_long_options(long_options);
    while (optind < count && !arguments->given[OPTION_HELP]) {
        const char *word = words[optind];
        int found = 1;
        if (is_dashed_script(&reader, word))
            optind++;
        else
            found = getopt_long(count, words, "-:o:D:h", long_options, NULL);
        if (found == -1)
            break;
        if (!take_word(&reader, word, found))
            return false;
    }
    if (arguments->given[OPTION_HELP])
        return true;
    for (int i = optind; i < count; i++) {
        if (!take_operand(&reader, words[i]))
            return false;
    }
    return is_complete(&reader) && read_values(&reader);
}
