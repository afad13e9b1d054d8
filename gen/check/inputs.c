/* `input` blocks and their binds. */
#include "check/properties.h"

struct binder {
    struct checker *checker;
    struct properties first, other;
};

static void check_number_bind(struct checker *checker, struct bind *bind, const struct node *number)
{
    struct diag *diag = checker->diag;
    const struct object *object = &checker->script->objects.at[bind->object];
    const struct node *digits = find_option(diag, number->children, TOK_DIGITS);
    const struct node *decimals = find_option(diag, number->children, TOK_DECIMALS);
    if (digits)
        bind->digits = read_count(diag, digits->children, (struct range){"`digits`", 0, 255});
    if (decimals)
        bind->decimals = read_count(diag, decimals->children, (struct range){"`decimals`", 0, 9});

    uint32_t shortest =
        (bind->digits > bind->decimals ? bind->digits : bind->decimals + 1) + (bind->decimals > 0);
    if (object->kind != KIND_TEXT) {
        diag_error(diag, node_location(number), "only a text object can show a `number`");
    } else if (shortest > object->chars) {
        diag_warning(diag, node_location(number),
                     "this number has at least %u characters, so \"%s\" cuts it to %u",
                     (unsigned)shortest, object->name, (unsigned)object->chars);
        diag_note(diag, object->at, "raise `chars` here");
    }
    checker->facts[bind->object].number = number;
}

static void compare_properties(struct binder *binder, const struct object *object,
                               const struct mode *first, const struct mode *other,
                               const struct node *name)
{
    struct checker *checker = binder->checker;
    const struct properties *a = &binder->first, *b = &binder->other;
    properties_of_mode(object, first, &binder->first);
    properties_of_mode(object, other, &binder->other);
    size_t same = 0;
    while (same < a->count && same < b->count && a->at[same] == b->at[same])
        same++;
    if ((same == a->count && same == b->count) || checker->has_gaps)
        return;
    bool first_has_more = same == b->count || (same < a->count && a->at[same] < b->at[same]);
    const struct mode *having = first_has_more ? first : other;
    const struct mode *lacking = first_has_more ? other : first;
    diag_error(checker->diag, node_location(name),
               "the modes of a `bind` must name the same properties, but \"%s\" sets %s and \"%s\" "
               "does not",
               having->name,
               property_name(checker->arena, object, (first_has_more ? a : b)->at[same]),
               lacking->name);
    diag_note(checker->diag, lacking->at, "\"%s\" is here", lacking->name);
}

static void check_stops(struct binder *binder, struct bind *bind, const struct node *value)
{
    struct checker *checker = binder->checker;
    struct diag *diag = checker->diag;
    const struct object *object = &checker->script->objects.at[bind->object];
    for (; value && !checker_is_done(checker); value = value->next->next) {
        size_t errors = diag->errors;
        struct stop stop = {(int32_t)read_whole(diag, value, INPUT_VALUE), NONE};
        stop.mode = names_find(diag, &checker->facts[bind->object].modes, value->next);
        if (diag->errors > errors || stop.mode == NONE || value->kind == TOK_FAULTY)
            continue;
        const struct mode *mode = &object->modes.at[stop.mode];
        if (bind->stops.count) {
            const struct mode *first = &object->modes.at[bind->stops.at[0].mode];
            int32_t previous = bind->stops.at[bind->stops.count - 1].value;
            if (stop.value <= previous)
                diag_error(diag, node_location(value),
                           "the values of a `bind` must rise, but %ld comes after %ld",
                           (long)stop.value, (long)previous);
            if (checker_spend(checker, node_location(value), first->settings.count))
                compare_properties(binder, object, first, mode, value->next);
        }
        *APPEND(checker->arena, bind->stops) = stop;
    }
}

/* Adds a mode that the script does not have. NONE after an error. */
static size_t add_copy(struct checker *checker, struct object *object, struct mode mode)
{
    if (object->modes.count == MAX_NAMES) {
        diag_error(checker->diag, mode.at,
                   "a copy of this mode is needed, which is past the limit of 65,535 modes in "
                   "\"%s\"",
                   object->name);
        checker->too_large = true;
        return NONE;
    }
    /* No name in a script has both a quote and a space. */
    mode.name = arena_printf(checker->arena, "\"copy\" %zu", object->modes.count);
    *APPEND(checker->arena, object->modes) = mode;
    return object->modes.count - 1;
}

/* Values for the channels that are not a vertex's. */
struct carried {
    bool is_set[CHANNEL_X];
    double values[CHANNEL_X];
};

/* Takes the mode's values, and gives the number of them. */
static size_t carry(struct carried *carried, const struct mode *mode)
{
    size_t count = 0;
    for (; count < mode->settings.count && mode->settings.at[count].channel < CHANNEL_X; count++) {
        carried->is_set[mode->settings.at[count].channel] = true;
        carried->values[mode->settings.at[count].channel] = mode->settings.at[count].value;
    }
    return count;
}

/* Modes with the same properties may still differ in channels: `texoff` sets no uv, and `blend`
 * no FIX. Such a stop gets a fuller copy of its mode, with the numbers of the stop before it, or
 * else of the first one that has them. */
static void even_out(struct checker *checker, struct bind *bind)
{
    struct object *object = &checker->script->objects.at[bind->object];
    struct carried carried = {0};
    for (size_t i = bind->stops.count; i-- > 0;)
        carry(&carried, &object->modes.at[bind->stops.at[i].mode]);
    EACH (stop, bind->stops) {
        const struct mode written = object->modes.at[stop->mode];
        size_t taken = carry(&carried, &written), needed = 0;
        for (channel_id channel = 0; channel < CHANNEL_X; channel++)
            needed += carried.is_set[channel];
        if (taken == needed)
            continue;
        struct mode full = {.at = written.at};
        for (channel_id channel = 0; channel < CHANNEL_X; channel++) {
            if (carried.is_set[channel])
                *APPEND(checker->arena, full.settings) =
                    (struct setting){channel, carried.values[channel]};
        }
        for (; taken < written.settings.count; taken++)
            *APPEND(checker->arena, full.settings) = written.settings.at[taken];
        stop->mode = add_copy(checker, object, full);
        if (stop->mode == NONE)
            return;
    }
}

static void check_bind(struct binder *binder, struct input *input, const struct node *node)
{
    struct checker *checker = binder->checker;
    const struct node *name = node->children;
    struct bind bind = {.at = node_location(node)};
    size_t errors = checker->diag->errors;
    bind.object = names_find(checker->diag, &checker->objects, name);
    if (bind.object == NONE)
        return;
    bool shows_number = name->next->kind == TOK_KEY_NUMBER;
    if (shows_number)
        check_number_bind(checker, &bind, name->next);
    else
        check_stops(binder, &bind, name->next);
    if (checker->diag->errors == errors)
        even_out(checker, &bind);
    if (shows_number || bind.stops.count)
        *APPEND(checker->arena, input->binds) = bind;
}

void check_inputs(struct checker *checker)
{
    struct diag *diag = checker->diag;
    if (!checker->inputs.nodes.count)
        return;
    struct binder *binder = NEW(checker->arena, struct binder, 1);
    binder->checker = checker;
    EACH (name, checker->inputs.nodes) {
        const struct node *node = (*name)->next;
        const struct node *start = find_option(diag, node, TOK_START);
        const struct node *chase = find_option(diag, node, TOK_CHASE);
        struct input *input = APPEND(checker->arena, checker->script->inputs);
        input->name = (*name)->text;
        input->at = node_location(*name);
        input->start = start ? (int32_t)read_whole(diag, start->children, INPUT_VALUE) : 0;
        input->chase = chase ? read_ticks(diag, chase->children) : 0;
        for (; node && !checker_is_done(checker); node = node->next) {
            if (node->kind == TOK_BIND)
                check_bind(binder, input, node);
        }
    }
}
