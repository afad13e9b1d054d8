#include "plan/slices.h"

static unsigned longer(unsigned a, unsigned b)
{
    return a > b ? a : b;
}

unsigned margins_along(const struct plan *plan, size_t object, unsigned axis)
{
    unsigned count = 0;
    for (channel_id side = CHANNEL_SLICE_LEFT + axis; side <= CHANNEL_SLICE_BOTTOM; side += 2)
        count += !slot_is_always(plan_slot(plan, object, side), 0);
    return count;
}

unsigned longest_mosaic(const struct plan *plan, size_t object, unsigned axis)
{
    const struct art *art = &plan->script->art;
    const struct object *shower = &plan->script->objects.at[object];
    unsigned longest = 0;
    /* The program may give it any flipbook, from any bank. */
    if (shower->flipbook != NONE)
        return art->has_mosaic_cels || is_sliced(plan, object) ? MORF__TEXTURE_MAX : 0;
    if (!art->longest_named_mosaic[axis])
        return 0;
    if (shower->exposed & EXPOSE_TEX)
        return art->longest_named_mosaic[axis];
    EACH (mode, shower->modes) {
        const struct setting *setting = mode_setting(mode, CHANNEL_TEXTURE);
        if (setting && setting->value >= 0)
            longest = longer(longest,
                             mosaic_side(&art->textures.at[(size_t)setting->value].picture, axis));
    }
    return longest;
}

bool is_sliced(const struct plan *plan, size_t object)
{
    return margins_along(plan, object, 0) || margins_along(plan, object, 1);
}

bool is_drawn_in_parts(const struct plan *plan, size_t object)
{
    return is_sliced(plan, object) || longest_mosaic(plan, object, 0);
}
