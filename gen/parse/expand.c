/* Unrolls `for`, splices in included files and works out values. Outside a `for` the tree is
 * changed in place; inside, each round gets a copy. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "parse/constants.h"
#include "parse/parse.h"

/* No language needs more, and normalizing takes the square of their number. */
enum { MAX_ACCENTS = 30 };

struct expander {
    struct diag *diag;
    struct tree *tree;
    struct constants constants;
    LIST(struct constant *) locals; /* those defined in the rounds now running */
    bool failed;                    /* names or statements are missing */
    bool too_large;
};

/* `round` is the origin of copies, or NULL outside a `for`. Each returns the list's new end. */
static struct node **expand_list(struct expander *expander, struct node *list,
                                 const struct origin *round, struct node **end);

static bool is_hopeless(const struct expander *expander)
{
    return expander->too_large || diag_is_full(expander->diag);
}

static bool is_accent(utf8proc_int32_t code)
{
    const utf8proc_property_t *property = utf8proc_get_property(code);
    return property->combining_class || property->category == UTF8PROC_CATEGORY_MN;
}

static bool normalize(struct expander *expander, struct node *name)
{
    const utf8proc_uint8_t *text = (const utf8proc_uint8_t *)name->text;
    size_t accents = 0;
    bool is_ascii = true;
    for (const utf8proc_uint8_t *at = text; *at && accents <= MAX_ACCENTS;) {
        utf8proc_int32_t code = *at;
        is_ascii &= code < 0x80;
        at += code < 0x80 ? 1 : utf8proc_iterate(at, -1, &code);
        accents = code >= 0x80 && is_accent(code) ? accents + 1 : 0;
    }
    if (is_ascii)
        return true;
    char *normal = accents > MAX_ACCENTS ? NULL : (char *)utf8proc_NFC(text);
    if (!normal) {
        diag_error(expander->diag, node_location(name),
                   "a letter here has more than the limit of %d combining marks", MAX_ACCENTS);
        return false;
    }
    if (strcmp(normal, name->text) != 0)
        name->text = arena_copy(expander->diag->arena, normal, strlen(normal));
    free(normal);
    return true;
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

static bool read_bound(struct expander *expander, struct node bound, int32_t *value)
{
    evaluate(&expander->constants, &bound);
    if (bound.kind == TOK_FAULTY)
        return false;
    if (bound.kind == TOK_BRACE || bound.kind == TOK_TIME || fabs(bound.number) > INT32_MAX ||
        fabs(bound.number - rint(bound.number)) > 1e-9) {
        diag_error(expander->diag, node_location(&bound),
                   "the ends of a `for` must be whole numbers within the limit of ±2147483647");
        return false;
    }
    *value = (int32_t)rint(bound.number);
    return true;
}

/* Counts the rounds beyond the first, which the file's own size covers, before making any. */
static bool make_room(struct expander *expander, const struct node *loop, double more_bytes)
{
    if ((double)expander->tree->size + more_bytes <= MAX_SCRIPT_SIZE) {
        expander->tree->size += (size_t)more_bytes;
        return true;
    }
    diag_error(expander->diag, node_location(loop),
               "this `for` makes the script larger than the limit of %d MiB", MAX_SCRIPT_MIB);
    expander->too_large = true;
    return false;
}

static struct node **expand_for(struct expander *expander, const struct node *written,
                                const struct origin *round, struct node **end)
{
    const struct node *from = written->children->next, *to = from->next, *weight = to->next;
    struct node loop = in_round(written, round), name = in_round(written->children, round);
    int32_t first, last;
    struct constant *variable = NULL;
    if (read_bound(expander, in_round(from, round), &first) &&
        read_bound(expander, in_round(to, round), &last) &&
        make_room(expander, &loop, fabs((double)last - first) * weight->number))
        variable = constant_define(&expander->constants, &name);
    if (!variable) {
        expander->failed = true;
        return end;
    }

    variable->state = CONSTANT_READY;
    variable->value.kind = TOK_NUMBER;
    size_t outer_locals = expander->locals.count;
    for (int32_t value = first; !is_hopeless(expander); value += first < last ? 1 : -1) {
        struct expansion via = {node_location(&loop), name.text, value};
        variable->value.number = value;
        variable->spelled = NULL;
        end = expand_list(expander, weight->next, new_origin(expander, via.at.source, via), end);
        while (expander->locals.count > outer_locals)
            expander->locals.at[--expander->locals.count]->state = CONSTANT_UNDEFINED;
        if (value == last)
            break;
    }
    variable->state = CONSTANT_UNDEFINED;
    return end;
}

static struct node **expand_include(struct expander *expander, const struct node *include,
                                    const struct origin *round, struct node **end)
{
    struct node path = in_round(include->children, round);
    if (round && path.next)
        round = new_origin(expander, path.next->origin->source,
                           (struct expansion){.at = node_location(&path)});
    return expand_list(expander, path.next, round, end);
}

static void define_local(struct expander *expander, struct node name)
{
    struct constant *constant = constant_define(&expander->constants, &name);
    if (!constant)
        return;
    constant_settle(&expander->constants, constant);
    *APPEND(expander->diag->arena, expander->locals) = constant;
}

static void expand_node(struct expander *expander, struct node *node, const struct origin *round)
{
    switch (node->kind) {
    case TOK_NUMBER:
    case TOK_TIME:
        break;
    case TOK_CONSTANT:
    case TOK_EXPRESSION:
        evaluate(&expander->constants, node);
        break;
    case TOK_NAME:
    case TOK_PATH:
        if (!substitute(&expander->constants, node, round != NULL) ||
            (node->kind == TOK_NAME && !normalize(expander, node)))
            expander->failed = true;
        break;
    default:
        *expand_list(expander, node->children, round, &node->children) = NULL;
    }
}

static struct node **expand_list(struct expander *expander, struct node *list,
                                 const struct origin *round, struct node **end)
{
    for (struct node *node = list, *next; node && !is_hopeless(expander); node = next) {
        next = node->next;
        if (node->kind == TOK_FOR) {
            end = expand_for(expander, node, round, end);
        } else if (node->kind == TOK_INCLUDE) {
            end = expand_include(expander, node, round, end);
        } else if (node->kind == TOK_CONST) {
            define_local(expander, in_round(node->children, round));
        } else {
            *end = round ? node_new(expander->diag->arena, expander->tree) : node;
            **end = in_round(node, round);
            expand_node(expander, *end, round);
            end = &(*end)->next;
        }
    }
    return end;
}

bool expand_script(struct diag *diag, struct tree *tree)
{
    struct expander expander = {
        .diag = diag, .tree = tree, .constants = {.diag = diag, .tree = tree}};
    EACH (definition, tree->constants)
        constant_define(&expander.constants, (*definition)->children);
    EACH (constant, expander.constants.all)
        constant_settle(&expander.constants, *constant);
    *expand_list(&expander, tree->statements, NULL, &tree->statements) = NULL;
    return !expander.failed && !is_hopeless(&expander);
}
