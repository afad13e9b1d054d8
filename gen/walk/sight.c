/* What is known of a stretch of the drawing walk. */
#include "walk/sight.h"

static size_t parent_of(const struct sight *sight, size_t object)
{
    return sight->drawing->plan->script->objects.at[object].parent;
}

/* NONE is above all. A parent comes before its children. */
static bool is_above(const struct sight *sight, size_t ancestor, size_t object)
{
    do
        object = parent_of(sight, object);
    while (object != NONE && (ancestor == NONE || object > ancestor));
    return object == ancestor;
}

static void find_uses(struct sight *sight, size_t count)
{
    const struct plan *plan = sight->drawing->plan;
    size_t *entered = NEW(plan->arena, size_t, plan->script->objects.count);
    LIST(size_t) masks = {0};
    for (size_t i = 0; i < count; i++) {
        const struct task *task = &sight->tasks[i];
        const struct heritage *above = heritage_above(sight->drawing, task->object);
        for (enum inherited kind = 0; kind < INHERITED_KINDS; kind++) {
            if (above->levels[kind] && above->keepers[kind] != NONE)
                sight->last_use[entered[above->keepers[kind]]] = i;
        }
        if (task->role == ROLE_ENTER)
            entered[task->object] = i;
        sight->last_use[i] = sight->begun_at[i] = i;
        if (begins_a_mask(task))
            *APPEND(plan->arena, masks) = i;
        if (task->role == ROLE_UNMASK && masks.count) {
            sight->begun_at[i] = masks.at[--masks.count];
            sight->last_use[sight->begun_at[i]] = i;
        }
        sight->visits_before[i + 1] = sight->visits_before[i] + (task->role == ROLE_VISIT);
    }
}

/* Opens or extends the subtrees of an object and its ancestors. `open` has one more than the place
 * of each object's latest. */
static void extend_subtrees(struct sight *sight, size_t *open, size_t root, size_t task)
{
    if (root == NONE)
        return;
    extend_subtrees(sight, open, parent_of(sight, root), task);
    if (!open[root] || sight->subtrees.at[open[root] - 1].stretch.end != task) {
        *APPEND(sight->drawing->plan->arena, sight->subtrees) = (struct subtree){{task, 0}, root};
        open[root] = sight->subtrees.count;
    }
    sight->subtrees.at[open[root] - 1].stretch.end = task + 1;
}

struct sight *start_sight(struct drawing *drawing, const task_list *tasks)
{
    struct arena *arena = drawing->plan->arena;
    struct sight *sight = NEW(arena, struct sight, 1);
    *sight = (struct sight){.drawing = drawing,
                            .tasks = tasks->at,
                            .reaches = drawing->reaches,
                            .last_use = NEW(arena, size_t, tasks->count),
                            .begun_at = NEW(arena, size_t, tasks->count),
                            .narrowed = NEW(arena, size_t, tasks->count),
                            .visits_before = NEW(arena, size_t, tasks->count + 1)};
    find_uses(sight, tasks->count);
    size_t *open = NEW(arena, size_t, drawing->plan->script->objects.count);
    for (size_t i = 0; i < tasks->count; i++)
        extend_subtrees(sight, open, parent_of(sight, tasks->at[i].object), i);
    return sight;
}

bool can_be_skipped(const struct sight *sight, struct stretch stretch)
{
    for (size_t i = stretch.first; i < stretch.end; i++) {
        if (sight->last_use[i] >= stretch.end || sight->begun_at[i] < stretch.first)
            return false;
    }
    return true;
}

static struct extent extent_from(const struct sight *sight, size_t object, size_t ancestor)
{
    if (!heritage_is_near(&sight->drawing->heritages[object]))
        return unknown_extent();
    struct extent extent = extent_moved(sight->reaches[object].own, sight->reaches[object].place);
    for (size_t at = parent_of(sight, object); at != ancestor; at = parent_of(sight, at)) {
        const struct reach *reach = &sight->reaches[at];
        extent = reach->scrolls ? reach->window : extent_common(extent, reach->window);
        extent = extent_moved(extent, reach->place);
    }
    return extent;
}

struct extent extent_within(const struct sight *sight, const struct outlook *outlook,
                            struct stretch stretch)
{
    if (!outlook_has(outlook, INHERITED_AT) || !heritage_is_near(outlook->frame))
        return unknown_extent();
    struct extent all = no_extent();
    for (size_t i = stretch.first; i < stretch.end; i++) {
        if (sight->tasks[i].role == ROLE_VISIT)
            all = extent_union(all, extent_from(sight, sight->tasks[i].object,
                                                outlook->frame->keepers[INHERITED_AT]));
    }
    return all;
}

/* What one of the tasks reads is in the frames from the start, since none of them enters it. */
struct outlook outlook_of(const struct sight *sight, struct stretch stretch)
{
    size_t under = sight->tasks[stretch.first].object;
    for (size_t i = stretch.first; i < stretch.end; i++) {
        while (!is_above(sight, parent_of(sight, under), sight->tasks[i].object))
            under = parent_of(sight, under);
    }
    struct outlook outlook = {.frame = heritage_above(sight->drawing, under)};
    for (size_t i = stretch.first; i < stretch.end; i++) {
        const struct heritage *above = heritage_above(sight->drawing, sight->tasks[i].object);
        for (enum inherited kind = 0; kind < INHERITED_KINDS; kind++) {
            if (above->levels[kind] && above->levels[kind] == outlook.frame->levels[kind])
                outlook.held |= 1U << kind;
        }
    }
    outlook.extent = extent_within(sight, &outlook, stretch);
    return outlook;
}
