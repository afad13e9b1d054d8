/* Puts every track on a machine: its own, or one that it shares with others. */
#include <math.h>

#include "plan/families.h"
#include "track/repeated.h"

/* Beyond this many steps, a table is smaller than code, and far quicker to compile. */
enum { UNROLLED_STEPS_MAX = 32 };

/* What a lane of a lockstep machine may cost beside its rows, counted in plain products. */
enum { LOCKSTEP_COST_MAX = 3 };

static size_t number_for(struct arena *arena, struct map *map, size_t first, size_t second,
                         size_t next)
{
    const size_t key[] = {first, second};
    return map_intern(arena, map, arena_copy(arena, key, sizeof key), sizeof key, next);
}

/* Forms the machines of one action. */
struct former {
    struct plan *plan;
    struct action_plan *action;
    struct map teams;
    size_t *family_tracks; /* the action's, by the family's first member */
};

static const struct family *shared_in(const struct former *former, const struct share *share)
{
    const struct family *family = former->plan->objects[share->track->object].family;
    if (!family || !share->poses)
        return NULL;
    bool shared =
        family->loose ? former->family_tracks[family->members.at[0]] >= FAMILY_MIN : share->popular;
    return shared ? family : NULL;
}

static void add_single(struct former *former, const struct track *track)
{
    struct machine *machine = APPEND(former->plan->arena, former->action->machines);
    *APPEND(former->plan->arena, machine->tracks) = track;
}

/* The lanes start with empty tracks: a loose family's members need not all take part. */
static struct machine *team_for(struct former *former, const struct family *family,
                                const struct share *share)
{
    struct arena *arena = former->plan->arena;
    size_t index =
        number_for(arena, &former->teams, family->members.at[0],
                   family->loose ? share->part : share->form, former->action->machines.count);
    if (index < former->action->machines.count)
        return &former->action->machines.at[index];
    struct machine *machine = APPEND(arena, former->action->machines);
    machine->family = family;
    EACH (member, family->members) {
        struct track *empty = NEW(arena, struct track, 1);
        *empty = (struct track){.at = share->track->at, .object = *member};
        *APPEND(arena, machine->tracks) = empty;
    }
    return machine;
}

static void add_track(struct former *former, const struct share *share)
{
    const struct family *family = shared_in(former, share);
    if (family) {
        struct machine *team = team_for(former, family, share);
        const struct track **lane =
            &team->tracks.at[former->plan->objects[share->track->object].lane];
        /* Two tracks of one form that change nothing may have one object. */
        if (!(*lane)->steps.count) {
            *lane = share->poses;
            if (track_has_cues(share->track))
                add_single(former, cues_of(former->plan->arena, share->track));
            return;
        }
    }
    add_single(former, share->track);
}

static bool gives_only_cues(const struct machine *machine)
{
    const struct track *track = machine->tracks.at[0];
    EACH (step, track->steps) {
        if (step_has_mode(step))
            return false;
    }
    return track_has_cues(track) && track_can_share(track);
}

/* Many tracks that only give cues are one crowd, unless another's events come between theirs. */
static void gather_cues(struct arena *arena, struct action_plan *action)
{
    struct machine *machines = action->machines.at;
    for (size_t first = 0, end; first < action->machines.count; first = end + 1) {
        size_t count = 0;
        for (end = first; end < action->machines.count; end++) {
            if (gives_only_cues(&machines[end]))
                count++;
            else if (track_is_eventful(machines[end].tracks.at[0]))
                break;
        }
        struct machine *crowd = NULL;
        for (size_t i = first; count >= FAMILY_MIN && i < end; i++) {
            if (!gives_only_cues(&machines[i]))
                continue;
            if (crowd) {
                *APPEND(arena, crowd->tracks) = machines[i].tracks.at[0];
                machines[i].tracks.count = 0;
            } else {
                crowd = &machines[i];
                crowd->kind = MACHINE_CROWD;
            }
        }
    }
    size_t kept = 0;
    EACH (machine, action->machines) {
        if (machine->tracks.count)
            machines[kept++] = *machine;
    }
    action->machines.count = kept;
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

static enum machine_kind kind_by_form(const struct machine *machine)
{
    bool is_long = machine->tracks.at[0]->steps.count > UNROLLED_STEPS_MAX &&
                   !track_prepares(machine->tracks.at[0]);
    if (!machine->family)
        return machine->tracks.count > 1 ? MACHINE_CROWD : is_long ? MACHINE_LONG : MACHINE_SINGLE;
    if (machine->family->loose || is_long)
        return MACHINE_CROWD;
    if (keeps_step(machine))
        return MACHINE_LOCKSTEP;
    return machine->tracks.count < MORF__ROW_BLOCK ? MACHINE_STAGGERED : MACHINE_CROWD;
}

/* `earlier` counts machines by their first object, and is zero before and after. */
static void time_action(const struct plan *plan, struct action_plan *action, size_t *earlier)
{
    double length = 0;
    EACH (machine, action->machines) {
        const struct track *first = machine->tracks.at[0];
        machine->kind = kind_by_form(machine);
        machine->ordinal = earlier[first->object]++;
        machine->eventful = track_is_eventful(first);
        EACH (track, machine->tracks) {
            machine->length = fmax(machine->length, track_length(*track));
            machine->signed_sizes |= sizes_with_both_signs(plan, *track);
        }
        if (!machine->eventful)
            length = fmax(length, machine->length);
        action->tick_by_tick |= first->shares;
    }
    action->length = isinf(length) ? MORF_NEVER : (morf_ticks)length;
    EACH (machine, action->machines)
        earlier[machine->tracks.at[0]->object] = 0;
}

static void count_family_tracks(struct former *former, const struct share *shares, size_t count,
                                bool adding)
{
    for (size_t i = 0; i < count; i++) {
        const struct family *family = former->plan->objects[shares[i].track->object].family;
        if (family && shares[i].poses) {
            size_t *tracks = &former->family_tracks[family->members.at[0]];
            *tracks = adding ? *tracks + 1 : 0;
        }
    }
}

static void form_bind_teams(struct plan *plan, const struct input *input,
                            struct input_plan *planned)
{
    struct map known = {0};
    EACH (bind, input->binds) {
        const struct object_plan *object = &plan->objects[bind->object];
        size_t *form = &planned->forms[bind - input->binds.at];
        if (!object->family)
            *form = NONE;
        if (*form == NONE)
            continue;
        size_t index = number_for(plan->arena, &known, object->family->members.at[0], *form,
                                  planned->teams.count);
        if (index == planned->teams.count) {
            *APPEND(plan->arena, planned->teams) =
                (struct bind_team){object->family, NEW(plan->arena, const struct bind *,
                                                       object->family->members.count)};
        }
        planned->teams.at[index].binds[object->lane] = bind;
    }
}

void form_machines(struct plan *plan)
{
    const struct script *script = plan->script;
    share_list shares = {0};
    const size_t *originals = original_actions(plan->arena, script);
    for (size_t i = 0; i < script->actions.count; i++) {
        plan->actions[i].original = originals[i];
        if (originals[i] != i)
            continue;
        EACH (track, script->actions.at[i].tracks)
            *APPEND(plan->arena, shares) = (struct share){.action = i, .track = track};
    }
    find_families(plan, &shares);
    size_t *earlier = NEW(plan->arena, size_t, script->objects.count);
    size_t *family_tracks = NEW(plan->arena, size_t, script->objects.count);
    for (size_t i = 0, next = 0; i < script->actions.count; i++) {
        struct former former = {plan, &plan->actions[i], {0}, family_tracks};
        size_t count = script->actions.at[i].tracks.count;
        if (!count || originals[i] != i)
            continue;
        count_family_tracks(&former, &shares.at[next], count, true);
        for (size_t track = 0; track < count; track++)
            add_track(&former, &shares.at[next + track]);
        count_family_tracks(&former, &shares.at[next], count, false);
        next += count;
        gather_cues(plan->arena, former.action);
        time_action(plan, former.action, earlier);
    }
    for (size_t i = 0; i < script->inputs.count; i++)
        form_bind_teams(plan, &script->inputs.at[i], &plan->inputs[i]);
}

/* Of its dearest step. Whatever cannot be a plain product costs about two. */
static size_t lockstep_cost(const struct plan *plan, const struct machine *machine)
{
    size_t most = 0;
    for (size_t i = 0; i < machine->tracks.at[0]->steps.count; i++) {
        size_t cost = 0;
        EACH (change, machine->steps[i].changes) {
            if (machine->tracks.at[0]->steps.at[i].kind == STEP_MORF &&
                channel_is_number(change->channel) && !machine_mixes_rows(plan, machine, i, change))
                cost += machine_mixes(plan, machine, i, change->channel) ? 1 : 2;
        }
        most = cost > most ? cost : most;
    }
    return most;
}

/* Once a family, or for small ones the script, pays for tables, its other machines use them too:
 * they then share keys and code. */
void choose_crowds(struct plan *plan)
{
    bool any = false;
    for (size_t i = 0; i < plan->script->actions.count; i++) {
        EACH (machine, plan->actions[i].machines) {
            if (machine->kind == MACHINE_LOCKSTEP && machine->tracks.count >= LOOSE_FAMILY_MIN &&
                lockstep_cost(plan, machine) > LOCKSTEP_COST_MAX)
                machine->kind = MACHINE_CROWD;
            if (machine->kind == MACHINE_CROWD && machine->family)
                any = plan->objects[machine->family->members.at[0]].family->crowded = true;
        }
    }
    for (size_t i = 0; i < plan->script->actions.count; i++) {
        EACH (machine, plan->actions[i].machines) {
            if (any && machine->kind == MACHINE_STAGGERED)
                plan->objects[machine->family->members.at[0]].family->crowded = true;
        }
    }
    for (size_t i = 0; i < plan->script->actions.count; i++) {
        EACH (machine, plan->actions[i].machines) {
            if (machine->family && machine->family->crowded)
                machine->kind = MACHINE_CROWD;
        }
    }
}
