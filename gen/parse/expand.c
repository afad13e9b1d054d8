/* Outside a `for` the tree is changed in place; inside, each round gets a copy. */
#include <math.h>

#include "parse/passes.h"
#include "parse/text.h"

struct expander {
    struct diag *diag;
    struct tree *tree;
    struct files *files;
    struct constants *constants;
    LIST(struct constant *) locals; /* those defined in the rounds now running */
    const struct node *loop;        /* the innermost `for` that is running */
    bool failed;                    /* names or statements are missing */
};

/* `round` is the origin of copies, or NULL outside a `for`. Each returns the list's new end. */
static struct node **expand_list(struct expander *expander, struct node *list,
                                 const struct origin *round, struct node **end);

static bool is_hopeless(const struct expander *expander)
{
    return expander->tree->size > MAX_SCRIPT_SIZE || expander->files->are_broken ||
           diag_is_full(expander->diag);
}

/* A node as it stands in this round. */
static struct node in_round(const struct node *node, const struct origin *round)
{
    struct node copy = *node;
    copy.origin = round ? round : node->origin;
    return copy;
}

static const struct origin *new_origin(struct expander *expander, const struct source *source,
                                       struct expansion via)
{
    struct step_inside {
        struct origin origin;
        struct expansion via;
    } *inside = NEW(expander->diag->arena, struct step_inside, 1);
    *inside = (struct step_inside){{source, &inside->via}, via};
    return &inside->origin;
}

/* The values that a `for` takes: those of a list, or else whole numbers from `next` on. */
struct rounds {
    double count;
    struct node *values;
    double next, step;
};

static bool read_bound(struct expander *expander, struct node bound, double *value)
{
    evaluate(expander->constants, &bound);
    if (bound.kind == TOK_FAULTY)
        return false;
    if ((bound.kind != TOK_NUMBER && bound.kind != TOK_COMPUTED) ||
        fabs(bound.number) > INT32_MAX || fabs(bound.number - rint(bound.number)) > 1e-9) {
        diag_error(expander->diag, node_location(&bound),
                   "the ends of a `for` must be whole numbers within the limit of ±2147483647");
        return false;
    }
    *value = rint(bound.number) + 0.0;
    return true;
}

static bool read_rounds(struct expander *expander, const struct node *first,
                        const struct origin *round, struct rounds *rounds)
{
    if (first->kind == TOK_IN) {
        rounds->values = NEW(expander->diag->arena, struct node, node_count(first->children));
        struct node *value = rounds->values;
        for (const struct node *written = first->children; written; written = written->next) {
            *value = in_round(written, round);
            evaluate(expander->constants, value++);
            rounds->count++;
        }
        return true;
    }
    double last;
    if (!read_bound(expander, in_round(first, round), &rounds->next) ||
        !read_bound(expander, in_round(first->next, round), &last))
        return false;
    rounds->count = fabs(last - rounds->next) + 1;
    rounds->step = last < rounds->next ? -1 : 1;
    return true;
}

static void next_round(struct rounds *rounds, struct constant *variable)
{
    if (rounds->values) {
        variable->value = *rounds->values++;
    } else {
        variable->value = (struct node){.kind = TOK_NUMBER, .number = rounds->next};
        rounds->next += rounds->step;
    }
    rounds->count--;
    variable->state = CONSTANT_READY;
    variable->spelled = NULL;
}

static struct node **expand_for(struct expander *expander, const struct node *written,
                                const struct origin *round, struct node **end)
{
    const struct node *weight = written->children, *first = weight->next->next;
    const struct node *body = first->kind == TOK_IN ? first->next : first->next->next;
    struct node loop = in_round(written, round), name = in_round(weight->next, round);
    struct rounds rounds = {0};
    struct constant *variable = NULL;
    /* The file's own size covers the first round. The rest are counted before any is made. */
    if (read_rounds(expander, first, round, &rounds) &&
        tree_grow(expander->diag, expander->tree, &loop, (rounds.count - 1) * weight->number))
        variable = constant_define(expander->constants, &name, first);
    if (!variable) {
        expander->failed = true;
        return end;
    }

    size_t outer_locals = expander->locals.count;
    const struct node *outer_loop = expander->loop;
    expander->loop = &loop;
    expander->constants->in_for = true;
    while (rounds.count > 0 && !is_hopeless(expander)) {
        next_round(&rounds, variable);
        struct expansion via = {node_location(&loop), name.text,
                                constant_spelling(expander->diag->arena, variable)};
        end = expand_list(expander, body->children, new_origin(expander, via.at.source, via), end);
        while (expander->locals.count > outer_locals)
            expander->locals.at[--expander->locals.count]->state = CONSTANT_UNDEFINED;
    }
    expander->loop = outer_loop;
    expander->constants->in_for = outer_loop != NULL;
    variable->state = CONSTANT_UNDEFINED;
    return end;
}

static struct node **expand_if(struct expander *expander, const struct node *choice,
                               const struct origin *round, struct node **end)
{
    struct node condition = in_round(choice->children, round);
    const struct node *part = kept_part(expander->constants, &condition);
    expander->failed |= !part;
    return part ? expand_list(expander, part->children, round, end) : end;
}

/* A file stands in the place of the first `include` that it can: one in the same sort of place as
 * that for which it was parsed. */
static bool takes_file(const struct inclusion *line, struct script_file *file)
{
    if (!file->owner && line->holder == file->reader->holder &&
        !line->nesting.fors == !file->reader->nesting.fors)
        file->owner = line;
    return file->owner == line;
}

static struct node **expand_include(struct expander *expander, const struct inclusion *line,
                                    const struct origin *round, struct node **end)
{
    struct node path = in_round(line->path, round);
    if (path.kind != TOK_PATH && !evaluate_text(expander->constants, &path)) {
        expander->failed = true;
        return end;
    }
    struct script_file *file = read_included_file(expander->files, line, &path);
    bool is_again = file->owner == line;
    if (!takes_file(line, file)) {
        if (line->holder != TOK_TOP && !file->has_only_constants)
            diag_warning(expander->diag, node_location(&path),
                         "this `include` has no effect, since a script reads each file only once");
        return end;
    }
    if (is_again &&
        !tree_grow(expander->diag, expander->tree, expander->loop, (double)file->weight))
        return end;
    if (round && file->statements)
        round = new_origin(expander, file->statements->origin->source,
                           (struct expansion){.at = node_location(&path)});
    return expand_list(expander, file->statements, round, end);
}

static void define_local(struct expander *expander, struct node name)
{
    struct constant *constant = constant_define(expander->constants, &name, name.next);
    if (!constant)
        return;
    constant_settle(expander->constants, constant);
    *APPEND(expander->diag->arena, expander->locals) = constant;
}

static void expand_node(struct expander *expander, struct node *node, const struct origin *round)
{
    if (node->kind == TOK_CONSTANT || node->kind == TOK_EXPRESSION || node->kind == TOK_QUOTED)
        evaluate(expander->constants, node);
    else if (node_has_children(node))
        *expand_list(expander, node->children, round, &node->children) = NULL;
    else if (!is_number(node))
        expander->failed |= !evaluate_text(expander->constants, node) ||
                            (node->kind == TOK_NAME && !normalize(expander->diag, node));
}

static struct node **expand_list(struct expander *expander, struct node *list,
                                 const struct origin *round, struct node **end)
{
    for (struct node *node = list, *next; node && !is_hopeless(expander); node = next) {
        next = node->next;
        if (node->kind == TOK_FOR) {
            end = expand_for(expander, node, round, end);
        } else if (node->kind == TOK_IF) {
            end = expand_if(expander, node, round, end);
        } else if (node->kind == TOK_INCLUDE) {
            end = expand_include(expander, node->inclusion, round, end);
        } else if (node->kind != TOK_CONST) {
            *end = round ? node_new(expander->diag->arena, expander->tree) : node;
            **end = in_round(node, round);
            expand_node(expander, *end, round);
            end = &(*end)->next;
        } else if (round) {
            define_local(expander, in_round(node->children, round));
        }
    }
    return end;
}

bool expand_script(struct files *files, struct constants *constants)
{
    struct tree *tree = files->tree;
    struct expander expander = {
        .diag = files->diag, .tree = tree, .files = files, .constants = constants};
    *expand_list(&expander, tree->statements, NULL, &tree->statements) = NULL;
    return !expander.failed && !is_hopeless(&expander);
}
