/* Stacks. A child may hide, so the rows that `per` makes are formulas too: each sum over a row runs
 * along all the children, and starts again where a row does. */
#include "layout/solver.h"

struct stack {
    struct solver *s;
    size_t parent, count;
    const size_t *children;
    struct formula *gap, *per;
    struct formula **counts; /* whether each takes room */
    struct formula **breaks; /* whether each starts a row after the first */
};

static struct formula *stacks_along(struct solver *s, size_t parent, unsigned axis)
{
    return parent == NONE ? s->no : given_is(s, parent, CHANNEL_STACK, axis ? STACK_Y : STACK_X);
}

struct formula *is_stacked(struct solver *s, size_t child)
{
    size_t parent = object_of(s, child)->parent;
    if (parent == NONE)
        return s->no;
    return CHOOSE(given(s, child, CHANNEL_DOCKED), s->no,
                  CHOOSE(given(s, parent, CHANNEL_STACK), s->yes, s->no));
}

struct formula *grows_along(struct solver *s, size_t child, unsigned axis)
{
    struct formula *along = stacks_along(s, object_of(s, child)->parent, axis);
    return BOTH(given(s, child, CHANNEL_GROW),
                CHOOSE(given(s, child, CHANNEL_DOCKED), s->no, along));
}

static struct formula *takes_room(struct solver *s, size_t child)
{
    if (item_of(s, child)->is_recycled)
        return item_of(s, child)->is_spare ? s->no : s->yes;
    return given(s, child, CHANNEL_VISIBLE);
}

static struct formula **new_formulas(const struct stack *stack)
{
    return NEW(stack->s->arena, struct formula *, stack->count);
}

static struct stack stack_of(struct solver *s, size_t parent)
{
    const struct layout_item *item = item_of(s, parent);
    struct stack stack = {s,
                          parent,
                          item->children.count,
                          item->children.at,
                          .gap = given(s, parent, CHANNEL_GAP),
                          .per = given(s, parent, CHANNEL_PER)};
    stack.counts = new_formulas(&stack);
    stack.breaks = new_formulas(&stack);
    struct formula *before = s->no;
    for (size_t i = 0; i < stack.count; i++) {
        size_t child = stack.children[i];
        stack.counts[i] = CHOOSE(given(s, child, CHANNEL_DOCKED), s->no, takes_room(s, child));
        stack.breaks[i] = formula_named(BOTH(stack.counts[i], APPLY(STARTS_ROW, before, stack.per)),
                                        child, "starts_row");
        before = formula_linked(APPLY(ADD, before, stack.counts[i]), child, "count");
    }
    return stack;
}

/* For each child, a sum or a maximum of values: of those before it in its row, and of that whole
 * row.
 */
struct scan {
    struct formula **before, **total;
};

static struct scan scan_rows(const struct stack *stack, enum formula_kind how,
                             struct formula *const *values, const char *name)
{
    struct solver *s = stack->s;
    struct scan scan = {new_formulas(stack), new_formulas(stack)};
    struct formula *zero = formula_number(s->all, 0, values[0]->shift), *so_far = zero;
    for (size_t i = 0; i < stack->count; i++) {
        scan.before[i] =
            formula_linked(CHOOSE(stack->breaks[i], zero, so_far), stack->children[i], name);
        so_far = scan.total[i] =
            formula_of(s->all, how, scan.before[i], CHOOSE(stack->counts[i], values[i], zero));
    }
    for (size_t i = stack->count; i-- > 0;) {
        if (i + 1 < stack->count)
            scan.total[i] = CHOOSE(stack->breaks[i + 1], scan.total[i], scan.total[i + 1]);
        formula_linked(scan.total[i], stack->children[i], "row");
    }
    return scan;
}

/* Each length counts with a gap after it. */
static struct scan scan_along(const struct stack *stack, struct formula *const *lengths)
{
    struct solver *s = stack->s;
    struct formula **steps = new_formulas(stack);
    for (size_t i = 0; i < stack->count; i++)
        steps[i] = APPLY(ADD, lengths[i], stack->gap);
    return scan_rows(stack, FORMULA_ADD, steps, "offset");
}

/* Here `before` is where each one's row starts. */
static struct scan scan_across(const struct stack *stack, struct formula *const *lengths)
{
    struct solver *s = stack->s;
    struct scan scan = scan_rows(stack, FORMULA_GREATER, lengths, "largest");
    scan.before[0] = s->zero;
    for (size_t i = 1; i < stack->count; i++) {
        struct formula *step =
            CHOOSE(stack->breaks[i], APPLY(ADD, scan.total[i - 1], stack->gap), s->zero);
        scan.before[i] =
            formula_linked(APPLY(ADD, scan.before[i - 1], step), stack->children[i], "row_offset");
    }
    return scan;
}

static struct formula *length_along(const struct stack *stack, struct formula *const *lengths)
{
    struct solver *s = stack->s;
    struct scan scan = scan_along(stack, lengths);
    struct formula *longest = scan.total[0];
    for (size_t i = 1; i < stack->count; i++) {
        if (scan.total[i] != scan.total[i - 1])
            longest = formula_linked(APPLY(GREATER, longest, scan.total[i]), stack->children[i],
                                     "longest");
    }
    struct formula *length = APPLY(GREATER, APPLY(SUBTRACT, longest, stack->gap), s->zero);
    /* With no child to show, there is no last gap to take off. */
    return stack->gap->low < 0 ? CHOOSE(longest, length, s->zero) : length;
}

static struct formula *length_across(const struct stack *stack, struct formula *const *lengths)
{
    struct solver *s = stack->s;
    struct scan scan = scan_across(stack, lengths);
    return APPLY(ADD, scan.before[stack->count - 1], scan.total[stack->count - 1]);
}

struct formula *content_length(struct solver *s, size_t parent, unsigned axis)
{
    if (!item_of(s, parent)->children.count)
        return s->zero;
    struct stack stack = stack_of(s, parent);
    struct formula **lengths = new_formulas(&stack), *largest = s->zero;
    for (size_t i = 0; i < stack.count; i++) {
        size_t child = stack.children[i];
        lengths[i] = item_of(s, child)->sides[axis].natural;
        struct formula *shown = CHOOSE(takes_room(s, child), lengths[i], s->zero);
        largest = formula_linked(APPLY(GREATER, largest, shown), child, "largest");
    }
    struct formula *along = stacks_along(s, parent, axis), *across = stacks_along(s, parent, !axis);
    if (!formula_is(across, 0))
        largest = CHOOSE(across, length_across(&stack, lengths), largest);
    return formula_is(along, 0) ? largest : CHOOSE(along, length_along(&stack, lengths), largest);
}

struct formula **shares_of_room(struct solver *s, size_t parent, unsigned axis,
                                struct formula *const *lengths)
{
    struct stack stack = stack_of(s, parent);
    struct formula **fixed = new_formulas(&stack), **grows = new_formulas(&stack);
    for (size_t i = 0; i < stack.count; i++) {
        grows[i] = given(s, stack.children[i], CHANNEL_GROW);
        fixed[i] = CHOOSE(grows[i], s->zero, lengths[i]);
    }
    struct formula **taken = scan_along(&stack, fixed).total, **shares = new_formulas(&stack);
    struct formula **growers = scan_rows(&stack, FORMULA_ADD, grows, "growers").total;
    struct formula *room = APPLY(ADD, item_of(s, parent)->sides[axis].inside.length, stack.gap);
    for (size_t i = 0; i < stack.count; i++)
        shares[i] = formula_named(APPLY(SHARE, APPLY(SUBTRACT, room, taken[i]), growers[i]),
                                  stack.children[i], "share");
    return shares;
}

/* With `per`, `across` places a child within its own row. */
static struct formula **offsets_across(const struct stack *stack, unsigned axis)
{
    struct solver *s = stack->s;
    struct formula **lengths = new_formulas(stack), **offsets = new_formulas(stack);
    for (size_t i = 0; i < stack->count; i++)
        lengths[i] = item_of(s, stack->children[i])->sides[axis].box.length;
    struct scan rows = scan_across(stack, lengths);
    struct formula *half = formula_number(s->all, MORF_FIXED(1) / 2, MORF_FIXED_BITS);
    struct formula *fraction =
        CHOOSE(given_is(s, stack->parent, CHANNEL_ACROSS, ACROSS_CENTER), half,
               CHOOSE(given_is(s, stack->parent, CHANNEL_ACROSS, ACROSS_END), PIXELS(1), s->zero));
    for (size_t i = 0; i < stack->count; i++) {
        struct formula *room =
            CHOOSE(stack->per, rows.total[i], item_of(s, stack->parent)->sides[axis].inside.length);
        offsets[i] = APPLY(ADD, rows.before[i],
                           APPLY(FRACTION, fraction, APPLY(SUBTRACT, room, lengths[i])));
    }
    return offsets;
}

struct formula **stack_offsets(struct solver *s, size_t parent, unsigned axis,
                               struct formula *const *rooms)
{
    struct stack stack = stack_of(s, parent);
    struct formula *along = stacks_along(s, parent, axis);
    if (formula_is(along, 0))
        return offsets_across(&stack, axis);
    struct formula **offsets = scan_along(&stack, rooms).before;
    for (size_t i = 1; i < stack.count; i++)
        offsets[i] = offsets[i - item_of(s, stack.children[i])->is_spare];
    struct formula **across = formula_is(along, 1) ? offsets : offsets_across(&stack, axis);
    for (size_t i = 0; i < stack.count; i++)
        offsets[i] = CHOOSE(along, offsets[i], across[i]);
    return offsets;
}
