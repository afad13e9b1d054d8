#include "emit/inputs.h"

#include <string.h>

#include "emit/binds.h"
#include "emit/names.h"
#include "emit/reactions.h"
#include "emit/steps.h"
#include "emit/touch.h"
#include "model/loaded.h"

static const char *member_of(const struct emitter *e, const struct input *input)
{
    return TEXT(e, "input_%s", name_part(e->arena, input->name));
}

void put_input_members(const struct emitter *e, struct buffer *header)
{
    EACH (input, e->script->inputs)
        put(header, "%s %s;", input->chase ? "morf__chase" : "int32_t", member_of(e, input));
}

static void put_show(struct emitter *e, struct buffer *code, const struct input *input)
{
    struct buffer body = new_code(e);
    put_binds(e, &body, input);
    if (e->script->languages.count && strcmp(input->name, LANGUAGE_INPUT) == 0)
        put(&body, "self->core.changed = true;");
    size_t scroller = scroller_of_input(e, (size_t)(input - e->script->inputs.at));
    if (scroller != NONE)
        put(&body, "self->scrolls[%zu].shown = morf__shown_rounded(shown);", scroller);
    put(code, "/* input %s */", comment_place(e, input->name, input->at));
    put_function(code,
                 TEXT(e, "static void %s(%s_layout *self, morf__shown shown)",
                      private_symbol(e, "show", input->name), e->prefix),
                 &body, (const char *const[]){"self", "shown", NULL});
}

/* What an input with a chase shows. */
static const char *shown_by(struct emitter *e, const struct input *input)
{
    const char *member = member_of(e, input);
    const char *shown = TEXT(e, "morf__chase_shown(&self->%s, %u)", member, input->chase);
    const char *time = TEXT(e, "%u - self->%s.left, %u", input->chase, member, input->chase);
    if (input->ease && input->ease->kind == EASE_STEPS)
        shown = TEXT(e, "morf__chase_eased(&self->%s, morf__steps(%s, %u))", member, time,
                     input->ease->steps);
    else if (input->ease)
        shown = TEXT(e, "morf__chase_eased(&self->%s, morf__ease(%s, morf__linear(%s)))", member,
                     ease_table(e, e->plan->chase_eases[input - e->script->inputs.at]), time);
    return input->wraps ? TEXT(e, "morf__shown_wrapped(%s, %d)", shown, input->high + 1) : shown;
}

static void put_case_of(const struct emitter *e, struct buffer *code, const struct input *input)
{
    put(code, "case %s:", public_constant(e, "INPUT", input->name));
    size_t scroller = scroller_of_input(e, (size_t)(input - e->script->inputs.at));
    if (scroller != NONE)
        put(code, "value = morf__scroll_held(&self->core, &%s_touch_program, %zu, value);",
            e->prefix, scroller);
    else if (input->wraps)
        put(code, "value = morf__wrapped(value, %d);", input->high + 1);
    else if (input->low != INT32_MIN || input->high != INT32_MAX)
        put(code, "value = morf__clamp(value, %s, %s);", integer_literal(e, input->low),
            integer_literal(e, input->high));
}

static void put_setting(struct emitter *e, struct buffer *code, const struct input *input)
{
    const char *member = member_of(e, input);
    put_case_of(e, code, input);
    if (!input->chase) {
        put(code, "if (value != self->%s)", member);
        put(code, "%s(self, MORF__SHOWN(value));", private_symbol(e, "show", input->name));
        put(code, "self->%s = value;", member);
        /* The setter of a watched input settles by itself. */
        if (e->touch && !watches_inputs(e))
            put(code, "morf__settle(&self->core, &%s_program);", e->prefix);
        put(code, "break;");
        return;
    }
    if (input->ease || input->wraps)
        put(code, "morf__chase_aim(&self->%s, %s, value, %u, %d);", member, shown_by(e, input),
            input->chase, input->wraps ? input->high + 1 : 0);
    else
        put(code, "morf__chase_set(&self->%s, value, %u);", member, input->chase);
    put(code, "morf__settle(&self->core, &%s_program);\nbreak;", e->prefix);
}

static void put_jump(const struct emitter *e, struct buffer *code, const struct input *input)
{
    put_case_of(e, code, input);
    put(code, "if (morf__chase_jump(&self->%s, value))", member_of(e, input));
    put(code, "%s(self, MORF__SHOWN(value));", private_symbol(e, "show", input->name));
    put(code, "morf__settle(&self->core, &%s_program);\nbreak;", e->prefix);
}

static void put_switch(const struct emitter *e, struct buffer *code, const char *signature,
                       const struct buffer *cases, const char *otherwise)
{
    struct buffer body = new_code(e);
    if (cases->size)
        put(&body, "switch (input) {\n%sdefault:\n%s\n}", buffer_text(cases), otherwise);
    else
        put(&body, "%s", otherwise);
    put_function(code, signature, &body, NULL);
}

void put_inputs(struct emitter *e, struct buffer *code)
{
    if (!e->script->inputs.count)
        return;
    struct buffer sets = new_code(e), jumps = new_code(e), reads = new_code(e);
    EACH (input, e->script->inputs) {
        put_show(e, code, input);
        put_setting(e, &sets, input);
        if (input->chase)
            put_jump(e, &jumps, input);
        put(&reads, "case %s:\nreturn self->%s%s;", public_constant(e, "INPUT", input->name),
            member_of(e, input), input->chase ? ".value" : "");
    }
    const char *name = e->prefix, *parameters = TEXT(e, "%s_layout *self, unsigned input", name);
    const char *type = watches_inputs(e) ? "static void" : "void";
    const char *ending = watches_inputs(e) ? "_quietly" : "";
    put_switch(e, code,
               TEXT(e, "%s %s_set_input%s(%s, int32_t value)", type, name, ending, parameters),
               &sets, "break;");
    put_switch(e, code,
               TEXT(e, "%s %s_jump_input%s(%s, int32_t value)", type, name, ending, parameters),
               &jumps, TEXT(e, "%s_set_input%s(self, input, value);", name, ending));
    put_switch(e, code, TEXT(e, "int32_t %s_input(const %s)", name, parameters), &reads,
               "return 0;");
}

void put_input_starts(const struct emitter *e, struct buffer *code)
{
    EACH (input, e->script->inputs) {
        const char *start = integer_literal(e, input->start);
        if (input->start)
            put(code, "self->%s%s = %s;", member_of(e, input), input->chase ? ".value" : "", start);
        put(code, "%s(self, MORF__SHOWN(%s));", private_symbol(e, "show", input->name), start);
    }
}

bool has_clocks(const struct emitter *e)
{
    EACH (input, e->script->inputs) {
        if (input->chase)
            return true;
    }
    return has_reactor(e) || e->touch || count_performers(e->script) || e->player_count > 0;
}

void put_clocks(struct emitter *e, struct buffer *code)
{
    if (!has_clocks(e))
        return;
    struct buffer run = new_code(e), due = new_code(e);
    put(&run, "%s_layout *self = layout;", e->prefix);
    size_t idle_size = run.size;
    put(&due, "%s%s_layout *self = layout;", has_reactor(e) || e->touch ? "" : "const ", e->prefix);
    if (e->touch)
        put(&due, "if (self->touch.working)\nreturn 0; /* it settles when it is done */");
    if (has_reactor(e))
        put(&due, "%s_react(self);", e->prefix);
    else if (e->touch)
        put(&due, "(void)(%s);", touch_review(e));
    put(&due, "morf_ticks due = %s;",
        e->player_count ? TEXT(e, "%s_players_due(self)", e->prefix) : "0");
    if (e->player_count)
        put(&run, "%s_run_players(self, ticks);", e->prefix);
    if (e->plan->group_forms.count) {
        put(&run, "if (self->reactor.due)\nmorf__run_groups(&self->core, &%s_groups, ticks);",
            e->prefix);
        put(&due, "due = morf__sooner(due, self->reactor.due);");
    }
    EACH (input, e->script->inputs) {
        if (!input->chase)
            continue;
        const char *member = member_of(e, input);
        put(&run, "if (morf__chase_run(&self->%s, ticks))", member);
        put(&run, "%s(self, %s);", private_symbol(e, "show", input->name), shown_by(e, input));
        put(&due, "due = morf__sooner(due, self->%s.left%s);", member,
            input->has_watched_bind ? " > 0" : "");
    }
    if (e->touch)
        put(&due, "due = morf__touch_due(&self->core, &%s_touch_program, due);", e->prefix);
    if (count_performers(e->script))
        put(&due, "due = morf__sooner(due, morf__stage_due(&self->core, &%s_stage_program));",
            e->prefix);
    put(&due, "return due;");
    if (run.size == idle_size)
        put(&run, "(void)self;\n(void)ticks;");
    put_function(code,
                 TEXT(e, "static void %s_run_clocks(void *layout, morf_ticks ticks)", e->prefix),
                 &run, NULL);
    put_function(code, TEXT(e, "static morf_ticks %s_clocks_due(void *layout)", e->prefix), &due,
                 NULL);
}
