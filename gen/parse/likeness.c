/* The instances of an array may differ only in their values. */
#include "parse/expander.h"

static bool is_value(const struct node *node)
{
    return !node_has_children(node) || node->kind == TOK_BRACE;
}

static bool refuse(struct diag *diag, const struct node *node)
{
    diag_error(diag, node_location(node),
               "only some instances of the array have this: `index` may change values, but not "
               "which objects, lines or steps exist");
    return false;
}

static bool check_lists(struct diag *diag, const struct node *first, const struct node *other)
{
    for (; first && other; first = first->next, other = other->next) {
        if (first->kind != other->kind && !(is_value(first) && is_value(other)))
            return refuse(diag, node_count(first) > node_count(other) ? first : other);
        if (!check_alike(diag, first, other))
            return false;
    }
    return first == other || refuse(diag, first ? first : other);
}

bool check_alike(struct diag *diag, const struct node *first, const struct node *other)
{
    if (!first || !other)
        return refuse(diag, first ? first : other);
    if (is_value(first) && is_value(other))
        return true;
    if (first->kind != other->kind)
        return refuse(diag, other);
    return check_lists(diag, first->children, other->children);
}
