#include "emit/fold.h"

#include <stdlib.h>
#include <string.h>

/* A hole is: OPEN, its form, its label, VALUE, its value, a space, its text, CLOSE. The form
 * is its type as a digit, or '+' for a term. Users' text never holds control characters. */
#define OPEN "\1"
#define VALUE "\2"
#define CLOSE "\3"

enum { LOOP_MIN = 4 };

const char *hole(const struct emitter *e, const char *label, enum c_type type, int32_t value,
                 const char *text)
{
    return TEXT(e, OPEN "%d%s" VALUE "%d %s" CLOSE, (int)type, label, value, text);
}

const char *term_hole(const struct emitter *e, const char *label, int32_t value, const char *text)
{
    if (!value)
        return TEXT(e, OPEN "+%s" VALUE "0 " CLOSE, label);
    return TEXT(e, OPEN "+%s" VALUE "%d  %c %s" CLOSE, label, value, value < 0 ? '-' : '+', text);
}

static bool same_but_for_values(const char *a, const char *b)
{
    if (!a || !b)
        return a == b;
    for (; *a && *a == *b; a++, b++) {
        if (*a == *VALUE) {
            a = strchr(a, *CLOSE);
            b = strchr(b, *CLOSE);
        }
    }
    return *a == *b;
}

static size_t run_length(const fragment_list *fragments, size_t first)
{
    const struct fragment *run = &fragments->at[first];
    size_t count = 1;
    while (first + count < fragments->count && same_but_for_values(run->code, run[count].code) &&
           same_but_for_values(run->quick, run[count].quick))
        count++;
    return count < LOOP_MIN ? 1 : count;
}

/* `texts` are cursors into alike code, one for each turn. */
static const char *fill(struct emitter *e, const char **texts, size_t turns, const char *name,
                        const char *index)
{
    if (!texts[0])
        return NULL;
    struct buffer out = new_code(e);
    int32_t *values = NEW(e->arena, int32_t, turns);
    for (const char *open; (open = strchr(texts[0], *OPEN));) {
        buffer_add(&out, texts[0], (size_t)(open - texts[0]));
        const char *value = strchr(open, *VALUE), *text = strchr(value, ' ') + 1;
        bool differs = false;
        for (size_t i = 0; i < turns; i++) {
            values[i] = (int32_t)strtol(strchr(texts[i], *VALUE) + 1, NULL, 10);
            texts[i] = strchr(texts[i], *CLOSE) + 1;
            differs |= values[i] != values[0];
        }
        if (!differs) {
            buffer_add(&out, text, (size_t)(texts[0] - 1 - text));
            continue;
        }
        bool is_term = open[1] == '+';
        struct column column = {TEXT(e, "each__%s__%.*s", name, (int)(value - open - 2), open + 2),
                                values, turns};
        enum c_type type = is_term ? C_INT32 : (enum c_type)(open[1] - '0');
        buffer_printf(&out, "%s%s", is_term ? " + " : "",
                      column_expression(e, column, type, index));
    }
    buffer_puts(&out, texts[0]);
    return buffer_text(&out);
}

struct folded fold_next(struct emitter *e, const fragment_list *fragments, size_t *next,
                        const char *index)
{
    const struct fragment *run = &fragments->at[*next];
    struct folded folded = {*run, run_length(fragments, *next)};
    const char **texts = NEW(e->arena, const char *, folded.turns);
    for (size_t i = 0; i < folded.turns; i++)
        texts[i] = run[i].code;
    folded.fragment.code = fill(e, texts, folded.turns, run->name, index);
    for (size_t i = 0; i < folded.turns; i++)
        texts[i] = folded.turns >= FAMILY_MIN ? run[i].quick : NULL;
    folded.fragment.quick = fill(e, texts, folded.turns, run->name, index);
    if (folded.turns > 1 && run->comment)
        folded.fragment.comment = TEXT(e, "%s, to %s", run->comment, run[folded.turns - 1].comment);
    *next += folded.turns;
    return folded;
}

void put_folded(struct buffer *code, const struct folded *folded, const char *index)
{
    if (folded->fragment.comment)
        put(code, "/* %s */", folded->fragment.comment);
    struct buffer body = {.arena = code->arena};
    buffer_puts(folded->turns > 1 ? &body : code, folded->fragment.code);
    put_block(code,
              arena_printf(code->arena, "for (int %s = 0; %s < %zu; %s++)", index, index,
                           folded->turns, index),
              &body);
}

void put_fragments(struct emitter *e, struct buffer *code, const fragment_list *fragments,
                   const char *index)
{
    for (size_t next = 0; next < fragments->count;) {
        struct folded folded = fold_next(e, fragments, &next, index);
        put_folded(code, &folded, index);
    }
}

static struct buffer without_values(const struct emitter *e, const char *code)
{
    struct buffer form = new_code(e);
    for (const char *value; (value = strchr(code, *VALUE)); code = strchr(value, *CLOSE))
        buffer_add(&form, code, (size_t)(value - code));
    buffer_puts(&form, code);
    return form;
}

struct buffer fold_statements(struct emitter *e, const struct buffer *statements, const char *name)
{
    const char *text = buffer_text(statements);
    if (!strchr(text, *OPEN))
        return *statements;
    struct map forms = {0};
    LIST(fragment_list) groups = {0};
    for (const char *end; (end = strchr(text, ';')); text = end + 2) {
        const char *statement = TEXT(e, "%.*s;\n", (int)(end - text), text);
        struct buffer form = without_values(e, statement);
        size_t index = map_intern(e->arena, &forms, form.bytes, form.size, groups.count);
        fragment_list *group = index < groups.count ? &groups.at[index] : APPEND(e->arena, groups);
        *APPEND(e->arena, *group) = (struct fragment){.name = name, .code = statement};
    }
    struct buffer code = new_code(e);
    EACH (group, groups)
        put_fragments(e, &code, group, "v");
    return code;
}

const char *unfolded(struct emitter *e, const char *code)
{
    return fill(e, &code, 1, NULL, NULL);
}
