/* Formulas: the places and sizes of a layout, in terms of what can change.
 *
 * Making one folds all that its operands' ranges decide, and equal formulas are the same one. So
 * what cannot change comes out as a number, and objects that are placed alike share the work. */
#ifndef GEN_LAYOUT_FORMULA_H
#define GEN_LAYOUT_FORMULA_H

#include "base/map.h"
#include "model/channel.h"

enum formula_kind {
    FORMULA_NUMBER,
    FORMULA_BY_LANGUAGE, /* one of `numbers` */
    FORMULA_CHANNEL,     /* `part` of `object`, as the script sets it */
    FORMULA_SCREEN,      /* `part` is the axis */
    FORMULA_CEL,         /* side `part` of the cel that `object` shows */
    FORMULA_MEASURE,     /* lays out the text of `object`, wrapped to the operand */
    FORMULA_MEASURED,    /* what that operand found along axis `part` */
    FORMULA_CHOOSE,      /* the second operand if the first is not 0, else the third */

    /* The rest are functions of their operands: see formula_function. */
    FORMULA_ADD,
    FORMULA_SUBTRACT,
    FORMULA_EQUAL,
    FORMULA_LESSER,
    FORMULA_GREATER,
    FORMULA_FLOOR,
    FORMULA_FRACTION,
    FORMULA_PART,
    FORMULA_TEXT_PART,
    FORMULA_PERCENT,
    FORMULA_SHARE,
    FORMULA_TIMES,
    FORMULA_OVER,
    FORMULA_STARTS_ROW
};

/* What to call a formula, if generated code keeps its value. */
struct label {
    size_t object;
    const char *name;
};

struct formula {
    enum formula_kind kind;
    size_t index; /* in its list, where it follows its operands */
    struct formula *operands[3];
    const int32_t *numbers;
    size_t object;
    uint32_t part;

    uint8_t shift; /* bits of fraction: a length is a morf_fixed, and a flag or a count has none */
    int32_t low, high; /* of all that it can be */
    bool is_whole;     /* always a multiple of 2^shift */
    bool may_saturate; /* of a sum */

    struct label label; /* with no name, it is worked out wherever it is used */
    bool is_link;       /* in a chain along a stack */
};

struct formulas {
    struct arena *arena;
    size_t languages; /* at least 1 */
    LIST(struct formula *) list;
    struct map known;
};

struct formula *formula_number(struct formulas *all, int32_t number, unsigned shift);
struct formula *formula_by_language(struct formulas *all, const int32_t *numbers, unsigned shift);

/* Any formula, from the fields of `like` that its kind has. One that is read at run time needs its
 * range there too. */
struct formula *formula_like(struct formulas *all, struct formula like);

struct formula *formula_of(struct formulas *all, enum formula_kind kind, struct formula *first,
                           struct formula *second);
struct formula *formula_choose(struct formulas *all, struct formula *condition, struct formula *yes,
                               struct formula *no);

/* The runtime's function for a kind from FORMULA_ADD on, or NULL if C has an operator. */
const char *formula_function(const struct formula *formula);

/* The first label that a formula is given stays. Both give the formula back. */
struct formula *formula_named(struct formula *formula, size_t object, const char *name);
struct formula *formula_linked(struct formula *formula, size_t object, const char *name);

static inline size_t operand_count(const struct formula *formula)
{
    size_t count = 0;
    while (count < COUNT_OF(formula->operands) && formula->operands[count])
        count++;
    return count;
}

/* Whether the compiler knows it in each language. */
static inline bool formula_is_known(const struct formula *formula)
{
    return formula->kind == FORMULA_NUMBER || formula->kind == FORMULA_BY_LANGUAGE;
}

static inline int32_t formula_in(const struct formula *known, size_t language)
{
    return known->kind == FORMULA_NUMBER ? known->low : known->numbers[language];
}

static inline bool formula_is(const struct formula *formula, int32_t number)
{
    return formula->kind == FORMULA_NUMBER && formula->low == number;
}

#endif
