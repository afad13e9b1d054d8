#include "walk/fold.h"

#include <assert.h>
#include <string.h>

#include "plan/outline.h"
#include "plan/slices.h"
#include "walk/figure.h"

enum {
    PERIOD_MAX = 128,
    /* The pieces of code that a periodic loop must save, to be worth its tables. */
    SAVING_MIN = 6,
    /* A switch takes the place of at least this many pieces, and of this many for each case. */
    MIXED_MIN = 24,
    MIXED_GAIN = 3,
    CASES_MAX = 64,
    /* A family this large is worth a loop of its own, which reads its arrays by index. */
    LARGE_FAMILY = 32
};

typedef LIST(size_t) traits;
typedef LIST(struct task_run) run_list;
typedef LIST(struct pattern) pattern_list;

static void note(const struct plan *plan, traits *form, size_t trait)
{
    *APPEND(plan->arena, *form) = trait;
}

static void note_slots(const struct plan *plan, traits *form, const struct task *task)
{
    const struct object_plan *object = &plan->objects[task->object];
    channel_id first = 0, end = (channel_id)object->slot_count;
    if (task->role == ROLE_VERTEX) {
        first = channel_of_vertex(CHANNEL_X, task->vertex);
        end = first + CHANNELS_PER_VERTEX;
    } else if (task->role != ROLE_VISIT && task->role != ROLE_MASK &&
               end > CHANNEL_KINDS + CHANNELS_PER_VERTEX) {
        end = CHANNEL_KINDS + CHANNELS_PER_VERTEX;
    }
    for (channel_id channel = first; channel < end; channel++) {
        const struct slot *slot = object_slot(object, channel);
        if (!slot->varies && slot->shift == sort_info(channel_sort(channel)).shift)
            continue;
        bool apart = slot->in_family && object->family->members.count >= LARGE_FAMILY;
        note(plan, form, channel - first);
        note(plan, form, 4U * slot->shift + slot->varies + (slot->laid > 0));
        note(plan, form,
             !apart                               ? NONE
             : object->family->first_twin != NONE ? object->family->first_twin
                                                  : object->family->members.at[0]);
    }
}

static void note_shape(const struct plan *plan, traits *form, size_t object)
{
    struct shape_facts facts = shape_facts(plan, object);
    unsigned words[sizeof facts / sizeof(unsigned)];
    memcpy(words, &facts, sizeof facts);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        note(plan, form, words[i]);
}

/* Twins can run the vertex loops of the first, if those reach all that differs through its struct.
 */
static bool may_share_vertices(const struct plan *plan, size_t index)
{
    const struct object_plan *object = &plan->objects[index];
    if (object->first_twin == NONE)
        return false;
    for (channel_id channel = CHANNEL_X; channel < object->slot_count; channel++) {
        const struct slot *slot = object_slot(object, channel);
        if (slot->laid || slot->in_family ||
            (slot->varies && channel_vertex(channel) && !slot->in_strip))
            return false;
    }
    return true;
}

/* Those loops hold the first's constants, so the others must have the same. */
static void note_long_strip(const struct drawing *drawing, traits *form, const struct task *task)
{
    const struct plan *plan = drawing->plan;
    const struct object_plan *object = &plan->objects[task->object];
    bool shares = task->role == ROLE_VISIT && may_share_vertices(plan, task->object);
    note(plan, form, shares);
    note(plan, form, shares ? object->first_twin : task->object);
    if (!shares)
        return;
    bool has_colors =
        has_vertex_colors(&plan->script->objects.at[task->object]) && !strip_has_one_color(object);
    morf_scale scale = heritage_above(drawing, task->object)->scale;
    note(plan, form, has_colors);
    note(plan, form, (uint32_t)(scale >> MORF_SCALE_BITS));
    note(plan, form, (uint32_t)scale);
    for (channel_id channel = CHANNEL_X; channel < object->slot_count; channel++) {
        const struct slot *slot = object_slot(object, channel);
        if (!slot->varies && (has_colors || !channel_is_color(channel)))
            note(plan, form, (uint32_t)slot_stored(slot, slot->initial));
    }
}

/* All that decides what code a task has, apart from its numbers. */
static traits form_of(const struct drawing *drawing, const struct task *task)
{
    const struct plan *plan = drawing->plan;
    const struct object *object = &plan->script->objects.at[task->object];
    const struct heritage *own = &drawing->heritages[task->object];
    traits form = {0};
    note(plan, &form, task->role);
    if (task->role == ROLE_UNMASK)
        return form;
    if (task->role == ROLE_MATTE) {
        object_list sources = matte_sources(plan, task->object);
        note(plan, &form, sources.count);
        EACH (source, sources)
            note(plan, &form, *source);
    }
    note(plan, &form, object->is_shape);
    if (object->is_shape && task->role != ROLE_VERTEX)
        note_shape(plan, &form, task->object);
    note(plan, &form, object->kind);
    note(plan, &form, object->vertex_count);
    if (object->vertex_count > SHORT_STRIP_MAX)
        note_long_strip(drawing, &form, task);
    note(plan, &form, object->flipbook != NONE);
    note(plan, &form, task->role == ROLE_VISIT && is_drawn_in_parts(plan, task->object));
    note(plan, &form, is_sized_window(object));
    note(plan, &form, text_traits(object->text));
    note(plan, &form, slot_is_always(plan_slot(plan, task->object, CHANNEL_SHADE), SHADE_OFF));
    note(plan, &form, visits_in_space(plan, task->object));
    note(plan, &form, own->hidden);
    note(plan, &form, heritage_is_near(own));
    note(plan, &form, task->role == ROLE_ENTER ? own->keeps : 0);
    for (enum inherited kind = 0; kind < INHERITED_KINDS; kind++)
        note(plan, &form, heritage_above(drawing, task->object)->levels[kind]);
    note_slots(plan, &form, task);
    return form;
}

static size_t *number_forms(const struct drawing *drawing, const task_list *tasks)
{
    struct arena *arena = drawing->plan->arena;
    struct map forms = {0};
    size_t *numbers = NEW(arena, size_t, tasks->count);
    for (size_t i = 0; i < tasks->count; i++) {
        traits form = form_of(drawing, &tasks->at[i]);
        numbers[i] = map_intern(arena, &forms, form.at, form.count * sizeof *form.at, forms.count);
    }
    return numbers;
}

/* Adds the runs of the tasks from `first` up to `end`. */
static void add_runs(struct arena *arena, run_list *runs, const struct task *tasks,
                     const size_t *forms, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        if (i > first && forms[i] == forms[i - 1])
            runs->at[runs->count - 1].count++;
        else
            *APPEND(arena, *runs) = (struct task_run){forms[i], &tasks[i], 1};
    }
}

/* The pieces of code that a pattern comes to, unless it is mixed. */
static size_t pieces_of(const struct pattern *pattern)
{
    if (pattern->kind == PATTERN_PERIODIC)
        return pattern->period;
    return pattern->runs->count < LOOP_MIN ? pattern->runs->count : 1;
}

/* The pattern that starts at the first of these runs, and saves the most. */
static struct pattern best_pattern(const struct task_run *runs, size_t count)
{
    struct pattern best = {PATTERN_LONE, runs, 1, 1};
    size_t most_saved = SAVING_MIN - 1;
    for (size_t period = 2; period <= PERIOD_MAX && 2 * period <= count; period++) {
        /* A multiple of the best period so far would only find the same again. */
        if (best.kind == PATTERN_PERIODIC && period + best.period <= best.count)
            continue;
        size_t end = period;
        while (end < count && runs[end].form == runs[end - period].form)
            end++;
        end -= end % period;
        if (end - period > most_saved) {
            most_saved = end - period;
            best = (struct pattern){PATTERN_PERIODIC, runs, end, period};
        }
    }
    return best;
}

/* A loop so long that it is better left as it is than made a case of a switch. */
static bool is_large(const struct pattern *pattern)
{
    size_t tasks = 0;
    for (size_t i = 0; i < pattern->count; i++)
        tasks += pattern->runs[i].count;
    return pattern->kind == PATTERN_PERIODIC ? pattern->count >= MIXED_MIN * pattern->period
                                             : tasks > UINT8_MAX;
}

/* How many patterns from the first on could be the cases of one switch, and whether they should. */
static size_t mixed_stretch(struct arena *arena, const struct pattern *patterns, size_t count,
                            bool *worth_it)
{
    struct map forms = {0};
    size_t pieces = 0, taken = 0;
    for (; taken < count && !is_large(&patterns[taken]) && forms.count < CASES_MAX; taken++) {
        pieces += pieces_of(&patterns[taken]);
        for (size_t i = 0; i < patterns[taken].period; i++)
            map_intern(arena, &forms, &patterns[taken].runs[i].form, sizeof(size_t), 0);
    }
    *worth_it = pieces >= MIXED_MIN && pieces >= MIXED_GAIN * forms.count;
    return taken ? taken : 1;
}

static void fold_runs(struct drawing *drawing, struct walk *walk, run_list runs)
{
    struct arena *arena = drawing->plan->arena;
    pattern_list patterns = {0};
    for (size_t at = 0; at < runs.count; at += patterns.at[patterns.count - 1].count)
        *APPEND(arena, patterns) = best_pattern(&runs.at[at], runs.count - at);

    for (size_t at = 0, taken; at < patterns.count; at += taken) {
        bool mixes;
        const struct pattern *first = &patterns.at[at];
        taken = mixed_stretch(arena, first, patterns.count - at, &mixes);
        const struct pattern *last = &first[taken - 1];
        size_t count = (size_t)(last->runs - first->runs) + last->count;
        if (mixes)
            plan_pattern(drawing, walk, &(struct pattern){PATTERN_MIXED, first->runs, count, 0});
        for (size_t i = 0; i < taken && !mixes; i++)
            plan_pattern(drawing, walk, &first[i]);
    }
}

/* One instance's tasks are folded, and the others go through that code with them. */
static void fold_row(struct drawing *drawing, struct walk *walk, run_list runs, size_t instances)
{
    assert(instances > 0);
    struct map forms = {0};
    size_t period = runs.count / instances, outer = drawing->instances_at_hand;
    for (size_t i = 0; i < period; i++)
        map_intern(drawing->plan->arena, &forms, &runs.at[i].form, sizeof(size_t), 0);
    drawing->instances_at_hand = instances;
    plan_pattern(drawing, walk,
                 &(struct pattern){period >= 2 * forms.count ? PATTERN_NESTED : PATTERN_PERIODIC,
                                   runs.at, runs.count, period});
    drawing->instances_at_hand = outer;
}

void fold_tasks(struct drawing *drawing, struct walk *walk, const task_list *tasks)
{
    struct arena *arena = drawing->plan->arena;
    const size_t *forms = number_forms(drawing, tasks);
    instance_row_list rows = find_instance_rows(drawing->plan, tasks, forms);
    size_t done = 0;
    EACH (row, rows) {
        run_list before = {0}, own = {0};
        add_runs(arena, &before, tasks->at, forms, done, row->first);
        fold_runs(drawing, walk, before);
        done = row->first;
        for (size_t i = 0; i < row->instances; i++, done += row->length)
            add_runs(arena, &own, tasks->at, forms, done, done + row->length);
        fold_row(drawing, walk, own, row->instances);
    }
    run_list rest = {0};
    add_runs(arena, &rest, tasks->at, forms, done, tasks->count);
    fold_runs(drawing, walk, rest);
}
