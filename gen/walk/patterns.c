/* The loops of a pattern, and the batches inside them. */
#include <assert.h>
#include <string.h>

#include "walk/figure.h"
#include "walk/sight.h"

/* A strip's loops lie inside the code of their object, so they have names of their own. */
struct loop_names {
    const char *index, *row;
};

/* Those that come before the first one's twin in the next instance. */
static size_t tasks_per_instance(const struct drawing *drawing, const task_list *tasks)
{
    if (drawing->instances_at_hand && tasks->count % drawing->instances_at_hand == 0 &&
        !tasks->at[0].vertex)
        return tasks->count / drawing->instances_at_hand;
    const struct object *objects = drawing->plan->script->objects.at;
    const struct member *first = tasks->at[0].vertex ? NULL : objects[tasks->at[0].object].member;
    for (size_t i = 1; first && i < tasks->count; i++) {
        const struct member *other = objects[tasks->at[i].object].member;
        if (other && other->pattern == first->pattern && !strcmp(other->written, first->written))
            return i;
    }
    return 0;
}

static struct batch *new_batch(struct drawing *drawing, const task_list *tasks, size_t runs)
{
    assert(tasks->count > 0);
    struct batch *b = NEW(drawing->plan->arena, struct batch, 1);
    bool of_vertices = tasks->at[0].vertex > 0, of_turns = tasks->at[0].role == ROLE_TURNS;
    static const struct loop_names names[2][2] = {{{"i", "row"}, {"n", "turn"}},
                                                  {{"v", "vertex"}, {"m", "stretch"}}};
    *b = (struct batch){.arena = drawing->plan->arena,
                        .plan = drawing->plan,
                        .drawing = drawing,
                        .tasks = tasks->at,
                        .count = tasks->count,
                        .runs = runs,
                        .per_instance = tasks_per_instance(drawing, tasks),
                        .table = NONE,
                        .index = names[of_vertices][of_turns].index,
                        .row = names[of_vertices][of_turns].row};
    return b;
}

static void add_run(struct arena *arena, task_list *tasks, const struct task_run *run)
{
    for (size_t i = 0; i < run->count; i++)
        *APPEND(arena, *tasks) = run->tasks[i];
}

static struct block plan_role(struct batch *b)
{
    switch (b->tasks[0].role) {
    case ROLE_ENTER:
        return plan_entering(b);
    case ROLE_LIGHT:
        return plan_light(b);
    case ROLE_VISIT:
    case ROLE_LOCATE:
        return plan_visit(b);
    case ROLE_MASK:
        return plan_mask(b);
    case ROLE_MATTE:
        return plan_matte(b);
    case ROLE_WINDOW:
        return plan_turned_window(b);
    case ROLE_UNMASK:
        return plan_unmask(b);
    case ROLE_VERTEX:
        return batch_object(b)->is_shape ? plan_shape_vertex(b) : plan_vertex(b);
    case ROLE_TURNS:
        break;
    }
    return (struct block){0};
}

static void add_remark(struct batch *b, struct block *code)
{
    if (!b->tasks[0].vertex)
        block_add(b, code, (struct statement){.kind = STATEMENT_REMARK, .batch = b});
}

static void add_loop(struct batch *b, struct block *code, struct term *first, struct term *end,
                     struct block body)
{
    body.uses &= ~(unsigned)USES_INDEX;
    block_add(
        b, code,
        (struct statement){
            .kind = STATEMENT_LOOP, .name = b->index, .place = first, .value = end, .body = body});
}

/* Does the batch's tasks from `first` up to `end`, which are terms of any loop outside. */
static void add_batch_loop(struct batch *b, struct block *code, struct term *first,
                           struct term *end)
{
    struct block body = {0}, turn = batch_with_row(b, plan_role(b));
    struct term *shortcut = plan_shortcut(b, end);
    if (shortcut) {
        struct block writes = {0};
        block_assign(b, &writes, term_index(b), shortcut);
        struct term *done = term_compare(b, OPERATION_EQUAL, term_index(b), end);
        block_leave_if(b, &writes, CALL(b, "MORF__LIKELY", done), STATEMENT_BREAK, NULL);
        block_if(b, &body, CALL(b, "morf__fills_list", term_pen(b)), writes);
    }
    EACH (statement, turn.statements)
        *APPEND(b->arena, body.statements) = *statement;
    body.uses |= turn.uses;
    add_remark(b, code);
    add_loop(b, code, first, end, body);
}

static void add_passage(struct drawing *drawing, struct walk *walk, const struct task *first,
                        struct block code)
{
    *APPEND(drawing->plan->arena, walk->passages) = (struct passage){first->object, code, first};
}

static void plan_lone_run(struct drawing *drawing, struct walk *walk, const struct pattern *pattern)
{
    const struct task_run *run = pattern->runs;
    size_t step = run->count < LOOP_MIN ? 1 : run->count;
    for (size_t at = 0; at < run->count; at += step) {
        task_list tasks = {0};
        add_run(drawing->plan->arena, &tasks, &(struct task_run){run->form, &run->tasks[at], step});
        struct batch *b = new_batch(drawing, &tasks, 1);
        struct block code = {0};
        if (step > 1) {
            struct block loop = {0};
            struct term *ends[2];
            narrow_loop(b, &loop, pattern, 0, ends);
            add_batch_loop(b, &loop, ends[0], ends[1]);
            block_join(b, &code, loop);
        } else {
            add_remark(b, &code);
            block_join(b, &code, plan_role(b));
        }
        add_passage(drawing, walk, &run->tasks[at], code);
    }
}

/* A batch whose rows are every `period`th run of a pattern. */
static struct batch *turns_of(struct drawing *drawing, const struct pattern *pattern, size_t period)
{
    task_list turns = {0};
    for (size_t at = 0; at < pattern->count; at += period) {
        struct task *turn = APPEND(drawing->plan->arena, turns);
        *turn = *pattern->runs[at].tasks;
        turn->role = ROLE_TURNS;
    }
    return new_batch(drawing, &turns, 1);
}

static void add_turns(struct batch *turns, struct walk *walk, const struct pattern *pattern,
                      struct block code, struct block body)
{
    struct block passage = {0};
    struct term *ends[2];
    narrow_loop(turns, &code, pattern, pattern->period, ends);
    add_loop(turns, &code, ends[0], ends[1], batch_with_row(turns, body));
    add_remark(turns, &passage);
    block_join(turns, &passage, code);
    add_passage(turns->drawing, walk, pattern->runs->tasks, passage);
}

/* The runs at one place of the period make a batch, of which each turn does a part. */
static void add_place_of_period(struct batch *turns, struct block *body,
                                const struct pattern *pattern, size_t place)
{
    int64_t *firsts = NEW(turns->arena, int64_t, turns->count);
    int64_t *ends = NEW(turns->arena, int64_t, turns->count);
    task_list tasks = {0};
    for (size_t turn = 0; turn < turns->count; turn++) {
        firsts[turn] = (int64_t)tasks.count;
        add_run(turns->arena, &tasks, &pattern->runs[turn * pattern->period + place]);
        ends[turn] = (int64_t)tasks.count;
    }
    struct batch *b = new_batch(turns->drawing, &tasks, turns->count);
    if (b->count > turns->count) {
        add_batch_loop(b, body, term_numbers(turns, "first", firsts, 0),
                       term_numbers(turns, "end", ends, 0));
        return;
    }
    /* One task for each turn needs no loop of its own. */
    b->index = turns->index;
    struct block code = batch_with_row(b, plan_role(b));
    struct term *next = term_add(b, term_index(b), term_number(b, 1, 0));
    struct term *shortcut = plan_shortcut(b, next);
    add_remark(b, body);
    if (shortcut)
        block_if(b, body,
                 term_or(b, term_not(b, CALL(b, "morf__fills_list", term_pen(b))),
                         term_compare(b, OPERATION_EQUAL, shortcut, term_index(b))),
                 code);
    else
        block_join(b, body, code);
}

static void plan_periodic(struct drawing *drawing, struct walk *walk, const struct pattern *pattern)
{
    struct batch *turns = turns_of(drawing, pattern, pattern->period);
    struct block body = {0};
    for (size_t place = 0; place < pattern->period; place++) {
        guard_turn(turns, &body, pattern, place);
        add_place_of_period(turns, &body, pattern, place);
    }
    add_turns(turns, walk, pattern, (struct block){0}, body);
}

struct mixed_case {
    task_list tasks;
    size_t runs;
    bool is_jump;
};

/* The form of a row that may pass over those after it. */
#define JUMP_FORM NONE

/* The pattern with a run of one task before the first of each jump, whose `first` becomes that run
 * and whose `end` moves on to match. */
static struct pattern with_jumps(struct arena *arena, const struct pattern *pattern,
                                 jump_list *jumps)
{
    struct task_run *runs = NEW(arena, struct task_run, pattern->count + jumps->count);
    size_t *ends = NEW(arena, size_t, pattern->count + 1), count = 0, next = 0;
    for (size_t i = 0; i < pattern->count; i++) {
        for (; next < jumps->count && jumps->at[next].first == i; next++) {
            jumps->at[next].first = count;
            runs[count++] = (struct task_run){JUMP_FORM, pattern->runs[i].tasks, 1};
        }
        runs[count++] = pattern->runs[i];
        ends[i + 1] = count;
    }
    EACH (jump, *jumps)
        jump->end = ends[jump->end];
    return (struct pattern){PATTERN_MIXED, runs, count, 0};
}

/* Leaves the loop's index and `done` as they would be after a jump's rows. */
static struct block plan_jump(struct batch *turns, const struct jump *jump, const int64_t *forms,
                              const int64_t *counts, size_t cases)
{
    int64_t *done = NEW(turns->arena, int64_t, cases);
    bool *passed = NEW(turns->arena, bool, cases);
    for (size_t row = 0; row < jump->end; row++) {
        done[forms[row]] += counts[row];
        passed[forms[row]] |= row > jump->first;
    }
    struct block leap = {0}, test = jump->code, code = {0};
    for (size_t form = 0; form < cases; form++) {
        struct term *number = term_number(turns, (int64_t)form, 0);
        if (passed[form])
            block_assign(turns, &leap, term_element(turns, term_name(turns, "done"), number),
                         term_number(turns, done[form], 0));
    }
    block_assign(turns, &leap, term_index(turns), term_number(turns, (int64_t)jump->end - 1, 0));
    block_if(turns, &test, term_not(turns, jump->shows), leap);
    block_join(turns, &code, test);
    return code;
}

/* Each row says whose turn it is, and for how many tasks; the code counts how far each has come. */
static void plan_mixed(struct drawing *drawing, struct walk *walk, const struct pattern *given)
{
    struct arena *arena = drawing->plan->arena;
    jump_list jumps = find_jumps(turns_of(drawing, given, 1), given);
    const struct pattern whole = with_jumps(arena, given, &jumps), *pattern = &whole;
    struct batch *turns = turns_of(drawing, pattern, 1);
    int64_t *numbers = NEW(arena, int64_t, turns->count),
            *counts = NEW(arena, int64_t, turns->count);
    LIST(struct mixed_case) cases = {0};
    struct map forms = {0};
    for (size_t i = 0; i < pattern->count; i++) {
        const struct task_run *run = &pattern->runs[i];
        size_t number = map_intern(arena, &forms, &run->form, sizeof run->form, cases.count);
        struct mixed_case *own = number < cases.count ? &cases.at[number] : APPEND(arena, cases);
        add_run(arena, &own->tasks, run);
        own->runs++;
        own->is_jump = run->form == JUMP_FORM;
        numbers[i] = (int64_t)number;
        counts[i] = (int64_t)run->count;
    }

    bool of_vertices = turns->tasks[0].vertex > 0;
    struct block code = {0}, body = {0}, choices = {0};
    struct term *form = term_numbers(turns, "form", numbers, 0);
    const char *done_name = of_vertices ? "vertices_done" : "done";
    block_add(turns, &code,
              (struct statement){.kind = STATEMENT_DECLARE,
                                 .type = "int",
                                 .name = done_name,
                                 .length = cases.count,
                                 .value = term_zeros(turns)});
    struct term *done = term_element(turns, term_name(turns, done_name), form);
    struct term *first =
        block_declare(turns, &body, "int", of_vertices ? "first_vertex" : "first", done);
    struct term *end =
        block_declare(turns, &body, "int", of_vertices ? "end_vertex" : "end",
                      term_add(turns, first, term_numbers(turns, "count", counts, 0)));
    block_assign(turns, &body, done, end);
    struct statement leaps = {.kind = STATEMENT_SWITCH, .value = first};
    EACH (jump, jumps) {
        struct block leap = plan_jump(turns, jump, numbers, counts, cases.count);
        block_add(turns, &leaps.body, (struct statement){.kind = STATEMENT_SCOPE, .body = leap});
    }
    EACH (own, cases) {
        struct block choice = {0};
        if (own->is_jump)
            block_add(turns, &choice, leaps);
        else
            add_batch_loop(new_batch(drawing, &own->tasks, own->runs), &choice, first, end);
        block_add(turns, &choices, (struct statement){.kind = STATEMENT_SCOPE, .body = choice});
    }
    block_add(turns, &body,
              (struct statement){.kind = STATEMENT_SWITCH, .value = form, .body = choices});
    add_turns(turns, walk, pattern, code, body);
}

/* The loop of one case. `ends` are those of its tasks in the first turn; each turn has as many. */
static struct block plan_nested_case(struct batch *turns, const struct mixed_case *own,
                                     struct term *const ends[2])
{
    int64_t *earlier = NEW(turns->arena, int64_t, turns->count);
    for (size_t turn = 0; turn < turns->count; turn++)
        earlier[turn] = (int64_t)(turn * (own->tasks.count / turns->count));
    struct term *offset = term_numbers(turns, "earlier", earlier, 0);
    struct block code = {0};
    add_batch_loop(new_batch(turns->drawing, &own->tasks, own->runs), &code,
                   term_add(turns, ends[0], offset), term_add(turns, ends[1], offset));
    return code;
}

/* A loop over the places of the period from `start` on, around a switch. */
static void add_places(struct batch *turns, struct block *code, const struct pattern *pattern,
                       size_t start)
{
    assert(pattern->period > start);
    struct arena *arena = turns->arena;
    const struct pattern one = {PATTERN_MIXED, pattern->runs + start, pattern->period - start, 0};
    struct batch *places = turns_of(turns->drawing, &one, 1);
    places->index = "piece";
    places->row = "plan";
    places->per_instance = 0;
    int64_t *forms = NEW(arena, int64_t, one.count);
    int64_t *firsts = NEW(arena, int64_t, one.count), *lasts = NEW(arena, int64_t, one.count);
    LIST(struct mixed_case) cases = {0};
    struct map known = {0};
    for (size_t i = 0, place = 0; i < pattern->count; i++, place++) {
        const struct task_run *run = &pattern->runs[i];
        if (place == pattern->period)
            place = 0;
        if (place < start)
            continue;
        size_t number = map_intern(arena, &known, &run->form, sizeof run->form, cases.count);
        struct mixed_case *own = number < cases.count ? &cases.at[number] : APPEND(arena, cases);
        if (i < pattern->period) {
            forms[i - start] = (int64_t)number;
            firsts[i - start] = (int64_t)own->tasks.count;
            lasts[i - start] = (int64_t)(own->tasks.count + run->count);
        }
        add_run(arena, &own->tasks, run);
        own->runs++;
    }
    struct block body = {0}, choices = {0};
    struct term *ends[2];
    ends[0] =
        block_declare(places, &body, "int", "first", term_numbers(places, "first", firsts, 0));
    ends[1] = block_declare(places, &body, "int", "end", term_numbers(places, "end", lasts, 0));
    EACH (own, cases)
        block_add(turns, &choices,
                  (struct statement){.kind = STATEMENT_SCOPE,
                                     .body = plan_nested_case(turns, own, ends)});
    block_add(places, &body,
              (struct statement){.kind = STATEMENT_SWITCH,
                                 .value = term_numbers(places, "form", forms, 0),
                                 .body = choices});
    add_loop(places, code, term_number(places, 0, 0), term_number(places, (int64_t)one.count, 0),
             batch_with_row(places, body));
}

static void plan_nested(struct drawing *drawing, struct walk *walk, const struct pattern *pattern)
{
    struct batch *turns = turns_of(drawing, pattern, pattern->period);
    struct block body = {0};
    bool enters = pattern->runs->tasks->role == ROLE_ENTER;
    if (enters) {
        add_place_of_period(turns, &body, pattern, 0);
        guard_turn(turns, &body, pattern, 1);
    }
    add_places(turns, &body, pattern, enters);
    add_turns(turns, walk, pattern, (struct block){0}, body);
}

void plan_pattern(struct drawing *drawing, struct walk *walk, const struct pattern *pattern)
{
    switch (pattern->kind) {
    case PATTERN_LONE:
        plan_lone_run(drawing, walk, pattern);
        break;
    case PATTERN_PERIODIC:
        plan_periodic(drawing, walk, pattern);
        break;
    case PATTERN_NESTED:
        plan_nested(drawing, walk, pattern);
        break;
    case PATTERN_MIXED:
        plan_mixed(drawing, walk, pattern);
        break;
    }
}
