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
