/* As a target, the `rest` of a body means the starting values of just the properties that the other
 * modes of the track or bind name. Each such set of values becomes a mode of its own. */
#include <stdlib.h>

#include "check/properties.h"

struct rest_maker {
    bool is_taken[MAX_CHANNELS];
    bool is_named[MAX_CHANNELS]; /* by property */
    LIST(channel_id) key;        /* the object, and then the channels that are taken */
    struct map made;             /* modes, by key */
};

size_t add_mode(struct checker *checker, struct object *object, struct mode mode)
{
    if (object->modes.count == MAX_NAMES) {
        diag_error(checker->diag, mode.at,
                   "a copy of this mode is needed, which is past the limit of 65,535 modes in "
                   "\"%s\"",
                   object->name);
        checker->too_large = true;
        return NONE;
    }
    /* No name in a script has both a quote and a space. */
    mode.name = arena_printf(checker->arena, "\"%s\" %zu", mode.name, object->modes.count);
    *APPEND(checker->arena, object->modes) = mode;
    return object->modes.count - 1;
}

static void take(struct arena *arena, struct rest_maker *maker, channel_id channel)
{
    if (!maker->is_taken[channel])
        *APPEND(arena, maker->key) = channel;
    maker->is_taken[channel] = maker->is_named[property_of(channel)] = true;
}

static size_t find_or_make(struct checker *checker, struct rest_maker *maker, struct object *object)
{
    size_t size = maker->key.count * sizeof(channel_id);
    qsort(maker->key.at + 1, maker->key.count - 1, sizeof(channel_id), compare_channels);
    size_t index = map_find(&maker->made, maker->key.at, size);
    if (index != NONE)
        return index;
    struct mode rest = {.name = "rest", .at = object->modes.at[0].at};
    for (size_t i = 1; i < maker->key.count; i++)
        *APPEND(checker->arena, rest.settings) =
            (struct setting){maker->key.at[i], starting_value(object, maker->key.at[i])};
    index = add_mode(checker, object, rest);
    map_intern(checker->arena, &maker->made, arena_copy(checker->arena, maker->key.at, size), size,
               index);
    return index;
}

size_t narrow_rest(struct checker *checker, size_t index, const size_t *modes, size_t count,
                   struct location at)
{
    struct object *object = &checker->script->objects.at[index];
    if (!checker->rest_maker)
        checker->rest_maker = NEW(checker->arena, struct rest_maker, 1);
    struct rest_maker *maker = checker->rest_maker;
    maker->key.count = 0;
    *APPEND(checker->arena, maker->key) = (channel_id)index;
    for (size_t i = 0; i < count; i++) {
        const struct mode *mode = &object->modes.at[modes[i]];
        if (modes[i] == 0 || !checker_spend(checker, at, mode->settings.count))
            continue;
        EACH (setting, mode->settings)
            take(checker->arena, maker, setting->channel);
    }
    /* A property may have channels that only some lines set, as `alpha` sets FIX. */
    checker_spend(checker, at, object->modes.at[0].settings.count);
    EACH (setting, object->modes.at[0].settings) {
        if (maker->is_named[property_of(setting->channel)])
            take(checker->arena, maker, setting->channel);
    }
    if (maker->key.count == 1 && !checker->has_gaps && !checker_has_failed(checker))
        diag_warning(checker->diag, at,
                     "`rest` has no effect here: it brings back only what the other modes of its "
                     "track or bind set; give the way back a mode of its own");
    for (size_t i = 1; i < maker->key.count; i++)
        maker->is_taken[maker->key.at[i]] = maker->is_named[property_of(maker->key.at[i])] = false;
    return find_or_make(checker, maker, object);
}
