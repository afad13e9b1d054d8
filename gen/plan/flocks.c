#include "plan/flocks.h"

#include <stdlib.h>

/* A group looks at this many larger ones for one to join. */
enum { JOIN_TRIES = 16 };

/* Who sets a channel: nobody, the tracks of a large action on some layer (plus 1), or another. */
enum { OWNER_NONE = 0, OWNER_OTHER = -1 };

static void add_track_channels(const struct plan *plan, const struct track *track, int32_t *marks,
                               int32_t mark)
{
    EACH (step, track->steps) {
        if (!step_has_mode(step))
            continue;
        EACH (setting, plan->script->objects.at[track->object].modes.at[step->target].settings)
            marks[setting->channel] = mark;
    }
}

static int32_t *owners_of(const struct plan *plan, size_t object, const struct traits *own)
{
    int32_t *owners = NEW(plan->arena, int32_t, plan->objects[object].slot_count);
    for (channel_id channel = 0; channel < plan->objects[object].slot_count; channel++) {
        const struct slot *slot = plan_slot(plan, object, channel);
        owners[channel] = slot->written || slot->varies ? OWNER_OTHER : OWNER_NONE;
    }
    EACH (share, own->shares) {
        if ((*share)->poses)
            add_track_channels(plan, (*share)->poses, owners,
                               (int32_t)plan->script->actions.at[(*share)->action].layer + 1);
    }
    return owners;
}

/* What the members of a loose family must all agree on. */
static struct buffer breed_of(const struct plan *plan, size_t index, const struct traits *own)
{
    const struct object *object = &plan->script->objects.at[index];
    size_t channels = plan->objects[index].slot_count;
    struct buffer breed = {.arena = plan->arena};
    add_number(&breed, object->kind);
    add_number(&breed, object->vertex_count);
    add_number(&breed, plan_slot(plan, index, CHANNEL_STRING)->written);
    for (channel_id channel = CHANNEL_FIRST_RARE; channel < CHANNEL_X; channel++)
        buffer_add(&breed, &plan_slot(plan, index, channel)->written, sizeof(bool));
    add_number(&breed, own->binds.size);
    buffer_add(&breed, buffer_text(&own->binds), own->binds.size);
    /* A machine poses a channel in all its lanes, so the tracks that an action has for one object
     * must part the channels in the same way in all of them. */
    for (size_t i = 0; i < own->shares.count; i++) {
        const struct share *share = own->shares.at[i];
        bool parted = share->part || (i + 1 < own->shares.count && own->shares.at[i + 1]->part);
        size_t signs = sizes_with_both_signs(plan, share->track);
        if (!share->poses || !(parted || signs))
            continue;
        int32_t *marks = NEW(plan->arena, int32_t, channels);
        add_track_channels(plan, share->track, marks, 1);
        add_number(&breed, share->action);
        add_number(&breed, signs);
        buffer_add(&breed, marks, channels * sizeof *marks);
    }
    return breed;
}

static flock_list equal_flocks(const struct plan *plan, const struct traits *traits)
{
    struct map breeds = {0}, known = {0};
    flock_list flocks = {0};
    for (size_t i = 0; i < plan->script->objects.count; i++) {
        bool in_large_action = false;
        EACH (share, traits[i].shares)
            in_large_action |= (*share)->poses != NULL;
        if (!in_large_action || traits[i].stays_apart ||
            plan->script->objects.at[i].vertex_count > 2)
            continue;
        struct buffer breed = breed_of(plan, i, &traits[i]);
        struct flock own = {.breed = map_intern(plan->arena, &breeds, breed.bytes, breed.size, i),
                            .owners = owners_of(plan, i, &traits[i]),
                            .channels = plan->objects[i].slot_count};
        struct buffer key = {.arena = plan->arena};
        add_number(&key, own.breed);
        buffer_add(&key, own.owners, own.channels * sizeof *own.owners);
        size_t index = map_intern(plan->arena, &known, key.bytes, key.size, flocks.count);
        struct flock *flock =
            index < flocks.count ? &flocks.at[index] : APPEND(plan->arena, flocks);
        if (!flock->members.count)
            *flock = own;
        *APPEND(plan->arena, flock->members) = i;
    }
    return flocks;
}

/* A few objects must not make many pay for a channel that only they change. */
static bool may_join(const struct flock *large, const struct flock *small)
{
    for (size_t channel = 0; channel < large->channels; channel++) {
        int32_t theirs = large->owners[channel], own = small->owners[channel];
        if (own != OWNER_NONE && theirs != OWNER_NONE && own != theirs)
            return false;
        if (own > 0 && theirs == OWNER_NONE && large->members.count >= LOOSE_FAMILY_MIN &&
            small->members.count * 4 < large->members.count)
            return false;
    }
    return true;
}

static void join(struct arena *arena, struct flock *large, struct flock *small)
{
    for (size_t channel = 0; channel < large->channels; channel++) {
        if (small->owners[channel] != OWNER_NONE)
            large->owners[channel] = small->owners[channel];
    }
    EACH (member, small->members)
        *APPEND(arena, large->members) = *member;
    small->members.count = 0;
}

static int compare_sizes(size_t a, size_t b)
{
    return (a > b) - (a < b);
}

static int by_breed_and_largest_first(const void *first, const void *second)
{
    const struct flock *a = first, *b = second;
    if (a->breed != b->breed)
        return compare_sizes(a->breed, b->breed);
    if (a->members.count != b->members.count)
        return compare_sizes(b->members.count, a->members.count);
    return compare_sizes(a->members.at[0], b->members.at[0]);
}

static int by_number(const void *a, const void *b)
{
    return compare_sizes(*(const size_t *)a, *(const size_t *)b);
}

static void join_flocks(struct arena *arena, flock_list *flocks)
{
    if (flocks->count)
        qsort(flocks->at, flocks->count, sizeof *flocks->at, by_breed_and_largest_first);
    struct flock *hosts[JOIN_TRIES];
    size_t host_count = 0;
    EACH (flock, *flocks) {
        if (host_count && hosts[0]->breed != flock->breed)
            host_count = 0;
        size_t host = 0;
        while (host < host_count && !may_join(hosts[host], flock))
            host++;
        if (host < host_count)
            join(arena, hosts[host], flock);
        else if (host_count < JOIN_TRIES)
            hosts[host_count++] = flock;
    }
}

flock_list find_flocks(const struct plan *plan, const struct traits *traits)
{
    flock_list flocks = equal_flocks(plan, traits);
    join_flocks(plan->arena, &flocks);
    EACH (flock, flocks) {
        if (flock->members.count)
            qsort(flock->members.at, flock->members.count, sizeof(size_t), by_number);
    }
    return flocks;
}
