/* What long tracks and crowds, which both play their steps from a table, share: the code that
 * carries out one row. A row's deed is what it does: wait, set, morf and so on. */
#ifndef GEN_EMIT_DEEDS_H
#define GEN_EMIT_DEEDS_H

#include "emit/keys.h"
#include "emit/machine.h"

/* Its code has the row in `row`, and the lane, if there are several, in `i`. */
struct table_player {
    const struct machine_site *site;
    struct emitter *e;
    const struct table *table;
    const char *row;
};

/* The call that gives the next row. */
const char *next_row(const struct table_player *p, const char *place, const char *counters);

/* Declares `key`, if keys are used, and `timing`, for what follows. */
void put_indices(const struct table_player *p, struct buffer *code);
const char *row_ticks(const struct table_player *p);
const char *row_curve(const struct table_player *p);

/* A key's value, as a slot stores it. */
const char *row_value(const struct table_player *p, const struct channel_run *run);

/* The statements that `write` gives for each field. Unless `always`, each is done only for the keys
 * that have its field. */
typedef void field_writer(const struct table_player *p, struct buffer *body,
                          const struct field *field, const struct channel_run *run);
struct buffer each_field(const struct table_player *p, field_writer *write, bool always);

/* For a plain field: as a `set` or `morf` begins, and as it ends. */
field_writer put_plain_start, put_plain_end;

/* What a player does for each deed; code that is empty is left out. */
struct deeds {
    struct buffer start; /* of a set or a morf */
    struct buffer morf;  /* after that. It and the next three must leave the switch themselves */
    struct buffer wait, move, end;
    struct buffer land; /* after the start of a set, and at the end of a morf */
};

void put_deeds(const struct table_player *p, struct buffer *code, const struct deeds *deeds);

/* The state and the code of each player. */
void put_long_track(const struct machine_site *site, struct buffer *code);
void put_crowd_state(const struct machine_site *site, struct buffer *header);
void put_crowd(const struct machine_site *site, struct buffer *code);

#endif
