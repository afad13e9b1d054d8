/* One walk over the objects, which turns away those that a pass does not want. */
#include "morf_passes.h"

static bool knows_no_text(morf_pen *pen, const struct morf__text *text, morf_scale scale)
{
    (void)pen, (void)text, (void)scale;
    return false;
}

/* Cuts a span down to what an object reaches; false if nothing is left. */
MORF__INLINE bool cut_span(int16_t *first, int16_t *end, morf_coord origin, int32_t low,
                           int32_t high)
{
    low = low == INT16_MIN ? *first : low + (origin >> MORF_COORD_BITS);
    high = high == INT16_MAX ? *end : high + (origin >> MORF_COORD_BITS);
    if (low >= *end || high <= *first)
        return false;
    *first = (int16_t)(low > *first ? low : *first);
    *end = (int16_t)(high < *end ? high : *end);
    return true;
}

static bool admit(morf_pen *pen, unsigned object, unsigned pri)
{
    morf__pass *pass = (morf__pass *)pen->stream;
    const morf__series *series = pass->series;
    if (object < series->first)
        series = pass->job->scene->series;
    while (object >= series[1].first)
        series++;
    pass->series = series;
    uint32_t index = object - series->first, marks_on = series->mark_offset;
    if (index >= series->item_count) {
        uint32_t turn = morf__divide(index, series->item_count);
        index -= turn * series->item_count;
        marks_on += turn * series->mark_step;
    }

    const morf__item *item = &series->items[index];
    morf_area view = pass->stream.area;
    if ((pass->traits && !(item->traits & pass->traits)) ||
        !cut_span(&view.y0, &view.y1, pen->origin.y, item->reach.y0, item->reach.y1) ||
        !cut_span(&view.x0, &view.x1, pen->origin.x, item->reach.x0, item->reach.x1))
        return false;

    if (pen->next != pass->job->records)
        pass->stream.drain(pen);
    unsigned priority = pass->job->core->priority + pri;
    pass->item = item;
    pass->mark = item->mark + marks_on;
    pass->rank = (priority < MORF_PRIM_PRIORITY ? priority : MORF_PRIM_PRIORITY) << 28;
    pass->rank += object + 1;
    pass->stream.view = view;
    return !pass->take || pass->take(pass);
}

void morf__walk(morf__pass *pass, const morf__refresh *job, morf__text_knower *knows_text)
{
    pass->stream.knows_text = knows_text ? knows_text : knows_no_text;
    pass->stream.find_turns = job->scene->find_turns;
    pass->stream.masked = NULL;
    pass->job = job;
    pass->series = job->scene->series;
    morf_pen pen;
    /* A look is hashed whole, and it ends with padding. */
    morf__store32((uint8_t *)(&pen.look + 1) - 4, 0);
    /* From the top priority there is no higher one, so a single pass takes every `pri`. */
    morf__pen_start(&pen, job->records, pass->traits ? MORF_PRIM_PRIORITY : job->core->priority,
                    job->scene->pris);
    pen.stream = &pass->stream;
    pen.admit = admit;
    job->scene->walk(job->core, &pen);
    pass->stream.drain(&pen);
}
