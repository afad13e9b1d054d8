/* Lines of layout that cannot hold together, or that the rest of the script leaves idle. */
#include "check/lines.h"

/* What an object's children ask of it. */
struct brood {
    size_t first_percent[2]; /* a child that is always sized by `%`, plus 1 */
    bool gives_size[2];      /* some child counts towards `fit` */
};

static const struct node *first_line(const struct checker *checker, size_t index,
                                     script_token_kind_t one, script_token_kind_t other)
{
    const struct node *status = checker->facts[index].status;
    for (const struct node *mode = status ? status->next : NULL; mode; mode = mode->next) {
        for (const struct node *line = mode->kind == TOK_MODE ? mode->children->next : NULL; line;
             line = line->next) {
            if (line->kind == one || line->kind == other)
                return line;
        }
    }
    return NULL;
}

static const struct node *line_of(const struct checker *checker, size_t index,
                                  script_token_kind_t kind)
{
    return index == NONE ? NULL : first_line(checker, index, kind, kind);
}

static const struct node *sizing_line(const struct checker *checker, size_t index, unsigned axis)
{
    return first_line(checker, index, TOK_SIZE, axis ? TOK_HEIGHT : TOK_WIDTH);
}

static void note_child(const struct script *script, size_t index, struct brood *brood)
{
    const struct object *child = &script->objects.at[index];
    bool stacks = !modes_agree_on(&script->objects.at[child->parent], CHANNEL_STACK, STACK_OFF);
    if (stacks && modes_agree_on(child, CHANNEL_DOCKED, true))
        return;
    for (unsigned axis = 0; axis < 2; axis++) {
        if (!modes_agree_on(child, CHANNEL_WIDTH_FORM + axis, SIZE_PERCENT))
            brood->gives_size[axis] |= kind_has(child->kind, TRAIT_BOXED);
        else if (!brood->first_percent[axis])
            brood->first_percent[axis] = index + 1;
    }
}

/* A child that is sized by `%` counts as 0, so there is a cycle only if no other gives a size. */
static void check_cycle(struct checker *checker, size_t index, const struct brood *brood,
                        unsigned axis)
{
    const struct object *object = &checker->script->objects.at[index];
    if (!brood->first_percent[axis] || brood->gives_size[axis] || object->kind == KIND_TEXT ||
        !modes_agree_on(object, CHANNEL_WIDTH_FORM + axis, SIZE_FIT))
        return;
    if (!modes_agree_on(object, CHANNEL_GROW, false) && object->parent != NONE &&
        !modes_agree_on(&checker->script->objects.at[object->parent], CHANNEL_STACK,
                        axis ? STACK_X : STACK_Y))
        return;
    size_t child = brood->first_percent[axis] - 1;
    const char *side = CHANNELS[CHANNEL_WIDTH + axis].name;
    const struct node *fit = sizing_line(checker, index, axis);
    diag_error(checker->diag, node_location(sizing_line(checker, child, axis)),
               "this is a cycle: the %s of \"%s\" is a part of that of \"%s\", which has nothing "
               "else to `fit`; give one of them a %s in pixels",
               side, checker->script->objects.at[child].name, object->name, side);
    diag_note(checker->diag, node_location(fit ? fit : line_of(checker, index, TOK_STACK)),
              fit ? "`fit` is here" : "an `empty` with `stack` starts with `size fit`");
}

static void warn_if(struct checker *checker, size_t index, script_token_kind_t kind, bool is_idle,
                    const char *why)
{
    const struct node *line = is_idle ? line_of(checker, index, kind) : NULL;
    if (line)
        diag_warning(checker->diag, node_location(line), "`%s` has no effect, since \"%s\" %s",
                     token_name(kind), checker->script->objects.at[index].name, why);
}

void check_layout(struct checker *checker)
{
    const struct script *script = checker->script;
    if (checker_has_failed(checker) || checker->has_gaps)
        return;
    struct brood *broods = NEW(checker->arena, struct brood, script->objects.count);
    bool *stacks = NEW(checker->arena, bool, script->objects.count);
    for (size_t i = 0; i < script->objects.count; i++) {
        stacks[i] = !modes_agree_on(&script->objects.at[i], CHANNEL_STACK, STACK_OFF);
        if (script->objects.at[i].parent != NONE)
            note_child(script, i, &broods[script->objects.at[i].parent]);
    }
    for (size_t i = 0; i < script->objects.count; i++) {
        const struct object *object = &script->objects.at[i];
        check_cycle(checker, i, &broods[i], 0);
        check_cycle(checker, i, &broods[i], 1);
        warn_if(checker, i, TOK_GROW,
                object->parent == NONE || !stacks[object->parent] ||
                    modes_agree_on(object, CHANNEL_DOCKED, true),
                "is not in a `stack`");
    }
}
