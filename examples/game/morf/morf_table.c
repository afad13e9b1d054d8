#include "morf_table.h"

morf__table_row morf__table_next_looping(morf__table_place *place, const morf__table_row *rows,
                                         uint16_t *counters)
{
    for (;;) {
        const morf__table_row *row = &rows[*place >> 1];
        if (row->deed < MORF__DO_REPEAT)
            return morf__table_next(place, rows);
        if (row->deed == MORF__DO_REPEAT)
            counters[row->option] = row->target;
        if (row->deed == MORF__DO_FOREVER ||
            (row->deed == MORF__DO_AGAIN && --counters[row->option]))
            *place -= 2 * ((uint32_t)row->timing << 16 | row->target);
        else
            *place += 2;
    }
}
