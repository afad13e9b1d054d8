/* Which of layout's formulas are kept, and an order in which like ones stand together. */
#include <stdlib.h>

#include "base/buffer.h"
#include "morf_arrange.h"
#include "plan/arrangement.h"

/* The operations in one statement. */
enum { WEIGHT_MAX = 24 };

struct usage {
    size_t users, weight;
    struct label label; /* its own, or that of something that it is for */
    size_t cell;        /* plus 1; 0 if it is worked out where it is used */
    bool is_outcome;
};

struct chooser {
    struct plan *plan;
    struct laying *laying;
    struct usage *usages; /* by formula */
    struct map shapes, labels;
    LIST(size_t) label_counts;
};

static const char *name_of_channel(struct arena *arena, channel_id channel)
{
    const char *name = channel_info(channel)->name;
    return channel_vertex(channel) ? arena_printf(arena, "%s%u", name, channel_vertex(channel))
                                   : name;
}

static void count_users(const struct chooser *c, const struct arrangement *arrangement)
{
    EACH (outcome, arrangement->outcomes) {
        struct usage *usage = &c->usages[outcome->formula->index];
        if (!usage->users++)
            usage->label =
                (struct label){outcome->object, name_of_channel(c->plan->arena, outcome->channel)};
        usage->is_outcome = true;
    }
    for (size_t i = arrangement->formulas.list.count; i-- > 0;) {
        const struct formula *formula = arrangement->formulas.list.at[i];
        struct usage *usage = &c->usages[i];
        if (!usage->users)
            continue;
        if (!usage->is_outcome && formula->label.name)
            usage->label = formula->label;
        for (size_t k = 0; k < operand_count(formula); k++) {
            if (!c->usages[formula->operands[k]->index].users++)
                c->usages[formula->operands[k]->index].label =
                    (struct label){usage->label.object, "part"};
        }
    }
}

static void note(struct buffer *shape, size_t trait)
{
    buffer_add(shape, &trait, sizeof trait);
}

static void note_slot(const struct chooser *c, struct buffer *shape, size_t object,
                      channel_id channel)
{
    const struct slot *slot = plan_slot(c->plan, object, channel);
    note(shape, 2U * channel_kind(channel) + (channel_vertex(channel) > 0));
    note(shape, 2U * slot->shift + slot->varies);
}

typedef LIST(const struct cell *) cell_list;

/* Notes all that decides a formula's code, and lists the cells that it reads. */
static void describe(const struct chooser *c, const struct formula *formula, struct buffer *shape,
                     cell_list *needs)
{
    static const channel_id style[] = {CHANNEL_FONT, CHANNEL_STRING, CHANNEL_LINES, CHANNEL_LEADING,
                                       CHANNEL_SPACING};
    size_t cell = c->usages[formula->index].cell;
    note(shape, formula->shift);
    note(shape, cell ? NONE : formula->kind);
    if (cell) {
        *APPEND(c->plan->arena, *needs) = &c->laying->cells.at[cell - 1];
        return;
    }
    note(shape, formula->kind == FORMULA_CHANNEL ? 0 : formula->part);
    if (formula->kind == FORMULA_CHANNEL || formula->kind == FORMULA_CEL)
        note_slot(c, shape, formula->object,
                  formula->kind == FORMULA_CEL ? CHANNEL_FLIP : formula->part);
    if (formula->kind == FORMULA_MEASURE) {
        note(shape, text_traits(c->plan->script->objects.at[formula->object].text));
        for (size_t i = 0; i < COUNT_OF(style); i++)
            note_slot(c, shape, formula->object, style[i]);
    }
    for (size_t k = 0; k < operand_count(formula); k++)
        describe(c, formula->operands[k], shape, needs);
}

static struct label unused_label(struct chooser *c, struct label label)
{
    struct arena *arena = c->plan->arena;
    const char *key = arena_printf(arena, "%zu %s", label.object, label.name);
    size_t index = map_intern_name(arena, &c->labels, key, c->label_counts.count);
    if (index == c->label_counts.count)
        (void)APPEND(arena, c->label_counts);
    if (++c->label_counts.at[index] > 1)
        label.name = arena_printf(arena, "%s_%zu", label.name, c->label_counts.at[index]);
    return label;
}

static void add_cell(struct chooser *c, const struct formula *formula)
{
    struct arena *arena = c->plan->arena;
    struct usage *usage = &c->usages[formula->index];
    struct buffer shape = {.arena = arena};
    cell_list needs = {0};
    describe(c, formula, &shape, &needs);
    struct cell cell = {
        formula, unused_label(c, usage->label),
        .shape = map_intern(arena, &c->shapes, shape.bytes, shape.size, c->shapes.count)};
    EACH (need, needs) {
        size_t stage = (*need)->stage + ((*need)->shape != cell.shape);
        cell.stage = stage > cell.stage ? stage : cell.stage;
    }
    *APPEND(arena, c->laying->cells) = cell;
    usage->cell = c->laying->cells.count;
    usage->weight = 0;
}

static bool is_worth_keeping(const struct formula *formula, const struct usage *usage)
{
    if (formula->kind == FORMULA_NUMBER)
        return false;
    if (usage->is_outcome || formula->kind == FORMULA_MEASURE ||
        formula->kind == FORMULA_BY_LANGUAGE)
        return true;
    bool is_shared = formula->label.name && usage->users > 1 && usage->weight > 1;
    return formula->kind >= FORMULA_CHOOSE &&
           (formula->is_link || is_shared || usage->weight > WEIGHT_MAX);
}

static int by_stage_and_shape(const void *a, const void *b)
{
    const struct cell *left = a, *right = b;
    if (left->stage != right->stage)
        return left->stage < right->stage ? -1 : 1;
    if (left->shape != right->shape)
        return left->shape < right->shape ? -1 : 1;
    return (left->formula->index > right->formula->index) -
           (left->formula->index < right->formula->index);
}

static void number_places(struct plan *plan, struct laying *laying)
{
    laying->by_place =
        NEW(plan->arena, const struct cell *, laying->cells.count *MORF__MEASURED_WORDS);
    EACH (cell, laying->cells) {
        size_t words = cell->formula->kind == FORMULA_MEASURE ? MORF__MEASURED_WORDS : 1;
        cell->place = plan->laid_count;
        laying->places[cell->formula->index] = cell->place + 1;
        for (size_t i = 0; i < words; i++)
            laying->by_place[plan->laid_count++] = cell;
    }
}

struct laying *choose_cells(struct plan *plan, const struct arrangement *arrangement)
{
    size_t count = arrangement->formulas.list.count;
    struct laying *laying = NEW(plan->arena, struct laying, 1);
    struct chooser c = {plan, laying, .usages = NEW(plan->arena, struct usage, count)};
    laying->places = NEW(plan->arena, size_t, count);
    laying->rows = NEW(plan->arena, size_t, count);
    count_users(&c, arrangement);
    EACH (each, arrangement->formulas.list) {
        const struct formula *formula = *each;
        struct usage *usage = &c.usages[formula->index];
        if (!usage->users)
            continue;
        usage->weight = formula->kind >= FORMULA_CHOOSE;
        for (size_t k = 0; k < operand_count(formula); k++)
            usage->weight += c.usages[formula->operands[k]->index].weight;
        if (formula->kind == FORMULA_BY_LANGUAGE) {
            laying->rows[formula->index] = laying->by_language.count;
            *APPEND(plan->arena, laying->by_language) = formula;
        }
        if (is_worth_keeping(formula, usage))
            add_cell(&c, formula);
    }
    if (laying->cells.count)
        qsort(laying->cells.at, laying->cells.count, sizeof(struct cell), by_stage_and_shape);
    number_places(plan, laying);
    return laying;
}
