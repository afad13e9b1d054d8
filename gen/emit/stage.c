/* The tables by which loaded actions find a layout's objects, signals, calls and clips. */
#include <string.h>

#include "emit/names.h"
#include "emit/parts.h"
#include "emit/slots.h"
#include "model/loaded.h"

static const char *drive_place(const struct emitter *e, size_t object, channel_id channel)
{
    size_t lane =
        plan_slot(e->plan, object, channel)->in_family ? e->plan->objects[object].lane : 0;
    return TEXT(e, "offsetof(%s_layout, %s)", e->prefix,
                slot_member(e, object, channel, TEXT(e, "%zu", lane)));
}

void put_performer_places(const struct emitter *e, struct buffer *code)
{
    for (size_t i = 0; i < e->script->objects.count; i++) {
        const struct object *object = &e->script->objects.at[i];
        if (!exposed_drives(object))
            continue;
        put(code, "{\n.drives = {");
        for (unsigned drive = 0; exposed_drives(object) >> drive; drive++)
            put(code, "%s,", drive_place(e, i, DRIVEN_CHANNELS[drive]));
        put(code, "},");
        if (object->flipbook != NONE) {
            put(code, ".player = offsetof(%s_layout, players[%zu]),", e->prefix,
                e->player_number[i]);
            put(code, ".flipbook = %s,",
                public_constant(e, "FLIPBOOK", e->script->art.flipbooks.at[object->flipbook].name));
        }
        put(code, "},");
    }
}

static void put_name(const struct emitter *e, struct buffer *code, const char *noun,
                     const char *scope, const char *name, const char *id)
{
    put(code, "{MORF__NOUN_%s, %s, %s, %s},", noun, scope, string_literal(e->arena, name), id);
}

struct lister {
    const struct emitter *e;
    struct buffer *code;
    struct map instances;
    bool *performs; /* by instance: whether it holds an object with `expose motion` */
};

static void put_inner_name(const struct lister *l, const struct instance *instance,
                           const char *noun, const char *name, const char *id)
{
    put_name(l->e, l->code, noun, public_constant(l->e, "OBJECT", instance->name), name, id);
}

/* As the whole layout knows it, and as each instance around it does. */
static void put_names(const struct lister *l, const char *noun, const char *name, const char *id)
{
    const struct script *script = l->e->script;
    put_name(l->e, l->code, noun, "MORF_NO_ID", name, id);
    const struct instance *instance = instance_around(script, &l->instances, name, strlen(name));
    for (; instance;
         instance = instance_around(script, &l->instances, name, strlen(instance->name))) {
        bool *performs = &l->performs[instance - script->instances.at];
        *performs |= strcmp(noun, "OBJECT") == 0;
        if (*performs)
            put_inner_name(l, instance, noun, name_inside(instance, name), id);
    }
}

static void put_performer_names(const struct lister *l)
{
    const struct script *script = l->e->script;
    size_t count = 0;
    EACH (object, script->objects) {
        if (!exposed_drives(object))
            continue;
        const char *id = TEXT(l->e, "%zu", count++);
        put_names(l, "OBJECT", object->name, id);
        size_t own = map_find_name(&l->instances, object->name);
        if (own == NONE)
            continue;
        l->performs[own] = true;
        put_inner_name(l, &script->instances.at[own], "OBJECT", script->instances.at[own].root_name,
                       id);
    }
}

void put_known_names(const struct emitter *e, struct buffer *code)
{
    const struct script *script = e->script;
    if (!count_performers(script))
        return;
    const struct lister l = {e, code, instances_by_name(e->arena, script),
                             NEW(e->arena, bool, script->instances.count)};
    put_performer_names(&l);
    EACH (signal, script->signals)
        put_names(&l, "SIGNAL", *signal, public_constant(e, "SIGNAL", *signal));
    EACH (call, script->calls)
        put_names(&l, "CALL", *call, public_constant(e, "CALL", *call));
    bool *listed = NEW(e->arena, bool, script->art.flipbooks.count);
    EACH (object, script->objects) {
        if (!exposed_drives(object) || object->flipbook == NONE || listed[object->flipbook])
            continue;
        listed[object->flipbook] = true;
        const struct flipbook *book = &script->art.flipbooks.at[object->flipbook];
        for (size_t i = 0; i < book->clips.count; i++)
            put_name(e, code, "CLIP", public_constant(e, "FLIPBOOK", book->name),
                     book->clips.at[i].name, clip_constant(e, book, i));
    }
}
