/* The passes of plan_script, in the order in which they run. */
#ifndef GEN_PLAN_PASSES_H
#define GEN_PLAN_PASSES_H

#include "plan/plan.h"
#include "track/rows.h"

void find_ranges(struct plan *plan);
void form_machines(struct plan *plan);
void follow_steps(struct plan *plan);
void finish_ranges(struct plan *plan);
void choose_storage(struct plan *plan);
void choose_crowds(struct plan *plan);
void plan_tables(struct plan *plan);
void plan_layout(struct plan *plan);
void find_path_code(struct plan *plan);
void count_prims(struct plan *plan);
void count_events(struct plan *plan);

/* twins.c. The first is part of find_ranges and the second of choose_storage. The third runs once
 * the slots are final. */
void vary_twins_alike(struct plan *plan);
void shift_twins_alike(struct plan *plan);
void line_up_twins(struct plan *plan);

/* Beyond what any slot holds. */
#define RANGE_MAX 32768.0

/* A row's progress is within 3/4 of 2^-15, so this many pixels of travel stay within 1/16. */
#define ROW_TRAVEL_MAX 2048.0

/* The part of plan_tables that waits for all the keys. */
void choose_fields(struct plan *plan, struct machine *machine);

/* Bit 0 if the track's modes have widths of both signs, and bit 1 for heights. */
unsigned sizes_with_both_signs(const struct plan *plan, const struct track *track);

#endif
