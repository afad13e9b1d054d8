/* Finds the objects that keep their slots in arrays, and the tracks that can then share a machine.
 *
 * A few objects are a family if their tracks have the same form. Many of one kind are a family
 * whatever the forms, since a table costs each of them little, and one loop can draw them all. */
#include "plan/families.h"

#include "plan/flocks.h"

/* Even a few objects pay for a table with this many steps that would each be code. */
enum { UNROLLED_FLOCK_STEPS_MAX = 256 };

static bool has_motion(const struct object_plan *object)
{
    for (channel_id channel = CHANNEL_DEPTH; channel <= CHANNEL_Y; channel++) {
        if (object_slot(object, channel)->moves)
            return true;
    }
    return false;
}

static void add_channels(struct buffer *form, const struct mode *mode)
{
    add_number(form, mode->settings.count);
    EACH (setting, mode->settings)
        buffer_add(form, &setting->channel, sizeof setting->channel);
}

/* All that must be equal for two tracks to share code: everything but values and times. */
static struct buffer form_of(const struct plan *plan, const struct share *share)
{
    const struct track *track = share->poses;
    struct buffer form = {.arena = plan->arena};
    add_number(&form, share->action);
    add_number(&form, sizes_with_both_signs(plan, track));
    EACH (step, track->steps) {
        const uint32_t head[] = {step->kind, step->kind == STEP_REPEAT ? step->count : 0,
                                 step->turning, step->ease ? step->ease->kind : EASE_LINEAR};
        buffer_add(&form, head, sizeof head);
        if (step->ease) {
            const struct ease *ease = step->ease;
            const double shape[] = {ease->x1, ease->y1,    ease->x2,
                                    ease->y2, ease->steps, ease->is_fine};
            buffer_add(&form, shape, sizeof shape);
        }
        if (!step_has_mode(step))
            continue;
        const struct mode *mode = &plan->script->objects.at[track->object].modes.at[step->target];
        const struct setting *visible = mode_setting(mode, CHANNEL_VISIBLE);
        add_number(&form, visible && visible->value == 0);
        add_channels(&form, mode);
    }
    return form;
}

/* Numbers forms, and counts those that have each. */
struct census {
    struct map known;
    size_t *counts; /* with room for a form each */
};

static size_t count_form(struct arena *arena, struct census *census, struct buffer form)
{
    size_t index = map_intern(arena, &census->known, form.bytes, form.size, census->known.count);
    census->counts[index]++;
    return index;
}

static bool sets_modes(const struct track *track)
{
    EACH (step, track->steps) {
        if (step_has_mode(step))
            return true;
    }
    return false;
}

static void note_tracks(struct plan *plan, share_list *shares, struct traits *traits)
{
    struct census census = {.counts = NEW(plan->arena, size_t, shares->count)};
    EACH (share, *shares) {
        struct traits *own = &traits[share->track->object];
        if (!sets_modes(share->track))
            continue;
        const struct share *last = own->shares.count ? own->shares.at[own->shares.count - 1] : NULL;
        share->part = last && last->action == share->action ? last->part + 1 : 0;
        *APPEND(plan->arena, own->shares) = share;
        bool can_share =
            track_can_share(share->track) && !has_motion(&plan->objects[share->track->object]);
        own->stays_apart |= !can_share;
        if (!can_share || plan->script->actions.at[share->action].tracks.count < FAMILY_MIN)
            continue;
        share->poses = poses_of(plan->arena, share->track);
        share->form = count_form(plan->arena, &census, form_of(plan, share));
    }
    EACH (share, *shares) {
        if (share->poses && census.counts[share->form] >= FAMILY_MIN) {
            share->popular = true;
            add_number(&traits[share->track->object].forms, share->form);
        }
    }
}

/* Binds of one input have a form too: their number of stops, and what those set. */
static void note_binds(struct plan *plan, const struct input *input, struct traits *traits,
                       size_t *bind_counts)
{
    struct census census = {.counts = NEW(plan->arena, size_t, input->binds.count)};
    size_t *forms = NEW(plan->arena, size_t, input->binds.count);
    struct input_plan *planned = &plan->inputs[input - plan->script->inputs.at];
    planned->forms = forms;
    EACH (bind, input->binds)
        bind_counts[bind->object] += bind->stops.count > 0;
    EACH (bind, input->binds) {
        forms[bind - input->binds.at] = NONE;
        if (!bind->stops.count || bind_counts[bind->object] > 1 ||
            has_motion(&plan->objects[bind->object]))
            continue;
        struct buffer form = {.arena = plan->arena};
        add_number(&form, bind->stops.count);
        add_channels(&form, &plan->script->objects.at[bind->object].modes.at[bind->stops.at->mode]);
        forms[bind - input->binds.at] = count_form(plan->arena, &census, form);
    }
    EACH (bind, input->binds) {
        size_t *form = &forms[bind - input->binds.at];
        bind_counts[bind->object] = 0;
        if (*form != NONE && census.counts[*form] < FAMILY_MIN)
            *form = NONE;
        if (*form == NONE)
            continue;
        add_number(&traits[bind->object].binds, (size_t)(planned - plan->inputs));
        add_number(&traits[bind->object].binds, *form);
    }
}

static void add_family(struct plan *plan, const object_list *members, bool loose)
{
    struct family *family = NEW(plan->arena, struct family, 1);
    family->loose = loose;
    EACH (member, *members) {
        plan->objects[*member].family = family;
        plan->objects[*member].lane = family->members.count;
        *APPEND(plan->arena, family->members) = *member;
    }
    *APPEND(plan->arena, plan->families) = family;
}

typedef LIST(object_list) group_list;

/* Those of the objects that have no family yet, by their popular forms. */
static group_list group_by_forms(const struct plan *plan, const object_list *objects,
                                 const struct traits *traits)
{
    struct map known = {0};
    group_list groups = {0};
    EACH (object, *objects) {
        const struct traits *own = &traits[*object];
        if (plan->objects[*object].family || !(own->forms.size + own->binds.size))
            continue;
        struct buffer key = {.arena = plan->arena};
        add_number(&key, own->forms.size);
        buffer_add(&key, buffer_text(&own->forms), own->forms.size);
        buffer_add(&key, buffer_text(&own->binds), own->binds.size);
        size_t index = map_intern(plan->arena, &known, key.bytes, key.size, groups.count);
        object_list *group = index < groups.count ? &groups.at[index] : APPEND(plan->arena, groups);
        *APPEND(plan->arena, *group) = *object;
    }
    return groups;
}

static bool has_only_popular_forms(const struct traits *own)
{
    EACH (share, own->shares) {
        if ((*share)->poses && !(*share)->popular)
            return false;
    }
    return true;
}

/* Where all but a few have one form, those few stay apart: so they do not cost the others their
 * step, and adding one changes little code. */
static void add_flock(struct plan *plan, const struct flock *flock, const struct traits *traits)
{
    group_list groups = group_by_forms(plan, &flock->members, traits);
    EACH (group, groups) {
        size_t regular = 0;
        EACH (member, *group)
            regular += has_only_popular_forms(&traits[*member]);
        if (regular >= FAMILY_MIN && flock->members.count - regular < FAMILY_MIN) {
            add_family(plan, group, false);
            return;
        }
    }
    add_family(plan, &flock->members, true);
}

static size_t steps_of(const struct flock *flock, const struct traits *traits)
{
    size_t steps = 0;
    EACH (member, flock->members) {
        EACH (share, traits[*member].shares)
            steps += (*share)->poses && !(*share)->popular ? (*share)->poses->steps.count : 0;
    }
    return steps;
}

void find_families(struct plan *plan, share_list *shares)
{
    size_t count = plan->script->objects.count;
    struct traits *traits = NEW(plan->arena, struct traits, count);
    object_list all = {0};
    for (size_t i = 0; i < count; i++) {
        traits[i].forms.arena = traits[i].binds.arena = plan->arena;
        *APPEND(plan->arena, all) = i;
    }
    note_tracks(plan, shares, traits);
    size_t *bind_counts = NEW(plan->arena, size_t, count);
    EACH (input, plan->script->inputs)
        note_binds(plan, input, traits, bind_counts);

    flock_list flocks = find_flocks(plan, traits);
    bool any_large = false;
    EACH (flock, flocks)
        any_large |= flock->members.count >= LOOSE_FAMILY_MIN;
    EACH (flock, flocks) {
        if (flock->members.count >= FAMILY_MIN &&
            (any_large || steps_of(flock, traits) > UNROLLED_FLOCK_STEPS_MAX))
            add_flock(plan, flock, traits);
    }
    group_list groups = group_by_forms(plan, &all, traits);
    EACH (group, groups) {
        if (group->count >= FAMILY_MIN)
            add_family(plan, group, false);
    }
}
