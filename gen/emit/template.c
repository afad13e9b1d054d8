#include "emit/template.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

#include "base/embedded.h"
#include "emit/tidy.h"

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
