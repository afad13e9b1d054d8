#include "walk/term.h"

#include "walk/batch.h"

/* Two or three numbers are too few to tell a rule from chance, and a table gives smaller diffs. */
enum { FORMULA_MIN = 4 };

struct term *term_new(struct batch *b, enum term_kind kind, const char *name)
{
    struct term *term = NEW(b->arena, struct term, 1);
    term->kind = kind;
    term->name = name;
    return term;
}

struct term *term_with(struct batch *b, struct term *term, struct term *operand)
{
    *APPEND(b->arena, term->operands) = operand;
    term->uses |= operand->uses;
    return term;
}

static void find_formula(struct batch *b, struct term *term)
{
    struct known *known = &term->known;
    bool counts = known->notation == NOTATION_NUMBER || known->notation == NOTATION_OBJECT ||
                  known->notation == NOTATION_LAID;
    if (!counts || known->count < (term->shift ? FORMULA_MIN : 2))
        return;
    int64_t *units = NEW(b->arena, int64_t, known->count);
    for (size_t i = 0; i < known->count; i++)
        units[i] = known->whole ? known->numbers[i] / (1 << term->shift) : known->numbers[i];
    known->has_formula = find_progression(units, known->count, &known->formula);
    /* So a row of objects in each of many instances needs no table of them all. */
    if (!known->has_formula)
        known->factors = find_factors(b->arena, units, known->count, b->per_instance);
    known->has_formula |= known->factors != NULL;
}

static struct term *known_term(struct batch *b, const char *name, struct known known,
                               unsigned shift)
{
    struct term *term = term_in(shift, term_new(b, TERM_KNOWN, name));
    size_t alike = 1;
    while (alike < known.count && known.numbers[alike] == known.numbers[0])
        alike++;
    known.count = alike == known.count ? 1 : known.count;
    /* Only these units have a macro that takes a whole number. */
    known.whole = shift == MORF_COORD_BITS || shift == MORF_FIXED_BITS || shift == MORF_ANGLE_BITS;
    for (size_t i = 0; i < known.count; i++)
        known.whole &= known.numbers[i] % (1 << shift) == 0;
    known.batch = b;
    known.column = NONE;
    term->known = known;
    if (known.count > 1) {
        find_formula(b, term);
        term->uses = term->known.has_formula ? USES_INDEX : USES_ROW;
    }
    return term;
}

struct term *term_number(struct batch *b, int64_t number, unsigned shift)
{
    int64_t *kept = NEW(b->arena, int64_t, 1);
    *kept = number;
    return known_term(b, "number", (struct known){.numbers = kept, .count = 1}, shift);
}

struct term *term_numbers(struct batch *b, const char *name, const int64_t *numbers, unsigned shift)
{
    return known_term(b, name, (struct known){.numbers = numbers, .count = b->count}, shift);
}

struct term *term_noted(struct batch *b, const char *name, const int64_t *numbers,
                        enum notation notation, channel_id channel)
{
    struct known known = {.numbers = numbers, .count = b->count, .notation = notation};
    struct term *term = known_term(b, name, known, 0);
    term->channel = channel;
    return term;
}

struct term *term_called(struct batch *b, const char *name, struct term *term)
{
    if (!term_is_known(term))
        return term;
    struct term *copy = NEW(b->arena, struct term, 1);
    *copy = *term;
    copy->name = name;
    return copy;
}

struct term *term_worked_out(struct batch *b, known_function *function, const struct term *first,
                             const struct term *second, unsigned shift)
{
    size_t count = first->known.count > 1 ? first->known.count : second->known.count;
    int64_t *numbers = NEW(b->arena, int64_t, count);
    for (size_t i = 0; i < count; i++)
        numbers[i] = function(term_number_at(first, i), term_number_at(second, i));
    const char *name = second->known.count > 1 ? second->name : first->name;
    return known_term(b, name, (struct known){.numbers = numbers, .count = count}, shift);
}

struct term *term_name(struct batch *b, const char *name)
{
    return term_new(b, TERM_NAME, name);
}

struct term *term_global(struct batch *b, const char *name)
{
    return term_new(b, TERM_GLOBAL, name);
}

static struct term *parameter(struct batch *b, const char *name, unsigned uses)
{
    struct term *term = term_name(b, name);
    term->uses = uses;
    return term;
}

struct term *term_self(struct batch *b)
{
    return parameter(b, "self", USES_SELF);
}

struct term *term_frames(struct batch *b)
{
    return parameter(b, "f", USES_FRAMES);
}

struct term *term_pen(struct batch *b)
{
    return parameter(b, "pen", USES_PEN);
}

struct term *term_textures(struct batch *b)
{
    struct term *term = term_new(b, TERM_TEXTURES, NULL);
    term->uses = b->drawing->art_in_bank ? USES_SELF : 0;
    return term;
}

struct term *term_member(struct batch *b, struct term *whole, const char *name)
{
    return term_with(b, term_new(b, TERM_MEMBER, name), whole);
}

struct term *term_pointed(struct batch *b, struct term *pointer, const char *name)
{
    return term_with(b, term_new(b, TERM_POINTED, name), pointer);
}

struct term *term_element(struct batch *b, struct term *array, struct term *index)
{
    return term_with(b, term_with(b, term_new(b, TERM_ELEMENT, NULL), array), index);
}

static struct term *with_all(struct batch *b, struct term *term, struct term *const *operands)
{
    for (; *operands; operands++)
        term_with(b, term, *operands);
    return term;
}

static struct term *operation(struct batch *b, enum operation how, struct term *const *operands)
{
    struct term *term = with_all(b, term_new(b, TERM_OPERATION, NULL), operands);
    term->operation = how;
    return term;
}

struct term *term_address(struct batch *b, struct term *place)
{
    return operation(b, OPERATION_ADDRESS, TERMS(place));
}

struct term *term_as(struct batch *b, const char *type, struct term *value)
{
    /* A formula is an int. Constants, columns and slots have a type that fits already. */
    if (!term_is_known(value) || !value->known.has_formula)
        return value;
    return term_in(value->shift, term_with(b, term_new(b, TERM_CAST, type), value));
}

struct term *term_call(struct batch *b, const char *function, struct term *const *arguments)
{
    return with_all(b, term_new(b, TERM_CALL, function), arguments);
}

struct term *term_record(struct batch *b, const char *const *fields, struct term *const *values)
{
    struct term *term = with_all(b, term_new(b, TERM_RECORD, NULL), values);
    term->fields =
        (const void *)arena_copy(b->arena, fields, term->operands.count * sizeof *fields);
    return term;
}

static int64_t sum_of(int64_t a, int64_t b)
{
    return a + b;
}

static int64_t difference_of(int64_t a, int64_t b)
{
    return a - b;
}

static bool is_negative_constant(const struct term *term)
{
    return term_is_known(term) && term->known.count == 1 && term->known.numbers[0] < 0;
}

struct term *term_add(struct batch *b, struct term *first, struct term *second)
{
    uint8_t shift = first->shift > second->shift ? first->shift : second->shift;
    if (term_is(first, 0) || term_is(second, 0))
        return term_is(first, 0) ? second : first;
    if (term_is_known(first) && term_is_known(second))
        return term_worked_out(b, sum_of, first, second, shift);
    if (is_negative_constant(second))
        return term_in(shift,
                       operation(b, OPERATION_SUBTRACT, TERMS(first, term_negate(b, second))));
    return term_in(shift, operation(b, OPERATION_ADD, TERMS(first, second)));
}

struct term *term_subtract(struct batch *b, struct term *first, struct term *second)
{
    if (term_is(first, 0) || is_negative_constant(second) || term_is(second, 0) ||
        (term_is_known(first) && term_is_known(second)))
        return term_add(b, first, term_negate(b, second));
    return term_in(second->shift, operation(b, OPERATION_SUBTRACT, TERMS(first, second)));
}

struct term *term_negate(struct batch *b, struct term *term)
{
    if (term_is_known(term))
        return term_worked_out(b, difference_of, term_number(b, 0, 0), term, term->shift);
    return term_in(term->shift, operation(b, OPERATION_NEGATE, TERMS(term)));
}

struct term *term_not(struct batch *b, struct term *term)
{
    if (term_is(term, 0) || term_is(term, 1))
        return term_number(b, term_is(term, 0), 0);
    return operation(b, OPERATION_NOT, TERMS(term));
}

struct term *term_and(struct batch *b, struct term *first, struct term *second)
{
    if (term_is(first, 0) || term_is(second, 1))
        return first;
    if (term_is(first, 1))
        return second;
    return operation(b, OPERATION_AND, TERMS(first, second));
}

struct term *term_or(struct batch *b, struct term *first, struct term *second)
{
    if (term_is(first, 1) || term_is(second, 0))
        return first;
    if (term_is(first, 0))
        return second;
    return operation(b, OPERATION_OR, TERMS(first, second));
}

struct term *term_choose(struct batch *b, struct term *condition, struct term *yes, struct term *no)
{
    if (term_is(condition, 0) || term_is(condition, 1))
        return term_is(condition, 1) ? yes : no;
    return term_in(yes->shift, operation(b, OPERATION_CHOOSE, TERMS(condition, yes, no)));
}

struct term *term_compare(struct batch *b, enum operation how, struct term *first,
                          struct term *second)
{
    return operation(b, how, TERMS(first, second));
}
