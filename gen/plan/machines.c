/* Puts every track on a machine: its own, or one that it shares with tracks of the same form. */
#include <math.h>

#include "base/buffer.h"
#include "plan/passes.h"

/* An action counts its quiet tracks down in 32 bits. */
#define QUIET_LENGTH_MAX 4e9

double track_length(const struct track *track)
{
    enum { NESTING_MAX = 64 };
    double totals[NESTING_MAX + 1] = {0};
    size_t depth = 0;
    EACH (step, track->steps) {
        if (step->kind == STEP_REPEAT) {
            totals[++depth] = 0;
        } else if (step->kind == STEP_END_REPEAT) {
            uint32_t count = track->steps.at[step->target].count;
            double body = totals[depth--];
            totals[depth] += count ? fmin(body * count, isinf(body) ? body : 1e30) : HUGE_VAL;
        } else if (step_takes_time(step)) {
            totals[depth] += step->kind == STEP_MOVE ? HUGE_VAL : step->ticks;
        }
    }
    return totals[0];
}

/* Whether the event loop must stop at each of its steps. */
static bool track_is_eventful(const struct track *track)
{
    EACH (step, track->steps) {
        if (step->kind == STEP_SIGNAL || step->kind == STEP_CLIP || step->kind == STEP_MOVE)
            return true;
    }
    double length = track_length(track);
    return track->shares || (isfinite(length) && length > QUIET_LENGTH_MAX);
}

/* All that must be equal for two tracks to share code: everything but values and times. */
static struct buffer form_of(const struct plan *plan, size_t action, const struct track *track)
{
    struct buffer form = {.arena = plan->arena};
    buffer_add(&form, &action, sizeof action);
    EACH (step, track->steps) {
        const uint32_t head[] = {step->kind, step->kind == STEP_REPEAT ? step->count : 0,
                                 step->turning, step->ease ? step->ease->kind : EASE_LINEAR};
        buffer_add(&form, head, sizeof head);
        if (step->ease) {
            const struct ease *ease = step->ease;
            const double shape[] = {ease->x1, ease->y1, ease->x2, ease->y2, ease->steps};
            buffer_add(&form, shape, sizeof shape);
        }
        if (!step_has_mode(step))
            continue;
        const struct mode *mode = &plan->script->objects.at[track->object].modes.at[step->target];
        const struct setting *visible = mode_setting(mode, CHANNEL_VISIBLE);
        const size_t shape[] = {mode->settings.count, visible && visible->value == 0};
        buffer_add(&form, shape, sizeof shape);
        EACH (setting, mode->settings)
            buffer_add(&form, &setting->channel, sizeof setting->channel);
    }
    return form;
}

static bool has_motion(const struct object_plan *object)
{
    for (channel_id channel = CHANNEL_DEPTH; channel <= CHANNEL_Y; channel++) {
        if (object_slot(object, channel)->moves)
            return true;
    }
    return false;
}

struct forms {
    size_t *of_track; /* through all actions in order; NONE for one that must stay single */
    size_t *popularity;
};

static struct forms find_forms(const struct plan *plan)
{
    size_t tracks = 0, next = 0, count = 0;
    for (size_t i = 0; i < plan->script->actions.count; i++)
        tracks += plan->script->actions.at[i].tracks.count;
    struct forms forms = {NEW(plan->arena, size_t, tracks), NEW(plan->arena, size_t, tracks)};
    struct map known = {0};
    for (size_t i = 0; i < plan->script->actions.count; i++) {
        const struct action *action = &plan->script->actions.at[i];
        EACH (track, action->tracks) {
            size_t index = NONE;
            if (action->tracks.count >= FAMILY_MIN && !track_is_eventful(track) &&
                !has_motion(&plan->objects[track->object])) {
                struct buffer form = form_of(plan, i, track);
                index = map_intern(plan->arena, &known, form.bytes, form.size, count);
                count += index == count;
                forms.popularity[index]++;
            }
            forms.of_track[next++] = index;
        }
    }
    for (size_t i = 0; i < tracks; i++) {
        size_t *form = &forms.of_track[i];
        if (*form != NONE && forms.popularity[*form] < FAMILY_MIN)
            *form = NONE;
    }
    return forms;
}

/* Objects are of one family if they have tracks of the same popular forms. */
static void find_families(struct plan *plan, const struct forms *forms)
{
    const struct script *script = plan->script;
    struct buffer *traits = NEW(plan->arena, struct buffer, script->objects.count);
    size_t next = 0;
    EACH (action, script->actions) {
        EACH (track, action->tracks) {
            size_t form = forms->of_track[next++];
            traits[track->object].arena = plan->arena;
            if (form != NONE)
                buffer_add(&traits[track->object], &form, sizeof form);
        }
    }
    struct map known = {0};
    LIST(struct family) groups = {0};
    for (size_t i = 0; i < script->objects.count; i++) {
        if (!traits[i].size)
            continue;
        size_t index =
            map_intern(plan->arena, &known, traits[i].bytes, traits[i].size, groups.count);
        struct family *group =
            index < groups.count ? &groups.at[index] : APPEND(plan->arena, groups);
        *APPEND(plan->arena, group->members) = i;
    }
    EACH (group, groups) {
        if (group->members.count < FAMILY_MIN)
            continue;
        *APPEND(plan->arena, plan->families) = group;
        for (size_t lane = 0; lane < group->members.count; lane++) {
            plan->objects[group->members.at[lane]].family = group;
            plan->objects[group->members.at[lane]].lane = lane;
        }
    }
}

static struct machine *machine_for(struct plan *plan, struct action_plan *action, struct map *teams,
                                   const struct family *family, size_t form)
{
    if (family) {
        const size_t key[] = {family->members.at[0], form};
        size_t index = map_intern(plan->arena, teams, arena_copy(plan->arena, key, sizeof key),
                                  sizeof key, action->machines.count);
        if (index < action->machines.count)
            return &action->machines.at[index];
    }
    struct machine *machine = APPEND(plan->arena, action->machines);
    machine->family = family;
    machine->tracks.count = family ? family->members.count : 1;
    machine->tracks.at = NEW(plan->arena, const struct track *, machine->tracks.count);
    return machine;
}

static bool keeps_step(const struct machine *machine)
{
    const struct track *first = machine->tracks.at[0];
    EACH (track, machine->tracks) {
        for (size_t i = 0; i < first->steps.count; i++) {
            if ((*track)->steps.at[i].ticks != first->steps.at[i].ticks)
                return false;
        }
    }
    return true;
}

/* `twins` counts machines by their first object, and is zero before and after. */
static void time_action(struct action_plan *action, size_t *twins)
{
    double length = 0;
    EACH (machine, action->machines) {
        const struct track *first = machine->tracks.at[0];
        if (machine->family)
            machine->kind = keeps_step(machine) ? MACHINE_LOCKSTEP : MACHINE_ROWS;
        machine->twin = twins[first->object]++;
        machine->eventful = track_is_eventful(first);
        EACH (track, machine->tracks)
            machine->length = fmax(machine->length, track_length(*track));
        if (!machine->eventful)
            length = fmax(length, machine->length);
        action->tick_by_tick |= first->shares;
    }
    action->length = isinf(length) ? MORF_NEVER : (morf_ticks)length;
    EACH (machine, action->machines)
        twins[machine->tracks.at[0]->object] = 0;
}

/* Two tracks of one form that change nothing may have one object: that lane is taken. */
static void drop_repeated_forms(const struct plan *plan, struct forms *forms)
{
    struct map seen = {0};
    size_t next = 0;
    EACH (action, plan->script->actions) {
        EACH (track, action->tracks) {
            size_t *form = &forms->of_track[next++];
            const size_t key[] = {track->object, *form};
            if (*form != NONE &&
                map_intern(plan->arena, &seen, arena_copy(plan->arena, key, sizeof key), sizeof key,
                           next) != next)
                *form = NONE;
        }
    }
}

void form_machines(struct plan *plan)
{
    struct forms forms = find_forms(plan);
    drop_repeated_forms(plan, &forms);
    find_families(plan, &forms);
    size_t *twins = NEW(plan->arena, size_t, plan->script->objects.count);
    struct map teams = {0};
    size_t next = 0;
    for (size_t i = 0; i < plan->script->actions.count; i++) {
        EACH (track, plan->script->actions.at[i].tracks) {
            const struct object_plan *object = &plan->objects[track->object];
            size_t form = forms.of_track[next++];
            const struct family *family = form == NONE ? NULL : object->family;
            struct machine *machine = machine_for(plan, &plan->actions[i], &teams, family, form);
            machine->tracks.at[family ? object->lane : 0] = track;
        }
        time_action(&plan->actions[i], twins);
    }
}
