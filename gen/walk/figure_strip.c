/* Lines and strips. A long strip's vertices are folded into loops as objects are. */
#include "walk/figure.h"
#include "walk/fold.h"

bool strip_has_one_color(const struct object_plan *object)
{
    for (channel_id channel = CHANNEL_KINDS; channel < object->slot_count; channel++) {
        const struct slot *first = object_slot(object, channel_kind(channel));
        if (channel_is_byte(channel) &&
            (first->varies || !slot_is_always(object_slot(object, channel), first->initial)))
            return false;
    }
    return true;
}

static bool has_one_color(const struct batch *b)
{
    for (size_t i = 0; i < b->count; i++) {
        /* A batch of vertices has one object. */
        if (i && b->tasks[i].object == batch_first(b))
            break;
        if (!strip_has_one_color(&b->plan->objects[b->tasks[i].object]))
            return false;
    }
    return true;
}

static void strip_to(struct batch *b, struct block *code, channel_reader *channel_of)
{
    struct placement at = place_batch(b);
    struct term *pen = term_pen(b);
    struct term *x = way_to(&at, CHANNEL_X, channel_of(b, CHANNEL_X));
    struct term *y = way_to(&at, CHANNEL_Y, channel_of(b, CHANNEL_Y));
    if (!has_one_color(b))
        block_assign(b, code, term_member(b, term_pointed(b, pen, "look"), "color"),
                     term_color(b, channel_of));
    block_do(b, code,
             at.parent_space
                 ? CALL(b, "morf__strip_to_in", pen, term_address(b, term_name(b, "space")), x, y)
                 : CALL(b, "morf__strip_to", pen, x, y));
}

struct block plan_vertex(struct batch *b)
{
    struct block code = {0};
    strip_to(b, &code, term_vertex);
    return code;
}

void add_vertex_loops(struct batch *b, struct block *code)
{
    task_list tasks = {0};
    struct walk walk = {0};
    for (uint32_t vertex = 1; vertex < batch_object(b)->vertex_count; vertex++)
        *APPEND(b->arena, tasks) = (struct task){ROLE_VERTEX, batch_first(b), vertex};
    size_t same = 1;
    while (same < b->count && b->tasks[same].object == batch_first(b))
        same++;
    /* Only twins are in one batch: see note_long_strip. */
    struct term *twin = same < b->count ? term_twin_index(b) : NULL;
    if (twin)
        b->drawing->strip_twin = block_declare(b, code, "int", "twin", twin);
    fold_tasks(b->drawing, &walk, &tasks);
    b->drawing->strip_twin = NULL;
    EACH (passage, walk.passages)
        block_join(b, code, passage->code);
}

void put_strip(struct visit *visit)
{
    struct batch *b = visit->batch;
    uint32_t vertices = batch_object(b)->vertex_count;
    block_do(b, &visit->code,
             visit->space
                 ? CALL(b, "morf__strip_start_in", term_pen(b), term_address(b, visit->space))
                 : CALL(b, "morf__strip_start", term_pen(b)));
    if (vertices <= SHORT_STRIP_MAX) {
        /* The batch stands for each of its later vertices in turn. */
        struct task *tasks = (void *)arena_copy(b->arena, b->tasks, b->count * sizeof *tasks);
        const struct task *visits = b->tasks;
        b->tasks = tasks;
        for (uint32_t vertex = 1; vertex < vertices; vertex++) {
            for (size_t i = 0; i < b->count; i++)
                tasks[i].vertex = vertex;
            strip_to(b, &visit->code, term_vertex);
        }
        b->tasks = visits;
    } else {
        add_vertex_loops(b, &visit->code);
    }
}
