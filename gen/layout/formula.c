#include "layout/formula.h"

#include "morf_arrange.h"
#include "morf_draw_math.h"

static int32_t difference(int32_t a, int32_t b)
{
    return morf__fixed_add(a, -b);
}

static int32_t equality(int32_t a, int32_t b)
{
    return a == b;
}

static int32_t floor_of(int32_t a, int32_t unused)
{
    (void)unused;
    return morf__floor(a);
}

/* Of a function's result: always whole, whole if both operands are, or neither. */
enum wholeness { WHOLE, WHOLE_IF_BOTH, FRACTIONAL };

enum { SHIFT_OF_FIRST = UINT8_MAX };

static const struct function {
    int32_t (*work_out)(int32_t, int32_t);
    const char *name;
    enum wholeness wholeness;
    uint8_t shift;
} FUNCTIONS[] = {
    [FORMULA_ADD] = {morf__fixed_add, NULL, WHOLE_IF_BOTH, SHIFT_OF_FIRST},
    [FORMULA_SUBTRACT] = {difference, NULL, WHOLE_IF_BOTH, SHIFT_OF_FIRST},
    [FORMULA_EQUAL] = {equality, NULL, WHOLE, 0},
    [FORMULA_LESSER] = {morf__lesser, "morf__lesser", WHOLE_IF_BOTH, SHIFT_OF_FIRST},
    [FORMULA_GREATER] = {morf__greater, "morf__greater", WHOLE_IF_BOTH, SHIFT_OF_FIRST},
    [FORMULA_FLOOR] = {floor_of, "morf__floor", WHOLE, MORF_FIXED_BITS},
    [FORMULA_FRACTION] = {morf__fraction_of, "morf__fraction_of", WHOLE_IF_BOTH, MORF_FIXED_BITS},
    [FORMULA_PART] = {morf__part, "morf__part", FRACTIONAL, MORF_FIXED_BITS},
    [FORMULA_TEXT_PART] = {morf__text_part, "morf__text_part", WHOLE, MORF_FIXED_BITS},
    [FORMULA_PERCENT] = {morf__percent, "morf__percent", WHOLE, MORF_FIXED_BITS},
    [FORMULA_SHARE] = {morf__share, "morf__share", WHOLE, MORF_FIXED_BITS},
    [FORMULA_TIMES] = {morf__magnified, "morf__magnified", FRACTIONAL, MORF_FIXED_BITS},
    [FORMULA_OVER] = {morf__unmagnified, "morf__unmagnified", FRACTIONAL, MORF_FIXED_BITS},
    [FORMULA_STARTS_ROW] = {morf__starts_row, "morf__starts_row", WHOLE, 0},
};

const char *formula_function(const struct formula *formula)
{
    return FUNCTIONS[formula->kind].name;
}

static struct formula *intern(struct formulas *all, const void *key, size_t size,
                              struct formula made)
{
    size_t index = map_find(&all->known, key, size);
    if (index != NONE)
        return all->list.at[index];
    struct formula *formula = NEW(all->arena, struct formula, 1);
    *formula = made;
    formula->index = all->list.count;
    map_intern(all->arena, &all->known, arena_copy(all->arena, key, size), size, formula->index);
    return *APPEND(all->arena, all->list) = formula;
}

static struct formula *find_or_add(struct formulas *all, struct formula made)
{
    if (made.low == made.high)
        return formula_number(all, made.low, made.shift);
    size_t key[] = {made.kind, made.shift, made.object, made.part, (size_t)made.low, 0, 0, 0};
    for (size_t i = 0; i < operand_count(&made); i++)
        key[5 + i] = made.operands[i]->index;
    return intern(all, key, sizeof key, made);
}

static bool is_whole(int32_t number, unsigned shift)
{
    return number % (1 << shift) == 0;
}

struct formula *formula_number(struct formulas *all, int32_t number, unsigned shift)
{
    const int32_t key[] = {number, (int32_t)shift};
    return intern(all, key, sizeof key,
                  (struct formula){.kind = FORMULA_NUMBER,
                                   .shift = (uint8_t)shift,
                                   .low = number,
                                   .high = number,
                                   .is_whole = is_whole(number, shift)});
}

static void include(struct formula *made, int32_t value)
{
    made->low = morf__lesser(made->low, value);
    made->high = morf__greater(made->high, value);
}

struct formula *formula_by_language(struct formulas *all, const int32_t *numbers, unsigned shift)
{
    int32_t *key = NEW(all->arena, int32_t, all->languages + 2);
    struct formula made = {.kind = FORMULA_BY_LANGUAGE,
                           .numbers = key + 2,
                           .shift = (uint8_t)shift,
                           .low = numbers[0],
                           .high = numbers[0],
                           .is_whole = true};
    key[0] = FORMULA_BY_LANGUAGE;
    key[1] = (int32_t)shift;
    for (size_t i = 0; i < all->languages; i++) {
        key[2 + i] = numbers[i];
        include(&made, numbers[i]);
        made.is_whole &= is_whole(numbers[i], shift);
    }
    if (made.low == made.high)
        return formula_number(all, made.low, shift);
    return intern(all, key, (all->languages + 2) * sizeof *key, made);
}

struct formula *formula_choose(struct formulas *all, struct formula *condition, struct formula *yes,
                               struct formula *no)
{
    if (yes == no || condition->low > 0 || condition->high < 0)
        return yes;
    if (formula_is(condition, 0))
        return no;
    if (!condition->shift && condition->low == 0 && condition->high == 1 && !yes->shift &&
        formula_is(yes, 1) && formula_is(no, 0))
        return condition;
    if (formula_is_known(condition) && formula_is_known(yes) && formula_is_known(no)) {
        int32_t *numbers = NEW(all->arena, int32_t, all->languages);
        for (size_t i = 0; i < all->languages; i++)
            numbers[i] = formula_in(formula_in(condition, i) ? yes : no, i);
        return formula_by_language(all, numbers, yes->shift);
    }
    return find_or_add(all, (struct formula){.kind = FORMULA_CHOOSE,
                                             .operands = {condition, yes, no},
                                             .shift = yes->shift,
                                             .low = morf__lesser(yes->low, no->low),
                                             .high = morf__greater(yes->high, no->high),
                                             .is_whole = yes->is_whole && no->is_whole});
}

/* A formula as something plus a number. */
struct offset {
    struct formula *base;
    int32_t number;
};

static struct offset offset_of(struct formula *formula)
{
    if (formula->kind == FORMULA_ADD && formula->operands[1]->kind == FORMULA_NUMBER)
        return (struct offset){formula->operands[0], formula->operands[1]->low};
    return (struct offset){formula, 0};
}

static struct formula *simpler_sum(struct formulas *all, struct formula *a, struct formula *b)
{
    if (formula_is(b, 0))
        return a;
    if (a->kind == FORMULA_NUMBER)
        return formula_of(all, FORMULA_ADD, b, a);
    struct offset first = offset_of(a);
    if (b->kind != FORMULA_NUMBER || first.base == a)
        return NULL;
    return formula_of(all, FORMULA_ADD, first.base,
                      formula_number(all, morf__fixed_add(first.number, b->low), a->shift));
}

static struct formula *simpler_difference(struct formulas *all, struct formula *a,
                                          struct formula *b)
{
    struct offset first = offset_of(a), second = offset_of(b);
    if (b->kind == FORMULA_NUMBER)
        return formula_of(all, FORMULA_ADD, a, formula_number(all, -b->low, b->shift));
    if (first.base == second.base)
        return formula_number(all, difference(first.number, second.number), a->shift);
    if (b->kind == FORMULA_SUBTRACT && formula_is(b->operands[0], 0))
        return formula_of(all, FORMULA_ADD, a, b->operands[1]);
    return NULL;
}

static bool is_never_more(struct formula *a, struct formula *b)
{
    struct offset first = offset_of(a), second = offset_of(b);
    return a->high <= b->low || (first.base == second.base && first.number <= second.number);
}

/* An equal formula that is less work, or NULL. The operands are not both known. */
static struct formula *simpler(struct formulas *all, enum formula_kind kind, struct formula *a,
                               struct formula *b)
{
    if (kind == FORMULA_ADD)
        return simpler_sum(all, a, b);
    if (kind == FORMULA_SUBTRACT)
        return simpler_difference(all, a, b);
    if (kind == FORMULA_LESSER || kind == FORMULA_GREATER) {
        if (!is_never_more(a, b) && !is_never_more(b, a))
            return NULL;
        return is_never_more(a, b) == (kind == FORMULA_LESSER) ? a : b;
    }
    if (kind == FORMULA_FLOOR && a->is_whole)
        return a;
    if (kind == FORMULA_FRACTION || kind == FORMULA_PART || kind == FORMULA_TEXT_PART)
        return formula_is(a, MORF_FIXED(1)) ? b : formula_is(a, 0) ? a : NULL;
    if (kind == FORMULA_TIMES || kind == FORMULA_OVER)
        return formula_is(b, 1 << MORF_MAGNI_BITS) || formula_is(a, 0) ? a : NULL;
    if ((kind == FORMULA_PERCENT && formula_is(a, MORF_FIXED(100)) && b->is_whole && b->low >= 0 &&
         b->high <= MORF_FIXED(MORF__SIZE_MAX)))
        return b;
    return NULL;
}

/* Most functions rise or fall steadily with each operand, so their extremes lie at the corners. */
static void find_range(struct formula *made, const struct formula *a, const struct formula *b)
{
    if (made->kind == FORMULA_EQUAL || made->kind == FORMULA_STARTS_ROW) {
        made->high = made->kind == FORMULA_EQUAL ? a->low <= b->high && b->low <= a->high
                                                 : b->high > 0 && a->high >= b->low >> b->shift;
        return;
    }
    made->low = INT32_MAX;
    made->high = -INT32_MAX;
    for (unsigned corner = 0; corner < 4; corner++)
        include(made, FUNCTIONS[made->kind].work_out(corner & 1 ? a->high : a->low,
                                                     corner & 2 ? b->high : b->low));
    if (made->kind == FORMULA_OVER && b->low <= 0 && b->high >= 0) {
        include(made, a->low >= 0 && b->low == 0 ? 0 : -INT32_MAX);
        include(made, INT32_MAX);
    }
    made->may_saturate = made->low == -INT32_MAX || made->high == INT32_MAX;
}

struct formula *formula_of(struct formulas *all, enum formula_kind kind, struct formula *first,
                           struct formula *second)
{
    const struct function *function = &FUNCTIONS[kind];
    struct formula *other = second ? second : first;
    uint8_t shift = function->shift == SHIFT_OF_FIRST ? first->shift : function->shift;
    if (formula_is_known(first) && formula_is_known(other)) {
        if (first->kind == FORMULA_NUMBER && other->kind == FORMULA_NUMBER)
            return formula_number(all, function->work_out(first->low, other->low), shift);
        int32_t *numbers = NEW(all->arena, int32_t, all->languages);
        for (size_t i = 0; i < all->languages; i++)
            numbers[i] = function->work_out(formula_in(first, i), formula_in(other, i));
        return formula_by_language(all, numbers, shift);
    }
    struct formula *simple = simpler(all, kind, first, other);
    if (simple)
        return simple;
    struct formula made = {.kind = kind, .operands = {first, second}, .shift = shift};
    made.is_whole = function->wholeness == WHOLE ||
                    (function->wholeness == WHOLE_IF_BOTH && first->is_whole && other->is_whole);
    find_range(&made, first, other);
    return find_or_add(all, made);
}

struct formula *formula_like(struct formulas *all, struct formula like)
{
    if (like.kind == FORMULA_BY_LANGUAGE)
        return formula_by_language(all, like.numbers, like.shift);
    if (like.kind == FORMULA_CHOOSE)
        return formula_choose(all, like.operands[0], like.operands[1], like.operands[2]);
    if (like.kind >= FORMULA_ADD)
        return formula_of(all, like.kind, like.operands[0], like.operands[1]);
    return find_or_add(all, like);
}

struct formula *formula_named(struct formula *formula, size_t object, const char *name)
{
    if (!formula->label.name)
        formula->label = (struct label){object, name};
    return formula;
}

struct formula *formula_linked(struct formula *formula, size_t object, const char *name)
{
    formula->is_link |= !formula->label.name;
    return formula_named(formula, object, name);
}
