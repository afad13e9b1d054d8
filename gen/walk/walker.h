/* Lists the tasks of a walk: each object in turn, after entering its parents and its masks. */
#ifndef GEN_WALK_WALKER_H
#define GEN_WALK_WALKER_H

#include "walk/batch.h"

/* An object's ancestors number 64 at most, and the root keeps one more. */
enum { LEVELS_MAX = 66 };

/* Start it as {.drawing = ...}, and for a matte with `top` one more than its source. */
struct walker {
    struct drawing *drawing;
    size_t top; /* the masks of objects above this one are left out */
    task_list tasks;
    /* Whose value each place in the frames holds, plus 1; so 0 stands for the root's, or none. */
    size_t held[INHERITED_KINDS][LEVELS_MAX];
    task_list masks; /* those in force, outermost first */
};

/* Adds a task with no regard to masks. */
void walk_to(struct walker *walker, enum role role, size_t object);

/* Adds the visit that draws an object, under just its own masks. */
void walk_and_draw(struct walker *walker, size_t object);

void end_masks(struct walker *walker);

#endif
