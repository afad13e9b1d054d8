/* A track's repeats, and its steps as the rows of morf_table.h, for code and for banks alike. */
#ifndef GEN_TRACK_ROWS_H
#define GEN_TRACK_ROWS_H

#include "model/script.h"
#include "morf_table.h"

enum { REPEAT_NESTING_MAX = 64 };

/* In ticks; infinite if it repeats for ever or has a move. */
double track_length(const struct track *track);

/* Whether any step of the repeat that starts at `first` takes time. */
bool repeat_takes_time(const struct track *track, size_t first);

/* Whether that repeat need not be a loop. */
bool repeat_runs_once(const struct track *track, size_t first);

struct table_row {
    enum morf__deed deed;
    size_t option, target, timing; /* in code, a signal or clip is the script's own index */
};

struct track_rows {
    LIST(struct table_row) rows;
    size_t counters; /* that its repeats need */
    bool loops;
};

/* Completes the row of a step that is no end of a repeat. It comes with its deed, its turning and
 * the step's own target. Returns false to leave it out. */
typedef bool row_maker(void *data, const struct step *step, struct table_row *row);

struct track_rows rows_of_track(struct arena *arena, const struct track *track, row_maker *make,
                                void *data);

#endif
