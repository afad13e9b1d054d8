#include "walk/heritage.h"

#include <math.h>

#include "morf_draw_math.h"

/* In pixels: how far a layout can be placed, and how far plain sums are safe. */
#define PLACE_REACH 32768.0
#define SAFE_REACH 500000.0

const struct inherited_info INHERITED[INHERITED_KINDS] = {
    [INHERITED_SPACE] = {"morf__space", "space"},   [INHERITED_SCALE] = {"morf_scale", "scale"},
    [INHERITED_AT] = {"morf_point", "at"},          [INHERITED_Z] = {"morf_coord", "z"},
    [INHERITED_SCISSOR] = {"morf_area", "scissor"}, [INHERITED_OPACITY] = {"uint16_t", "opacity"},
    [INHERITED_SHOWN] = {"bool", "shown"},
};

static const struct heritage root = {.levels = {[INHERITED_AT] = 1},
                                     .keepers = {[INHERITED_AT] = NONE},
                                     .scale = MORF_SCALE_ONE,
                                     .opacity = MORF_OPAQUE,
                                     .reach = PLACE_REACH};

const struct heritage *heritage_above(const struct drawing *drawing, size_t object)
{
    size_t parent = drawing->plan->script->objects.at[object].parent;
    return parent == NONE ? &root : &drawing->heritages[parent];
}

bool heritage_is_near(const struct heritage *heritage)
{
    return heritage->reach < SAFE_REACH;
}

struct heir {
    const struct plan *plan;
    size_t object;
    const struct heritage *above;
    struct heritage *own;
};

static const struct slot *slot_of(const struct heir *heir, channel_id channel)
{
    return plan_slot(heir->plan, heir->object, channel);
}

static int32_t constant(const struct heir *heir, channel_id channel)
{
    return slot_stored(slot_of(heir, channel), slot_of(heir, channel)->initial);
}

static void keep(const struct heir *heir, enum inherited kind)
{
    if (!heir->plan->objects[heir->object].has_children)
        return;
    heir->own->keeps |= 1U << kind;
    heir->own->levels[kind]++;
    heir->own->keepers[kind] = heir->object;
}

static void pass_on_visibility(const struct heir *heir)
{
    const struct slot *visible = slot_of(heir, CHANNEL_VISIBLE);
    const struct slot *opacity = slot_of(heir, CHANNEL_OPACITY);
    heir->own->hidden |= slot_is_always(visible, 0);
    if (heir->own->hidden)
        return;
    if (visible->varies)
        keep(heir, INHERITED_SHOWN);
    if (opacity->varies || (heir->above->levels[INHERITED_OPACITY] && opacity->initial != 1))
        keep(heir, INHERITED_OPACITY);
    else
        heir->own->opacity =
            morf__fade(heir->above->opacity, (uint16_t)constant(heir, CHANNEL_OPACITY));
}

static morf_coord known_length(const struct heir *heir, channel_id channel)
{
    morf_fixed length = constant(heir, channel);
    return heir->above->scale == MORF_SCALE_ONE ? morf__coord_of(length)
                                                : morf__scaled(heir->above->scale, length);
}

static bool scrolls(const struct heir *heir)
{
    return heir->plan->script->objects.at[heir->object].touch.scroll;
}

static void pass_on_origin(const struct heir *heir)
{
    struct heritage *own = heir->own;
    bool scale_varies = heir->above->levels[INHERITED_SCALE];
    if (scale_varies || slot_of(heir, CHANNEL_X)->varies || slot_of(heir, CHANNEL_Y)->varies ||
        scrolls(heir) || !heritage_is_near(own)) {
        keep(heir, INHERITED_AT);
        own->x = own->y = 0;
    } else {
        own->x += known_length(heir, CHANNEL_X);
        own->y += known_length(heir, CHANNEL_Y);
    }

    const struct slot *depth = slot_of(heir, CHANNEL_DEPTH);
    if (!heir->plan->has_lights || slot_is_always(depth, 0))
        return;
    if (scale_varies || depth->varies || heir->above->levels[INHERITED_Z])
        keep(heir, INHERITED_Z);
    else
        own->z = morf__coord_add(own->z, known_length(heir, CHANNEL_DEPTH));
}

static void pass_on_scale(const struct heir *heir)
{
    const struct slot *magni = slot_of(heir, CHANNEL_MAGNI);
    if (slot_is_always(magni, 1))
        return;
    if (magni->varies || heir->above->levels[INHERITED_SCALE])
        keep(heir, INHERITED_SCALE);
    else
        heir->own->scale = morf__magnify(heir->above->scale, constant(heir, CHANNEL_MAGNI));
}

/* A space holds an origin and a scale of its own, so nothing below it needs the flat ones. */
static void pass_on_space(const struct heir *heir)
{
    static const enum inherited flat[] = {INHERITED_AT, INHERITED_Z, INHERITED_SCALE};
    keep(heir, INHERITED_SPACE);
    for (size_t i = 0; i < COUNT_OF(flat); i++)
        heir->own->levels[flat[i]] = 0;
}

static void pass_on(const struct heir *heir)
{
    const struct object_plan *object = &heir->plan->objects[heir->object];
    *heir->own = *heir->above;
    heir->own->keeps = 0;
    heir->own->reach += object->scale_max * fmax(range_magnitude(slot_of(heir, CHANNEL_X)->range),
                                                 range_magnitude(slot_of(heir, CHANNEL_Y)->range));
    if (scrolls(heir))
        heir->own->reach +=
            object->scale_max * range_magnitude(slot_of(heir, CHANNEL_MAGNI)->range) * INT16_MAX;
    pass_on_visibility(heir);
    if (object->under_pivot || plan_turns_children(heir->plan, heir->object)) {
        pass_on_space(heir);
    } else {
        pass_on_origin(heir);
        pass_on_scale(heir);
    }
    if (heir->plan->script->objects.at[heir->object].kind == KIND_WINDOW && !heir->own->hidden)
        keep(heir, INHERITED_SCISSOR);
}

void find_heritages(struct drawing *drawing)
{
    const struct plan *plan = drawing->plan;
    struct heritage *heritages = NEW(plan->arena, struct heritage, plan->script->objects.count);
    drawing->heritages = heritages;
    drawing->levels[INHERITED_AT] = root.levels[INHERITED_AT];
    for (size_t i = 0; i < plan->script->objects.count; i++) {
        pass_on(&(struct heir){plan, i, heritage_above(drawing, i), &heritages[i]});
        for (enum inherited kind = 0; kind < INHERITED_KINDS; kind++) {
            if (heritages[i].levels[kind] > drawing->levels[kind])
                drawing->levels[kind] = heritages[i].levels[kind];
        }
    }
}
