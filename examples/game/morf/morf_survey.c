#include "morf_survey.h"

MORF__INLINE bool is_empty(const morf_area *box)
{
    return box->x1 == 0;
}

MORF__INLINE void forget(morf__mark *mark)
{
    mark->box.x0 = mark->box.y0 = mark->box.x1 = mark->box.y1 = 0;
    mark->hash = 0;
}

void morf__add_damage(const morf__survey *survey, int x0, int y0, int x1, int y1)
{
    morf_area area = {(int16_t)x0, (int16_t)y0, (int16_t)x1, (int16_t)y1};
    if (x0 >= x1 || y0 >= y1)
        return;
    if (survey->grid->adapter)
        survey->grid->adapter->to_panel(survey->grid, &area);
    morf__areas_add(survey->damage, area);
}

/* Damages a box but for a part of it. */
static void damage_box(const morf__survey *survey, const morf_area *box, const morf_area *kept)
{
    morf__add_damage(survey, box->x0, box->y0, box->x1, kept->y0);
    morf__add_damage(survey, box->x0, kept->y1, box->x1, box->y1);
    morf__add_damage(survey, box->x0, kept->y0, kept->x0, kept->y1);
    morf__add_damage(survey, kept->x1, kept->y0, box->x1, kept->y1);
}

static void replace_mark(const morf__survey *survey, morf__mark *old)
{
    const morf_area *before = &old->box, *now = &survey->found.box;
    morf_area common = *before;
    if (old->hash == survey->found.hash && morf__area_intersect(&common, now)) {
        damage_box(survey, before, &common);
        damage_box(survey, now, &common);
    } else {
        morf__add_damage(survey, before->x0, before->y0, before->x1, before->y1);
        morf__add_damage(survey, now->x0, now->y0, now->x1, now->y1);
    }
    *old = survey->found;
}

void morf__open_mark(morf__survey *survey, unsigned mark)
{
    morf__mark *found = &survey->found;
    for (; survey->open < mark; survey->open++) {
        morf__mark *old = &survey->pass.job->marks[survey->open];
        if (old->hash != found->hash ||
            morf__load32(&old->box.x0) != morf__load32(&found->box.x0) ||
            morf__load32(&old->box.x1) != morf__load32(&found->box.x1))
            replace_mark(survey, old);
        forget(found);
    }
}

/* Opens the mark for records with this box. A glyph below those before it begins a line. */
static void choose_mark(morf__survey *survey, const morf_area *box)
{
    const morf__item *item = survey->pass.item;
    unsigned marking = item->traits & MORF__MARKING;
    unsigned mark = survey->pass.mark + (marking == MORF__MARK_TEXT);
    if (survey->open >= mark && !is_empty(&survey->found.box)) {
        bool is_full =
            survey->room == 0 || (marking == MORF__MARK_TEXT && box->y0 >= survey->found.box.y1);
        mark = survey->open + 1;
        if (!is_full || mark == survey->pass.mark + item->marks) {
            survey->room -= survey->room > 0;
            return;
        }
    }
    morf__open_mark(survey, mark);
    survey->room = (1U << (item->traits >> MORF__PART_SHIFT)) - 1;
}

uint32_t morf__hash_records(const morf__survey *survey, uint32_t hash, const morf_prim *end)
{
    const morf_prim *first = survey->pass.job->records;
    return morf__hash_words(morf__hash(hash, survey->pass.rank), first,
                            (size_t)(end - first) * sizeof *first);
}

static void add_box(morf__mark *found, const morf_area *box)
{
    if (is_empty(&found->box))
        found->box = *box;
    else
        morf__area_unite(&found->box, box);
}

static void drain(morf_pen *pen)
{
    morf__survey *survey = (morf__survey *)pen->stream;
    morf_prim *records = morf__own_records(&survey->pass), *end = pen->next;
    pen->next = records;
    morf__mark drawn;
    forget(&drawn);
    for (const morf_prim *prim = records; prim < end; prim++) {
        morf_area box;
        if (morf__record_bounds(&box, prim, (size_t)(end - prim)) &&
            morf__area_intersect(&box, &pen->clip) &&
            morf__area_intersect(&box, &pen->stream->view))
            add_box(&drawn, &box);
    }
    if (is_empty(&drawn.box))
        return;

    choose_mark(survey, &drawn.box);
    morf__mark *found = &survey->found;
    add_box(found, &drawn.box);
    /* A sprite's box says exactly which pixels it has, so the hash need only say their colours. */
    unsigned marking = survey->pass.item->traits & MORF__MARKING;
    if (marking != MORF__MARK_SPRITE)
        found->hash = morf__hash_words(found->hash, &drawn.box, sizeof drawn.box);
    else if (end - records == 1 && records->kind == MORF_PRIM_SPRITE && !records->image)
        records->x0 = records->y0 = records->x1 = records->y1 = 0;
    if (marking == MORF__MARK_RING && survey->open == survey->pass.mark)
        survey->pass.job->scene->mark_ring(survey, end);
    else
        found->hash = morf__hash_records(survey, found->hash, end);
}

void morf__find_damage(const morf__refresh *job, const morf__grid *grid, morf__areas *damage)
{
    morf__survey survey;
    survey.pass.stream.drain = drain;
    survey.pass.stream.area.x0 = survey.pass.stream.area.y0 = 0;
    survey.pass.stream.area.x1 = (int16_t)grid->size[grid->swapped];
    survey.pass.stream.area.y1 = (int16_t)grid->size[!grid->swapped];
    survey.pass.traits = MORF__MARKING;
    survey.pass.take = NULL;
    survey.grid = grid;
    survey.damage = damage;
    survey.open = survey.room = 0;
    forget(&survey.found);
    morf__walk(&survey.pass, job, job->scene->knows_text);
    morf__open_mark(&survey, job->scene->marks);
}
