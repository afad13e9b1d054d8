#include "parse/tree.h"

#include <math.h>

/* Nodes come in batches, which saves the arena's padding: a large script has millions. */
enum { BATCH = 256 };

struct node *node_new(struct arena *arena, struct tree *tree)
{
    if (!tree->spare_count) {
        tree->spare_nodes = NEW(arena, struct node, BATCH);
        tree->spare_count = BATCH;
    }
    tree->spare_count--;
    return tree->spare_nodes++;
}

struct location node_location(const struct node *node)
{
    return (struct location){node->origin->source, node->origin->via, node->line, node->offset,
                             node->length};
}

bool node_has_children(const struct node *node)
{
    static const bool is_leaf[TOK_COUNT] = {
        [TOK_NUMBER] = true,
        [TOK_TIME] = true,
        [TOK_DEGREES] = true,
        [TOK_COMPUTED] = true,
        [TOK_FAULTY] = true,
        [TOK_NAME] = true,
        [TOK_PATH] = true,
        [TOK_QUOTED] = true,
        [TOK_IDENTIFIER] = true,
        [TOK_CONSTANT] = true,
        [TOK_NAME_CONSTANT] = true,
        [TOK_PATH_CONSTANT] = true,
        [TOK_ESCAPED_CONSTANT] = true,
        [TOK_ESCAPED] = true,
        [TOK_INCLUDE] = true,
    };
    return !is_leaf[node->kind];
}

const char *value_noun(const struct node *value)
{
    if (value->kind == TOK_QUOTED && value->text[0] != '#')
        return "a string";
    if (value->kind == TOK_QUOTED || value->kind == TOK_BRACE)
        return "a colour";
    return token_name(value->kind == TOK_COMPUTED ? TOK_NUMBER : value->kind);
}

bool tree_grow(struct diag *diag, struct tree *tree, const struct node *cause, double bytes)
{
    if ((double)tree->size + bytes <= MAX_SCRIPT_SIZE) {
        tree->size += (size_t)bytes;
        return true;
    }
    if (tree->size <= MAX_SCRIPT_SIZE)
        diag_error(diag, node_location(cause),
                   "this %s makes the script larger than the limit of %d MiB",
                   cause->kind == TOK_FOR   ? "`for`"
                   : cause->kind == TOK_USE ? "`use`"
                                            : "text",
                   MAX_SCRIPT_MIB);
    tree->size = MAX_SCRIPT_SIZE + 1;
    return false;
}

bool has_count(const struct node *node)
{
    const struct node *option = node->kind == TOK_USE ? node->children : NULL;
    while (option && option->kind != TOK_KEY_COUNT)
        option = option->next;
    return option != NULL;
}

size_t node_count(const struct node *first)
{
    size_t count = 0;
    for (; first; first = first->next)
        count++;
    return count;
}

double round_ticks(double ticks)
{
    /* A decimal that is exactly half way may be a hair under that in binary. */
    return floor(ticks + 0.5 + 1e-9);
}
