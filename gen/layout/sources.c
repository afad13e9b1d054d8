/* What layout starts from: the channels that the script sets, the screen and the language. */
#include <math.h>

#include "layout/solver.h"
#include "morf_prim.h"

void find_moved_objects(struct solver *s)
{
    EACH (array, s->script->arrays) {
        for (size_t i = 0; i < array->count && array->pitch != 0; i++) {
            struct layout_item *item = item_of(s, array->roots[i]);
            item->is_recycled = true;
            item->is_spare = i > 0;
        }
    }
    EACH (action, s->script->actions) {
        EACH (track, action->tracks) {
            EACH (step, track->steps)
                item_of(s, track->object)->is_moved |= step->kind == STEP_MOVE || step->via;
        }
    }
}

/* Whether anything but a mode can set the channel. */
static bool is_driven(const struct solver *s, size_t index, channel_id channel)
{
    const struct object *object = object_of(s, index);
    if (channel >= CHANNEL_X)
        return object->exposed || item_of(s, index)->is_moved;
    if (channel == CHANNEL_WIDTH || channel == CHANNEL_HEIGHT)
        return object->exposed & EXPOSE_SIZE ||
               (object->exposed & EXPOSE_TEX && takes_texture_side(object, channel));
    if (channel == CHANNEL_WIDTH_FORM || channel == CHANNEL_HEIGHT_FORM)
        return object->exposed & EXPOSE_SIZE;
    if (channel == CHANNEL_ITEM_PLACE || channel == CHANNEL_HAS_ITEM)
        return item_of(s, index)->is_recycled;
    return channel == CHANNEL_VISIBLE && object->exposed & EXPOSE_VISIBLE;
}

/* The planner knows better which modes are used, and how far a curve overshoots: it narrows the
 * ranges that this gives. */
struct formula *given(struct solver *s, size_t index, channel_id channel)
{
    const struct object *object = object_of(s, index);
    unsigned shift = sort_info(channel_sort(channel)).shift;
    double low = starting_value(object, channel), high = low;
    EACH (mode, object->modes) {
        const struct setting *setting = mode_setting(mode, channel);
        low = setting ? fmin(low, setting->value) : low;
        high = setting ? fmax(high, setting->value) : high;
    }
    if (low == high && !is_driven(s, index, channel))
        return formula_number(s->all, (int32_t)floor(ldexp(low, (int)shift) + 0.5), shift);
    struct formula source = {.kind = FORMULA_CHANNEL,
                             .object = index,
                             .part = channel,
                             .shift = (uint8_t)shift,
                             .low = -INT32_MAX,
                             .high = INT32_MAX,
                             .is_whole = !shift};
    if (!channel_is_number(channel)) {
        source.low = is_driven(s, index, channel) ? 0 : (int32_t)ldexp(low, (int)shift);
        source.high = (int32_t)ldexp(fmax(high, 1), (int)shift);
    }
    return formula_like(s->all, source);
}

struct formula *given_is(struct solver *s, size_t object, channel_id channel, int32_t value)
{
    return APPLY(EQUAL, given(s, object, channel), formula_number(s->all, value, 0));
}

struct formula *screen_side(struct solver *s, unsigned axis)
{
    if (!s->script->is_resizable)
        return PIXELS((int32_t)(axis ? s->script->screen_height : s->script->screen_width));
    return formula_like(s->all, (struct formula){.kind = FORMULA_SCREEN,
                                                 .part = axis,
                                                 .shift = MORF_FIXED_BITS,
                                                 .low = MORF_FIXED(1),
                                                 .high = MORF_FIXED(MORF_SCREEN_MAX),
                                                 .is_whole = true});
}

struct formula *language_direction(struct solver *s)
{
    int32_t *directions = NEW(s->arena, int32_t, s->all->languages);
    for (size_t i = 0; i < s->script->languages.count; i++)
        directions[i] = s->script->languages.at[i].is_right_to_left;
    return formula_by_language(s->all, directions, 0);
}
