/* Which rectangles are drawn in parts: those with `slice`, and those that can show a mosaic. */
#ifndef GEN_PLAN_SLICES_H
#define GEN_PLAN_SLICES_H

#include "plan/plan.h"

/* The margins that an object can have along an axis: 0, 1 or 2. */
unsigned margins_along(const struct plan *plan, size_t object, unsigned axis);

/* The longest side along an axis of any mosaic that an object can show, or 0. */
unsigned longest_mosaic(const struct plan *plan, size_t object, unsigned axis);

bool is_sliced(const struct plan *plan, size_t object);
bool is_drawn_in_parts(const struct plan *plan, size_t object);

#endif
