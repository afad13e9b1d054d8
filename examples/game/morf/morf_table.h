/* Tracks as tables, for those that are too long or too many to be code.
 *
 * A row holds no address and no value, only small numbers: a key is an index into the track's
 * columns of values, and a timing is one into its columns of ticks and curves. So tracks of one
 * form share their rows, and rows can be stored as they are. */
#ifndef MORF_TABLE_H
#define MORF_TABLE_H

#include "morf_base.h"

MORF_BEGIN_DECLS

enum morf__deed {
    MORF__DO_END,
    MORF__DO_WAIT,
    MORF__DO_SET,
    MORF__DO_MORF,
    MORF__DO_LAND, /* stands in no table: the player gives it as a morf ends */
    MORF__DO_SIGNAL,
    MORF__DO_CLIP,
    MORF__DO_MOVE,

    /* The player does these itself. */
    MORF__DO_REPEAT,
    MORF__DO_AGAIN,
    MORF__DO_FOREVER
};

typedef struct morf__table_row {
    uint8_t deed;
    uint8_t option; /* a morf's turning, or the counter that a repeat uses */
    uint16_t target;
    uint16_t timing;
} morf__table_row;

/* clang-format off */
#define MORF__END() {.deed = MORF__DO_END}
#define MORF__WAIT(when) {.deed = MORF__DO_WAIT, .timing = (when)}
#define MORF__SET(key) {.deed = MORF__DO_SET, .target = (key)}
#define MORF__MORF(key, when) MORF__TURN(key, when, 0)
#define MORF__TURN(key, when, turning) \
    {.deed = MORF__DO_MORF, .option = (turning), .target = (key), .timing = (when)}
#define MORF__SIGNAL(signal) {.deed = MORF__DO_SIGNAL, .target = (signal)}
#define MORF__CLIP(clip) {.deed = MORF__DO_CLIP, .target = (clip)}
#define MORF__MOVE(move) {.deed = MORF__DO_MOVE, .target = (move)}

/* A loop's last row says how many rows come before it in the loop, less a MORF__REPEAT. */
#define MORF__REPEAT(counter, times) \
    {.deed = MORF__DO_REPEAT, .option = (counter), .target = (times)}
#define MORF__AGAIN(counter, rows) \
    {.deed = MORF__DO_AGAIN, .option = (counter), .target = (rows) & 0xFFFF, .timing = (rows) >> 16}
#define MORF__FOREVER(rows) \
    {.deed = MORF__DO_FOREVER, .target = (rows) & 0xFFFF, .timing = (rows) >> 16}
/* clang-format on */

/* A place in a table; 0 is its start. */
typedef uint32_t morf__table_place;

/* Given the row `*place >> 1`, which is no part of a loop: gives what a track does next, and moves
 * its place on. The end is given again and again. */
static inline morf__table_row morf__table_take(morf__table_place *place, morf__table_row row)
{
    /* Each row has two places: the second is for a morf that has yet to land. */
    if (*place & 1)
        row.deed = MORF__DO_LAND;
    if (row.deed == MORF__DO_MORF || row.deed == MORF__DO_LAND)
        *place += 1;
    else if (row.deed != MORF__DO_END)
        *place += 2;
    return row;
}

/* Obeys a row that begins or ends a loop. `counters` has an entry for each level of counted
 * repeats. */
static inline void morf__table_loop(morf__table_place *place, const morf__table_row *row,
                                    uint16_t *counters)
{
    if (row->deed == MORF__DO_REPEAT)
        counters[row->option] = row->target;
    if (row->deed == MORF__DO_FOREVER || (row->deed == MORF__DO_AGAIN && --counters[row->option]))
        *place -= 2 * ((uint32_t)row->timing << 16 | row->target);
    else
        *place += 2;
}

/* What a track does next, in a table with no loop and in any table. */
static inline morf__table_row morf__table_next(morf__table_place *place,
                                               const morf__table_row *rows)
{
    return morf__table_take(place, rows[*place >> 1]);
}

morf__table_row morf__table_next_looping(morf__table_place *place, const morf__table_row *rows,
                                         uint16_t *counters);

MORF_END_DECLS

#endif
