/* The part of layout that is left for run time: which values are kept, and in what order they are
 * worked out. */
#ifndef GEN_PLAN_ARRANGEMENT_H
#define GEN_PLAN_ARRANGEMENT_H

#include "layout/layout.h"
#include "plan/plan.h"

/* A formula whose value is kept, in the layout's array `laid`. */
struct cell {
    const struct formula *formula;
    struct label label; /* no two are the same */
    size_t place;       /* in that array; a text's measure takes several */
    size_t shape;       /* the same for cells whose code differs only in its numbers and places */
    size_t stage;       /* it needs only cells of earlier stages, and earlier ones of its shape */
};

struct laying {
    LIST(struct cell) cells; /* in the order in which they are worked out */
    const struct cell **by_place;
    size_t *places; /* by formula: 1 + its place, or 0 if it is not kept */
    LIST(const struct formula *) by_language;
    size_t *rows; /* by formula: its place in that list */
};

/* cells.c: chooses and orders the cells that give these outcomes, and sets `laid_count`. */
struct laying *choose_cells(struct plan *plan, const struct arrangement *arrangement);

#endif
