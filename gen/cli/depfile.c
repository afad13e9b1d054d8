#include "cli/depfile.h"

#include <glob.h>
#include <string.h>
#include <sys/stat.h>

static const struct location nowhere;

enum role { ROLE_TARGET, ROLE_PREREQUISITE };

/* make keeps a name with wildcards as it is, unless that matches some other file. Only then are
 * they escaped, since Ninja and CMake would take the backslash for part of the name. */
static bool matches_another(const char *path)
{
    glob_t found = {0};
    bool another = strpbrk(path, "*?[") && glob(path, 0, NULL, &found) == 0 &&
                   (found.gl_pathc > 1 || strcmp(found.gl_pathv[0], path) != 0);
    globfree(&found);
    return another;
}

/* What a backslash must protect. */
static const char *specials(struct arena *arena, enum depfile_reader reader, enum role role,
                            const char *path)
{
    if (reader == DEPFILE_FOR_NINJA)
        return " #";
    /* '%' makes a pattern of a target; '|' splits the prerequisites. */
    return arena_printf(arena, " #:%s%s", role == ROLE_TARGET ? "%" : "|",
                        matches_another(path) ? "*?[" : "");
}

static void put_path(struct buffer *text, enum depfile_reader reader, enum role role,
                     const char *path)
{
    const char *special = specials(text->arena, reader, role, path);
    size_t backslashes = 0;
    for (const char *letter = path; *letter; letter++) {
        if (strchr(special, *letter)) {
            for (size_t i = 0; i <= backslashes; i++)
                buffer_puts(text, "\\");
        }
        if (*letter == '$')
            buffer_puts(text, "$$");
        else if (*letter == '=' && reader == DEPFILE_FOR_MAKE)
            buffer_puts(text, "$(strip =)"); /* no backslash keeps it from making an assignment */
        else
            buffer_add(text, letter, 1);
        backslashes = *letter == '\\' ? backslashes + 1 : 0;
    }
}

static void check_path(struct diag *diag, enum depfile_reader reader, const char *path)
{
    char last = path[strlen(path) - 1];
    if (reader == DEPFILE_FOR_NINJA && (strpbrk(path, "\n\r\t") || strchr("\\:", last)))
        diag_error(diag, nowhere,
                   "a depfile cannot name \"%s\": Ninja and CMake misread a path that holds a line "
                   "break or a tab, or ends with a backslash or a colon",
                   path);
    /* make takes "~" for a home folder, and "a(b)" for a member of an archive. */
    if (reader == DEPFILE_FOR_MAKE &&
        (strpbrk(path, "\n\r\t;") || *path == '~' || strchr("\\ )", last)))
        diag_error(diag, nowhere,
                   "a depfile cannot name \"%s\": make misreads a path that holds a line break, a "
                   "tab or a semicolon, starts with ~, or ends with a backslash, a space or )",
                   path);
}

/* Some inputs were only looked for, and a folder's time changes with every file put in it. */
static bool is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

struct buffer depfile_text(struct diag *diag, enum depfile_reader reader,
                           const struct output *targets, size_t count)
{
    struct buffer text = {.arena = diag->arena}, empty_rules = {.arena = diag->arena};
    /* Ninja stops at a target that the build statement does not list. */
    if (reader == DEPFILE_FOR_NINJA)
        count = 1;
    for (size_t i = 0; i < count; i++) {
        check_path(diag, reader, targets[i].path);
        put_path(&text, reader, ROLE_TARGET, targets[i].path);
        buffer_puts(&text, i + 1 < count ? " " : ":");
    }
    EACH (input, diag->inputs) {
        if (!is_file(*input))
            continue;
        check_path(diag, reader, *input);
        buffer_puts(&text, " \\\n  ");
        put_path(&text, reader, ROLE_PREREQUISITE, *input);
        buffer_puts(&empty_rules, "\n");
        put_path(&empty_rules, reader, ROLE_TARGET, *input);
        buffer_puts(&empty_rules, ":\n");
    }
    buffer_printf(&text, "\n%s", reader == DEPFILE_FOR_MAKE ? buffer_text(&empty_rules) : "");
    return text;
}
