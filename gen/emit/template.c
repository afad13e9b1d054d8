#include "emit/template.h"

#include <assert.h>
#include <ctype.h>
#include <stdbool.h>
#include <string.h>

#include "base/embedded.h"

enum { INDENT = 4, COLUMNS = 100 };

static bool starts(const char *line, const char *with)
{
    return !strncmp(line, with, strlen(with));
}

/* The last of the outermost places within `room` at which the line may break, or 0. */
static size_t break_point(const char *line, size_t room)
{
    size_t best = 0;
    int depth = 0, best_depth = 0;
    for (size_t i = 1; i < room && line[i - 1] != '"'; i++) {
        depth += (line[i] == '(' || line[i] == '[') - (line[i] == ')' || line[i] == ']');
        bool breaks = line[i] == ' ' && strchr(",=+?:&|", line[i - 1]);
        if (breaks && (best < room / 2 || depth <= best_depth)) {
            best = i;
            best_depth = depth;
        }
    }
    return best;
}

static void add_wrapped(struct buffer *out, const char *line, size_t size, size_t depth)
{
    bool is_comment = starts(line, "/*");
    for (size_t margin = depth * INDENT;; margin = (depth + 2) * INDENT) {
        bool too_long = !is_comment && margin + size > COLUMNS && margin < COLUMNS / 2;
        size_t cut = too_long ? break_point(line, COLUMNS - margin) : 0;
        buffer_printf(out, "%*s%.*s\n", (int)margin, "", (int)(cut ? cut : size), line);
        if (!cut)
            return;
        line += cut + 1;
        size -= cut + 1;
    }
}

/* Adds `code` to `out`, indented by its braces from `depth` on, and with long lines wrapped. A line
 * that starts with a space is left as it is. */
static void tidy(struct buffer *out, const char *code, size_t depth)
{
    size_t hanging = 0;
    for (const char *end; (end = strchr(code, '\n')); code = end + 1) {
        size_t size = (size_t)(end - code);
        if (!size || *code == ' ') {
            buffer_add(out, code, size + 1);
            continue;
        }
        depth -= *code == '}';
        bool is_label = starts(code, "case ") || starts(code, "default:");
        add_wrapped(out, code, size, depth + hanging - is_label);
        bool is_head = starts(code, "if (") || starts(code, "for (") || starts(code, "else");
        hanging = is_head && end[-1] != '{' ? hanging + 1 : 0;
        depth += end[-1] == '{';
    }
}

static bool take(const char **text, const char *start)
{
    bool found = !strncmp(*text, start, strlen(start));
    if (found)
        *text += strlen(start);
    return found;
}

static const char *take_filling(const char **text, const struct filling *fillings)
{
    size_t size = strspn(*text, "abcdefghijklmnopqrstuvwxyz_");
    while (fillings->word && (strlen(fillings->word) != size || !take(text, fillings->word)))
        fillings++;
    assert(fillings->word);
    return fillings->text;
}

static void fill_line(const struct emitter *e, struct buffer *out, const char *line,
                      const char *end, const struct filling *fillings)
{
    size_t margin = strspn(line, " ");
    const char *at = line + margin;
    if (take(&at, "/* $")) {
        tidy(out, take_filling(&at, fillings), margin / 4);
        return;
    }
    /* Of the blank lines around a part that came out empty, one is enough. */
    if (*line == '\n' && out->size > 1 && !strcmp(buffer_text(out) + out->size - 2, "\n\n"))
        return;
    for (at = line; at < end;) {
        bool starts_word = at == line || !(isalnum((unsigned char)at[-1]) || at[-1] == '_');
        if (starts_word && take(&at, "name_"))
            buffer_printf(out, "%s_", e->prefix);
        else if (starts_word && take(&at, "NAME_"))
            buffer_printf(out, "%s_", e->macro_prefix);
        else if (take(&at, "$"))
            buffer_puts(out, take_filling(&at, fillings));
        else
            buffer_add(out, at++, 1);
    }
}

void fill_template(const struct emitter *e, struct buffer *out, const char *file,
                   const struct filling *fillings)
{
    /* A bit for each open #if, the innermost lowest: whether it is ours, and whether it failed. */
    unsigned ours = 0, failed = 0;
    for (const char *line = embedded_file(TEXT(e, "templates/%s", file))->bytes, *end; *line;
         line = end) {
        end = strchr(line, '\n') + 1;
        const char *at = line;
        bool skip = false;
        if (take(&at, "#if")) {
            skip = take(&at, " $");
            ours = ours << 1 | skip;
            failed = failed << 1 | (skip && !*take_filling(&at, fillings));
        } else if (take(&at, "#else")) {
            skip = ours & 1;
            failed ^= skip;
        } else if (take(&at, "#endif")) {
            skip = ours & 1;
            ours >>= 1;
            failed >>= 1;
        }
        if (!skip && !failed)
            fill_line(e, out, line, end, fillings);
    }
}
