/* Follows each machine through its steps, to learn which values are known at compile time. */
#include "model/shape.h"
#include "plan/families.h"

/* By channel. Entries from an earlier machine or repeat are told apart by their stamps. */
struct knowledge {
    size_t given;
    size_t machine_stamp, repeat_stamp;
    bool captured;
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
    /* What holds for one instance by chance must not change the code that it shares. */
    const struct step *steps = follower->track->steps.at;
    if (has_twins(&follower->plan->script->objects.at[follower->track->object]) &&
        steps[a].target != steps[b].target)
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
        /* A step that `prepares` may change that one unseen. */
        known->given = channel == CHANNEL_DATA_FROM ? NONE : index;
    }
    if ((morphs || step->via) && step->ease && step->ease->kind == EASE_BEZIER)
        planned->ease = plan_ease(&follower->plan->eases, step->ease);
}

/* A step that `prepares` may make a paint's or a dash's numbers jump. */
static void forget_formed(struct follower *follower, const struct step *step)
{
    const struct object *object = &follower->plan->script->objects.at[follower->track->object];
    EACH (setting, object->modes.at[step->prepares - 1].settings) {
        for (unsigned group = 0; group < FORMED_COUNT; group++) {
            if (formed_has(formed_group(group, object->has_fill), setting->channel))
                knowledge_of(follower, setting->channel)->given = NONE;
        }
    }
}

static void follow(struct follower *follower, struct machine *machine)
{
    const struct track *track = follower->track = machine->tracks.at[0];
    follower->machine = machine;
    struct step_plan *steps = NEW(follower->plan->arena, struct step_plan, track->steps.count);
    follower->machine->steps = steps;
    follower->machine_stamp++;
    for (size_t i = 0; i < track->steps.count; i++) {
        const struct step *step = &track->steps.at[i];
        steps[i].ease = NONE;
        if (step->prepares)
            forget_formed(follower, step);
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

static void put_in_family(struct plan *plan, const struct family *family, channel_id channel)
{
    EACH (member, family->members) {
        for (channel_id i = 0; i < unit_size(channel); i++) {
            struct slot *slot = plan_slot(plan, *member, unit_start(channel) + i);
            slot->varies = slot->in_family = true;
        }
    }
}

static size_t varying_lanes(const struct plan *plan, const struct family *family,
                            channel_id channel)
{
    size_t count = 0;
    EACH (member, family->members) {
        bool varies = false;
        for (channel_id i = 0; i < unit_size(channel); i++)
            varies |= plan_slot(plan, *member, unit_start(channel) + i)->varies;
        count += varies;
    }
    return count;
}

/* A channel that lanes share code for is stored for all of them, if it varies in one. `seen` holds
 * `stamp` for the channels that have been looked at. */
static void join_mode(struct plan *plan, const struct family *family, const struct mode *mode,
                      size_t *seen, size_t stamp)
{
    EACH (setting, mode->settings) {
        if (seen[setting->channel] != stamp && varying_lanes(plan, family, setting->channel))
            put_in_family(plan, family, setting->channel);
        seen[setting->channel] = stamp;
    }
}

/* So is one that varies in most of a large family for any other reason: one loop then draws them.
 */
static void join_the_rest(struct plan *plan, const struct family *family)
{
    for (channel_id channel = 0;
         family->members.count >= LOOSE_FAMILY_MIN && channel < CHANNEL_KINDS; channel++) {
        if (channel != CHANNEL_STRING && !channel_is_rare(channel) &&
            2 * varying_lanes(plan, family, channel) > family->members.count)
            put_in_family(plan, family, channel);
    }
}

static void join_lanes(struct plan *plan, size_t most_channels)
{
    const struct script *script = plan->script;
    size_t *seen = NEW(plan->arena, size_t, most_channels), stamp = 0;
    for (size_t i = 0; i < script->actions.count; i++) {
        EACH (machine, plan->actions[i].machines) {
            stamp++;
            EACH (track, machine->tracks) {
                EACH (step, (*track)->steps) {
                    if (machine->family && step_has_mode(step))
                        join_mode(plan, machine->family,
                                  &script->objects.at[(*track)->object].modes.at[step->target],
                                  seen, stamp);
                }
            }
        }
    }
    for (size_t i = 0; i < script->inputs.count; i++) {
        EACH (team, plan->inputs[i].teams) {
            const struct bind *bind = team->binds[0];
            join_mode(plan, team->family,
                      &script->objects.at[bind->object].modes.at[bind->stops.at->mode], seen,
                      ++stamp);
        }
    }
    EACH (family, plan->families)
        join_the_rest(plan, *family);
}

/* A crowd has no steps of its own, but its lanes still tell which slots a morf may start from. */
static void follow_lanes(struct follower *follower, const struct machine *crowd)
{
    EACH (track, crowd->tracks) {
        struct machine alone = {.tracks = {.at = track, .count = 1}};
        follow(follower, &alone);
        follower->machine = NULL;
    }
}

void follow_steps(struct plan *plan)
{
    size_t most_channels = 0;
    for (size_t i = 0; i < plan->script->objects.count; i++) {
        if (plan->objects[i].slot_count > most_channels)
            most_channels = plan->objects[i].slot_count;
    }
    join_lanes(plan, most_channels);
    struct follower follower = {.plan = plan};
    follower.channels = NEW(plan->arena, struct knowledge, most_channels);
    for (size_t i = 0; i < plan->script->actions.count; i++) {
        EACH (machine, plan->actions[i].machines) {
            if (machine->kind == MACHINE_CROWD)
                follow_lanes(&follower, machine);
            else
                follow(&follower, machine);
        }
    }
}
