/* `input` blocks, their binds, and the `follow` lines of bodies. */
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
        bind->digits = read_count(diag, digits->children, (struct limits){"`digits`", 0, 255});
    if (decimals)
        bind->decimals = read_count(diag, decimals->children, (struct limits){"`decimals`", 0, 9});

    uint32_t shortest =
        (bind->digits > bind->decimals ? bind->digits : bind->decimals + 1) + (bind->decimals > 0);
    if (object->kind != KIND_TEXT) {
        diag_error(diag, node_location(number), "only a text object can show a `number`");
    } else if (object->chars && shortest > object->chars) {
        diag_warning(diag, node_location(number),
                     "this number has at least %u characters, but \"%s\" holds only %u",
                     (unsigned)shortest, object->name, (unsigned)object->chars);
        diag_note(diag, object->at, "raise `chars` here");
    }
    checker->facts[bind->object].number = number;
    const struct node *pattern = find_option(diag, number->children, TOK_IN);
    if (pattern)
        check_pattern(checker, bind->object, pattern->children);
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

static void narrow_bind_rest(struct checker *checker, struct bind *bind, const struct node *resting)
{
    size_t *modes = NEW(checker->arena, size_t, bind->stops.count);
    for (size_t i = 0; i < bind->stops.count; i++)
        modes[i] = bind->stops.at[i].mode;
    size_t rest =
        narrow_rest(checker, bind->object, modes, bind->stops.count, node_location(resting));
    EACH (stop, bind->stops)
        stop->mode = stop->mode == 0 && rest != NONE ? rest : stop->mode;
}

static void check_stops(struct binder *binder, struct bind *bind, const struct node *value)
{
    struct checker *checker = binder->checker;
    struct diag *diag = checker->diag;
    const struct object *object = &checker->script->objects.at[bind->object];
    const struct object_facts *facts = &checker->facts[bind->object];
    const struct node *resting = NULL;
    size_t first = NONE; /* a body's `rest` has the properties of the others */
    for (; value && !checker_is_done(checker); value = value->next->next) {
        size_t errors = diag->errors;
        struct stop stop = {(int32_t)read_whole(diag, value, INPUT_VALUE), NONE};
        stop.mode = names_find(diag, &facts->modes, value->next);
        if (diag->errors > errors || stop.mode == NONE || value->kind == TOK_FAULTY)
            continue;
        if (bind->stops.count && stop.value <= bind->stops.at[bind->stops.count - 1].value)
            diag_error(diag, node_location(value),
                       "the values of a `bind` must rise, but %ld comes after %ld",
                       (long)stop.value, (long)bind->stops.at[bind->stops.count - 1].value);
        if (facts->has_body && stop.mode == 0)
            resting = value->next;
        else if (first == NONE)
            first = stop.mode;
        else if (checker_spend(checker, node_location(value),
                               object->modes.at[first].settings.count))
            compare_properties(binder, object, &object->modes.at[first],
                               &object->modes.at[stop.mode], value->next);
        *APPEND(checker->arena, bind->stops) = stop;
    }
    if (resting)
        narrow_bind_rest(checker, bind, resting);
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
        struct mode full = {.name = "copy", .at = written.at};
        for (channel_id channel = 0; channel < CHANNEL_X; channel++) {
            if (carried.is_set[channel])
                *APPEND(checker->arena, full.settings) =
                    (struct setting){channel, carried.values[channel]};
        }
        for (; taken < written.settings.count; taken++)
            *APPEND(checker->arena, full.settings) = written.settings.at[taken];
        stop->mode = add_mode(checker, object, full);
        if (stop->mode == NONE)
            return;
    }
}

/* `binding` is the first of the stops, or `number`. */
static void check_bind(struct binder *binder, struct input *input, const struct node *node,
                       const struct node *binding)
{
    struct checker *checker = binder->checker;
    const struct node *name = node->children;
    struct bind bind = {.at = node_location(node)};
    size_t errors = checker->diag->errors;
    bind.object = names_find(checker->diag, &checker->objects, name);
    if (bind.object == NONE)
        return;
    bool shows_number = binding->kind == TOK_KEY_NUMBER;
    if (shows_number)
        check_number_bind(checker, &bind, binding);
    else
        check_stops(binder, &bind, binding);
    if (checker->diag->errors == errors)
        even_out(checker, &bind);
    if (shows_number || bind.stops.count)
        *APPEND(checker->arena, input->binds) = bind;
}

static void check_limits(struct diag *diag, struct input *input, const struct node *options)
{
    const struct node *range = find_option(diag, options, TOK_RANGE);
    const struct node *wrap = find_option(diag, options, TOK_WRAP);
    refuse_both(diag, range, wrap);
    input->low = INT32_MIN;
    input->high = INT32_MAX;
    if (range) {
        input->low = (int32_t)read_whole(diag, range->children, INPUT_VALUE);
        input->high =
            (int32_t)read_whole(diag, range->children->next,
                                (struct limits){"the top of this `range`", input->low, INT32_MAX});
    } else if (wrap) {
        input->wraps = true;
        input->low = 0;
        input->high =
            (int32_t)read_whole(diag, wrap->children, (struct limits){"`wrap`", 1, INT32_MAX}) - 1;
    }
}

static void check_heading(struct checker *checker, struct input *input, const struct node *name)
{
    struct diag *diag = checker->diag;
    const struct node *start = find_option(diag, name->next, TOK_START);
    const struct node *chase = find_option(diag, name->next, TOK_CHASE);
    input->name = name->text;
    input->at = node_location(name);
    size_t errors = diag->errors;
    check_limits(diag, input, name->next);
    limit_language_input(checker, input);
    int32_t written = start ? (int32_t)read_whole(diag, start->children, INPUT_VALUE) : 0;
    input->start = input_held(input, written);
    if (start && input->start != written && !input->wraps && diag->errors == errors)
        diag_warning(diag, node_location(start->children),
                     "this is outside the `range`, so \"%s\" starts at %ld", input->name,
                     (long)input->start);
    input->chase = chase ? read_ticks(diag, chase->children) : 0;
    const struct node *curve = chase ? chase->children->next : NULL;
    const struct ease *ease = curve ? check_ease(checker, curve) : NULL;
    input->ease = input->chase ? ease : NULL;
    if (curve && !input->chase)
        diag_warning(diag, node_location(curve),
                     "this curve has no effect, since the chase takes no time");
}

void check_inputs(struct checker *checker)
{
    struct binder *binder = NEW(checker->arena, struct binder, 1);
    binder->checker = checker;
    EACH (name, checker->inputs.nodes) {
        struct input *input = APPEND(checker->arena, checker->script->inputs);
        check_heading(checker, input, *name);
        for (const struct node *node = (*name)->next; node && !checker_is_done(checker);
             node = node->next) {
            if (node->kind == TOK_BIND)
                check_bind(binder, input, node, node->children->next);
        }
    }
    for (const struct node *node = checker->tree->statements; node && !checker_is_done(checker);
         node = node->next) {
        if (node->kind != TOK_FOLLOW)
            continue;
        const struct node *name = node->children->next;
        size_t input = names_find(checker->diag, &checker->inputs, name);
        if (input != NONE)
            check_bind(binder, &checker->script->inputs.at[input], node, name->next);
    }
}
