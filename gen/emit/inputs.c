#include "emit/inputs.h"

#include "emit/names.h"
#include "emit/runs.h"

static const char *member_of(const struct emitter *e, const struct input *input)
{
    return TEXT(e, "input_%s", name_part(e->arena, input->name));
}

/* C reads -2147483648 as the negation of a number that does not fit. */
static const char *integer(const struct emitter *e, int32_t value)
{
    return value == INT32_MIN ? "INT32_MIN" : TEXT(e, "%d", value);
}

void put_input_members(const struct emitter *e, struct buffer *header)
{
    EACH (input, e->script->inputs)
        put(header, "%s %s;", input->chase ? "morf__chase" : "int32_t", member_of(e, input));
}

/* The object at a stop, or on its way from there to `next`. */
static struct buffer stop_code(struct emitter *e, const struct bind *bind, const struct stop *stop,
                               const struct stop *next)
{
    const struct object *object = &e->script->objects.at[bind->object];
    const struct mode *from = &object->modes.at[stop->mode];
    const struct mode *to = next ? &object->modes.at[next->mode] : from;
    run_list runs = {0};
    bool any_morphs = false;
    EACH (setting, from->settings) {
        channel_id channel = setting->channel;
        if (!plan_slot(e->plan, bind->object, channel)->varies)
            continue;
        bool morphs =
            channel_is_number(channel) && mode_setting(to, channel)->value != setting->value;
        add_to_runs(e, &runs, bind->object, (struct change){channel, NONE}, morphs);
        any_morphs |= morphs;
    }
    runs = finish_runs(e, &runs);
    struct buffer code = new_code(e);
    if (next && any_morphs) {
        put(&code, "morf__progress p = morf__between(shown, %s, %s);", integer(e, stop->value),
            integer(e, next->value));
    }
    EACH (run, runs) {
        const char *value = run_setting(e, run, from);
        if (run->form)
            value = slot_between(e, run->slot, value, run_setting(e, run, to), TURN_DIRECT);
        struct buffer line = new_code(e);
        put(&line, "%s = %s;", run_place(e, run, NULL), value);
        put_run(e, &code, run, &line);
    }
    return code;
}

static void put_bind(struct emitter *e, struct buffer *code, const struct bind *bind)
{
    const struct object *object = &e->script->objects.at[bind->object];
    if (!bind->stops.count) {
        put(code, "/* bind %s */", comment_place(e, object->name, bind->at));
        put(code, "morf__text_store_number(self->%s.text, %u, morf__shown_rounded(shown), %u, %u);",
            object_member(e, bind->object), object->chars, bind->digits, bind->decimals);
        return;
    }
    struct buffer chain = new_code(e);
    EACH (stop, bind->stops) {
        const struct stop *next = stop + 1 < bind->stops.at + bind->stops.count ? stop + 1 : NULL;
        struct buffer body = stop_code(e, bind, stop, next);
        if (!body.size)
            return;
        const char *joint = stop == bind->stops.at ? "" : "} else ";
        if (next)
            put(&chain, "%sif (shown < MORF__SHOWN(%s)) {", joint, integer(e, next->value));
        else
            put(&chain, "%s{", joint);
        put_code(&chain, &body);
    }
    put(code, "/* bind %s */\n%s}", comment_place(e, object->name, bind->at), buffer_text(&chain));
}

static void put_show(struct emitter *e, struct buffer *code, const struct input *input)
{
    struct buffer body = new_code(e);
    EACH (bind, input->binds)
        put_bind(e, &body, bind);
    put(&body, "self->core.changed = true;");
    put(code, "/* input %s */", comment_place(e, input->name, input->at));
    put_function(code,
                 TEXT(e, "static void %s(%s_layout *self, morf__shown shown)",
                      private_symbol(e, "show", input->name), e->prefix),
                 &body, (const char *const[]){"shown", NULL});
}

static void put_setting(const struct emitter *e, struct buffer *code, const struct input *input)
{
    const char *member = member_of(e, input);
    put(code, "case %s:", public_constant(e, "INPUT", input->name));
    if (input->chase) {
        put(code, "morf__chase_set(&self->%s, value, %u);", member, input->chase);
        put(code, "morf__settle(&self->core, &%s_program);", e->prefix);
    } else {
        put(code, "if (value != self->%s)", member);
        put(code, "%s(self, MORF__SHOWN(value));", private_symbol(e, "show", input->name));
        put(code, "self->%s = value;", member);
    }
    put(code, "break;");
}

void put_inputs(struct emitter *e, struct buffer *code)
{
    if (!e->script->inputs.count)
        return;
    struct buffer body = new_code(e);
    put(&body, "switch (input) {");
    EACH (input, e->script->inputs) {
        put_show(e, code, input);
        put_setting(e, &body, input);
    }
    put(&body, "default:\nbreak;\n}");
    put_function(code,
                 TEXT(e, "void %s_set_input(%s_layout *self, unsigned input, int32_t value)",
                      e->prefix, e->prefix),
                 &body, NULL);
}

void put_input_starts(const struct emitter *e, struct buffer *code)
{
    EACH (input, e->script->inputs) {
        const char *start = integer(e, input->start);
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
    return e->player_count > 0;
}

void put_clocks(const struct emitter *e, struct buffer *code)
{
    if (!has_clocks(e))
        return;
    struct buffer run = new_code(e), due = new_code(e);
    put(&run, "%s_layout *self = layout;", e->prefix);
    put(&due, "const %s_layout *self = layout;", e->prefix);
    put(&due, "morf_ticks due = %s;",
        e->player_count ? TEXT(e, "%s_players_due(self)", e->prefix) : "0");
    if (e->player_count)
        put(&run, "%s_run_players(self, ticks);", e->prefix);
    EACH (input, e->script->inputs) {
        if (!input->chase)
            continue;
        const char *member = member_of(e, input);
        put(&run, "if (morf__chase_run(&self->%s, ticks))", member);
        put(&run, "%s(self, morf__chase_shown(&self->%s, %u));",
            private_symbol(e, "show", input->name), member, input->chase);
        put(&due, "due = morf__sooner(due, self->%s.left);", member);
    }
    put(&due, "return due;");
    put_function(code,
                 TEXT(e, "static void %s_run_clocks(void *layout, morf_ticks ticks)", e->prefix),
                 &run, NULL);
    put_function(code, TEXT(e, "static morf_ticks %s_clocks_due(const void *layout)", e->prefix),
                 &due, NULL);
}
