/* The walks over a layout's objects. */
#include "plan/outline.h"
#include "walk/figure.h"
#include "walk/sight.h"
#include "walk/walker.h"

struct planner {
    struct drawing *drawing;
    size_t *sources;      /* by object: the matte that it is part of, or NONE */
    object_list *parts;   /* by source: the objects that its matte draws */
    size_t *matte_places; /* by source: 1 + its place in the drawing's list, once it is planned */
};

static bool can_draw(const struct drawing *drawing, size_t object)
{
    return kind_draws(drawing->plan->script->objects.at[object].kind) &&
           !drawing->heritages[object].hidden;
}

static void sort_out_mattes(struct planner *planner)
{
    const struct plan *plan = planner->drawing->plan;
    size_t count = plan->script->objects.count;
    planner->sources = NEW(plan->arena, size_t, count);
    planner->parts = NEW(plan->arena, object_list, count);
    planner->matte_places = NEW(plan->arena, size_t, count);
    for (size_t i = 0; i < count; i++) {
        const struct object *object = &plan->script->objects.at[i];
        size_t above = object->parent == NONE ? NONE : planner->sources[object->parent];
        planner->sources[i] = object->is_matte ? i : above;
        if (planner->sources[i] != NONE && can_draw(planner->drawing, i))
            *APPEND(plan->arena, planner->parts[planner->sources[i]]) = i;
    }
}

static size_t matte_records(struct planner *planner, size_t source);

static size_t records_of_mask(struct planner *planner, const struct task *task)
{
    const struct plan *plan = planner->drawing->plan;
    if (task->role != ROLE_MATTE)
        return task->role == ROLE_MASK ? mask_records(plan, task->object) : MORF__WINDOW_RECORDS;
    size_t most = 0;
    object_list sources = matte_sources(plan, task->object);
    EACH (source, sources) {
        size_t records = matte_records(planner, *source);
        most = records > most ? records : most;
    }
    return MORF__MASK_RECORDS + most;
}

/* This also plans each matte that the tasks use. */
static struct mask_room room_for_masks(struct planner *planner, const task_list *tasks)
{
    struct mask_room room = {0};
    size_t in_force[2 * LEVELS_MAX + 1] = {0}, depth = 0;
    EACH (task, *tasks) {
        depth -= task->role == ROLE_UNMASK;
        if (!begins_a_mask(task))
            continue;
        size_t records = records_of_mask(planner, task);
        in_force[depth + 1] = in_force[depth] + records;
        depth++;
        room.in_a_pass += records;
        room.at_once = in_force[depth] > room.at_once ? in_force[depth] : room.at_once;
    }
    return room;
}

static size_t matte_records(struct planner *planner, size_t source)
{
    struct drawing *drawing = planner->drawing;
    if (planner->matte_places[source])
        return drawing->mattes.at[planner->matte_places[source] - 1].records;
    struct walker walker = {.drawing = drawing, .top = source + 1};
    struct matte matte = {.source = source};
    EACH (part, planner->parts[source]) {
        const struct object_plan *object = &drawing->plan->objects[*part];
        walk_and_draw(&walker, *part);
        matte.records += object->prims + (object->under_window ? 2 : 0);
    }
    end_masks(&walker);
    matte.records += room_for_masks(planner, &walker.tasks).in_a_pass;
    fold_tasks(drawing, &matte.walk, &walker.tasks);
    *APPEND(drawing->plan->arena, drawing->mattes) = matte;
    planner->matte_places[source] = drawing->mattes.count;
    return matte.records;
}

static void add_lights(struct drawing *drawing)
{
    struct walker walker = {.drawing = drawing};
    for (size_t i = 0; i < drawing->plan->script->objects.count; i++) {
        if (drawing->plan->objects[i].is_light)
            walk_to(&walker, ROLE_LIGHT, i);
    }
    fold_tasks(drawing, &drawing->start, &walker.tasks);
}

static void add_drawn_walk(struct planner *planner, struct batch *root)
{
    struct drawing *drawing = planner->drawing;
    struct walker walker = {.drawing = drawing};
    for (size_t i = 0; i < drawing->plan->script->objects.count; i++) {
        if (can_draw(drawing, i) && planner->sources[i] == NONE)
            walk_and_draw(&walker, i);
    }
    end_masks(&walker);
    drawing->masks = room_for_masks(planner, &walker.tasks);
    drawing->sight = start_sight(drawing, &walker.tasks);
    fold_tasks(drawing, &drawing->drawn, &walker.tasks);
    guard_passages(root, &drawing->drawn, walker.tasks.count);
    drawing->sight = NULL;
}

static void add_undrawn_walk(const struct planner *planner)
{
    struct drawing *drawing = planner->drawing;
    struct walker walker = {.drawing = drawing};
    for (size_t i = 0; i < drawing->plan->script->objects.count; i++) {
        if (planner->sources[i] != NONE || !can_draw(drawing, i))
            walk_to(&walker, planner->sources[i] == NONE ? ROLE_VISIT : ROLE_LOCATE, i);
    }
    fold_tasks(drawing, &drawing->undrawn, &walker.tasks);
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

const struct drawing *plan_drawing(const struct plan *sources, bool art_in_bank)
{
    const struct plan *plan = sources->drawn;
    struct drawing *drawing = NEW(plan->arena, struct drawing, 1);
    struct batch *root = NEW(plan->arena, struct batch, 1);
    *drawing = (struct drawing){.plan = plan, .art_in_bank = art_in_bank};
    *root = (struct batch){.arena = plan->arena, .plan = plan, .drawing = drawing, .count = 1};
    find_heritages(drawing);
    drawing->reaches = find_reaches(plan, art_in_bank);
    drawing->has_only_small_rects = has_only_small_rects(drawing);
    drawing->has_only_numbers = has_only_numbers(plan->script);
    plan_arranging(drawing, sources);
    place_root(root);
    struct planner planner = {.drawing = drawing};
    sort_out_mattes(&planner);
    add_lights(drawing);
    add_drawn_walk(&planner, root);
    if (plan->has_windows)
        end_scissor(root);
    add_undrawn_walk(&planner);
    drawing->max_prims =
        plan->max_prims + drawing->masks.in_a_pass * (size_t)__builtin_popcount(plan->pris);
    return drawing;
}
