#include "text/catalogue.h"

#include <string.h>

static void put_escaped(struct buffer *pot, const char *text, size_t size)
{
    for (const char *end = text + size; text < end; text++) {
        if (*text == '\n' || *text == '\t')
            buffer_puts(pot, *text == '\n' ? "\\n" : "\\t");
        else if ((uint8_t)*text < ' ')
            buffer_printf(pot, "\\%03o", *text);
        else
            buffer_printf(pot, *text == '"' || *text == '\\' ? "\\%c" : "%c", *text);
    }
}

/* A line of the file for each line of the text, as xgettext has it. */
static void put_msgid(struct buffer *pot, const char *text)
{
    const char *newline = strchr(text, '\n');
    buffer_puts(pot, newline && newline[1] ? "msgid \"\"\n" : "msgid ");
    while (*text) {
        size_t size = strcspn(text, "\n");
        size += text[size] == '\n';
        buffer_puts(pot, "\"");
        put_escaped(pot, text, size);
        buffer_puts(pot, "\"\n");
        text += size;
    }
}

/* It has no date, so that it changes only when the script's strings do. */
static void put_header(struct buffer *pot, const char *project)
{
    buffer_puts(pot, "#, fuzzy\nmsgid \"\"\nmsgstr \"\"\n\"Project-Id-Version: ");
    put_escaped(pot, project, strcspn(project, "\r\n"));
    buffer_puts(pot, "\\n\"\n"
                     "\"Report-Msgid-Bugs-To: \\n\"\n"
                     "\"PO-Revision-Date: YEAR-MO-DA HO:MI+ZONE\\n\"\n"
                     "\"Last-Translator: FULL NAME <EMAIL@ADDRESS>\\n\"\n"
                     "\"Language-Team: LANGUAGE <LL@li.org>\\n\"\n"
                     "\"Language: \\n\"\n"
                     "\"MIME-Version: 1.0\\n\"\n"
                     "\"Content-Type: text/plain; charset=UTF-8\\n\"\n"
                     "\"Content-Transfer-Encoding: 8bit\\n\"\n");
}

void template_write(struct buffer *pot, const char *project, const struct message *messages,
                    size_t count)
{
    put_header(pot, project);
    for (const struct message *message = messages; message < messages + count; message++) {
        buffer_puts(pot,
                    message->has_number ? "\n#. {} stands for a number, and must stay.\n" : "\n");
        EACH (place, message->places) {
            buffer_puts(pot, "#: ");
            put_escaped(pot, place->source->name, strlen(place->source->name));
            buffer_printf(pot, ":%u\n", (unsigned)place->line);
        }
        put_msgid(pot, message->text);
        buffer_puts(pot, "msgstr \"\"\n");
    }
}
