/* Loaded actions: what they drive, and what their names mean inside an instance. */
#ifndef GEN_MODEL_LOADED_H
#define GEN_MODEL_LOADED_H

#include "model/script.h"
#include "morf_loaded_format.h"

/* By MORF__DRIVE. */
extern const enum channel DRIVEN_CHANNELS[MORF__DRIVES];

/* MORF__DRIVES for a channel that no loaded action can set. */
unsigned drive_of(channel_id channel);

/* These give a bit for each MORF__DRIVE. */
unsigned exposed_drives(const struct object *object);
unsigned step_drives(const struct object *object, const struct step *step);

/* The number of objects with `expose motion`. */
size_t count_performers(const struct script *script);

/* Actions in code and then the loaded ones, as the host commands number them. NULL past those. */
const struct action *any_action(const struct script *script, size_t index);

/* Indices of the script's instances, by their names. */
struct map instances_by_name(struct arena *arena, const struct script *script);

/* The innermost instance that holds what the first `length` bytes name, or NULL. */
const struct instance *instance_around(const struct script *script, const struct map *instances,
                                       const char *name, size_t length);

/* A name less that of the instance and a dot; NULL if it does not begin so. */
const char *name_inside(const struct instance *instance, const char *name);

/* The same for an object, of which the root has its component's name for it. */
const char *object_name_inside(const struct script *script, const struct instance *instance,
                               size_t object);

#endif
