/* Tests by which the drawing walk passes over what cannot show: subtrees that are hidden, and runs
 * of objects that lie outside their window or a refresh's band.
 *
 * They are added to the code as it has been folded, and never change how it is. */
#ifndef GEN_WALK_SIGHT_H
#define GEN_WALK_SIGHT_H

#include "plan/reach.h"
#include "walk/fold.h"
#include "walk/heritage.h"

/* Tasks of the walk, by their places in it. */
struct stretch {
    size_t first, end;
};

/* Tasks in a row that are all for descendants of one object. */
struct subtree {
    struct stretch stretch;
    size_t root;
};

struct sight {
    struct drawing *drawing;
    const struct task *tasks;
    const struct reach *reaches; /* by object */
    size_t *last_use;            /* by task: the last that reads what it keeps, or itself */
    size_t *begun_at;            /* by task: the one that began the mask that it ends, or itself */
    size_t *visits_before;       /* by task, and for the end */
    size_t *narrowed; /* by task: the end of a loop from there that finds its own turns, or 0 */
    LIST(struct subtree) subtrees; /* by rising `first`, the outer ones first */
};

struct sight *start_sight(struct drawing *drawing, const task_list *tasks);

static inline size_t visits_in(const struct sight *sight, struct stretch stretch)
{
    return sight->visits_before[stretch.end] - sight->visits_before[stretch.first];
}

/* Whether no later task reads what these keep, and each of their masks both begins and ends among
 * them. */
bool can_be_skipped(const struct sight *sight, struct stretch stretch);

/* What is known before a stretch of tasks, for a test of whether any of them can show. */
struct outlook {
    const struct heritage *frame; /* the nearest that all inherit */
    unsigned held;                /* a bit for each enum inherited of it that is in the frames */
    struct extent extent;         /* of what they draw, from its kept origin */
};

struct outlook outlook_of(const struct sight *sight, struct stretch stretch);

/* What some of an outlook's tasks draw, from the same origin. */
struct extent extent_within(const struct sight *sight, const struct outlook *outlook,
                            struct stretch stretch);

static inline bool outlook_has(const struct outlook *outlook, enum inherited kind)
{
    return outlook->held >> kind & 1;
}

/* The rest is in guards.c, and does nothing unless the drawing has a `sight`. */

/* Gives the first and the end of the turns that a pattern's loop must do, which `code` works out
 * if they are sorted along an axis. A turn has `period` runs, or if that is 0, one task. */
void narrow_loop(struct batch *b, struct block *code, const struct pattern *pattern, size_t period,
                 struct term *ends[2]);

/* Before this place of a period, goes on to the next turn if the rest of this one cannot show. */
void guard_turn(struct batch *turns, struct block *body, const struct pattern *pattern,
                size_t place);

/* A test that may pass over the runs of a mixed pattern from `first` up to `end`. */
struct jump {
    size_t first, end;
    struct block code;  /* declares what the test needs */
    struct term *shows; /* false if they can be passed over */
};

typedef LIST(struct jump) jump_list;

/* By rising `first`. */
jump_list find_jumps(struct batch *b, const struct pattern *pattern);

/* Puts the passages of each subtree under a test. */
void guard_passages(struct batch *root, struct walk *walk, size_t tasks);

#endif
