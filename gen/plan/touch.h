/* The tables of runtime/touch: which objects a hit test must know of, and what it must know. */
#ifndef GEN_PLAN_TOUCH_H
#define GEN_PLAN_TOUCH_H

#include "morf_touch.h"
#include "plan/reach.h"

struct touch_fact {
    enum morf__fact_kind kind;
    enum morf__source source;
    int32_t value;
};

struct fact_list {
    size_t object; /* the first that has it, or NONE for the screen */
    LIST(struct touch_fact) facts;
    size_t slot_count; /* so many at the start are in slots */
};

struct touch_form {
    size_t object; /* likewise */
    size_t facts;  /* in the plan's lists */
    morf_area reach;
    unsigned flags, margin;
    enum morf__body body;
};

struct touch_node {
    size_t object; /* NONE for the screen */
    size_t form, parent, end, gate;
    size_t best; /* an object, or NONE for any */
    int place[2], top, bottom;
    LIST(channel_id) slots; /* for its facts that change */
};

typedef LIST(size_t) node_list;

struct touch_plan {
    LIST(struct touch_node) nodes;
    LIST(struct touch_form) forms;
    LIST(struct fact_list) fact_lists;
    size_t *node_of; /* by object; 0 if it has none */
    node_list stops, blockers, drags, scrollers;
    LIST(const struct array *) lists; /* the recycled ones */
    unsigned flags, bodies;           /* all that any node has; a bit for each body */
};

/* NULL if the script takes no touch. `plan` is the drawn one. */
const struct touch_plan *plan_touch(const struct plan *plan, const struct reach *reaches);

/* The most events that one call about the pointer or the keys raises by itself. */
size_t touch_events(const struct script *script);

/* touch_nodes.c: what is known of each object, from which the nodes are built. */
struct touch_view {
    size_t taker;  /* the nearest at or above it, or NONE */
    size_t masker; /* the nearest above it that may mask, or NONE */
    unsigned flags;
    enum morf__body body;
    struct extent reach;        /* all that it and its descendants may contain, from its origin */
    struct extent placed_reach; /* the same, from where its parent's children count */
    bool is_gate;               /* it can be hidden or disabled */
    bool is_kept;
    size_t last_taker; /* plus 1: of those that its subtree can give a point to */
};

/* By object. */
struct touch_view *view_for_touch(const struct plan *plan, const struct reach *reaches);

#endif
