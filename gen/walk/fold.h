/* Folds a list of tasks into passages, so that like objects share one piece of code. */
#ifndef GEN_WALK_FOLD_H
#define GEN_WALK_FOLD_H

#include "walk/batch.h"

/* Strips of up to this many vertices can share their code. A longer one has loops of its own. */
enum { SHORT_STRIP_MAX = 5 };

/* Adds passages that do the tasks in the order given. */
void fold_tasks(struct drawing *drawing, struct walk *walk, const task_list *tasks);

/* instance_rows.c: instances of a large component, one after the other, each with the same tasks.
 */
struct instance_row {
    size_t first, length, instances; /* the first two in tasks */
};

typedef LIST(struct instance_row) instance_row_list;

instance_row_list find_instance_rows(const struct plan *plan, const task_list *tasks,
                                     const size_t *forms);

/* Tasks in a row that have the same form. */
struct task_run {
    size_t form;
    const struct task *tasks;
    size_t count;
};

/* How some runs in a row become code. */
struct pattern {
    enum {
        PATTERN_LONE,     /* one run: a loop if it is long enough, else code for each task */
        PATTERN_PERIODIC, /* the same forms again and again: a loop around a batch for each */
        PATTERN_MIXED,    /* a few forms in any order: a loop around a switch */
        PATTERN_NESTED    /* a long period that is mixed: a loop around that loop */
    } kind;
    const struct task_run *runs;
    size_t count;
    size_t period; /* in runs */
};

/* Fewer like tasks than this are smaller unrolled. */
enum { LOOP_MIN = 4 };

/* Adds the passages of a pattern. */
void plan_pattern(struct drawing *drawing, struct walk *walk, const struct pattern *pattern);

#endif
