/* The values that each channel can ever take, and what each object inherits. */
#include <math.h>

#include "plan/passes.h"

/* Beyond what any slot holds. */
#define ANY 32768.0

double range_magnitude(struct range range)
{
    return fmax(fabs(range.low), fabs(range.high));
}

void range_include(struct range *range, double value)
{
    range->low = fmin(range->low, value);
    range->high = fmax(range->high, value);
}

static void may_be(struct slot *slot, double low, double high)
{
    range_include(&slot->range, low);
    range_include(&slot->range, high);
}

static void start_object(struct plan *plan, size_t index)
{
    const struct object *object = &plan->script->objects.at[index];
    struct object_plan *planned = &plan->objects[index];
    planned->slot_count = channel_of_vertex(CHANNEL_X, object->vertex_count);
    planned->slots = NEW(plan->arena, struct slot, planned->slot_count);
    for (channel_id channel = 0; channel < planned->slot_count; channel++) {
        const struct setting *first =
            object->modes.count ? mode_setting(object->modes.at, channel) : NULL;
        double value = first ? first->value : channel_default(object->kind, channel);
        if (channel == CHANNEL_FONT && value < 0 && plan->script->art.fonts.count)
            value = 0;
        planned->slots[channel] =
            (struct slot){.initial = value, .range = {value, value}, .channel = channel};
    }
}

static void use_mode(struct plan *plan, size_t object, size_t mode)
{
    EACH (setting, plan->script->objects.at[object].modes.at[mode].settings) {
        struct slot *slot = plan_slot(plan, object, setting->channel);
        slot->written = true;
        range_include(&slot->range, setting->value);
        if (setting->channel == CHANNEL_LIGHT && setting->value >= 0)
            plan->has_lights = plan->objects[(size_t)setting->value].is_light = true;
    }
}

static void use_track(struct plan *plan, const struct track *track)
{
    EACH (step, track->steps) {
        if (step_has_mode(step))
            use_mode(plan, track->object, step->target);
        if (step->kind != STEP_MOVE)
            continue;
        EACH (motion, step->move->motions) {
            struct slot *slot = plan_slot(plan, track->object, motion->channel);
            slot->moves = true;
            may_be(slot, -ANY, ANY);
        }
    }
}

static void expose(struct plan *plan, size_t index)
{
    const struct object *object = &plan->script->objects.at[index];
    struct slot *slots = plan->objects[index].slots;
    for (channel_id channel = CHANNEL_X; channel < plan->objects[index].slot_count; channel++) {
        bool is_position = channel_kind(channel) <= CHANNEL_Y;
        bool has_color =
            channel_vertex(channel) == 0 || object->kind == KIND_LINE || object->kind == KIND_STRIP;
        if (is_position && object->exposed & EXPOSE_POSITION)
            may_be(&slots[channel], -ANY, ANY);
        if (!is_position && has_color && object->exposed & EXPOSE_COLOR)
            may_be(&slots[channel], 0, 255);
    }
    if (object->exposed & EXPOSE_VISIBLE)
        may_be(&slots[CHANNEL_VISIBLE], 0, 1);
    if (!(object->exposed & EXPOSE_TEX) || !plan->named_textures)
        return;
    may_be(&slots[CHANNEL_TEXTURE], -1, (double)plan->script->art.textures.count - 1);
    for (channel_id channel = CHANNEL_U; channel <= CHANNEL_V_SIZE; channel++)
        range_include(&slots[channel].range, channel_default(object->kind, channel));
    if (object->sized_by_texture) {
        may_be(&slots[CHANNEL_WIDTH], 0, MORF_IMAGE_MAX);
        may_be(&slots[CHANNEL_HEIGHT], 0, MORF_IMAGE_MAX);
    }
}

/* An interrupted morf starts the next from its overshoot. Past the target, that settles within
 * twice the overshoot while it is under a half; back from the start, it has no bound. */
static void allow_overshoot(struct plan *plan, const struct track *track, const struct step *step,
                            double **margins)
{
    struct range progress = ease_range(step->ease);
    double margin = progress.low < 0 || progress.high > 1.5 ? HUGE_VAL : 2 * (progress.high - 1);
    if (margin == 0)
        return;
    double **own = &margins[track->object];
    if (!*own)
        *own = NEW(plan->arena, double, plan->objects[track->object].slot_count);
    EACH (setting, plan->script->objects.at[track->object].modes.at[step->target].settings) {
        if (channel_is_number(setting->channel))
            (*own)[setting->channel] = fmax((*own)[setting->channel], margin);
    }
}

static void widen(struct slot *slot, double margin)
{
    double extra = (slot->range.high - slot->range.low) * margin;
    if (extra > 0)
        may_be(slot, fmax(slot->range.low - extra, -ANY), fmin(slot->range.high + extra, ANY));
}

static void inherit(struct plan *plan, size_t index)
{
    const struct script *script = plan->script;
    struct object_plan *planned = &plan->objects[index];
    size_t parent = script->objects.at[index].parent;
    planned->scale_max = 1;
    planned->unscaled = true;
    if (parent == NONE)
        return;
    struct object_plan *above = &plan->objects[parent];
    const struct slot *magni = &above->slots[CHANNEL_MAGNI];
    above->has_children = true;
    planned->scale_max = above->scale_max * range_magnitude(magni->range);
    planned->unscaled = above->unscaled && slot_is_always(magni, 1);
    planned->under_pivot = above->under_pivot || script->objects.at[parent].kind == KIND_PIVOT;
    planned->under_window = above->under_window || script->objects.at[parent].kind == KIND_WINDOW;
    plan->has_windows |= planned->under_window;
}

static void use_inputs(struct plan *plan)
{
    EACH (input, plan->script->inputs) {
        EACH (bind, input->binds) {
            if (!bind->stops.count)
                plan->objects[bind->object].number = bind;
            EACH (stop, bind->stops)
                use_mode(plan, bind->object, stop->mode);
        }
    }
}

void find_ranges(struct plan *plan)
{
    const struct script *script = plan->script;
    double **margins = NEW(plan->arena, double *, script->objects.count);
    for (size_t i = 0; i < script->objects.count; i++) {
        start_object(plan, i);
        expose(plan, i);
        double light = plan_slot(plan, i, CHANNEL_LIGHT)->initial;
        if (light >= 0)
            plan->has_lights = plan->objects[(size_t)light].is_light = true;
    }
    use_inputs(plan);
    EACH (action, script->actions) {
        EACH (track, action->tracks) {
            use_track(plan, track);
            EACH (step, track->steps) {
                if (step->kind == STEP_MORF)
                    allow_overshoot(plan, track, step, margins);
            }
        }
    }
    for (size_t i = 0; i < script->objects.count; i++) {
        for (channel_id channel = 0; channel < plan->objects[i].slot_count; channel++) {
            struct slot *slot = plan_slot(plan, i, channel);
            slot->varies = slot->range.low < slot->range.high;
            if (slot->varies && margins[i])
                widen(slot, margins[i][channel]);
        }
        inherit(plan, i);
    }
}
