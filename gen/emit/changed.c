#include "emit/changed.h"

#include "emit/sharing.h"

/* With more tests than this, asking costs more than it saves. */
enum { HIDERS_MAX = 8 };

static const struct slot *visibility(const struct emitter *e, size_t object)
{
    return plan_slot(e->plan, object, CHANNEL_VISIBLE);
}

static size_t parent_of(const struct emitter *e, size_t object)
{
    return e->script->objects.at[object].parent;
}

static bool never_shows(const struct emitter *e, size_t object)
{
    while (object != NONE && !slot_is_always(visibility(e, object), 0))
        object = parent_of(e, object);
    return object != NONE;
}

/* The nearest object, from this one up, that is not always shown; or NONE. */
static size_t hider_of(const struct emitter *e, size_t object)
{
    while (object != NONE && slot_is_always(visibility(e, object), 1))
        object = parent_of(e, object);
    return object;
}

/* The same among the objects that have no twins, and so are outside the instances that share
 * code. */
static size_t outer_hider_of(const struct emitter *e, size_t object)
{
    object = hider_of(e, object);
    while (object != NONE && has_twins(&e->script->objects.at[object]))
        object = hider_of(e, parent_of(e, object));
    return object;
}

void compare_hiders(struct emitter *e)
{
    e->hiders_differ = NEW(e->arena, bool, e->script->objects.count);
    for (size_t i = 0; i < e->script->objects.count; i++) {
        size_t first = e->script->objects.at[i].twin;
        e->hiders_differ[first] |= first != i && outer_hider_of(e, i) != outer_hider_of(e, first);
    }
}

void add_changed(struct changed *changed, size_t object, bool may_hide)
{
    struct emitter *e = changed->e;
    changed->always |= e->plan->objects[object].carries_light;
    if (changed->always || never_shows(e, object))
        return;
    size_t hider = hider_of(e, may_hide ? parent_of(e, object) : object);
    /* Shared code cannot ask each instance's own surroundings, and so takes it to show. */
    if (e->writing && e->hiders_differ[e->script->objects.at[object].twin])
        hider = NONE;
    EACH (known, changed->hiders) {
        if (*known == hider)
            return;
    }
    *APPEND(e->arena, changed->hiders) = hider;
    changed->always = hider == NONE || changed->hiders.count > HIDERS_MAX;
}

const char *any_shows(const struct changed *changed)
{
    const struct emitter *e = changed->e;
    if (changed->always || !changed->hiders.count)
        return changed->always ? "true" : "false";
    struct buffer test = new_code(e);
    EACH (hider, changed->hiders) {
        bool bracketed = changed->hiders.count > 1 && hider_of(e, parent_of(e, *hider)) != NONE;
        buffer_printf(&test, "%s%s", test.size ? " || " : "", bracketed ? "(" : "");
        for (size_t object = *hider; object != NONE; object = hider_of(e, parent_of(e, object))) {
            buffer_printf(&test, "%s%s", object == *hider ? "" : " && ",
                          slot_own_place(e, object, CHANNEL_VISIBLE));
        }
        buffer_puts(&test, bracketed ? ")" : "");
    }
    return buffer_text(&test);
}

void put_changed(const struct changed *changed, struct buffer *code)
{
    if (!changed->always && changed->hiders.count)
        put(code, "if (%s)", any_shows(changed));
    if (changed->always || changed->hiders.count)
        put(code, "self->core.changed = true;");
}

void put_machine_changed(const struct machine_site *site, struct buffer *code, bool may_hide)
{
    struct changed changed = {.e = site->e};
    /* Asking each of many objects would cost more than it saves, so only their ancestors are. */
    EACH (track, site->machine->tracks)
        add_changed(&changed, (*track)->object, may_hide || site->machine->tracks.count > 1);
    put_changed(&changed, code);
}
