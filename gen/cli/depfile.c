#include "cli/depfile.h"

#include <string.h>
#include <sys/stat.h>

/* What a backslash must protect. '%' makes a pattern of a target; '|' splits the prerequisites. */
static const char in_target[] = " #:*?[%", in_prerequisite[] = " #:*?[|";

static void put_path(struct buffer *text, const char *path, const char *special)
{
    size_t backslashes = 0;
    for (const char *letter = path; *letter; letter++) {
        if (strchr(special, *letter)) {
            for (size_t i = 0; i <= backslashes; i++)
                buffer_puts(text, "\\");
        }
        if (*letter == '$')
            buffer_puts(text, "$$");
        else if (*letter == '=') /* no backslash keeps it from making an assignment */
            buffer_puts(text, "$(strip =)");
        else
            buffer_add(text, letter, 1);
        backslashes = *letter == '\\' ? backslashes + 1 : 0;
    }
}

static void check_path(struct diag *diag, const char *path)
{
    /* make takes "~" for a home folder, and "a(b)" for a member of an archive. */
    if (strpbrk(path, "\n\r\t;") || *path == '~' || strchr("\\ )", path[strlen(path) - 1]))
        diag_error(diag, (struct location){0},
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

struct buffer depfile_text(struct diag *diag, const struct output *targets, size_t count)
{
    struct buffer text = {.arena = diag->arena}, empty_rules = {.arena = diag->arena};
    for (size_t i = 0; i < count; i++) {
        check_path(diag, targets[i].path);
        put_path(&text, targets[i].path, in_target);
        buffer_puts(&text, i + 1 < count ? " " : ":");
    }
    EACH (input, diag->inputs) {
        if (!is_file(*input))
            continue;
        check_path(diag, *input);
        buffer_puts(&text, " \\\n  ");
        put_path(&text, *input, in_prerequisite);
        buffer_puts(&empty_rules, "\n");
        put_path(&empty_rules, *input, in_target);
        buffer_puts(&empty_rules, ":\n");
    }
    buffer_printf(&text, "\n%s", buffer_text(&empty_rules));
    return text;
}
