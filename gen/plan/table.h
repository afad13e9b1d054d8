/* The tracks of a machine as a table: see morf_table.h and morf_lanes.h. */
#ifndef GEN_PLAN_TABLE_H
#define GEN_PLAN_TABLE_H

#include "morf_lanes.h"
#include "plan/plan.h"
#include "track/rows.h"

/* Rows that all lanes with the same form share. */
struct table_form {
    size_t lane; /* the first of those */
    size_t first_row, row_count;
};

struct timing {
    uint32_t ticks;
    uint32_t curve; /* as morf__curve takes it */
    const struct via *via;
};

/* The modes that tables use of one object. A key is an index into `modes`. */
struct lane_keys {
    size_t object;
    LIST(const struct mode *) modes;
    size_t *key_of; /* by the object's mode: the key plus 1, or 0 */
};

/* Machines that change the same channels of the same objects share their keys. */
struct keys {
    struct lane_keys *lanes;
    size_t lane_count;
    LIST(channel_id) channels; /* rising */
};

enum field_kind {
    FIELD_PLAIN,   /* never on its way: a key's value goes straight to the slot */
    FIELD_CAREFUL, /* morphed one lane at a time, under fine progress, and held within limits */
    FIELD_NUMBERS, /* morphed a block at a time, under fine progress */
    FIELD_LENGTHS, /* these three are the same, under coarse progress */
    FIELD_COLORS,
    FIELD_LEVELS
};

/* A channel that a table changes. */
struct field {
    channel_id channel;
    enum field_kind kind;
    size_t group; /* NONE if every key has it; else a number for those that come and go together */
    bool holds;   /* some lane lets time pass before it sets this, so it starts from the slot */
    bool overshoots;
};

struct table {
    LIST(struct table_row) rows;
    LIST(struct table_form) forms;
    LIST(struct timing) timings;
    size_t *first_row, *first_timing; /* by lane */
    LIST(const struct move *) moves;

    struct keys *keys;
    LIST(struct field) fields;
    LIST(channel_id) groups; /* a channel of each */

    size_t counters; /* that a lane needs for its repeats */
    bool loops, eases, overshoots;
    bool exact; /* a crowd for which paces are not precise enough */
};

static inline bool table_does(const struct table *table, enum morf__deed deed)
{
    EACH (row, table->rows) {
        if (row->deed == deed)
            return true;
    }
    return false;
}

/* The bits of a crowd's coarse progress. */
static inline int table_coarse_bits(const struct table *table)
{
    return table->overshoots ? MORF__OVERSHOOT_BITS : MORF__ROW_BITS;
}

#endif
