#include "walk/walker.h"

#include "walk/heritage.h"

/* The runtime holds 16 masks, and a script's own take 8 at most. Turned windows within so many
 * others clip to their bounds. */
enum { TURNED_WINDOWS_MAX = 6, TURNED_WINDOWS_IN_A_MATTE = 2 };

/* Draw order is that of declaration, so a walk may leave a parent and have to enter it again. */
static void enter_ancestors(struct walker *walker, size_t object)
{
    const struct heritage *above = heritage_above(walker->drawing, object);
    for (enum inherited kind = 0; kind < INHERITED_KINDS; kind++) {
        size_t keeper = above->keepers[kind];
        if (above->levels[kind] && walker->held[kind][above->levels[kind] - 1] != keeper + 1)
            walk_to(walker, ROLE_ENTER, keeper);
    }
}

void walk_to(struct walker *walker, enum role role, size_t object)
{
    const struct heritage *own = &walker->drawing->heritages[object];
    enter_ancestors(walker, object);
    *APPEND(walker->drawing->plan->arena, walker->tasks) = (struct task){role, object, 0};
    for (enum inherited kind = 0; kind < INHERITED_KINDS && role == ROLE_ENTER; kind++) {
        if (heritage_keeps(own, kind))
            walker->held[kind][own->levels[kind] - 1] = object + 1;
    }
}

/* A matte and a mask or window for each level, outermost first. */
struct mask_chain {
    struct task at[2 * LEVELS_MAX];
    size_t count, windows;
};

static void find_masks(const struct walker *walker, struct mask_chain *chain, size_t index,
                       bool for_descendants)
{
    const struct plan *plan = walker->drawing->plan;
    const struct object *object = &plan->script->objects.at[index];
    if (object->parent != NONE && index + 1 != walker->top)
        find_masks(walker, chain, object->parent, true);
    if (plan_slot(plan, index, CHANNEL_MATTE)->range.high >= 0)
        chain->at[chain->count++] = (struct task){ROLE_MATTE, index, 0};
    if (!for_descendants)
        return;
    if (plan_slot(plan, index, CHANNEL_MASK)->range.high > 0)
        chain->at[chain->count++] = (struct task){ROLE_MASK, index, 0};
    if (object->kind == KIND_WINDOW && plan->objects[index].under_pivot &&
        chain->windows++ < (walker->top ? TURNED_WINDOWS_IN_A_MATTE : TURNED_WINDOWS_MAX))
        chain->at[chain->count++] = (struct task){ROLE_WINDOW, index, 0};
}

static void end_masks_beyond(struct walker *walker, size_t kept)
{
    while (walker->masks.count > kept)
        walk_to(walker, ROLE_UNMASK, walker->masks.at[--walker->masks.count].object);
}

void walk_and_draw(struct walker *walker, size_t object)
{
    struct mask_chain chain;
    chain.count = chain.windows = 0;
    find_masks(walker, &chain, object, false);
    size_t same = 0;
    while (same < chain.count && same < walker->masks.count &&
           chain.at[same].role == walker->masks.at[same].role &&
           chain.at[same].object == walker->masks.at[same].object)
        same++;
    end_masks_beyond(walker, same);
    for (; same < chain.count; same++) {
        walk_to(walker, chain.at[same].role, chain.at[same].object);
        *APPEND(walker->drawing->plan->arena, walker->masks) = chain.at[same];
    }
    walk_to(walker, ROLE_VISIT, object);
}

void end_masks(struct walker *walker)
{
    end_masks_beyond(walker, 0);
}
