#include "plan/cue_runs.h"

#include <stdlib.h>

struct row {
    struct cue_run run;
    size_t rank; /* among the rows of its event */
    size_t site; /* the first row that the same words made, plus 1; 0 if they made no other */
};

struct lister {
    struct arena *arena;
    LIST(struct row) rows;
    struct map events, sites;
    LIST(size_t) ranks;
};

static size_t event_of(const struct cue_run *run)
{
    return run->cue ? run->handler->trigger : TRIGGER_CONDITION + 1;
}

static size_t deed_of(const struct cue_run *run)
{
    return run->cue ? (unsigned)run->cue->kind : (unsigned)run->handler->condition.kind;
}

static size_t intern_pair(struct arena *arena, struct map *map, uintptr_t first, uintptr_t second,
                          size_t next)
{
    const uintptr_t key[] = {first, second};
    return map_intern(arena, map, arena_copy(arena, key, sizeof key), sizeof key, next);
}

static void add_row(struct lister *lister, struct cue_run run, struct location at)
{
    struct arena *arena = lister->arena;
    size_t event =
        intern_pair(arena, &lister->events, event_of(&run), run.subject, lister->ranks.count);
    if (event == lister->ranks.count)
        *APPEND(arena, lister->ranks) = 0;
    size_t first =
        intern_pair(arena, &lister->sites, (uintptr_t)at.source, at.offset, lister->rows.count);
    struct row row = {run, lister->ranks.at[event]++, 0};
    if (first < lister->rows.count)
        row.site = lister->rows.at[first].site = first + 1;
    *APPEND(arena, lister->rows) = row;
}

static void add_handler(struct lister *lister, const struct handler *handler, size_t index)
{
    size_t subject = handler->subject;
    if (handler->trigger == TRIGGER_CONDITION && handler->cues.count) {
        add_row(lister,
                (struct cue_run){.handler = handler,
                                 .subject = subject,
                                 .target = index,
                                 .value = handler->condition.value},
                handler->at);
        subject = index;
    }
    EACH (cue, handler->cues)
        add_row(lister,
                (struct cue_run){.handler = handler,
                                 .cue = cue,
                                 .subject = subject,
                                 .target = cue->target,
                                 .value = cue->value},
                cue->at);
}

/* Brings the same cue of many instances together. */
static int compare_rows(const void *left, const void *right)
{
    const struct row *a = left, *b = right;
    const size_t keys[][2] = {{event_of(&a->run), event_of(&b->run)},
                              {a->rank, b->rank},
                              {deed_of(&a->run), deed_of(&b->run)},
                              {a->site, b->site},
                              {a->run.subject, b->run.subject}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1] ? -1 : 1;
    }
    return 0;
}

static bool extend(struct cue_run *run, const struct cue_run *next)
{
    int64_t place = (int64_t)run->more + 1;
    int64_t subject = (int64_t)next->subject - (int64_t)run->subject;
    int64_t target = (int64_t)next->target - (int64_t)run->target;
    int64_t value = (int64_t)next->value - run->value;
    if (event_of(run) != event_of(next) || deed_of(run) != deed_of(next) || place > UINT16_MAX)
        return false;
    if (run->more ? subject != place * run->subject_step || target != place * run->target_step ||
                        value != place * run->value_step
                  : subject < 0 || llabs(target) > INT16_MAX || llabs(value) > INT16_MAX)
        return false;
    run->more++;
    run->subject_step = subject / place;
    run->target_step = target / place;
    run->value_step = value / place;
    return true;
}

void find_cue_runs(struct plan *plan)
{
    const struct states *states = &plan->script->states;
    struct lister lister = {.arena = plan->arena};
    for (size_t i = 0; i < states->handlers.count; i++)
        add_handler(&lister, &states->handlers.at[i], i);
    if (lister.rows.count)
        qsort(lister.rows.at, lister.rows.count, sizeof(struct row), compare_rows);
    struct cue_run *last = NULL;
    EACH (row, lister.rows) {
        if (last && extend(last, &row->run))
            continue;
        last = &row->run;
        *APPEND(plan->arena, plan->cue_runs) = last;
    }
}
