/* `when` groups, sorted into forms. Groups of one form differ only in numbers, and share code. */
#ifndef GEN_PLAN_GROUPS_H
#define GEN_PLAN_GROUPS_H

#include "morf_groups.h"
#include "plan/plan.h"

/* A slot that a group changes. */
struct owned {
    channel_id channel;
    enum morf__manner manner;
    unsigned set; /* as in morf__owned */
};

/* Objects from `first` to `last`. */
struct object_span {
    size_t first, last;
};

/* What a condition on an object comes to. It holds if any part does. */
struct state_test {
    LIST(struct object_span) spans; /* in which the pressed or focused object may be */
    LIST(size_t) disablers;         /* objects whose `disable` can change */
    bool always;
};

struct group_plan {
    const struct when_group *group;
    struct state_test *tests;   /* by line */
    uint32_t *curves;           /* by line, as morf__curve takes them */
    struct object_span touched; /* around all its lines' spans; `first` is NONE if there are none */
    size_t item;                /* the root of the recycled instance that it lies in, or NONE */
};

struct group_form {
    LIST(struct group_plan) members;
    LIST(struct owned) slots; /* by rising channel */
    bool takes_time;
};

/* Once the slots' ranges are known: makes a colour's red, green and blue vary together, so that
 * instances of other colours have the same form. */
void even_out_groups(struct plan *plan);

/* Once their storage is. */
void form_groups(struct plan *plan);

#endif
