#include "morf_table.h"

morf__table_row morf__table_next_looping(morf__table_place *place, const morf__table_row *rows,
                                         uint16_t *counters)
{
    for (;;) {
        const morf__table_row *row = &rows[*place >> 1];
        if (row->deed < MORF__DO_REPEAT)
            return morf__table_next(place, rows);
        morf__table_loop(place, row, counters);
    }
}
