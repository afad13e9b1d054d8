/* Each property of an object has one owner: a layer, an input, a `when` group or the program. */
#include "check/properties.h"

/* Something that sets properties of one object: a track, a bind, a group, or else the program. */
struct user {
    const struct action *action;
    struct track *track;
    const struct input *input;
    const struct bind *bind;
    const struct when_group *group;
    const char *block_name;      /* of the action or input */
    bool has_error, has_warning; /* one of each is enough */
};

struct users {
    LIST(struct user) all;
};

struct claim {
    const struct object *object; /* claims on earlier objects count for nothing */
    const struct user *user;     /* the latest to make it */
    const struct location *at;
};

struct ledger {
    struct checker *checker;
    const struct object *object;
    struct properties wanted;
    struct claim claims[PROPERTY_COUNT];
};

static bool has_same_owner(const struct user *one, const struct user *other)
{
    if (one->action && other->action)
        return one->action->layer == other->action->layer;
    return !one->action && !other->action && one->input == other->input &&
           one->group == other->group;
}

static const char *owner_name(const struct checker *checker, const struct user *user)
{
    if (user->action)
        return arena_printf(checker->arena, "the layer \"%s\"",
                            checker->script->layers.at[user->action->layer]);
    if (user->group)
        return "a `when`";
    return user->input ? arena_printf(checker->arena, "the input \"%s\"", user->input->name)
                       : "the program";
}

static void report_second_owner(struct ledger *ledger, struct user *user, struct location at,
                                channel_id property)
{
    struct checker *checker = ledger->checker;
    const struct claim *claim = &ledger->claims[property];
    const char *owner = owner_name(checker, claim->user);
    diag_error(checker->diag, at, "%s sets %s of \"%s\", which belongs to %s",
               owner_name(checker, user), property_name(checker->arena, ledger->object, property),
               ledger->object->name, owner);
    diag_note(checker->diag, *claim->at, "%s takes it here; a property can have only one owner",
              owner);
    user->has_error = true;
}

/* Two tracks of one action, or two binds of one input. */
static void report_sharing(struct ledger *ledger, struct user *user, struct location at,
                           channel_id property)
{
    struct checker *checker = ledger->checker;
    const struct claim *claim = &ledger->claims[property];
    if (user->track)
        user->track->shares = claim->user->track->shares = true;
    if (user->has_warning)
        return;
    diag_warning(checker->diag, at, "two %s of \"%s\" set %s of \"%s\"; the later one wins",
                 user->track ? "tracks" : "binds", user->block_name,
                 property_name(checker->arena, ledger->object, property), ledger->object->name);
    diag_note(checker->diag, *claim->at, "the earlier one sets it here");
    user->has_warning = true;
}

static void claim_wanted(struct ledger *ledger, struct user *user, const struct location *at)
{
    for (size_t i = 0; i < ledger->wanted.count; i++) {
        channel_id property = ledger->wanted.at[i];
        struct claim *claim = &ledger->claims[property];
        const struct user *holder = claim->object == ledger->object ? claim->user : NULL;
        if (holder == user)
            continue;
        if (holder && !has_same_owner(holder, user)) {
            if (!user->has_error)
                report_second_owner(ledger, user, *at, property);
            continue;
        }
        if (holder && holder->action == user->action)
            report_sharing(ledger, user, *at, property);
        *claim = (struct claim){ledger->object, user, at};
    }
}

static void want_mode(struct ledger *ledger, size_t index, struct location at)
{
    const struct mode *mode = &ledger->object->modes.at[index];
    if (checker_spend(ledger->checker, at, mode->settings.count))
        properties_of_mode(ledger->object, mode, &ledger->wanted);
}

static void want(struct ledger *ledger, channel_id property)
{
    ledger->wanted.at[ledger->wanted.count++] = property;
}

static void claim_track(struct ledger *ledger, struct user *user)
{
    EACH (step, user->track->steps) {
        ledger->wanted.count = 0;
        if ((step->kind == STEP_SET || step->kind == STEP_MORF) && step->target != NONE) {
            want_mode(ledger, step->target, step->at);
        } else if (step->kind == STEP_CLIP) {
            want(ledger, PROPERTY_CLIP);
        } else if (step->kind == STEP_MOVE) {
            EACH (motion, step->move->motions)
                want(ledger, motion->channel);
        }
        claim_wanted(ledger, user, &step->at);
    }
}

static void claim_bind(struct ledger *ledger, struct user *user)
{
    const struct bind *bind = user->bind;
    ledger->wanted.count = 0;
    if (bind->stops.count)
        want_mode(ledger, bind->stops.at[0].mode, bind->at);
    else
        want(ledger, CHANNEL_STRING);
    claim_wanted(ledger, user, &bind->at);
}

static void claim_group(struct ledger *ledger, struct user *user)
{
    EACH (when, user->group->lines) {
        ledger->wanted.count = 0;
        if (when->named)
            want_mode(ledger, when->named, when->at);
        claim_wanted(ledger, user, &when->at);
    }
}

static struct users *gather_users(struct checker *checker)
{
    struct users *users = NEW(checker->arena, struct users, checker->script->objects.count);
    EACH (action, checker->script->actions) {
        EACH (track, action->tracks)
            *APPEND(checker->arena, users[track->object].all) =
                (struct user){.action = action, .track = track, .block_name = action->name};
    }
    EACH (input, checker->script->inputs) {
        EACH (bind, input->binds)
            *APPEND(checker->arena, users[bind->object].all) =
                (struct user){.input = input, .bind = bind, .block_name = input->name};
    }
    EACH (group, checker->script->states.groups)
        *APPEND(checker->arena, users[group->object].all) = (struct user){.group = group};
    return users;
}

void check_owners(struct checker *checker)
{
    struct users *users = gather_users(checker);
    struct ledger *ledger = NEW(checker->arena, struct ledger, 1);
    ledger->checker = checker;
    struct user program = {0};
    struct location exposed_at;
    for (size_t i = 0; i < checker->script->objects.count; i++) {
        ledger->object = &checker->script->objects.at[i];
        if (ledger->object->exposed) {
            exposed_at = node_location(checker->facts[i].expose);
            properties_exposed(ledger->object, &ledger->wanted);
            claim_wanted(ledger, &program, &exposed_at);
        }
        EACH (user, users[i].all) {
            if (checker_is_done(checker))
                return;
            if (user->track)
                claim_track(ledger, user);
            else if (user->group)
                claim_group(ledger, user);
            else
                claim_bind(ledger, user);
        }
        checker->facts[i].owns_string = ledger->claims[CHANNEL_STRING].object == ledger->object;
    }
}
