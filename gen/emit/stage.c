#include "emit/stage.h"

#include "emit/names.h"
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

static const char *scope_of(const struct emitter *e, const struct instance *instance)
{
    return instance ? public_constant(e, "OBJECT", e->script->objects.at[instance->root].name)
                    : "MORF_NO_ID";
}

static void put_mentions(const struct emitter *e, struct buffer *code,
                         const struct instance *instance, const char *noun,
                         const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *name = instance ? name_inside(instance, names[i]) : names[i];
        if (name)
            put_name(e, code, noun, scope_of(e, instance), name,
                     public_constant(e, noun, names[i]));
    }
}

/* What an instance holds, or with NULL the whole layout. */
static void put_scope(const struct emitter *e, struct buffer *code, const struct instance *instance)
{
    const struct script *script = e->script;
    size_t size_before = code->size;
    for (size_t i = 0, performer = 0; i < script->objects.count; i++) {
        if (!exposed_drives(&script->objects.at[i]))
            continue;
        const char *name =
            instance ? object_name_inside(script, instance, i) : script->objects.at[i].name;
        if (name)
            put_name(e, code, "OBJECT", scope_of(e, instance), name, TEXT(e, "%zu", performer));
        performer++;
    }
    if (code->size == size_before)
        return;
    put_mentions(e, code, instance, "SIGNAL", script->signals.at, script->signals.count);
    put_mentions(e, code, instance, "CALL", script->calls.at, script->calls.count);
}

void put_known_names(const struct emitter *e, struct buffer *code)
{
    const struct script *script = e->script;
    if (!count_performers(script))
        return;
    put_scope(e, code, NULL);
    EACH (instance, script->instances)
        put_scope(e, code, instance);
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
