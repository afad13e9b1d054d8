/* The three walks over a layout's objects, as lists of tasks. */
#include "plan/sight.h"

/* An object's ancestors number 64 at most, and the root keeps one more. */
enum { LEVELS_MAX = 66 };

struct walker {
    const struct drawing *drawing;
    task_list tasks;
    /* Whose value each place in the frames holds, plus 1; so 0 stands for the root's, or none. */
    size_t held[INHERITED_KINDS][LEVELS_MAX];
};

static void add_task(struct walker *walker, enum role role, size_t object);

/* Draw order is that of declaration, so a walk may leave a parent and have to enter it again. */
static void enter_ancestors(struct walker *walker, size_t object)
{
    const struct heritage *above = heritage_above(walker->drawing, object);
    for (enum inherited kind = 0; kind < INHERITED_KINDS; kind++) {
        size_t keeper = above->keepers[kind];
        if (above->levels[kind] && walker->held[kind][above->levels[kind] - 1] != keeper + 1)
            add_task(walker, ROLE_ENTER, keeper);
    }
}

static void add_task(struct walker *walker, enum role role, size_t object)
{
    const struct heritage *own = &walker->drawing->heritages[object];
    enter_ancestors(walker, object);
    *APPEND(walker->drawing->plan->arena, walker->tasks) = (struct task){role, object, 0};
    for (enum inherited kind = 0; kind < INHERITED_KINDS && role == ROLE_ENTER; kind++) {
        if (heritage_keeps(own, kind))
            walker->held[kind][own->levels[kind] - 1] = object + 1;
    }
}

static bool is_drawn(const struct drawing *drawing, size_t object)
{
    return kind_draws(drawing->plan->script->objects.at[object].kind) &&
           !drawing->heritages[object].hidden;
}

static bool is_undrawn(const struct drawing *drawing, size_t object)
{
    return !is_drawn(drawing, object);
}

static bool is_light(const struct drawing *drawing, size_t object)
{
    return drawing->plan->objects[object].is_light;
}

static task_list list_tasks(const struct drawing *drawing, enum role role,
                            bool (*takes)(const struct drawing *, size_t))
{
    struct walker walker = {.drawing = drawing};
    for (size_t i = 0; i < drawing->plan->script->objects.count; i++) {
        if (takes(drawing, i))
            add_task(&walker, role, i);
    }
    return walker.tasks;
}

static void add_walk(struct drawing *drawing, struct walk *walk, enum role role,
                     bool (*takes)(const struct drawing *, size_t))
{
    task_list tasks = list_tasks(drawing, role, takes);
    fold_tasks(drawing, walk, &tasks);
}

static void add_drawn_walk(struct batch *root)
{
    struct drawing *drawing = root->drawing;
    task_list tasks = list_tasks(drawing, ROLE_VISIT, is_drawn);
    drawing->sight = start_sight(drawing, &tasks);
    fold_tasks(drawing, &drawing->drawn, &tasks);
    guard_passages(root, &drawing->drawn, tasks.count);
    drawing->sight = NULL;
}

/* `root` is a batch of no object. */
static void place_root(struct batch *root)
{
    struct passage *passage = APPEND(root->arena, root->drawing->start.passages);
    struct term *at =
        term_element(root, term_pointed(root, term_frames(root), "at"), term_number(root, 0, 0));
    struct term *core = term_pointed(root, term_self(root), "core");
    passage->object = NONE;
    block_assign(root, &passage->code, term_member(root, at, "x"), term_member(root, core, "x"));
    block_assign(root, &passage->code, term_member(root, at, "y"), term_member(root, core, "y"));
}

static void end_scissor(struct batch *root)
{
    struct passage *passage = APPEND(root->arena, root->drawing->drawn.passages);
    passage->object = NONE;
    block_do(root, &passage->code,
             CALL(root, "morf__scissor", term_pen(root), term_name(root, "NULL")));
}

const struct drawing *plan_drawing(const struct plan *plan, bool art_in_bank)
{
    struct drawing *drawing = NEW(plan->arena, struct drawing, 1);
    struct batch *root = NEW(plan->arena, struct batch, 1);
    *drawing = (struct drawing){.plan = plan, .art_in_bank = art_in_bank};
    *root = (struct batch){.arena = plan->arena, .plan = plan, .drawing = drawing, .count = 1};
    find_heritages(drawing);
    drawing->reaches = find_reaches(plan, art_in_bank);
    drawing->has_only_small_rects = has_only_small_rects(drawing);
    place_root(root);
    add_walk(drawing, &drawing->start, ROLE_LIGHT, is_light);
    add_drawn_walk(root);
    if (plan->has_windows)
        end_scissor(root);
    add_walk(drawing, &drawing->undrawn, ROLE_VISIT, is_undrawn);
    return drawing;
}
