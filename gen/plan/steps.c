/* Follows each machine through its steps, to learn which values are known at compile time. */
#include "plan/passes.h"

/* By channel. Entries from an earlier machine or repeat are told apart by their stamps. */
struct knowledge {
    size_t given;
    size_t machine_stamp, repeat_stamp;
    bool captured, morphed;
};

struct follower {
    struct plan *plan;
    struct machine *machine;
    const struct track *track; /* of the first lane */
    struct knowledge *channels;
    size_t machine_stamp, repeat_stamp;
};

static struct knowledge *knowledge_of(struct follower *follower, channel_id channel)
{
    struct knowledge *known = &follower->channels[channel];
    if (known->machine_stamp != follower->machine_stamp)
        *known = (struct knowledge){.given = NONE, .machine_stamp = follower->machine_stamp};
    return known;
}

static const struct mode *mode_of(const struct follower *follower, const struct step *step)
{
    return &follower->plan->script->objects.at[follower->track->object].modes.at[step->target];
}

static bool same_values(const struct follower *follower, size_t a, size_t b, channel_id channel)
{
    if (a == NONE || b == NONE)
        return false;
    const struct machine *machine = follower->machine;
    channel_id first = machine->family ? unit_start(channel) : channel;
    channel_id end = first + (machine->family ? unit_size(channel) : 1);
    for (size_t lane = 0; lane < machine->tracks.count; lane++) {
        for (channel = first; channel < end; channel++) {
            if (machine_value(follower->plan, machine, lane, a, channel) !=
                machine_value(follower->plan, machine, lane, b, channel))
                return false;
        }
    }
    return true;
}

bool repeat_takes_time(const struct track *track, size_t first)
{
    for (size_t i = first; i < track->steps.at[first].target; i++) {
        if (step_takes_time(&track->steps.at[i]))
            return true;
    }
    return false;
}

static bool repeat_runs_once(const struct track *track, size_t first)
{
    if (track->steps.at[first].count == 1)
        return true;
    for (size_t i = first; i < track->steps.at[first].target; i++) {
        if (track->steps.at[i].kind == STEP_SIGNAL)
            return false;
    }
    return !repeat_takes_time(track, first);
}

/* `last` gives the channel its value at the end of a loop's body, or is NONE for a move. */
static void meet(struct follower *follower, channel_id channel, size_t last)
{
    struct knowledge *known = knowledge_of(follower, channel);
    if (known->repeat_stamp != follower->repeat_stamp &&
        !same_values(follower, known->given, last, channel))
        known->given = NONE;
    known->repeat_stamp = follower->repeat_stamp;
}

/* A value stays known inside a loop only if the body ends on the one with which it began. */
static void enter_loop(struct follower *follower, size_t first)
{
    follower->repeat_stamp++;
    for (size_t i = follower->track->steps.at[first].target; i > first; i--) {
        const struct step *step = &follower->track->steps.at[i];
        if (step_has_mode(step)) {
            EACH (setting, mode_of(follower, step)->settings)
                meet(follower, setting->channel, i);
        } else if (step->kind == STEP_MOVE) {
            EACH (motion, step->move->motions)
                meet(follower, motion->channel, NONE);
        }
    }
}

static void note_morph(struct follower *follower, channel_id channel, struct knowledge *known)
{
    struct machine *machine = follower->machine;
    if (!known->morphed)
        *APPEND(follower->plan->arena, machine->morphed) = channel;
    known->morphed = true;
    if (known->given != NONE || known->captured)
        return;
    known->captured = true;
    *APPEND(follower->plan->arena, machine->captured) = channel;
    EACH (track, machine->tracks)
        plan_slot(follower->plan, (*track)->object, channel)->captured = true;
}

static void take_mode(struct follower *follower, size_t index)
{
    const struct step *step = &follower->track->steps.at[index];
    struct step_plan *planned = &follower->machine->steps[index];
    bool morphs = false;
    EACH (setting, mode_of(follower, step)->settings) {
        channel_id channel = setting->channel;
        struct knowledge *known = knowledge_of(follower, channel);
        if (!plan_slot(follower->plan, follower->track->object, channel)->varies)
            continue;
        if (follower->track->shares || !same_values(follower, known->given, index, channel)) {
            *APPEND(follower->plan->arena, planned->changes) =
                (struct change){channel, known->given};
            if (step->kind == STEP_MORF && channel_is_number(channel)) {
                note_morph(follower, channel, known);
                morphs = true;
            }
        }
        known->given = index;
    }
    if (morphs && step->ease && step->ease->kind == EASE_BEZIER)
        planned->ease = plan_ease(follower->plan, step->ease);
}

static void follow(struct follower *follower)
{
    const struct track *track = follower->track;
    struct step_plan *steps = NEW(follower->plan->arena, struct step_plan, track->steps.count);
    follower->machine->steps = steps;
    follower->machine_stamp++;
    for (size_t i = 0; i < track->steps.count; i++) {
        const struct step *step = &track->steps.at[i];
        steps[i].ease = NONE;
        if (step_has_mode(step)) {
            take_mode(follower, i);
        } else if (step->kind == STEP_MOVE) {
            EACH (motion, step->move->motions)
                knowledge_of(follower, motion->channel)->given = NONE;
        } else if (step->kind == STEP_REPEAT) {
            steps[i].once = steps[step->target].once = repeat_runs_once(track, i);
            if (!steps[i].once)
                enter_loop(follower, i);
        }
    }
}

/* A channel of a shared machine that varies in one lane is stored for all of them. */
static void join_lanes(struct plan *plan, const struct machine *machine)
{
    const struct track *first = machine->tracks.at[0];
    EACH (step, first->steps) {
        if (!step_has_mode(step))
            continue;
        EACH (setting, plan->script->objects.at[first->object].modes.at[step->target].settings) {
            if (plan_slot(plan, first->object, setting->channel)->in_family)
                continue;
            bool varies = false;
            EACH (member, machine->family->members) {
                for (channel_id i = 0; i < unit_size(setting->channel); i++)
                    varies |= plan_slot(plan, *member, unit_start(setting->channel) + i)->varies;
            }
            EACH (member, machine->family->members) {
                struct slot *slot = plan_slot(plan, *member, setting->channel);
                slot->varies = slot->in_family = varies;
            }
        }
    }
}

void follow_steps(struct plan *plan)
{
    size_t most_channels = 0;
    for (size_t i = 0; i < plan->script->objects.count; i++) {
        if (plan->objects[i].slot_count > most_channels)
            most_channels = plan->objects[i].slot_count;
    }
    for (size_t i = 0; i < plan->script->actions.count; i++) {
        EACH (machine, plan->actions[i].machines) {
            if (machine->family)
                join_lanes(plan, machine);
        }
    }
    struct follower follower = {.plan = plan};
    follower.channels = NEW(plan->arena, struct knowledge, most_channels);
    for (size_t i = 0; i < plan->script->actions.count; i++) {
        EACH (machine, plan->actions[i].machines) {
            follower.machine = machine;
            follower.track = machine->tracks.at[0];
            follow(&follower);
        }
    }
}
