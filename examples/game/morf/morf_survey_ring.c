/* An arc whose ends have moved, and nothing else, damages only what they have swept. */
#include "morf_records.h"
#include "morf_survey.h"

/* Where its ends are: the last two words of its geometry. */
enum { ENDS = MORF__RING_MARKS - 1, ENDS_OFFSET = MORF__DATA_OFFSET + MORF__DATA_SIZE - 4 * ENDS };

static void *end_of(morf_prim *head, int index)
{
    return (uint8_t *)(head + 1) + ENDS_OFFSET + 4 * (ptrdiff_t)index;
}

static void damage_sweeps(const morf__survey *survey, const morf_prim *before, const morf_prim *now)
{
    morf_area swept[2];
    bool slight = now->with.code->change(before, now, swept);
    for (morf_area *area = swept; area < swept + 2; area++) {
        if (!slight)
            *area = survey->found.box;
        if (morf__area_intersect(area, &survey->found.box))
            morf__add_damage(survey, area->x0, area->y0, area->x1, area->y1);
    }
}

/* The first mark has a hash of all but the ends, and each of the next two has an end as its hash.
 */
void morf__mark_ring(morf__survey *survey, morf_prim *end)
{
    morf_prim *head = morf__own_records(&survey->pass);
    bool is_arc = head->kind == MORF_PRIM_SHAPE && head->with.code->change;
    morf__mark *marks = &survey->pass.job->marks[survey->pass.mark];
    morf_prim before[2], now[2];
    for (int i = 0; is_arc && i < 2; i++)
        before[i] = now[i] = head[i];
    for (int i = 0; is_arc && i < ENDS; i++) {
        morf__store32(end_of(before, i), marks[1 + i].hash);
        marks[1 + i].hash = morf__load32(end_of(head, i));
        morf__store32(end_of(head, i), 0);
    }
    survey->found.hash = morf__hash_records(survey, survey->found.hash, end);
    if (is_arc && survey->found.hash == marks->hash && !morf__same_records(before, now, 2))
        damage_sweeps(survey, before, now);
    morf__open_mark(survey, survey->pass.mark + 1);
    survey->open += ENDS;
}
