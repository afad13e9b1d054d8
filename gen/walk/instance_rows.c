/* Finds where the tasks of a large component come again and again. Small ones need no finding: the
 * loops that any objects get do as well for them. */
#include "walk/fold.h"

enum {
    RUNS_MIN = 12,    /* of one instance */
    INSTANCES_MIN = 4 /* fewer are better off with the tests that pass over their hidden parts */
};

/* For each task, the next that does the same to the same object of another instance; or NONE. */
static size_t *find_next_alike(const struct plan *plan, const task_list *tasks, const size_t *forms)
{
    size_t *next = NEW(plan->arena, size_t, tasks->count),
           *latest = NEW(plan->arena, size_t, tasks->count);
    struct map known = {0};
    for (size_t i = 0; i < tasks->count; i++) {
        const struct object *object = &plan->script->objects.at[tasks->at[i].object];
        next[i] = NONE;
        if (!has_twins(object) || tasks->at[i].vertex)
            continue;
        const char *key = arena_printf(plan->arena, "%zu %zu %s", forms[i], object->twin,
                                       object->member->written);
        size_t first = map_intern_name(plan->arena, &known, key, i);
        if (first != i)
            next[latest[first]] = i;
        latest[first] = i;
    }
    return next;
}

static struct instance_row row_from(const size_t *next, const size_t *forms, size_t count,
                                    size_t first)
{
    struct instance_row row = {first, next[first] - first, 0};
    size_t end = first + row.length, runs = 1;
    for (size_t i = first + 1; i < end && runs < RUNS_MIN; i++)
        runs += forms[i] != forms[i - 1];
    if (runs < RUNS_MIN)
        return row;
    while (end < count && forms[end] == forms[end - row.length] && next[end - row.length] != NONE)
        end++;
    row.instances = (end - first) / row.length;
    return row;
}

/* A row has code of its own, where its objects could else share that of their neighbours. */
static bool pays(const struct plan *plan, struct instance_row row, const size_t *forms)
{
    enum { TASKS_WORTH_A_FORM = 30 };
    struct map known = {0};
    for (size_t i = row.first; i < row.first + row.length; i++)
        map_intern(plan->arena, &known, &forms[i], sizeof *forms, 0);
    return row.instances * row.length >= TASKS_WORTH_A_FORM * known.count;
}

instance_row_list find_instance_rows(const struct plan *plan, const task_list *tasks,
                                     const size_t *forms)
{
    instance_row_list rows = {0};
    const size_t *next = plan->script->instances.count ? find_next_alike(plan, tasks, forms) : NULL;
    for (size_t at = 0; next && at < tasks->count; at++) {
        if (next[at] == NONE || next[at] - at < RUNS_MIN)
            continue;
        struct instance_row row = row_from(next, forms, tasks->count, at);
        if (row.instances < INSTANCES_MIN)
            continue;
        if (pays(plan, row, forms))
            *APPEND(plan->arena, rows) = row;
        at += row.instances * row.length - 1;
    }
    return rows;
}
