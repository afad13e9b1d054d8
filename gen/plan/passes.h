/* The passes of plan_script, in the order in which they run. */
#ifndef GEN_PLAN_PASSES_H
#define GEN_PLAN_PASSES_H

#include "plan/plan.h"

void find_ranges(struct plan *plan);
void form_machines(struct plan *plan);
void follow_steps(struct plan *plan);
void choose_storage(struct plan *plan);
void count_prims(struct plan *plan);
void count_events(struct plan *plan);

/* The lowest and highest progress of an ease, which may be NULL. */
struct range ease_range(const struct ease *ease);

/* The index of a Bézier ease in the plan, with its table. */
size_t plan_ease(struct plan *plan, const struct ease *ease);

/* In ticks; infinite if it repeats for ever or has a move. */
double track_length(const struct track *track);

/* Whether any step of the repeat that starts at `first` takes time. */
bool repeat_takes_time(const struct track *track, size_t first);

void range_include(struct range *range, double value);

#endif
