/* Paints, dashes and sizes morph only between modes of the same form, and path data morphs by a
 * progress from one path to another. This spells both out in plain modes, which later stages treat
 * as any other: a `set` before a `morf`, and in a bind a second stop at the same value. */
#include <string.h>

#include "check/shapes.h"
#include "model/shape.h"

/* The formed groups, and then path data. */
enum { GROUP_DATA = FORMED_COUNT, GROUPS };

static channel_id leader_of(unsigned group)
{
    return group == GROUP_DATA ? CHANNEL_DATA : formed_group(group, true).form;
}

/* What a mode gives to the channels that say a group's form, or -1 if it leaves them alone. */
static double form_in(const struct mode *mode, unsigned group)
{
    const struct setting *leader = mode_setting(mode, leader_of(group));
    if (!leader)
        return -1;
    bool has_count = group != GROUP_DATA && formed_group(group, true).form_count > 1;
    return has_count ? leader[0].value * (STOPS_MAX + 1) + leader[1].value : leader->value;
}

/* Whether a group can have more than one form. */
static bool changes_form(const struct object *object, unsigned group)
{
    double first = form_in(object->modes.at, group);
    EACH (mode, object->modes) {
        if (form_in(mode, group) >= 0 && form_in(mode, group) != first)
            return true;
    }
    return false;
}

static void put_setting(struct arena *arena, struct mode *mode, channel_id channel, double value)
{
    struct setting *old = (struct setting *)mode_setting(mode, channel);
    if (!old) {
        old = APPEND(arena, mode->settings);
        for (; old > mode->settings.at && old[-1].channel > channel; old--)
            *old = old[-1];
    }
    *old = (struct setting){channel, value};
}

static void copy_numbers(struct arena *arena, struct mode *to, const struct mode *from,
                         struct formed group)
{
    EACH (setting, from->settings) {
        if (formed_has(group, setting->channel))
            put_setting(arena, to, setting->channel, setting->value);
    }
}

static struct mode copy_of(struct arena *arena, const struct mode *mode)
{
    struct mode copy = {.name = mode->name, .at = mode->at};
    EACH (setting, mode->settings)
        *APPEND(arena, copy.settings) = *setting;
    return copy;
}

static bool can_morph(const struct script *script, double from, double to)
{
    return from >= 0 && to >= 0 && from != to &&
           script->paths.at[(size_t)from].kin == script->paths.at[(size_t)to].kin;
}

struct speller {
    struct checker *checker;
    struct object *object;
    const bool *changes; /* by group */
};

/* The step that must come before a `morf`, given the form that each group is known to have. */
static void add_lead_in(const struct speller *speller, struct track *track, const struct step *morf,
                        const double *known)
{
    struct checker *checker = speller->checker;
    const struct mode *target = &speller->object->modes.at[morf->target];
    struct mode lead = {.name = target->name, .at = target->at};
    bool unsure = false;
    for (unsigned group = 0; group < GROUPS; group++) {
        double form = form_in(target, group);
        if (!speller->changes[group] || form < 0 || form == known[group])
            continue;
        unsure |= known[group] < 0;
        if (group != GROUP_DATA && known[group] >= 0)
            copy_numbers(checker->arena, &lead, target,
                         formed_group(group, speller->object->has_fill));
        if (group == GROUP_DATA && can_morph(checker->script, known[group], form))
            put_setting(checker->arena, &lead, CHANNEL_DATA_FROM, known[group]);
        if (group == GROUP_DATA &&
            (known[group] < 0 || can_morph(checker->script, known[group], form)))
            put_setting(checker->arena, &lead, CHANNEL_DATA_PROGRESS, 0);
    }
    if ((!lead.settings.count && !unsure) || !checker_spend(checker, morf->at, lead.settings.count))
        return;
    struct step set = {.kind = STEP_SET, .at = morf->at, .prepares = unsure ? morf->target + 1 : 0};
    set.target = add_mode(checker, speller->object, lead);
    if (set.target != NONE)
        *APPEND(checker->arena, track->steps) = set;
}

static void follow_forms(const struct speller *speller, const struct step *step, double *known)
{
    for (unsigned group = 0; group < GROUPS; group++) {
        bool has_mode = step->kind == STEP_SET || step->kind == STEP_MORF;
        double form = has_mode ? form_in(&speller->object->modes.at[step->target], group) : -1;
        known[group] = form < 0 ? known[group] : form;
    }
}

/* A form stays known at the top of a loop only if the loop ends on it too. */
static void enter_loop(const struct speller *speller, const struct track *track, size_t first,
                       double *known)
{
    double last[GROUPS];
    memcpy(last, known, sizeof last);
    for (size_t i = first; i < track->steps.at[first].target; i++)
        follow_forms(speller, &track->steps.at[i], last);
    for (unsigned group = 0; group < GROUPS; group++)
        known[group] = last[group] == known[group] ? known[group] : -1;
}

static void spell_out_track(const struct speller *speller, struct track *track)
{
    const struct track written = *track;
    size_t *places = NEW(speller->checker->arena, size_t, written.steps.count);
    double known[GROUPS];
    for (unsigned group = 0; group < GROUPS; group++)
        known[group] = -1;
    track->steps = (struct track){0}.steps;
    for (size_t i = 0; i < written.steps.count; i++) {
        struct step step = written.steps.at[i];
        if (step.kind == STEP_REPEAT)
            enter_loop(speller, &written, i, known);
        if (step.kind == STEP_MORF)
            add_lead_in(speller, track, &step, known);
        follow_forms(speller, &step, known);
        places[i] = track->steps.count;
        if (step.kind == STEP_END_REPEAT)
            step.target = places[step.target];
        *APPEND(speller->checker->arena, track->steps) = step;
        if (step.kind == STEP_END_REPEAT)
            track->steps.at[step.target].target = places[i];
    }
}

static void add_stop(const struct speller *speller, struct bind *bind, int32_t value,
                     struct mode mode)
{
    struct checker *checker = speller->checker;
    size_t index = checker_spend(checker, bind->at, mode.settings.count)
                       ? add_mode(checker, speller->object, mode)
                       : NONE;
    if (index != NONE)
        *APPEND(checker->arena, bind->stops) = (struct stop){value, index};
}

/* Each stretch between two stops gets ends of its own, so that it can start and end as it must. */
static void spell_out_bind(const struct speller *speller, struct bind *bind)
{
    struct arena *arena = speller->checker->arena;
    const struct bind written = *bind;
    bool concerned = false;
    for (unsigned group = 0; group < GROUPS; group++)
        concerned |=
            speller->changes[group] &&
            mode_setting(&speller->object->modes.at[written.stops.at->mode], leader_of(group));
    if (!concerned)
        return;
    bind->stops = (struct bind){0}.stops;
    EACH (stop, written.stops) {
        struct mode start = copy_of(arena, &speller->object->modes.at[stop->mode]);
        double data = form_in(&start, GROUP_DATA);
        bool has_data = speller->changes[GROUP_DATA] && mode_setting(&start, CHANNEL_DATA);
        if (has_data)
            put_setting(arena, &start, CHANNEL_DATA_FROM, data);
        if (stop + 1 == written.stops.at + written.stops.count) {
            add_stop(speller, bind, stop->value, start);
            break;
        }
        struct mode end = copy_of(arena, &speller->object->modes.at[stop[1].mode]);
        for (unsigned group = 0; group < FORMED_COUNT; group++) {
            if (form_in(&start, group) != form_in(&end, group))
                copy_numbers(arena, &end, &start, formed_group(group, speller->object->has_fill));
        }
        if (has_data)
            put_setting(arena, &end, CHANNEL_DATA_FROM, data);
        if (can_morph(speller->checker->script, data, form_in(&end, GROUP_DATA))) {
            put_setting(arena, &start, CHANNEL_DATA, form_in(&end, GROUP_DATA));
            put_setting(arena, &start, CHANNEL_DATA_PROGRESS, 0);
        }
        add_stop(speller, bind, stop->value, start);
        add_stop(speller, bind, stop[1].value, end);
    }
}

/* Whether any two of an object's paths can morph. If none can, its data simply switches. */
static bool has_kindred_paths(const struct checker *checker, const struct object *object)
{
    struct map first_of_kin = {0};
    EACH (mode, object->modes) {
        double data = form_in(mode, GROUP_DATA);
        if (data >= 0 &&
            map_intern(checker->arena, &first_of_kin, &checker->script->paths.at[(size_t)data].kin,
                       sizeof(size_t), (size_t)data) != (size_t)data)
            return true;
    }
    return false;
}

/* Gives, by group, whether there is anything to spell out. */
static const bool *start_object(struct checker *checker, struct object *object)
{
    bool *changes = NEW(checker->arena, bool, GROUPS);
    for (unsigned group = 0; group < FORMED_COUNT; group++)
        changes[group] = changes_form(object, group);
    changes[GROUP_DATA] = has_kindred_paths(checker, object);
    EACH (mode, object->modes) {
        if (changes[GROUP_DATA] && mode_setting(mode, CHANNEL_DATA)) {
            *mode = copy_of(checker->arena, mode);
            put_setting(checker->arena, mode, CHANNEL_DATA_PROGRESS, 1);
        }
    }
    /* A mode that nothing takes, so that the object has a slot for this. */
    if (changes[GROUP_DATA]) {
        struct mode unused = {.name = "data", .at = object->at};
        put_setting(checker->arena, &unused, CHANNEL_DATA_FROM, -1);
        add_mode(checker, object, unused);
    }
    return changes;
}

static void name_paths(struct script *script, const struct object *object)
{
    EACH (mode, object->modes) {
        double data = form_in(mode, GROUP_DATA);
        struct known_path *path = data < 0 ? NULL : &script->paths.at[(size_t)data];
        if (path && !path->object) {
            path->object = object->name;
            path->mode = mode->name;
        }
    }
}

void spell_out_morphs(struct checker *checker)
{
    struct script *script = checker->script;
    if (checker_has_failed(checker))
        return;
    struct speller *spellers = NEW(checker->arena, struct speller, script->objects.count);
    for (size_t i = 0; i < script->objects.count; i++) {
        struct object *object = &script->objects.at[i];
        name_paths(script, object);
        if ((object->is_shape || object->is_laid_out) && object->modes.count)
            spellers[i] = (struct speller){checker, object, start_object(checker, object)};
    }
    EACH (action, script->actions) {
        EACH (track, action->tracks) {
            if (spellers[track->object].object)
                spell_out_track(&spellers[track->object], track);
        }
    }
    EACH (input, script->inputs) {
        EACH (bind, input->binds) {
            if (spellers[bind->object].object && bind->stops.count)
                spell_out_bind(&spellers[bind->object], bind);
        }
    }
}
