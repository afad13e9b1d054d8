/* Which conditions can ever hold, and what they and touch must see on the tick that it changes. */
#include "check/states.h"

struct standing {
    bool can_be_disabled;              /* by itself or an ancestor */
    bool holds_taker, holds_focusable; /* it or a descendant is one */
};

static bool ever_disables(const struct object *object)
{
    EACH (mode, object->modes) {
        const struct setting *setting = mode_setting(mode, CHANNEL_DISABLED);
        if (setting && setting->value != 0)
            return true;
    }
    return false;
}

static const struct standing *find_standings(struct arena *arena, const struct script *script)
{
    struct standing *all = NEW(arena, struct standing, script->objects.count);
    for (size_t i = 0; i < script->objects.count; i++) {
        const struct object *object = &script->objects.at[i];
        all[i].can_be_disabled = ever_disables(object) ||
                                 (object->parent != NONE && all[object->parent].can_be_disabled);
    }
    for (size_t i = script->objects.count; i-- > 0;) {
        const struct object *object = &script->objects.at[i];
        all[i].holds_taker |= object->touch.takes;
        all[i].holds_focusable |= object->touch.focusable;
        if (object->parent != NONE) {
            all[object->parent].holds_taker |= all[i].holds_taker;
            all[object->parent].holds_focusable |= all[i].holds_focusable;
        }
    }
    return all;
}

static bool can_hold(const struct script *script, const struct standing *standings,
                     struct condition condition)
{
    if (tests_input(condition))
        return true;
    const struct object *subject = &script->objects.at[condition.subject];
    return condition.kind == CONDITION_DISABLED  ? standings[condition.subject].can_be_disabled
           : condition.kind == CONDITION_FOCUSED ? standings[condition.subject].holds_focusable
           : condition.kind == CONDITION_EDITING ? subject->touch.drag != NULL
                                                 : subject->touch.takes;
}

/* A component cannot know whether its `use` will make it take touch, so it gets no warning. */
static void warn_of_idle_line(struct checker *checker, const struct when *when)
{
    for (const struct expansion *via = when->at.via; via; via = via->at.via) {
        if (via->instance)
            return;
    }
    enum condition_kind kind = when->condition.kind;
    if (kind != CONDITION_DISABLED)
        diag_warning(checker->diag, when->at, "this `when` never holds, since \"%s\" %s",
                     checker->script->objects.at[when->condition.subject].name,
                     kind == CONDITION_FOCUSED   ? "holds nothing with `on tap` or `drag`"
                     : kind == CONDITION_EDITING ? "has no `drag`"
                                                 : "takes no touch; give it a handler");
}

/* Returns whether any line that is left looks at `disable`. */
static bool drop_idle_lines(struct checker *checker, const struct standing *standings)
{
    struct script *script = checker->script;
    bool watches_disabled = false;
    size_t groups = 0;
    EACH (group, script->states.groups) {
        size_t lines = 0;
        EACH (when, group->lines) {
            if (!can_hold(script, standings, when->condition)) {
                warn_of_idle_line(checker, when);
                continue;
            }
            if (tests_input(when->condition))
                script->inputs.at[when->condition.subject].is_watched = true;
            watches_disabled |= when->condition.kind == CONDITION_DISABLED;
            group->lines.at[lines++] = *when;
        }
        group->lines.count = lines;
        if (lines)
            script->states.groups.at[groups++] = *group;
    }
    script->states.groups.count = groups;
    return watches_disabled;
}

static void check_focus_cues(struct checker *checker, struct handler *handler)
{
    size_t kept = 0;
    EACH (cue, handler->cues) {
        const struct object *objects = checker->script->objects.at;
        if (cue->kind != DO_FOCUS || objects[cue->target].touch.focusable)
            handler->cues.at[kept++] = *cue;
        else
            diag_warning(checker->diag, cue->at,
                         "this `focus` has no effect, since \"%s\" has neither `on tap` nor `drag`",
                         objects[cue->target].name);
    }
    handler->cues.count = kept;
}

struct watch {
    const struct script *script;
    const struct standing *standings;
    bool disabled;
};

static bool is_watched(const struct watch *watch, size_t object, size_t index)
{
    const struct mode *mode = &watch->script->objects.at[object].modes.at[index];
    bool touched = watch->standings[object].holds_taker;
    return (touched && mode_setting(mode, CHANNEL_VISIBLE)) ||
           ((touched || watch->disabled) && mode_setting(mode, CHANNEL_DISABLED));
}

static void mark_track(const struct watch *watch, struct track *track)
{
    EACH (step, track->steps) {
        if (step->kind == STEP_SET || step->kind == STEP_MORF)
            track->is_watched |= is_watched(watch, track->object, step->target);
    }
}

void mark_watched(struct checker *checker)
{
    struct script *script = checker->script;
    if (checker_has_failed(checker) || checker->has_gaps)
        return;
    struct watch watch = {script, find_standings(checker->arena, script), false};
    watch.disabled = drop_idle_lines(checker, watch.standings);
    EACH (handler, script->states.handlers) {
        check_focus_cues(checker, handler);
        if (handler->trigger == TRIGGER_CONDITION)
            script->inputs.at[handler->subject].is_watched = true;
    }
    EACH (action, script->actions) {
        EACH (track, action->tracks)
            mark_track(&watch, track);
    }
    EACH (input, script->inputs) {
        EACH (bind, input->binds) {
            if (bind->stops.count)
                input->has_watched_bind |= is_watched(&watch, bind->object, bind->stops.at->mode);
        }
    }
}
