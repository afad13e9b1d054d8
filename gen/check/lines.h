/* What each mode line sets. */
#ifndef GEN_CHECK_LINES_H
#define GEN_CHECK_LINES_H

#include "check/checker.h"

/* A mode while its lines are being read. */
struct draft {
    struct checker *checker;
    const struct object *object;
    struct object_facts *facts;
    const struct node *uv, *visibility, *string; /* the latest such line, or NULL */

    size_t count;
    channel_id channels[MAX_CHANNELS]; /* those that are set, in no order */
    bool is_set[MAX_CHANNELS];
    double values[MAX_CHANNELS];
};

void draft_read_line(struct draft *draft, const struct node *line);

#endif
