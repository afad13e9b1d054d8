/* The values that each channel can ever take, and what each object inherits. */
#include <math.h>
#include <string.h>

#include "model/loaded.h"
#include "model/shape.h"
#include "plan/passes.h"

static void may_be(struct slot *slot, double low, double high)
{
    range_include(&slot->range, low);
    range_include(&slot->range, high);
}

static struct slot slot_holding(channel_id channel, double value)
{
    return (struct slot){.initial = value, .range = {value, value}, .channel = channel};
}

static struct slot **default_rare_slots(struct arena *arena)
{
    struct slot **rare = NEW(arena, struct slot *, RARE_CHANNELS);
    for (channel_id i = 0; i < RARE_CHANNELS; i++) {
        rare[i] = NEW(arena, struct slot, 1);
        *rare[i] = slot_holding(CHANNEL_FIRST_RARE + i, CHANNELS[CHANNEL_FIRST_RARE + i].initial);
    }
    return rare;
}

static void own_rare_slot(struct arena *arena, struct object_plan *planned, struct slot **defaults,
                          channel_id channel)
{
    size_t size = RARE_CHANNELS * sizeof *defaults, i = channel - CHANNEL_FIRST_RARE;
    if (planned->rare == defaults)
        planned->rare = memcpy(arena_alloc(arena, 1, size), defaults, size);
    if (planned->rare[i] == defaults[i])
        planned->rare[i] = memcpy(NEW(arena, struct slot, 1), defaults[i], sizeof(struct slot));
}

static void start_object(struct plan *plan, size_t index, struct slot **defaults)
{
    const struct object *object = &plan->script->objects.at[index];
    struct object_plan *planned = &plan->objects[index];
    planned->slot_count = channel_of_vertex(CHANNEL_X, object->vertex_count);
    planned->usual = NEW(plan->arena, struct slot, planned->slot_count - RARE_CHANNELS);
    planned->rare = defaults;
    for (channel_id channel = 0; channel < planned->slot_count; channel++) {
        if (!channel_is_rare(channel))
            *object_slot(planned, channel) = slot_holding(channel, starting_value(object, channel));
    }
    if (object_slot(planned, CHANNEL_FONT)->initial < 0 && plan->script->art.fonts.count)
        *object_slot(planned, CHANNEL_FONT) = slot_holding(CHANNEL_FONT, 0);
    if (object->is_shape && object->exposed & EXPOSE_COLOR)
        own_rare_slot(plan->arena, planned, defaults, colored_paint(object));
    EACH (mode, object->modes) {
        EACH (setting, mode->settings) {
            if (!channel_is_rare(setting->channel))
                continue;
            own_rare_slot(plan->arena, planned, defaults, setting->channel);
            *object_slot(planned, setting->channel) =
                slot_holding(setting->channel, starting_value(object, setting->channel));
        }
    }
}

/* What runtime/touch sets. */
static void allow_scrolling(struct plan *plan, size_t index, struct slot **defaults)
{
    const struct touch *touch = &plan->script->objects.at[index].touch;
    const struct {
        bool applies;
        channel_id channel;
        double low, high;
    } parts[] = {
        {touch->scroll, CHANNEL_SCROLL_X + (touch->scroll ? touch->scroll->way : 0), -INT16_MAX,
         INT16_MAX},
        {touch->seat, CHANNEL_ITEM_PLACE, -INT16_MAX, INT16_MAX},
        {touch->seat, CHANNEL_HAS_ITEM, 0, 1},
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (!parts[i].applies)
            continue;
        own_rare_slot(plan->arena, &plan->objects[index], defaults, parts[i].channel);
        may_be(plan_slot(plan, index, parts[i].channel), parts[i].low, parts[i].high);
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

/* A morph of path data may then start from any path. */
static void use_preparation(struct plan *plan, size_t object, const struct step *step)
{
    const struct mode *mode = &plan->script->objects.at[object].modes.at[step->target];
    if (mode_setting(mode, CHANNEL_DATA_PROGRESS))
        may_be(plan_slot(plan, object, CHANNEL_DATA_FROM), 0,
               (double)plan->script->paths.count - 1);
}

static void use_track(struct plan *plan, const struct track *track)
{
    EACH (step, track->steps) {
        if (step_has_mode(step))
            use_mode(plan, track->object, step->target);
        if (step->prepares)
            use_preparation(plan, track->object, step);
        if (step->via) {
            plan_slot(plan, track->object, CHANNEL_X)->routed = true;
            plan_slot(plan, track->object, CHANNEL_Y)->routed = true;
        }
        if (step->kind != STEP_MOVE)
            continue;
        EACH (motion, step->move->motions) {
            struct slot *slot = plan_slot(plan, track->object, motion->channel);
            slot->moves = true;
            may_be(slot, -RANGE_MAX, RANGE_MAX);
        }
    }
}

static void use_group(struct plan *plan, const struct when_group *group)
{
    const struct mode *rest = &plan->script->objects.at[group->object].modes.at[group->rest];
    use_mode(plan, group->object, group->rest);
    EACH (when, group->lines)
        use_mode(plan, group->object, when->mode);
    EACH (setting, rest->settings)
        plan_slot(plan, group->object, setting->channel)->aimed = true;
    struct range paths = plan_slot(plan, group->object, CHANNEL_DATA)->range;
    if (mode_setting(rest, CHANNEL_DATA_PROGRESS) && paths.low < paths.high) {
        may_be(plan_slot(plan, group->object, CHANNEL_DATA_PROGRESS), 0, 1);
        may_be(plan_slot(plan, group->object, CHANNEL_DATA_FROM), -1, paths.high);
    }
}

static void expose(struct plan *plan, size_t index)
{
    const struct object *object = &plan->script->objects.at[index];
    for (channel_id channel = CHANNEL_X; channel < plan->objects[index].slot_count; channel++) {
        bool is_position = channel_kind(channel) <= CHANNEL_Y;
        bool has_color = channel_vertex(channel) == 0 || has_vertex_colors(object);
        if (is_position && object->exposed & EXPOSE_POSITION)
            may_be(plan_slot(plan, index, channel), -RANGE_MAX, RANGE_MAX);
        if (!is_position && has_color && object->exposed & EXPOSE_COLOR)
            may_be(plan_slot(plan, index, channel), 0, 255);
    }
    if (object->is_shape && object->exposed & EXPOSE_COLOR)
        may_be(plan_slot(plan, index, colored_paint(object)), MORF__PAINT_COLOR, MORF__PAINT_COLOR);
    if (object->exposed & EXPOSE_VISIBLE)
        may_be(plan_slot(plan, index, CHANNEL_VISIBLE), 0, 1);
    if (object->exposed & EXPOSE_SIZE) {
        may_be(plan_slot(plan, index, CHANNEL_WIDTH), -MAX_LENGTH, MAX_LENGTH);
        may_be(plan_slot(plan, index, CHANNEL_HEIGHT), -MAX_LENGTH, MAX_LENGTH);
    }
    for (channel_id axis = 0; axis < 2 && object->exposed & EXPOSE_SIZE; axis++) {
        if (object->has_size_forms[axis])
            may_be(plan_slot(plan, index, CHANNEL_WIDTH_FORM + axis), SIZE_PIXELS, SIZE_PIXELS);
    }
    if (object->exposed & EXPOSE_ANGLE)
        may_be(plan_slot(plan, index, CHANNEL_ANGLE), 0, ldexp(MORF_TURN, -MORF_ANGLE_BITS));
    for (unsigned drive = 0; exposed_drives(object) >> drive; drive++)
        may_be(plan_slot(plan, index, DRIVEN_CHANNELS[drive]), -RANGE_MAX, RANGE_MAX);
    if (object->exposed & EXPOSE_OPACITY)
        may_be(plan_slot(plan, index, CHANNEL_OPACITY), 0, 1);
    if (!(object->exposed & EXPOSE_TEX) || !plan->named_textures)
        return;
    may_be(plan_slot(plan, index, CHANNEL_TEXTURE), -1,
           (double)plan->script->art.textures.count - 1);
    for (channel_id channel = CHANNEL_U; channel <= CHANNEL_V_SIZE; channel++)
        range_include(&plan_slot(plan, index, channel)->range,
                      channel_default(object->kind, channel));
    for (channel_id side = CHANNEL_WIDTH; side <= CHANNEL_HEIGHT; side++) {
        if (takes_texture_side(object, side))
            may_be(
                plan_slot(plan, index, side), 0,
                fmax(MORF_IMAGE_MAX, plan->script->art.longest_named_mosaic[side - CHANNEL_WIDTH]));
    }
}

/* Notes, by channel, the progress that a morf's curve can reach. */
static void note_overshoot(struct plan *plan, size_t object, size_t mode, const struct ease *ease,
                           struct range **reaches)
{
    struct range progress = ease_range(ease), **own = &reaches[object];
    if (progress.low >= 0 && progress.high <= 1)
        return;
    if (!*own)
        *own = NEW(plan->arena, struct range, plan->objects[object].slot_count);
    EACH (setting, plan->script->objects.at[object].modes.at[mode].settings) {
        if (channel_is_number(setting->channel)) {
            range_include(&(*own)[setting->channel], progress.low);
            range_include(&(*own)[setting->channel], progress.high);
        }
    }
}

/* An interrupted morf may start the next from its overshoot. Past the target, that settles within
 * twice the overshoot while it is under a half; back from the start, it has no bound. */
static double margin_for(const struct slot *slot, struct range progress)
{
    if (!slot->captured && !slot->aimed)
        return fmax(-progress.low, progress.high - 1);
    return progress.low < 0 || progress.high > 1.5 ? HUGE_VAL : 2 * (progress.high - 1);
}

static void widen(struct slot *slot, struct range progress)
{
    double extra = (slot->range.high - slot->range.low) * margin_for(slot, progress);
    double ceiling = sort_info(channel_sort(slot->channel)).ceiling;
    bool is_size = slot->channel == CHANNEL_WIDTH || slot->channel == CHANNEL_HEIGHT;
    double floor = ceiling > 0 || (is_size && slot->range.low >= 0) ? 0 : -RANGE_MAX;
    if (extra > 0)
        may_be(slot, fmax(slot->range.low - extra, floor),
               fmin(slot->range.high + extra, ceiling > 0 ? ceiling : RANGE_MAX));
}

/* The most by which a pivot's `stretch` and `skew` can lengthen anything. */
static double most_stretch(const struct object_plan *pivot)
{
    double skew = range_magnitude(object_slot(pivot, CHANNEL_SKEW)->range);
    double quarter = MORF_TURN / 4 >> MORF_ANGLE_BITS;
    return fmax(range_magnitude(object_slot(pivot, CHANNEL_STRETCH_X)->range),
                range_magnitude(object_slot(pivot, CHANNEL_STRETCH_Y)->range)) *
           (skew < quarter ? 1 + tan(skew / quarter * M_PI_2) : MAX_LENGTH);
}

/* A curve stays within its ends and handles. If it may start from anywhere on another, it can get
 * anywhere. `ends` are the ranges of x and y before any curve. */
static void allow_via(struct plan *plan, size_t object, const struct via *via,
                      const struct range *ends)
{
    for (channel_id axis = 0; axis < 2; axis++) {
        struct slot *slot = plan_slot(plan, object, CHANNEL_X + axis);
        for (int end = 0; end < 2; end++) {
            double handle = via->handles[axis][end];
            if (slot->captured && handle != 0)
                may_be(slot, -RANGE_MAX, RANGE_MAX);
            else
                may_be(slot, fmax(ends[axis].low + handle, -RANGE_MAX),
                       fmin(ends[axis].high + handle, RANGE_MAX));
        }
    }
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
    const struct slot *magni = object_slot(above, CHANNEL_MAGNI);
    above->has_children = true;
    planned->scale_max = above->scale_max * range_magnitude(magni->range) * most_stretch(above);
    planned->unscaled = above->unscaled && slot_is_always(magni, 1);
    planned->under_pivot = above->under_pivot || plan_turns_children(plan, parent);
    planned->under_window = above->under_window || script->objects.at[parent].kind == KIND_WINDOW;
    plan->has_windows |= planned->under_window;
}

static void use_inputs(struct plan *plan)
{
    plan->chase_eases = NEW(plan->arena, size_t, plan->script->inputs.count);
    EACH (input, plan->script->inputs) {
        if (input->ease && input->ease->kind == EASE_BEZIER)
            plan->chase_eases[input - plan->script->inputs.at] =
                plan_ease(&plan->eases, input->ease);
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
    struct slot **defaults = default_rare_slots(plan->arena);
    for (size_t i = 0; i < script->objects.count; i++) {
        start_object(plan, i, defaults);
        expose(plan, i);
        allow_scrolling(plan, i, defaults);
        double light = plan_slot(plan, i, CHANNEL_LIGHT)->initial;
        if (light >= 0)
            plan->has_lights = plan->objects[(size_t)light].is_light = true;
    }
    use_inputs(plan);
    EACH (group, script->states.groups)
        use_group(plan, group);
    EACH (action, script->actions) {
        EACH (track, action->tracks)
            use_track(plan, track);
    }
    for (size_t i = 0; i < script->objects.count; i++) {
        for (channel_id channel = 0; channel < plan->objects[i].slot_count; channel++) {
            struct slot *slot = plan_slot(plan, i, channel);
            slot->varies = slot->range.low < slot->range.high || slot->routed;
        }
    }
    vary_twins_alike(plan);
}

void finish_ranges(struct plan *plan)
{
    const struct script *script = plan->script;
    struct range **reaches = NEW(plan->arena, struct range *, script->objects.count);
    struct range *ends = NEW(plan->arena, struct range, 2 * script->objects.count);
    for (size_t i = 0; i < 2 * script->objects.count; i++)
        ends[i] = plan_slot(plan, i / 2, CHANNEL_X + i % 2)->range;
    EACH (action, script->actions) {
        EACH (track, action->tracks) {
            EACH (step, track->steps) {
                if (step->kind == STEP_MORF)
                    note_overshoot(plan, track->object, step->target, step->ease, reaches);
                if (step->via)
                    allow_via(plan, track->object, step->via, &ends[2 * track->object]);
            }
        }
    }
    EACH (group, script->states.groups) {
        EACH (when, group->lines)
            note_overshoot(plan, group->object, when->mode, when->ease, reaches);
    }
    for (size_t i = 0; i < script->objects.count; i++) {
        for (channel_id channel = 0; reaches[i] && channel < plan->objects[i].slot_count; channel++)
            widen(plan_slot(plan, i, channel), reaches[i][channel]);
        inherit(plan, i);
        for (size_t above = i; plan->objects[i].is_light && above != NONE;
             above = script->objects.at[above].parent)
            plan->objects[above].carries_light = true;
    }
}
