#include "emit/inputs.h"

#include <string.h>

#include "emit/homes.h"
#include "emit/names.h"
#include "emit/reactions.h"
#include "emit/sharing.h"
#include "emit/steps.h"
#include "emit/touch.h"
#include "model/loaded.h"

static const char *type_of(const struct input *input)
{
    return input->chase ? "morf__chase" : "int32_t";
}

void find_input_homes(struct emitter *e)
{
    struct housing housing = {.e = e, .prefix = "input"};
    e->input_homes = NEW(e->arena, struct home, e->script->inputs.count);
    for (size_t i = 0; i < e->script->inputs.count; i++) {
        const struct input *input = &e->script->inputs.at[i];
        find_home(&housing, &e->input_homes[i], input->name, input->member,
                  input->member ? 2 * input->member->pattern + (input->chase > 0) : NONE);
    }
}

static const char *member_of(const struct emitter *e, const struct input *input)
{
    return home_member(e, &e->input_homes[input - e->script->inputs.at]);
}

void put_input_members(const struct emitter *e, struct buffer *header)
{
    for (size_t i = 0; i < e->script->inputs.count; i++) {
        const char *name = home_declarator(e, &e->input_homes[i]);
        if (name)
            put(header, "%s %s;", type_of(&e->script->inputs.at[i]), name);
    }
}

/* One piece of code about each input, which instances share where they can. */
static struct sharing *share_inputs(struct emitter *e, piece_writer *write)
{
    struct sharing *sharing = sharing_new(e, e->script->inputs.count, write, e->script->inputs.at);
    for (size_t i = 0; i < e->script->inputs.count; i++)
        offer_piece(sharing, i, e->script->inputs.at[i].member);
    return sharing;
}

static const struct input *input_at(const void *inputs, size_t index)
{
    return (const struct input *)inputs + index;
}

static const char *show_function(const struct emitter *e, const struct input *input,
                                 const char *team)
{
    return team ? TEXT(e, "%s_show__%s", e->prefix, team) : private_symbol(e, "show", input->name);
}

static void put_show(struct emitter *e, struct buffer *code, const void *inputs, size_t index)
{
    const struct input *input = input_at(inputs, index);
    struct buffer body = new_code(e);
    put_binds(e, &body, input);
    if (e->script->languages.count && strcmp(input->name, LANGUAGE_INPUT) == 0)
        put(&body, "self->core.changed = true;");
    size_t scroller = scroller_of_input(e, (size_t)(input - e->script->inputs.at));
    if (scroller != NONE)
        put(&body, "self->scrolls[%s].shown = morf__shown_rounded(shown);",
            blank_int(e, "scroller", (int32_t)scroller));
    put(code, "/* input %s */", comment_place(e, input->name, input->at));
    put_twin_function(e, code,
                      TEXT(e, "static void %s(%s_layout *self, morf__shown shown%s)",
                           show_function(e, input, shared_name(e, NULL)), e->prefix,
                           twin_parameter(e)),
                      &body, (const char *const[]){"self", "shown", NULL});
}

static void put_showing(const struct emitter *e, struct buffer *code, const struct input *input,
                        const char *shown)
{
    size_t index = (size_t)(input - e->script->inputs.at);
    put(code, "%s(self, %s%s);", show_function(e, input, team_name(e->shows, index)), shown,
        piece_argument(e->shows, index));
}

static const char *chase_time(const struct emitter *e, const struct input *input)
{
    return blank_count(e, "chase", input->chase);
}

static const char *period_of(const struct emitter *e, const struct input *input)
{
    return blank_int(e, "wrap", input->wraps ? input->high + 1 : 0);
}

/* What an input with a chase shows. */
static const char *shown_by(struct emitter *e, const struct input *input)
{
    const char *member = member_of(e, input), *ticks = chase_time(e, input);
    const char *shown = TEXT(e, "morf__chase_shown(&self->%s, %s)", member, ticks);
    const char *time = TEXT(e, "%s - self->%s.left, %s", ticks, member, ticks);
    if (input->ease && input->ease->kind == EASE_STEPS)
        shown = TEXT(e, "morf__chase_eased(&self->%s, morf__steps(%s, %s))", member, time,
                     blank_count(e, "steps", input->ease->steps));
    else if (input->ease)
        shown = TEXT(e, "morf__chase_eased(&self->%s, morf__ease(%s, morf__linear(%s)))", member,
                     ease_table(e, e->plan->chase_eases[input - e->script->inputs.at]), time);
    return input->wraps ? TEXT(e, "morf__shown_wrapped(%s, %s)", shown, period_of(e, input))
                        : shown;
}

static void put_holding(const struct emitter *e, struct buffer *code, const struct input *input)
{
    size_t scroller = scroller_of_input(e, (size_t)(input - e->script->inputs.at));
    if (scroller != NONE)
        put(code, "value = morf__scroll_held(&self->core, &%s_touch_program, %s, value);",
            e->prefix, blank_count(e, "scroller", (uint32_t)scroller));
    else if (input->wraps)
        put(code, "value = morf__wrapped(value, %s);", period_of(e, input));
    else if (input->low != INT32_MIN || input->high != INT32_MAX)
        put(code, "value = morf__clamp(value, %s, %s);", blank_int(e, "low", input->low),
            blank_int(e, "high", input->high));
}

static void put_setting(struct emitter *e, struct buffer *code, const void *inputs, size_t index)
{
    const struct input *input = input_at(inputs, index);
    const char *member = member_of(e, input);
    put_holding(e, code, input);
    if (!input->chase) {
        put(code, "if (value != self->%s)", member);
        put_showing(e, code, input, "MORF__SHOWN(value)");
        put(code, "self->%s = value;", member);
        /* The setter of a watched input settles by itself. */
        if (e->touch && !watches_inputs(e))
            put(code, "morf__settle(&self->core, &%s_program);", e->prefix);
        put(code, "break;");
        return;
    }
    if (input->ease || input->wraps)
        put(code, "morf__chase_aim(&self->%s, %s, value, %s, %s);", member, shown_by(e, input),
            chase_time(e, input), period_of(e, input));
    else
        put(code, "morf__chase_set(&self->%s, value, %s);", member, chase_time(e, input));
    put(code, "morf__settle(&self->core, &%s_program);\nbreak;", e->prefix);
}

static void put_jump(struct emitter *e, struct buffer *code, const void *inputs, size_t index)
{
    const struct input *input = input_at(inputs, index);
    put_holding(e, code, input);
    put(code, "if (morf__chase_jump(&self->%s, value))", member_of(e, input));
    put_showing(e, code, input, "MORF__SHOWN(value)");
    put(code, "morf__settle(&self->core, &%s_program);\nbreak;", e->prefix);
}

static void put_reading(struct emitter *e, struct buffer *code, const void *inputs, size_t index)
{
    const struct input *input = input_at(inputs, index);
    put(code, "return self->%s%s;", member_of(e, input), input->chase ? ".value" : "");
}

static struct buffer cases_of(struct emitter *e, piece_writer *write, bool needs_chase)
{
    const struct script *script = e->script;
    const char **labels = NEW(e->arena, const char *, script->inputs.count);
    struct sharing *sharing = sharing_new(e, script->inputs.count, write, script->inputs.at);
    struct buffer cases = new_code(e);
    for (size_t i = 0; i < script->inputs.count; i++) {
        if (needs_chase && !script->inputs.at[i].chase)
            continue;
        labels[i] = public_constant(e, "INPUT", script->inputs.at[i].name);
        offer_piece(sharing, i, script->inputs.at[i].member);
    }
    for (size_t i = 0; i < script->inputs.count; i++) {
        if (labels[i])
            put_piece_case(sharing, &cases, i, labels, "input");
    }
    return cases;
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
    put_shared_binds(e, code);
    e->shows = share_inputs(e, put_show);
    for (size_t i = 0; i < e->script->inputs.count; i++)
        put_piece(e->shows, code, i);
    struct buffer sets = cases_of(e, put_setting, false), jumps = cases_of(e, put_jump, true);
    struct buffer reads = cases_of(e, put_reading, false);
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

static void put_for_inputs(struct emitter *e, struct buffer *code, piece_writer *write)
{
    struct sharing *sharing = share_inputs(e, write);
    for (size_t i = 0; i < e->script->inputs.count; i++)
        put_piece_loop(sharing, code, i);
}

static void put_start(struct emitter *e, struct buffer *code, const void *inputs, size_t index)
{
    const struct input *input = input_at(inputs, index);
    const char *start = blank_int(e, "start", input->start);
    if (input->start || e->writing)
        put(code, "self->%s%s = %s;", member_of(e, input), input->chase ? ".value" : "", start);
    put_showing(e, code, input, TEXT(e, "MORF__SHOWN(%s)", start));
}

void put_input_starts(struct emitter *e, struct buffer *code)
{
    put_for_inputs(e, code, put_start);
}

static void put_chasing(struct emitter *e, struct buffer *code, const void *inputs, size_t index)
{
    const struct input *input = input_at(inputs, index);
    if (!input->chase)
        return;
    put(code, "if (morf__chase_run(&self->%s, ticks))", member_of(e, input));
    put_showing(e, code, input, shown_by(e, input));
}

static void put_chase_due(struct emitter *e, struct buffer *code, const void *inputs, size_t index)
{
    const struct input *input = input_at(inputs, index);
    if (input->chase)
        put(code, "due = morf__sooner(due, self->%s.left%s);", member_of(e, input),
            input->has_watched_bind ? " > 0" : "");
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
    put_for_inputs(e, &run, put_chasing);
    put_for_inputs(e, &due, put_chase_due);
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
