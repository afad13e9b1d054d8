/* What a loaded action may do: less than one in code, since a program plays it unseen. */
#include "model/loaded.h"
#include "check/properties.h"
#include "morf_core.h"

bool is_loaded_action(const struct node *statement)
{
    for (const struct node *node = statement->children->next; node; node = node->next) {
        if (node->kind == TOK_LOADED)
            return true;
    }
    return false;
}

size_t check_action_name(struct checker *checker, const struct node *name, bool loaded)
{
    struct names *wanted = loaded ? &checker->loaded : &checker->actions;
    struct names *other = loaded ? &checker->actions : &checker->loaded;
    if (names_look_up(checker->diag, wanted, name) != NONE ||
        names_look_up(checker->diag, other, name) == NONE)
        return names_find(checker->diag, wanted, name);
    diag_error(checker->diag, node_location(name),
               loaded ? "\"%s\" is compiled as code, but this needs an action that is `loaded`"
                      : "\"%s\" is `loaded`, so only `perform` or another loaded action starts it",
               name->text);
    return NONE;
}

/* A bit for each number that the step sets. */
static unsigned check_mode(struct checker *checker, const struct object *object,
                           const struct step *step)
{
    const struct mode *mode = &object->modes.at[step->target];
    EACH (setting, mode->settings) {
        if (drive_of(setting->channel) != MORF__DRIVES)
            continue;
        diag_error(checker->diag, step->at,
                   "a loaded action can set only x, y, `depth` and the angles, but this mode "
                   "sets %s",
                   property_name(checker->arena, object, property_of(setting->channel)));
        diag_note(checker->diag, mode->at, "the mode is declared here");
        break;
    }
    return step_drives(object, step);
}

static unsigned check_track(struct checker *checker, const struct track *track)
{
    const struct object *object = &checker->script->objects.at[track->object];
    unsigned drives = 0, counters = 0;
    EACH (step, track->steps) {
        if ((step->kind == STEP_SET || step->kind == STEP_MORF) && step->target != NONE)
            drives |= check_mode(checker, object, step);
        if (step->kind == STEP_MOVE)
            drives |= step_drives(object, step);
        if (step->kind == STEP_MOVE && step->move->untils.count > MORF__LOADED_UNTILS)
            diag_error(checker->diag, step->move->untils.at[MORF__LOADED_UNTILS].at,
                       "this is past the limit of %d `until` lines in a loaded move",
                       MORF__LOADED_UNTILS);
        if (step->kind == STEP_REPEAT && step->count && counters++ == MORF__LOADED_COUNTERS)
            diag_error(checker->diag, step->at,
                       "this is past the limit of %d counted repeats inside each other, in a "
                       "loaded action",
                       MORF__LOADED_COUNTERS);
        counters -= step->kind == STEP_END_REPEAT && step->count;
    }
    if (!(object->exposed & EXPOSE_MOTION) && !checker->has_gaps)
        diag_warning(checker->diag, track->at,
                     "a loaded action drives only objects with `expose motion`, and \"%s\" lacks "
                     "that here",
                     object->name);
    return drives;
}

/* A track, with a bit for each number that it sets: in any way, by `move`, and by `via`. */
struct driver {
    struct track *track;
    unsigned drives, moved, routed;
};

static struct driver driver_of(struct checker *checker, struct track *track)
{
    struct driver driver = {track, check_track(checker, track), 0, 0};
    EACH (step, track->steps) {
        if (step->kind == STEP_MOVE)
            driver.moved |= step_drives(&checker->script->objects.at[track->object], step);
        if (step->kind == STEP_MORF && step->via)
            driver.routed = 1U << MORF__DRIVE_X | 1U << MORF__DRIVE_Y;
    }
    return driver;
}

/* An object has one route, and one motion for each number, so two tracks cannot share those. */
static bool report_sharing(struct checker *checker, const struct action *action,
                           const struct driver *earlier, const struct driver *later)
{
    const struct object *object = &checker->script->objects.at[later->track->object];
    unsigned shared = earlier->drives & later->drives, drive = 0;
    unsigned refused = shared & (earlier->moved | later->moved | (earlier->routed & later->routed));
    if (!shared)
        return false;
    while (!((refused ? refused : shared) >> drive & 1))
        drive++;
    const char *property =
        property_name(checker->arena, object, property_of(DRIVEN_CHANNELS[drive]));
    if (refused)
        diag_error(checker->diag, later->track->at,
                   "two tracks of a loaded action cannot both set %s of \"%s\" if one has `move` "
                   "on it, or both have `via`",
                   property, object->name);
    else if (!later->track->shares)
        diag_warning(checker->diag, later->track->at,
                     "two tracks of \"%s\" set %s of \"%s\"; the later one wins", action->name,
                     property, object->name);
    return true;
}

/* The tracks that one action has on one object. */
struct use {
    const struct action *action;
    size_t count;
    struct driver drivers[MORF__LOADED_TRACKS];
};

static void check_tracks(struct checker *checker, const struct action *action, struct use *uses)
{
    if (!action->tracks.count && !checker->has_gaps && !checker_has_failed(checker))
        diag_error(checker->diag, action->at, "a loaded action needs a track");
    EACH (track, action->tracks) {
        struct use *use = &uses[track->object];
        if (use->action != action)
            *use = (struct use){.action = action};
        const struct driver driver = driver_of(checker, track);
        size_t place = use->count++;
        if (place == MORF__LOADED_TRACKS)
            diag_error(checker->diag, track->at,
                       "this is past the limit of %d tracks on \"%s\" in a loaded action",
                       MORF__LOADED_TRACKS, checker->script->objects.at[track->object].name);
        if (place >= MORF__LOADED_TRACKS)
            continue;
        for (size_t i = 0; i < place; i++) {
            if (report_sharing(checker, action, &use->drivers[i], &driver))
                use->drivers[i].track->shares = track->shares = true;
        }
        use->drivers[place] = driver;
    }
}

/* Each step takes at most two rows and one of everything else, which a row numbers in 16 bits. */
static size_t weight_of(const struct action *action)
{
    size_t weight = 1;
    EACH (track, action->tracks) {
        weight += 1 + track->steps.count;
        EACH (step, track->steps)
            weight += step->kind == STEP_MOVE ? step->move->untils.count : 0;
    }
    return weight;
}

void check_loaded_limits(struct checker *checker)
{
    if (!checker->script->loaded.count)
        return;
    struct use *uses = NEW(checker->arena, struct use, checker->script->objects.count);
    size_t weight = 0;
    EACH (action, checker->script->loaded) {
        if (checker_is_done(checker))
            return;
        if (names_look_up(checker->diag, &checker->actions,
                          checker->loaded.nodes.at[action - checker->script->loaded.at]) != NONE)
            diag_error(checker->diag, action->at, "the action \"%s\" is both loaded and in code",
                       action->name);
        check_tracks(checker, action, uses);
        weight += weight_of(action);
        if (weight >= UINT16_MAX) {
            diag_error(checker->diag, action->at,
                       "here the loaded actions pass the limit of 65,534 steps in one bank");
            return;
        }
    }
}

void check_perform(struct checker *checker, const struct node *name, struct cue *cue)
{
    cue->kind = CUE_PERFORM;
    size_t root = name->next ? names_find(checker->diag, &checker->objects, name->next) : NONE;
    if (root != NONE)
        cue->target =
            map_find_name(&checker->loaded.indices,
                          arena_printf(checker->arena, "%s.%s",
                                       checker->script->objects.at[root].name, name->text));
    if (cue->target == NONE)
        cue->target = check_action_name(checker, name, true);
    cue->value = root == NONE ? MORF_NONE : (int32_t)root;
}
