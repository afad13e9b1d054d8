/* Finds what has changed: the records of each object that can are hashed and bounded, and compared
 * with its marks. Objects come by rising number, and so do their marks. A mark that is passed over
 * belongs to something hidden or out of sight. */
#include "morf_passes.h"
#include "morf_text.h"

struct survey {
    morf__pass pass;
    const morf__grid *grid;
    morf__areas *damage;
    const morf__item *item;
    unsigned mark, pri;
    unsigned drains; /* of this object, so far */
    unsigned open;   /* the mark that `found` is for; those before it are up to date */
    morf__mark found;
};

static bool is_empty(const morf_area *box)
{
    return box->x1 == 0;
}

MORF__INLINE void forget(morf__mark *mark)
{
    mark->box.x0 = mark->box.y0 = mark->box.x1 = mark->box.y1 = 0;
    mark->hash = 0;
}

static void add_damage(const struct survey *survey, int x0, int y0, int x1, int y1)
{
    morf_area area = {(int16_t)x0, (int16_t)y0, (int16_t)x1, (int16_t)y1};
    if (x0 >= x1 || y0 >= y1)
        return;
    morf__to_panel(survey->grid, &area);
    morf__areas_add(survey->damage, area);
}

/* Damages a box but for a part of it, if there is one. */
static void damage_box(const struct survey *survey, const morf_area *box, const morf_area *kept)
{
    if (!kept) {
        add_damage(survey, box->x0, box->y0, box->x1, box->y1);
        return;
    }
    add_damage(survey, box->x0, box->y0, box->x1, kept->y0);
    add_damage(survey, box->x0, kept->y1, box->x1, box->y1);
    add_damage(survey, box->x0, kept->y0, kept->x0, kept->y1);
    add_damage(survey, kept->x1, kept->y0, box->x1, kept->y1);
}

static void replace_mark(const struct survey *survey, morf__mark *old)
{
    const morf__mark *found = &survey->found;
    morf_area common = old->box;
    bool keeps = old->hash == found->hash && morf__area_intersect(&common, &found->box);
    damage_box(survey, &old->box, keeps ? &common : NULL);
    damage_box(survey, &found->box, keeps ? &common : NULL);
    *old = *found;
}

/* Brings the marks before this one up to date. */
static void open_mark(struct survey *survey, unsigned mark)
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

static void open_part(struct survey *survey)
{
    const morf__item *item = survey->item;
    unsigned part = survey->drains++ >> (item->traits >> MORF__PART_SHIFT);
    part += (item->traits & MORF__MARKING) == MORF__MARK_TEXT;
    open_mark(survey, survey->mark + (part < item->marks ? part : item->marks - 1U));
}

static void add_box(morf__mark *found, const morf_area *box)
{
    if (is_empty(&found->box))
        found->box = *box;
    else
        morf__area_unite(&found->box, box);
}

/* With those of the masks in force. */
static uint32_t hash_records(const struct survey *survey, uint32_t hash, const morf_prim *end)
{
    const morf_prim *first = survey->pass.job->records;
    return morf__hash_words(hash, first, (size_t)(end - first) * sizeof *first);
}

static void drain(morf_pen *pen)
{
    struct survey *survey = (struct survey *)pen->stream;
    morf_prim *records = morf__own_records(&survey->pass), *end = pen->next;
    size_t count = (size_t)(end - records);
    if (count == 0)
        return;
    pen->next = records;
    open_part(survey);

    morf__mark drawn;
    forget(&drawn);
    for (size_t i = 0; i < count; i++) {
        morf_area box;
        if (morf__record_bounds(&box, &records[i], count - i) &&
            morf__area_intersect(&box, &pen->clip) &&
            morf__area_intersect(&box, &pen->stream->view))
            add_box(&drawn, &box);
    }
    if (is_empty(&drawn.box))
        return;

    /* A sprite's box says exactly which pixels it has, so the hash need only say their colours. */
    uint32_t hash = morf__hash(survey->found.hash, survey->pri + 1);
    if ((survey->item->traits & MORF__MARKING) != MORF__MARK_SPRITE)
        hash = morf__hash_words(hash, &drawn.box, sizeof drawn.box);
    else if (count == 1 && records->kind == MORF_PRIM_SPRITE && !records->image)
        records->x0 = records->y0 = records->x1 = records->y1 = 0;
    survey->found.hash = hash_records(survey, hash, end);
    add_box(&survey->found, &drawn.box);
}

static uint32_t hash_text(uint32_t hash, const morf__text *text)
{
    const uintptr_t fields[] = {(uintptr_t)text->font, (uintptr_t)text->pages, text->align};
    for (const char *byte = text->string; *byte != '\0'; byte++)
        hash = morf__hash(hash, (uint8_t)*byte);
    return morf__hash_words(hash, fields, sizeof fields);
}

static uint32_t hash_pen(const morf_pen *pen, unsigned pri, morf_scale scale)
{
    const morf_look *look = &pen->look;
    const morf_area *clip = &pen->clip;
    const uint32_t words[] = {
        (uint32_t)(uintptr_t)look->palette,
        (uint32_t)look->level,
        morf__load32(&look->color),
        (uint32_t)look->opacity << 16 | (uint32_t)look->blend << 8 | look->fix,
        (uint32_t)look->linear << 8 | pri,
        (uint32_t)pen->origin.x,
        (uint32_t)pen->origin.y,
        (uint32_t)(clip->x0 << 16 | clip->y0),
        (uint32_t)(clip->x1 << 16 | clip->y1),
        (uint32_t)scale,
        (uint32_t)(scale >> 32),
    };
    return morf__hash_words(1, words, sizeof words);
}

/* Laying text out costs far more than hashing what it is made from. */
static bool knows_text(morf_pen *pen, const morf__text *text, morf_scale scale)
{
    struct survey *survey = (struct survey *)pen->stream;
    const morf__item *item = survey->item;
    if ((item->traits & MORF__MARKING) != MORF__MARK_TEXT)
        return false;
    open_mark(survey, survey->mark);
    uint32_t hash = hash_text(hash_pen(pen, survey->pri, scale), text);
    survey->found.hash = hash_records(survey, hash, pen->next);
    if (survey->found.hash != survey->pass.job->marks[survey->mark].hash)
        return false;
    survey->found.hash = 0;
    survey->open += item->marks;
    return true;
}

static bool admit(morf_pen *pen, unsigned object, unsigned pri)
{
    struct survey *survey = (struct survey *)pen->stream;
    unsigned mark;
    const morf__item *item = morf__item_of(&survey->pass, object, &mark);
    if (item->marks == 0)
        return false;
    drain(pen);
    survey->item = item;
    survey->mark = mark;
    survey->pri = pri;
    survey->drains = 0;
    morf_area seen = pen->stream->view;
    return morf__cut_to_reach(&seen, pen, item);
}

void morf__survey(const morf__refresh *job, const morf__grid *grid, morf__areas *damage)
{
    static const morf__pass_kind surveying = {admit, drain, knows_text, false};
    struct survey survey;
    survey.grid = grid;
    survey.damage = damage;
    survey.open = 0;
    forget(&survey.found);
    survey.pass.stream.view.x0 = survey.pass.stream.view.y0 = 0;
    survey.pass.stream.view.x1 = (int16_t)grid->size[grid->swapped];
    survey.pass.stream.view.y1 = (int16_t)grid->size[!grid->swapped];
    morf__walk(&survey.pass, &surveying, job);
    open_mark(&survey, job->scene->marks);
}
