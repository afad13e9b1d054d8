/* The code that works out layout's cells. Those of one shape and stage are a batch. */
#include "plan/arrangement.h"
#include "walk/figure.h"
#include "walk/fold.h"

/* One formula for each of a batch, all of one shape. */
typedef const struct formula *const *alike;

struct term *term_laid(struct batch *b, const int64_t *places, unsigned shift)
{
    return term_in(shift, term_element(b, term_pointed(b, term_self(b), "laid"),
                                       term_noted(b, "laid", places, NOTATION_LAID, 0)));
}

static struct term *kept_value(struct batch *b, alike formulas, uint32_t word)
{
    int64_t *places = NEW(b->arena, int64_t, b->count);
    for (size_t i = 0; i < b->count; i++)
        places[i] = (int64_t)(b->plan->laying->places[formulas[i]->index] - 1 + word);
    return term_laid(b, places, formulas[0]->shift);
}

static alike operands_of(struct batch *b, alike formulas, size_t which)
{
    const struct formula **operands = NEW(b->arena, const struct formula *, b->count);
    for (size_t i = 0; i < b->count; i++)
        operands[i] = formulas[i]->operands[which];
    return operands;
}

/* One statement reads several objects, so the batch is pointed at each in turn. */
static void turn_to_objects(struct batch *b, alike formulas)
{
    struct task *tasks = NEW(b->arena, struct task, b->count);
    for (size_t i = 0; i < b->count; i++) {
        bool is_channel = formulas[i]->kind == FORMULA_CHANNEL;
        tasks[i] = (struct task){ROLE_VISIT, formulas[i]->object,
                                 is_channel ? channel_vertex(formulas[i]->part) : 0};
    }
    b->tasks = tasks;
}

static struct term *known_value(struct batch *b, alike formulas)
{
    int64_t *numbers = NEW(b->arena, int64_t, b->count);
    bool is_number = formulas[0]->kind == FORMULA_NUMBER;
    for (size_t i = 0; i < b->count; i++)
        numbers[i] =
            is_number ? formulas[i]->low : (int64_t)b->plan->laying->rows[formulas[i]->index];
    if (is_number)
        return term_numbers(b, "number", numbers, formulas[0]->shift);
    struct term *row =
        term_element(b, term_global(b, "by_language"), term_numbers(b, "entry", numbers, 0));
    return term_in(formulas[0]->shift, term_element(b, row, term_language(b)));
}

static struct term *cel_value(struct batch *b, alike formulas)
{
    turn_to_objects(b, formulas);
    struct term *player =
        term_element(b, term_pointed(b, term_self(b), "players"), term_objects(b, NOTATION_PLAYER));
    return CALL(b, "morf__cel_side", term_address(b, player), term_channel(b, CHANNEL_FLIP),
                term_number(b, formulas[0]->part, 0));
}

static struct term *worked_out(struct batch *b, alike formulas);

static struct term *operand(struct batch *b, alike formulas, size_t which)
{
    alike operands = operands_of(b, formulas, which);
    return b->plan->laying->places[operands[0]->index] ? kept_value(b, operands, 0)
                                                       : worked_out(b, operands);
}

static struct term *sum(struct batch *b, alike formulas)
{
    struct term *first = operand(b, formulas, 0), *second = operand(b, formulas, 1);
    bool adds = formulas[0]->kind == FORMULA_ADD, may_saturate = false;
    for (size_t i = 0; i < b->count; i++)
        may_saturate |= formulas[i]->may_saturate;
    if (may_saturate && !term_is(first, 0))
        return CALL(b, "morf__fixed_add", first, adds ? second : term_negate(b, second));
    return (adds ? term_add : term_subtract)(b, first, second);
}

static struct term *worked_out(struct batch *b, alike formulas)
{
    const struct formula *first = formulas[0];
    if (formula_is_known(first))
        return known_value(b, formulas);
    if (first->kind == FORMULA_CHANNEL) {
        turn_to_objects(b, formulas);
        return as_fixed(b, term_vertex(b, channel_kind(first->part)));
    }
    struct term *value;
    if (first->kind == FORMULA_SCREEN) {
        value = term_pointed(b, term_self(b), first->part ? "screen_height" : "screen_width");
    } else if (first->kind == FORMULA_CEL) {
        value = cel_value(b, formulas);
    } else if (first->kind == FORMULA_MEASURED) {
        value = kept_value(b, operands_of(b, formulas, 0), first->part);
    } else if (first->kind == FORMULA_ADD || first->kind == FORMULA_SUBTRACT) {
        value = sum(b, formulas);
    } else {
        struct term *operands[COUNT_OF(first->operands) + 1] = {NULL};
        for (size_t i = 0; i < operand_count(first); i++)
            operands[i] = operand(b, formulas, i);
        if (first->kind == FORMULA_CHOOSE)
            value = term_choose(b, operands[0], operands[1], operands[2]);
        else if (first->kind == FORMULA_EQUAL)
            value = term_compare(b, OPERATION_EQUAL, operands[0], operands[1]);
        else
            value = term_call(b, formula_function(first), operands);
    }
    return term_in(first->shift, value);
}

static struct block plan_cells(struct batch *b, alike formulas)
{
    struct block code = {0};
    struct term *place = kept_value(b, formulas, 0);
    if (formulas[0]->kind != FORMULA_MEASURE) {
        block_assign(b, &code, place, worked_out(b, formulas));
        return code;
    }
    struct term *width = operand(b, formulas, 0);
    turn_to_objects(b, formulas);
    struct term *text = declare_text_to_measure(b, &code, width);
    block_do(b, &code, CALL(b, "morf__measure_text", term_address(b, place), text));
    return code;
}

static void add_passage(struct drawing *drawing, const struct plan *sources,
                        const struct cell *cells, size_t count)
{
    struct arena *arena = sources->arena;
    struct batch *b = NEW(arena, struct batch, 1);
    struct task *tasks = NEW(arena, struct task, count);
    const struct formula **formulas = NEW(arena, const struct formula *, count);
    for (size_t i = 0; i < count; i++) {
        tasks[i] = (struct task){ROLE_VISIT, cells[i].label.object, 0};
        formulas[i] = cells[i].formula;
    }
    *b = (struct batch){arena, sources, drawing, tasks, count, 1, "i", "row", .table = NONE};
    struct block body = batch_with_row(b, plan_cells(b, formulas));
    b->tasks = tasks;
    struct passage *passage = APPEND(arena, drawing->arranging.passages);
    passage->object = batch_first(b);
    if (count == 1) {
        block_join(b, &passage->code, body);
        return;
    }
    block_add(b, &passage->code,
              (struct statement){.kind = STATEMENT_LOOP,
                                 .name = b->index,
                                 .place = term_number(b, 0, 0),
                                 .value = term_number(b, (int64_t)count, 0),
                                 .body = body});
}

void plan_arranging(struct drawing *drawing, const struct plan *sources)
{
    if (!sources->laid_count)
        return;
    const struct cell *cells = sources->laying->cells.at;
    for (size_t at = 0, end = 0; at < sources->laying->cells.count; at = end) {
        while (end < sources->laying->cells.count && cells[end].stage == cells[at].stage &&
               cells[end].shape == cells[at].shape)
            end++;
        size_t step = end - at < LOOP_MIN ? 1 : end - at;
        for (size_t first = at; first < end; first += step)
            add_passage(drawing, sources, &cells[first], step);
    }
}
