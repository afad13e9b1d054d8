/* The table of the handlers' cues, and the function that obeys them. */
#include "emit/names.h"
#include "emit/numbers.h"
#include "emit/reactions.h"
#include "emit/slots.h"
#include "plan/cue_runs.h"

bool has_cues_for(const struct emitter *e, enum trigger first, enum trigger last)
{
    EACH (run, e->plan->cue_runs) {
        if ((*run)->handler->trigger >= first && (*run)->handler->trigger <= last)
            return true;
    }
    return false;
}

static const char *action_constant(const struct emitter *e, size_t action)
{
    return public_constant(e, "ACTION", e->script->actions.at[action].name);
}

static const char *signal_constant(const struct emitter *e, size_t signal)
{
    return public_constant(e, "SIGNAL", e->script->signals.at[signal]);
}

static const char *subject_of(const struct emitter *e, const struct cue_run *run)
{
    enum trigger trigger = run->handler->trigger;
    return !run->cue                   ? input_constant(e, run->subject)
           : trigger <= TRIGGER_BLUR   ? object_number(e, run->subject)
           : trigger == TRIGGER_SIGNAL ? signal_constant(e, run->subject)
           : trigger == TRIGGER_END    ? action_constant(e, run->subject)
                                       : TEXT(e, "%zu", run->subject);
}

static const char *target_of(const struct emitter *e, const struct cue_run *run)
{
    return !run->cue                     ? TEXT(e, "%zu", run->target)
           : run->cue->kind <= DO_STOP   ? action_constant(e, run->target)
           : run->cue->kind == DO_SIGNAL ? signal_constant(e, run->target)
           : run->cue->kind == DO_FOCUS  ? object_number(e, run->target)
                                         : input_constant(e, run->target);
}

static const char *const DEEDS[] = {"PLAY", "REQUEST", "STOP",   "SIGNAL",
                                    "SET",  "ADD",     "TOGGLE", "FOCUS"};

static void put_run(const struct emitter *e, struct buffer *code, const struct cue_run *run)
{
    static const char *const triggers[] = {"PRESS", "RELEASE", "TAP",    "HOLD", "FOCUS",    "BLUR",
                                           "BACK",  "START",   "SIGNAL", "END",  "CONDITION"};
    static const char *const comparisons[] = {"EQUAL",   "UNEQUAL", "LESS",
                                              "GREATER", "AT_MOST", "AT_LEAST"};
    const struct handler *handler = run->handler;
    buffer_printf(code, "{.trigger = MORF__ON_%s,",
                  run->cue ? triggers[handler->trigger] : "INPUT");
    if (handler->trigger != TRIGGER_BACK && handler->trigger != TRIGGER_START)
        buffer_printf(code, " .subject = %s,", subject_of(e, run));
    buffer_printf(code, " .deed = MORF__%s_%s, .target = %s", run->cue ? "CUE" : "IF",
                  run->cue ? DEEDS[run->cue->kind] : comparisons[handler->condition.kind],
                  target_of(e, run));
    if (!run->cue || run->cue->kind == DO_SET || run->cue->kind == DO_ADD)
        buffer_printf(code, ", .value = %s", integer_literal(e, run->value));
    if (run->more)
        buffer_printf(
            code, ", .more = %zu, .subject_step = %d, .target_step = %d, .value_step = %d",
            run->more, (int)run->subject_step, (int)run->target_step, (int)run->value_step);
    put(code, "},");
}

static const char *statement_for(const struct emitter *e, enum handler_cue_kind kind)
{
    const char *name = e->prefix;
    switch (kind) {
    case DO_PLAY:
        return TEXT(e, "%s_play(self, target);", name);
    case DO_REQUEST:
        return TEXT(e, "%s_request(self, target);", name);
    case DO_STOP:
        return TEXT(e, "%s_stop(self, target);", name);
    case DO_SIGNAL:
        return TEXT(e, "morf__raise(&self->core, &%s_program, MORF_EVENT_SIGNAL, target, 0);",
                    name);
    case DO_SET:
        return TEXT(e, "%s_change_input(self, target, value);", name);
    case DO_ADD:
        return TEXT(e,
                    "%s_change_input(self, target, morf__held_sum(%s_input(self, target), value));",
                    name, name);
    case DO_TOGGLE:
        return TEXT(e, "%s_change_input(self, target, !%s_input(self, target));", name, name);
    case DO_FOCUS:
        break;
    }
    return TEXT(e, "morf__touch_focus(&self->core, &%s_touch_program, target);", name);
}

static void put_change_input(const struct emitter *e, struct buffer *code)
{
    const char *name = e->prefix;
    struct buffer body = new_code(e);
    put(&body, "int32_t before = %s_input(self, input);", name);
    put(&body, "%s_set_input(self, input, value);", name);
    put(&body, "if (%s_input(self, input) != before)", name);
    put(&body, "morf__raise(&self->core, &%s_program, MORF_EVENT_INPUT, input, 0);", name);
    put_function(code,
                 TEXT(e,
                      "static void %s_change_input(%s_layout *self, unsigned input, int32_t value)",
                      name, name),
                 &body, NULL);
}

static void put_obey(const struct emitter *e, struct buffer *code)
{
    bool used[COUNT_OF(DEEDS)] = {false};
    EACH (run, e->plan->cue_runs) {
        if ((*run)->cue)
            used[(*run)->cue->kind] = true;
    }
    if (used[DO_SET] || used[DO_ADD] || used[DO_TOGGLE])
        put_change_input(e, code);
    struct buffer body = new_code(e);
    put(&body, "%s_layout *self = layout;", e->prefix);
    if (!used[DO_SET] && !used[DO_ADD])
        put(&body, "(void)value;");
    put(&body, "switch (deed) {");
    for (enum handler_cue_kind kind = DO_PLAY; kind <= DO_FOCUS; kind++) {
        if (used[kind])
            put(&body, "case MORF__CUE_%s:\n%s\nbreak;", DEEDS[kind], statement_for(e, kind));
    }
    put(&body, "default:\nbreak;\n}");
    put_function(
        code,
        TEXT(e, "static void %s_obey(void *layout, unsigned deed, unsigned target, int32_t value)",
             e->prefix),
        &body, NULL);
}

void put_handlers(struct emitter *e, struct buffer *code)
{
    const char *name = e->prefix;
    put(code, "/* ---- on ---- */\n");
    put_obey(e, code);
    put(code, "static const morf__cue_run %s_cues[] = {", name);
    EACH (run, e->plan->cue_runs)
        put_run(e, code, *run);
    put(code, "};\n");
    put(code, "static const morf__handlers %s_handlers = {", name);
    put(code, ".program = &%s_program,\n.obey = %s_obey,", name, name);
    put(code, ".cues = %s_cues,\n.count = %zu,", name, e->plan->cue_runs.count);
    put(code, ".reactor_at = offsetof(%s_layout, reactor),\n};\n", name);
}
