#include "model/loaded.h"

#include <string.h>

const enum channel DRIVEN_CHANNELS[MORF__DRIVES] = {
    [MORF__DRIVE_X] = CHANNEL_X,           [MORF__DRIVE_Y] = CHANNEL_Y,
    [MORF__DRIVE_DEPTH] = CHANNEL_DEPTH,   [MORF__DRIVE_ANGLE] = CHANNEL_ANGLE,
    [MORF__DRIVE_XANGLE] = CHANNEL_XANGLE, [MORF__DRIVE_YANGLE] = CHANNEL_YANGLE,
};

unsigned drive_of(channel_id channel)
{
    unsigned drive = 0;
    while (drive < MORF__DRIVES && DRIVEN_CHANNELS[drive] != channel)
        drive++;
    return drive;
}

unsigned exposed_drives(const struct object *object)
{
    if (!(object->exposed & EXPOSE_MOTION))
        return 0;
    return (1U << (kind_has(object->kind, TRAIT_TURNS) ? MORF__DRIVES : MORF__DRIVE_ANGLE)) - 1;
}

unsigned step_drives(const struct object *object, const struct step *step)
{
    unsigned drives = 0;
    if (step->kind == STEP_SET || step->kind == STEP_MORF) {
        EACH (setting, object->modes.at[step->target].settings)
            drives |= 1U << drive_of(setting->channel);
    } else if (step->kind == STEP_MOVE) {
        EACH (motion, step->move->motions)
            drives |= 1U << drive_of(motion->channel);
    }
    return drives & ((1U << MORF__DRIVES) - 1);
}

size_t count_performers(const struct script *script)
{
    size_t count = 0;
    EACH (object, script->objects)
        count += (object->exposed & EXPOSE_MOTION) != 0;
    return count;
}

const struct action *any_action(const struct script *script, size_t index)
{
    if (index < script->actions.count)
        return &script->actions.at[index];
    index -= script->actions.count;
    return index < script->loaded.count ? &script->loaded.at[index] : NULL;
}

struct map instances_by_name(struct arena *arena, const struct script *script)
{
    struct map instances = {0};
    for (size_t i = 0; i < script->instances.count; i++)
        map_intern_name(arena, &instances, script->instances.at[i].name, i);
    return instances;
}

const struct instance *instance_around(const struct script *script, const struct map *instances,
                                       const char *name, size_t length)
{
    while (length--) {
        size_t index = name[length] == '.' ? map_find(instances, name, length) : NONE;
        if (index != NONE)
            return &script->instances.at[index];
    }
    return NULL;
}

const char *name_inside(const struct instance *instance, const char *name)
{
    size_t length = strlen(instance->name);
    return strncmp(name, instance->name, length) == 0 && name[length] == '.' ? name + length + 1
                                                                             : NULL;
}

const char *object_name_inside(const struct script *script, const struct instance *instance,
                               size_t object)
{
    return object == instance->root ? instance->root_name
                                    : name_inside(instance, script->objects.at[object].name);
}
