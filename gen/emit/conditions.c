/* The conditions of `when` lines as C, for all the groups of a form at once. */
#include "emit/homes.h"
#include "emit/names.h"
#include "emit/numbers.h"
#include "emit/reactions.h"
#include "emit/slots.h"

struct tester {
    struct emitter *e;
    const struct group_form *form;
    const char *name;
    size_t line;
    int32_t *numbers; /* room for one of each member */
    bool uses_index;
};

static struct condition condition_of(const struct tester *t, size_t member)
{
    return t->form->members.at[member].group->lines.at[t->line].condition;
}

static const struct state_test *test_of(const struct tester *t, size_t member)
{
    return &t->form->members.at[member].tests[t->line];
}

static bool numbers_differ(const struct tester *t)
{
    for (size_t i = 1; i < t->form->members.count; i++) {
        if (t->numbers[i] != t->numbers[0])
            return true;
    }
    return false;
}

static const char *column_of(struct tester *t, const char *what)
{
    struct column column = {TEXT(t->e, "%s__%s", what, t->name), t->numbers,
                            t->form->members.count};
    t->uses_index = true;
    return column_expression(t->e, column, C_INT32, "i");
}

/* The numbers as the constant for the first, plus how far each is from that. */
static const char *counted_from(struct tester *t, const char *first, const char *what)
{
    if (!numbers_differ(t))
        return first;
    for (size_t i = t->form->members.count; i-- > 0;)
        t->numbers[i] -= t->numbers[0];
    return TEXT(t->e, "%s + %s", first, column_of(t, what));
}

static const char *comparison(struct tester *t)
{
    static const char *const signs[] = {"==", "!=", "<", ">", "<=", ">="};
    struct emitter *e = t->e;
    struct condition first = condition_of(t, 0);
    for (size_t i = 0; i < t->form->members.count; i++)
        t->numbers[i] = (int32_t)condition_of(t, i).subject;
    const char *input = input_constant(e, first.subject);
    if (numbers_differ(t))
        input = TEXT(e, "(unsigned)(%s)", counted_from(t, input, "inputs"));
    for (size_t i = 0; i < t->form->members.count; i++)
        t->numbers[i] = condition_of(t, i).value;
    const char *value =
        numbers_differ(t) ? column_of(t, "values") : integer_literal(e, first.value);
    return TEXT(e, "%s_input(self, %s) %s %s", e->prefix, input, signs[first.kind], value);
}

static const char *span_end(struct tester *t, size_t span, bool is_last)
{
    for (size_t i = 0; i < t->form->members.count; i++) {
        const struct object_span *own = &test_of(t, i)->spans.at[span];
        t->numbers[i] = (int32_t)(is_last ? own->last : own->first);
    }
    return counted_from(t, object_number(t->e, (size_t)t->numbers[0]), "subjects");
}

static const char *span_test(struct tester *t, size_t span)
{
    static const char *const states[] = {[CONDITION_PRESSED] = "pressed",
                                         [CONDITION_HOVERED] = "hovered",
                                         [CONDITION_FOCUSED] = "focused",
                                         [CONDITION_EDITING] = "editing"};
    const char *object = TEXT(t->e, "self->touch.%s - 1", states[condition_of(t, 0).kind]);
    const char *first = span_end(t, span, false);
    bool is_one = true;
    for (size_t i = 0; i < t->form->members.count; i++)
        is_one &= test_of(t, i)->spans.at[span].first == test_of(t, i)->spans.at[span].last;
    return is_one ? TEXT(t->e, "%s == %s", object, first)
                  : TEXT(t->e, "(%s >= %s && %s <= %s)", object, first, object,
                         span_end(t, span, true));
}

/* Whether the objects in `numbers` keep their flags in one array of twins. If so, the numbers
 * become their places in that. */
static bool take_twin_places(struct tester *t)
{
    const struct object_plan *objects = t->e->plan->objects;
    size_t first_twin = objects[t->numbers[0]].first_twin;
    for (size_t i = 0; i < t->form->members.count; i++) {
        const struct object_plan *object = &objects[t->numbers[i]];
        if (first_twin == NONE || object->first_twin != first_twin ||
            object_slot(object, CHANNEL_DISABLED)->in_family)
            return false;
    }
    for (size_t i = 0; i < t->form->members.count; i++)
        t->numbers[i] = (int32_t)objects[t->numbers[i]].twin_index;
    return true;
}

static const char *disabled_test(struct tester *t, size_t place)
{
    struct emitter *e = t->e;
    for (size_t i = 0; i < t->form->members.count; i++)
        t->numbers[i] = (int32_t)test_of(t, i)->disablers.at[place];
    if (!numbers_differ(t))
        return slot_own_place(e, (size_t)t->numbers[0], CHANNEL_DISABLED);
    const struct home *array = e->object_homes[t->numbers[0]].first;
    if (array && take_twin_places(t))
        return TEXT(e, "self->%s[%s].%s", array->name, column_of(t, "disablers"),
                    channel_name(e, CHANNEL_DISABLED));
    const char *table = unused_name(e, TEXT(e, "disablers__%s", t->name));
    put(&e->tables, "static const uint32_t %s[] = {", table);
    for (size_t i = 0; i < t->form->members.count; i++) {
        size_t object = (size_t)t->numbers[i];
        put(&e->tables, "offsetof(%s_layout, %s),", e->prefix,
            slot_member(e, object, CHANNEL_DISABLED,
                        TEXT(e, "%zu", e->plan->objects[object].lane)));
    }
    put(&e->tables, "};");
    t->uses_index = true;
    return TEXT(e, "morf__flag_at(self, %s[i])", table);
}

/* Empty if it never holds. */
static const char *line_test(struct tester *t)
{
    const struct state_test *first = test_of(t, 0);
    if (tests_input(condition_of(t, 0)))
        return comparison(t);
    struct buffer test = new_code(t->e);
    for (size_t i = 0; i < first->spans.count + first->disablers.count; i++) {
        const char *part = first->spans.count ? span_test(t, i) : disabled_test(t, i);
        buffer_printf(&test, "%s%s", i ? " || " : "", part);
    }
    return buffer_text(&test);
}

void put_aim(struct emitter *e, struct buffer *code, const struct group_form *form,
             const char *name)
{
    struct tester t = {e, form, name, 0, NEW(e->arena, int32_t, form->members.count), false};
    struct buffer tests = new_code(e), body = new_code(e);
    size_t lines = form->members.at[0].group->lines.count;
    for (; t.line < lines && !test_of(&t, 0)->always; t.line++) {
        const char *test = line_test(&t);
        if (*test)
            put(&tests, "if (%s)\nreturn %zu;", test, t.line + 1);
    }
    put(&body, tests.size ? "const %s_layout *self = layout;" : "(void)layout;", e->prefix);
    if (!t.uses_index)
        put(&body, "(void)i;");
    put_code(&body, &tests);
    put(&body, "return %zu;", t.line < lines ? t.line + 1 : 0);
    put_function(code,
                 TEXT(e, "static unsigned %s_aim__%s(const void *layout, int i)", e->prefix, name),
                 &body, NULL);
}

const char *watched_by(const struct emitter *e, const struct group_form *form)
{
    struct buffer bits = new_code(e);
    uint32_t known = 0;
    EACH (member, form->members) {
        EACH (when, member->group->lines) {
            size_t subject = when->condition.subject;
            bool is_input = tests_input(when->condition);
            uint32_t bit = is_input ? MORF__WATCHES_INPUT(subject)
                           : when->condition.kind == CONDITION_DISABLED ? MORF__WATCHES_DISABLED
                                                                        : MORF__WATCHES_TOUCH;
            if (known & bit)
                continue;
            buffer_puts(&bits, known ? " | " : "");
            known |= bit;
            if (is_input)
                buffer_printf(&bits, "MORF__WATCHES_INPUT(%s)", input_constant(e, subject));
            else
                buffer_puts(&bits, bit == MORF__WATCHES_TOUCH ? "MORF__WATCHES_TOUCH"
                                                              : "MORF__WATCHES_DISABLED");
        }
    }
    return buffer_text(&bits);
}
