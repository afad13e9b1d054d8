/* A refresh from start to end, and what its passes share. */
#include "morf_bank_format.h"
#include "morf_passes.h"

/* An area costs a walk and a transfer, which is about what so many pixels do. */
enum { AREAS = 8, SPARE_PIXELS = 128 };

uint32_t morf__hash_words(uint32_t hash, const void *words, size_t size)
{
    for (const uint8_t *at = words, *end = at + size; at < end; at += 4)
        hash = morf__hash(hash, morf__load32(at));
    return hash;
}

uint32_t morf__bank_stamp(const morf_bank *bank)
{
    uint32_t checksum = bank->bytes ? morf__read32(bank->bytes + MORF__HEAD_CHECKSUM) : 0;
    return morf__hash_words(checksum, (const void *)&bank->bytes, sizeof bank->bytes);
}

void morf__walk(morf__pass *pass, const morf__pass_kind *kind, const morf__refresh *job)
{
    pass->stream.drain = kind->drain;
    pass->stream.knows_text = kind->knows_text;
    pass->stream.masked = NULL;
    pass->job = job;
    pass->series = job->scene->series;
    morf_pen pen;
    /* From the top priority there is no higher one, so a single pass takes every `pri`. */
    morf__pen_start(&pen, job->records, kind->in_order ? job->core->priority : MORF_PRIM_PRIORITY,
                    job->scene->pris);
    pen.stream = &pass->stream;
    pen.admit = kind->admit;
    job->scene->walk(job->core, &pen);
    kind->drain(&pen);
}

bool morf__knows_no_text(morf_pen *pen, const struct morf__text *text, morf_scale scale)
{
    (void)pen, (void)text, (void)scale;
    return false;
}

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

bool morf__cut_to_reach(morf_area *area, const morf_pen *pen, const morf__item *item)
{
    return cut_span(&area->y0, &area->y1, pen->origin.y, item->reach.y0, item->reach.y1) &&
           cut_span(&area->x0, &area->x1, pen->origin.x, item->reach.x0, item->reach.x1);
}

/* Objects that never change have no marks, and this is all that their pixels depend on. */
static uint32_t hash_setting(const morf__refresh *job)
{
    const morf_panel *panel = job->panel;
    const morf_color *under = &panel->background;
    const uint32_t words[] = {
        (uint32_t)job->core->x,
        (uint32_t)job->core->y,
        (uint32_t)(job->core->priority << 24 | under->r << 16 | under->g << 8 | under->b),
        (uint32_t)panel->width << 16 | (uint32_t)panel->height,
        (uint32_t)panel->turn,
        (uint32_t)(uintptr_t)panel->pixels};
    uint32_t hash = morf__hash_words(job->art, words, sizeof words);
    return hash ? hash : 1;
}

bool morf__refresh_panel(const morf__refresh *job)
{
    morf__grid grid;
    if (!morf__grid_start(&grid, job->panel))
        return false;
    morf_area areas[AREAS];
    morf__areas damage = {areas, 0, AREAS, SPARE_PIXELS};
    uint32_t setting = hash_setting(job);
    if (job->display->setting != setting) {
        job->display->setting = setting;
        if (job->marks)
            MORF__FILL(job->marks, 0, job->scene->marks * sizeof *job->marks);
        areas[damage.count++] = (morf_area){0, 0, (int16_t)grid.size[0], (int16_t)grid.size[1]};
    }
    morf__survey(job, &grid, &damage);
    if (damage.count > 0)
        morf__send_areas(job, &grid, &damage);
    return damage.count > 0;
}
