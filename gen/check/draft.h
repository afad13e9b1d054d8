/* A mode while its lines are being read. */
#ifndef GEN_CHECK_DRAFT_H
#define GEN_CHECK_DRAFT_H

#include "check/checker.h"

/* A line that gives the mode values, or one point or colour of such a line. `values` counts those
 * that no later line has replaced. */
struct giver {
    const struct node *line, *node;
    size_t values;
};

struct draft {
    struct checker *checker;
    const struct object *object;
    struct object_facts *facts;
    enum color_use color_use;
    const struct node *visibility, *string; /* the latest such line, or NULL */

    size_t count;
    channel_id channels[MAX_CHANNELS]; /* those that are set, in no order */
    bool is_set[MAX_CHANNELS];
    double values[MAX_CHANNELS];
    LIST(struct giver) givers;
    size_t giver_of[MAX_CHANNELS];
};

/* Says where the values that follow come from: the line itself, or a part of it. One whose values
 * are all replaced by later ones gets a warning. */
void draft_begin(struct draft *draft, const struct node *line, const struct node *node);

void draft_set(struct draft *draft, channel_id channel, double value);
void draft_set_reference(struct draft *draft, channel_id channel, size_t index); /* or NONE */

/* Moves the draft's values into the mode, which leaves the draft empty. */
void draft_finish(struct draft *draft, struct mode *mode);

#endif
