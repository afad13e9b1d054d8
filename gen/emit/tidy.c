#include "emit/tidy.h"

#include <stdbool.h>
#include <string.h>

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

void tidy(struct buffer *out, const char *code, size_t depth)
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
