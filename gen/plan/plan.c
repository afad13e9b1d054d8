#include <math.h>

#include "plan/cue_runs.h"
#include "plan/groups.h"
#include "plan/passes.h"

static void number_texture(struct plan *plan, size_t texture)
{
    if (plan->texture_number[texture] != NONE)
        return;
    plan->texture_number[texture] = plan->textures.count;
    *APPEND(plan->arena, plan->textures) = texture;
}

static void number_textures(struct plan *plan)
{
    const struct art *art = &plan->script->art;
    plan->texture_number = NEW(plan->arena, size_t, art->textures.count);
    for (size_t i = 0; i < art->textures.count; i++)
        plan->texture_number[i] = NONE;
    for (size_t i = 0; i < art->textures.count; i++) {
        if (art->textures.at[i].named)
            number_texture(plan, i);
    }
    plan->named_textures = plan->textures.count;
    EACH (font, art->fonts) {
        for (size_t page = 0; page < font->page_count; page++)
            number_texture(plan, font->first_page + page);
    }
}

struct plan *plan_script(struct arena *arena, const struct script *script)
{
    struct plan *plan = NEW(arena, struct plan, 1);
    plan->arena = arena;
    plan->script = script;
    plan->eases.arena = arena;
    plan->objects = NEW(arena, struct object_plan, script->objects.count);
    plan->actions = NEW(arena, struct action_plan, script->actions.count);
    plan->inputs = NEW(arena, struct input_plan, script->inputs.count);
    number_textures(plan);
    find_ranges(plan);
    even_out_groups(plan);
    form_machines(plan);
    follow_steps(plan);
    finish_ranges(plan);
    choose_storage(plan);
    choose_crowds(plan);
    plan_tables(plan);
    form_groups(plan);
    find_cue_runs(plan);
    count_events(plan);
    line_up_twins(plan);
    plan_layout(plan);
    find_path_code(plan->drawn);
    count_prims(plan->drawn);
    /* The two plans differ only in their objects. */
    struct object_plan *objects = plan->objects;
    *plan = *plan->drawn;
    plan->objects = objects;
    return plan;
}

bool plan_stretches(const struct plan *plan, size_t object)
{
    return !slot_is_always(plan_slot(plan, object, CHANNEL_STRETCH_X), 1) ||
           !slot_is_always(plan_slot(plan, object, CHANNEL_STRETCH_Y), 1) ||
           !slot_is_always(plan_slot(plan, object, CHANNEL_SKEW), 0);
}

bool plan_turns_children(const struct plan *plan, size_t object)
{
    return plan->script->objects.at[object].kind == KIND_PIVOT &&
           (plan_tilts(plan, object) || plan_stretches(plan, object) ||
            !slot_is_always(plan_slot(plan, object, CHANNEL_ANGLE), 0));
}

bool plan_tilts(const struct plan *plan, size_t object)
{
    return !slot_is_always(plan_slot(plan, object, CHANNEL_XANGLE), 0) ||
           !slot_is_always(plan_slot(plan, object, CHANNEL_YANGLE), 0);
}

double machine_value(const struct plan *plan, const struct machine *machine, size_t lane,
                     size_t step, channel_id channel)
{
    const struct track *track = machine->tracks.at[lane];
    const struct object *object = &plan->script->objects.at[track->object];
    return mode_setting(&object->modes.at[track->steps.at[step].target], channel)->value;
}

bool machine_counts(const struct machine *machine, size_t step)
{
    const struct step *steps = machine->tracks.at[0]->steps.at;
    if (steps[step].kind == STEP_END_REPEAT)
        step = steps[step].target;
    return steps[step].kind == STEP_REPEAT && steps[step].count && !machine->steps[step].once;
}

bool step_stays_between(const struct step *step)
{
    struct range progress = ease_range(step->ease);
    return progress.low >= 0 && progress.high <= 1;
}

bool family_subtracts(const struct plan *plan, const struct family *family, channel_id channel)
{
    EACH (member, family->members) {
        const struct slot *slot = plan_slot(plan, *member, channel);
        if (ldexp(fmax(slot->range.high - slot->range.low, range_magnitude(slot->range)),
                  slot->shift) >= INT32_MAX)
            return false;
    }
    return true;
}

bool machine_mixes(const struct plan *plan, const struct machine *machine, size_t step,
                   channel_id channel)
{
    return machine->family && !channel_is_angle(channel) &&
           step_stays_between(&machine->tracks.at[0]->steps.at[step]) &&
           family_subtracts(plan, machine->family, channel);
}

bool machine_mixes_rows(const struct plan *plan, const struct machine *machine, size_t step,
                        const struct change *change)
{
    const struct track *track = machine->tracks.at[0];
    return machine->family && plan_slot(plan, track->object, change->channel)->in_rows &&
           change->given != NONE && step_stays_between(&track->steps.at[step]);
}

size_t text_traits(const struct text *text)
{
    if (!text)
        return 0;
    return (size_t)text->form << 8 | (size_t)text->source << 4 | (size_t)text->is_translated << 3 |
           (size_t)text->is_mirrored << 2 | (size_t)text->is_by_font << 1 | text->has_anchor;
}
