/* Outside a `for` or a component the tree is changed in place; inside, each round or instance gets
 * a copy. */
#include <math.h>

#include "parse/expander.h"
#include "parse/text.h"

/* Each kind of block has its own limit, but every `use` could start those afresh. */
enum { MAX_DEPTH = 1000 };

bool expander_is_hopeless(const struct expander *expander)
{
    return expander->tree->size > MAX_SCRIPT_SIZE || expander->files->are_broken ||
           expander->gave_up || diag_is_full(expander->diag);
}

const struct origin *expansion_origin(struct expander *expander, const struct source *source,
                                      struct expansion via, const struct scope *scope)
{
    struct step_inside {
        struct origin origin;
        struct expansion via;
    } *inside = NEW(expander->diag->arena, struct step_inside, 1);
    *inside = (struct step_inside){{source, &inside->via, scope, false}, via};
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
    bool was_in_for = expander->constants->in_for;
    variable->is_local = true;
    expander->loop = &loop;
    expander->constants->in_for = true;
    while (rounds.count > 0 && !expander_is_hopeless(expander)) {
        next_round(&rounds, variable);
        struct expansion via = {node_location(&loop), name.text,
                                constant_spelling(expander->diag->arena, variable), NULL};
        end = expand_list(expander, body->children,
                          expansion_origin(expander, via.at.source, via, loop.origin->scope), end);
        while (expander->locals.count > outer_locals)
            expander->locals.at[--expander->locals.count]->state = CONSTANT_UNDEFINED;
    }
    expander->loop = outer_loop;
    expander->constants->in_for = was_in_for;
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
        round = expansion_origin(expander, file->statements->origin->source,
                                 (struct expansion){.at = node_location(&path)}, round->scope);
    return expand_list(expander, file->statements, round, end);
}

static void define_local(struct expander *expander, struct node name)
{
    /* Most of a component's are defined when its instance begins. */
    struct constant_frame *frame = expander->constants->frame;
    struct constant *constant = frame ? constant_in_frame(frame, name.text) : NULL;
    if (!constant || constant->at.source != name.origin->source ||
        constant->at.offset != name.offset)
        constant = constant_define(expander->constants, &name, name.next);
    if (!constant)
        return;
    constant->is_local = true;
    constant_settle(expander->constants, constant);
    *APPEND(expander->diag->arena, expander->locals) = constant;
}

void expand_node(struct expander *expander, struct node *node, const struct origin *round)
{
    if (node->kind == TOK_CONSTANT || node->kind == TOK_EXPRESSION || node->kind == TOK_QUOTED)
        evaluate(expander->constants, node);
    else if (node_has_children(node))
        *expand_list(expander, node->children, round, &node->children) = NULL;
    else if (!is_number(node))
        expander->failed |= !evaluate_text(expander->constants, node) ||
                            (node->kind == TOK_NAME && !normalize(expander->diag, node));
}

/* One that is in no `for` has been declared already. */
static void declare_component(struct expander *expander, const struct node *node,
                              const struct origin *round)
{
    struct node word = in_round(node, round);
    if (round && round->scope && !is_library(round->source))
        diag_error(expander->diag, node_location(&word),
                   "a component cannot be declared inside another");
    else if (round)
        component_declare(expander->components, node, round);
}

static struct node **expand_statement(struct expander *expander, struct node *written,
                                      const struct origin *round, struct node **end)
{
    struct node *node = round ? node_new(expander->diag->arena, expander->tree) : written;
    struct scope *instance = expander->instance;
    bool was_inside = expander->is_inside;
    *node = in_round(written, round);
    *end = node;
    expander->instance = NULL;
    expander->is_inside = true;
    expand_node(expander, node, round);
    expander->instance = instance;
    expander->is_inside = was_inside;
    expander->object_count += node->kind == TOK_OBJ;
    if (instance && node->kind == TOK_OBJ && !expander_is_hopeless(expander))
        take_root(expander, instance, node->children);
    return &node->next;
}

static struct node **place_statements(statement_list *statements, struct node **end)
{
    EACH (statement, *statements) {
        *end = *statement;
        end = &(*statement)->next;
    }
    statements->count = 0;
    return end;
}

struct node **expand_list(struct expander *expander, struct node *list, const struct origin *round,
                          struct node **end)
{
    if (++expander->depth > MAX_DEPTH && list && !expander->gave_up) {
        struct node first = in_round(list, round);
        diag_error(expander->diag, node_location(&first),
                   "blocks and components are nested deeper than the limit of %d", MAX_DEPTH);
        expander->gave_up = true;
    }
    for (struct node *node = list, *next; node && !expander_is_hopeless(expander); node = next) {
        next = node->next;
        if (node->kind == TOK_FOR)
            end = expand_for(expander, node, round, end);
        else if (node->kind == TOK_IF)
            end = expand_if(expander, node, round, end);
        else if (node->kind == TOK_INCLUDE)
            end = expand_include(expander, node->inclusion, round, end);
        else if (node->kind == TOK_USE)
            end = expand_use(expander, node, round, end);
        else if (node->kind == TOK_COMPONENT)
            declare_component(expander, node, round);
        else if (node->kind != TOK_CONST)
            end = expand_statement(expander, node, round, end);
        else if (round)
            define_local(expander, in_round(node->children, round));
        if (!expander->is_inside)
            end = place_statements(&expander->lifted, end);
    }
    expander->depth--;
    return end;
}

bool expand_script(struct components *components)
{
    struct files *files = components->files;
    struct tree *tree = files->tree;
    struct expander expander = {.diag = files->diag,
                                .tree = tree,
                                .files = files,
                                .constants = components->constants,
                                .components = components};
    struct node **end = expand_list(&expander, tree->statements, NULL, &tree->statements);
    *place_statements(&expander.art, end) = NULL;
    return !expander.failed && !expander_is_hopeless(&expander);
}
