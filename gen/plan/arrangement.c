/* The plan as it is drawn: layout's formulas, folded again now that the ranges are known, take the
 * place of the slots that the script sets. */
#include "plan/arrangement.h"

#include <math.h>
#include <string.h>

#include "plan/passes.h"

static struct formula *with_true_range(const struct plan *plan, struct formulas *all,
                                       struct formula source)
{
    const struct slot *slot = plan_slot(plan, source.object, source.part);
    const struct slot units = {.shift = source.shift};
    /* A slot with fewer bits may round a value out of its range. */
    double grain = ldexp(1, -slot->shift);
    if (!slot->varies)
        return formula_number(all, slot_stored(&units, slot->initial), source.shift);
    source.low = slot_stored(&units, floor(slot->range.low / grain) * grain);
    source.high = slot_stored(&units, ceil(slot->range.high / grain) * grain);
    return formula_like(all, source);
}

static struct arrangement *fold_again(const struct plan *plan, const struct arrangement *checked)
{
    struct arrangement *folded = NEW(plan->arena, struct arrangement, 1);
    struct formulas *all = &folded->formulas;
    struct formula **made = NEW(plan->arena, struct formula *, checked->formulas.list.count);
    *all = (struct formulas){.arena = plan->arena, .languages = checked->formulas.languages};
    for (size_t i = 0; i < checked->formulas.list.count; i++) {
        struct formula like = *checked->formulas.list.at[i];
        for (size_t k = 0; k < operand_count(&like); k++)
            like.operands[k] = made[like.operands[k]->index];
        made[i] = like.kind == FORMULA_CHANNEL ? with_true_range(plan, all, like)
                                               : formula_like(all, like);
        if (like.label.name)
            (like.is_link ? formula_linked : formula_named)(made[i], like.label.object,
                                                            like.label.name);
    }
    EACH (outcome, checked->outcomes) {
        struct formula *formula = made[outcome->formula->index];
        if (formula->kind != FORMULA_CHANNEL || formula->object != outcome->object ||
            formula->part != outcome->channel)
            *APPEND(plan->arena, folded->outcomes) =
                (struct outcome){outcome->object, outcome->channel, formula};
    }
    return folded;
}

static void *copy_of(struct arena *arena, const void *items, size_t count, size_t size)
{
    return memcpy(arena_alloc(arena, count, size), items, count * size);
}

/* Until one is replaced, the drawn plan shares an object's slots with the other. */
static struct slot *own_slot(const struct plan *plan, size_t index, channel_id channel)
{
    const struct object_plan *source = &plan->objects[index];
    struct object_plan *drawn = &plan->drawn->objects[index];
    if (channel_is_rare(channel)) {
        if (drawn->rare == source->rare)
            drawn->rare = copy_of(plan->arena, source->rare, RARE_CHANNELS, sizeof(struct slot *));
        drawn->rare[channel - CHANNEL_FIRST_RARE] = NEW(plan->arena, struct slot, 1);
    } else if (drawn->usual == source->usual) {
        drawn->usual = copy_of(plan->arena, source->usual, source->slot_count - RARE_CHANNELS,
                               sizeof(struct slot));
    }
    return object_slot(drawn, channel);
}

void plan_layout(struct plan *plan)
{
    plan->drawn = plan;
    if (!plan->script->arrangement)
        return;
    const struct arrangement *folded = fold_again(plan, plan->script->arrangement);
    plan->laying = choose_cells(plan, folded);
    plan->drawn = NEW(plan->arena, struct plan, 1);
    *plan->drawn = *plan;
    plan->drawn->objects = copy_of(plan->arena, plan->objects, plan->script->objects.count,
                                   sizeof(struct object_plan));
    EACH (outcome, folded->outcomes) {
        const struct formula *formula = outcome->formula;
        struct range range = {ldexp(formula->low, -formula->shift),
                              ldexp(formula->high, -formula->shift)};
        bool varies = formula->kind != FORMULA_NUMBER;
        *own_slot(plan, outcome->object, outcome->channel) =
            (struct slot){.initial = range.low,
                          .range = range,
                          .channel = outcome->channel,
                          .shift = formula->shift,
                          .varies = varies,
                          .laid = varies ? plan->laying->places[formula->index] : 0};
    }
}
