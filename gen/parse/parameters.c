/* The constants that an instance sees. */
#include <string.h>

#include "base/suggest.h"
#include "parse/expander.h"

static void define_index(struct expander *expander, const struct origin *origin, uint32_t index)
{
    struct node name = {TOK_IDENTIFIER, .origin = origin, .text = "index"};
    struct constant *constant =
        constant_define(expander->constants, &name, &(struct node){TOK_NUMBER, .number = index});
    constant->at = origin->via->at;
    constant->state = CONSTANT_READY;
}

struct constant_frame *open_round(struct expander *expander, const struct origin *round)
{
    struct constants *constants = expander->constants;
    struct constant_frame *outer = constants->frame;
    constants->frame = constant_frame_new(constants, outer, false);
    define_index(expander, round, round->scope->index);
    /* The body's own constants may hide it. */
    struct constant_frame *frame = constant_frame_new(constants, constants->frame, false);
    constants->frame = outer;
    return frame;
}

/* An instance that is in no array takes the script's own `index`, if there is one. */
static void offer_index(struct expander *expander, const struct origin *inside)
{
    const struct scope *round = inside->scope->outer;
    bool is_counted = round && !round->component;
    while (round && round->component)
        round = round->outer;
    if (is_counted || !constant_find(expander->constants, "index"))
        define_index(expander, inside, round ? round->index : 0);
}

/* They may be used before they are defined, as at the top of a script. Those in a `for` or an `if`
 * are defined when the expansion comes to them. */
static void define_constants(struct expander *expander, const struct node *node,
                             const struct origin *inside)
{
    for (; node; node = node->next) {
        if (node->kind == TOK_CONST) {
            struct node name = in_round(node->children, inside);
            if (!constant_in_frame(expander->constants->frame, name.text))
                constant_define(expander->constants, &name, name.next);
        } else if (node->kind != TOK_FOR && node->kind != TOK_IF && node->kind != TOK_COMPONENT &&
                   !has_count(node) && node_has_children(node)) {
            define_constants(expander, node->children, inside);
        }
    }
}

static void refuse_argument(struct expander *expander, const struct component *component,
                            const struct node *name)
{
    struct suggestion suggestion = suggest_start(expander->diag, name->text);
    for (const struct node *part = component->node->children; part; part = part->next) {
        if (part->kind == TOK_PARAMETER)
            suggest_offer(&suggestion, part->children->text);
    }
    diag_error(expander->diag, node_location(name),
               "the component \"%s\" has no parameter \"%s\"%s", component->name, name->text,
               suggest_text(&suggestion));
    diag_note(expander->diag, component->at, "it is declared here");
}

static void pass_argument(struct expander *expander, struct constant *parameter,
                          const struct node *name)
{
    if (parameter->state == CONSTANT_READY) {
        diag_error(expander->diag, node_location(name), "\"%s\" is given twice", name->text);
        return;
    }
    struct node value = in_round(name->next, name->origin);
    evaluate(expander->constants, &value);
    if (value.kind == TOK_QUOTED && !value.origin->is_passed)
        value.origin = passed_origin(expander->diag->arena, value.origin, value.origin->scope);
    parameter->value = value;
    parameter->state = CONSTANT_READY;
}

struct constant_frame *open_instance(struct expander *expander, const struct node *use,
                                     const struct origin *round, const struct origin *inside)
{
    struct constants *constants = expander->constants;
    const struct component *component = inside->scope->component;
    struct constant_frame *outer = constants->frame;
    constants->frame = constant_frame_new(constants, component->around, true);
    offer_index(expander, inside);
    struct constant_frame *frame = constants->frame =
        constant_frame_new(constants, constants->frame, false);
    const struct node *part = component->node->children->next->next;
    for (; part->kind == TOK_PARAMETER; part = part->next) {
        struct node name = in_round(part->children, inside);
        constant_define(constants, &name, name.next);
    }

    constants->frame = outer;
    for (const struct node *option = use->children; option; option = option->next) {
        if (option->kind != TOK_PARAMETER)
            continue;
        struct node name = in_round(option->children, round);
        struct constant *parameter = constant_in_frame(frame, name.text);
        if (parameter)
            pass_argument(expander, parameter, &name);
        else
            refuse_argument(expander, component, &name);
    }

    constants->frame = frame;
    define_constants(expander, part->children, inside);
    constants->frame = outer;
    return frame;
}
