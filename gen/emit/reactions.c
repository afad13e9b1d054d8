#include "emit/reactions.h"

#include "emit/touch.h"

static bool has_groups(const struct emitter *e)
{
    return e->plan->group_forms.count > 0;
}

bool has_reactor(const struct emitter *e)
{
    return has_groups(e) || e->plan->cue_runs.count;
}

bool reacts_to_touch(const struct emitter *e)
{
    return script_takes_touch(e->script) &&
           (has_groups(e) || has_cues_for(e, TRIGGER_PRESS, TRIGGER_BACK));
}

bool watches_inputs(const struct emitter *e)
{
    EACH (input, e->script->inputs) {
        if (input->is_watched)
            return has_reactor(e);
    }
    return false;
}

bool hears_events(const struct emitter *e)
{
    return has_cues_for(e, TRIGGER_START, TRIGGER_CONDITION);
}

void put_reaction_members(const struct emitter *e, struct buffer *header)
{
    if (has_reactor(e))
        put(header, "morf__reactor reactor;");
    put_group_members(e, header);
}

static void put_input_setters(const struct emitter *e, struct buffer *code)
{
    const char *name = e->prefix;
    struct buffer body = new_code(e);
    put(&body, "int32_t now = %s_input(self, input);", name);
    put(&body, "if (now == before)\nreturn;");
    if (has_groups(e))
        put(&body, "morf__mark_stale(&self->reactor, MORF__WATCHES_INPUT(input));");
    if (has_cues_for(e, TRIGGER_CONDITION, TRIGGER_CONDITION))
        put(&body, "morf__notice_input(&self->core, &%s_handlers, input, before, now);", name);
    put(&body, "morf__settle(&self->core, &%s_program);", name);
    put_function(
        code,
        TEXT(e, "static void %s_notice_input(%s_layout *self, unsigned input, int32_t before)",
             name, name),
        &body, NULL);
    for (int jumps = 0; jumps < 2; jumps++) {
        const char *setter = TEXT(e, "%s_%s_input", name, jumps ? "jump" : "set");
        body = new_code(e);
        put(&body, "int32_t before = %s_input(self, input);", name);
        put(&body, "%s_quietly(self, input, value);", setter);
        put(&body, "%s_notice_input(self, input, before);", name);
        put_function(
            code, TEXT(e, "void %s(%s_layout *self, unsigned input, int32_t value)", setter, name),
            &body, NULL);
    }
}

static bool has_items(const struct emitter *e)
{
    EACH (form, e->plan->group_forms) {
        EACH (member, (*form)->members) {
            if (member->item != NONE)
                return true;
        }
    }
    return false;
}

static void put_touched(const struct emitter *e, struct buffer *code)
{
    const char *name = e->prefix;
    struct buffer body = new_code(e);
    put(&body, "%s_layout *self = layout;", name);
    if (has_groups(e))
        put(&body, "if (event == MORF__ON_STATE)\nmorf__mark_touched(&self->reactor, id);");
    if (has_items(e))
        put(&body, "if (event == MORF__ON_ITEM)\nmorf__jump_groups(&self->core, &%s_groups, id);",
            name);
    if (has_cues_for(e, TRIGGER_PRESS, TRIGGER_BACK))
        put(&body,
            "if (event <= MORF__ON_BACK)\n"
            "morf__run_handlers(&self->core, &%s_handlers, event, id);",
            name);
    put_function(code,
                 TEXT(e, "static void %s_touched(void *layout, unsigned event, unsigned id)", name),
                 &body, NULL);
}

static bool watches_disabled(const struct emitter *e)
{
    EACH (form, e->plan->group_forms) {
        EACH (when, (*form)->members.at[0].group->lines) {
            if (when->condition.kind == CONDITION_DISABLED)
                return true;
        }
    }
    return false;
}

static void put_react(const struct emitter *e, struct buffer *code)
{
    const char *name = e->prefix;
    struct buffer body = new_code(e);
    put(&body, "if (!morf__begin_reaction(&self->core, &self->reactor))\nreturn;");
    if (watches_disabled(e))
        put(&body, "/* A track or a bind may have changed it. */\n"
                   "self->reactor.stale |= MORF__WATCHES_DISABLED;");
    put(&body, "do {");
    if (hears_events(e))
        put(&body, "morf__hear_events(&self->core, &%s_handlers);", name);
    if (has_groups(e))
        put(&body, "morf__aim_groups(&self->core, &%s_groups);", name);
    if (e->touch)
        put(&body, "if (%s)\nself->reactor.again = true;", touch_review(e));
    put(&body, "} while (morf__react_again(&self->core, &self->reactor));");
    put_function(code, TEXT(e, "static void %s_react(%s_layout *self)", name, name), &body, NULL);
}

void put_reactions(struct emitter *e, struct buffer *code)
{
    if (!has_reactor(e))
        return;
    if (has_groups(e))
        put_groups(e, code);
    if (e->plan->cue_runs.count)
        put_handlers(e, code);
    if (watches_inputs(e))
        put_input_setters(e, code);
    if (reacts_to_touch(e))
        put_touched(e, code);
    put_react(e, code);
}

void put_reaction_starts(const struct emitter *e, struct buffer *first, struct buffer *last)
{
    const char *name = e->prefix;
    if (has_groups(e))
        put(first, "morf__start_groups(&self->core, &%s_groups);", name);
    if (hears_events(e))
        put(first, "self->core.handler = morf__ignore_event;");
    if (e->touch)
        put(last, "morf__settle(&self->core, &%s_program);", name);
    if (!has_cues_for(e, TRIGGER_START, TRIGGER_START))
        return;
    put(last, "/* Events wait in the queue for %s_listen. */", name);
    put(last, "self->core.dispatching = true;");
    put(last, "morf__run_handlers(&self->core, &%s_handlers, MORF__ON_START, 0);", name);
    put(last, "morf__settle(&self->core, &%s_program);", name);
    put(last, "self->core.dispatching = false;");
}
