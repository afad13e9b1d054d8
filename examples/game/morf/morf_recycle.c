/* Long lists, shown by a few instances. Item k sits in seat k mod the number of seats. */
#include "morf_toucher.h"

/* In pixels. A seat that would lie further is out of sight, and this leaves room for its own place.
 */
enum { FURTHEST_SEAT = 24576 };

static uint16_t *state_of(const morf__toucher *t, const morf__list *list)
{
    return morf__part_of(t, list->state_at);
}

static bool is_in(const morf__toucher *t, const morf__list *list, const morf__pane *pane)
{
    return &t->program->scrollers[list->scroller] == pane->scroller;
}

/* Where item 0 starts and ends in the content: the first seat, less what has been added to that. */
static void find_first_item(const morf__toucher *t, const morf__list *list, const morf__pane *pane,
                            int32_t span[2])
{
    const morf__seat *seat = list->seats;
    unsigned axis = pane->scroller->axis;
    morf__facts facts;
    morf__read_facts(t, seat->node, &facts);
    morf__rect box = morf__box_of(&facts);
    const morf_fixed *place = morf__part_of(t, seat->place_slot);
    morf_coord way = -morf__coord_of(*place);
    for (unsigned at = seat->node; at != pane->scroller->node; at = morf__parent_of(t, at)) {
        morf__read_facts(t, at, &facts);
        way = morf__coord_add(way, morf__coord_of(facts.of[MORF__FACT_X + axis]));
    }
    box.low[axis] = morf__out_of_pane(pane, box.low[axis] + way);
    box.high[axis] = morf__out_of_pane(pane, box.high[axis] + way);
    morf__span_in_pane(pane, box, span);
    if (span[1] == span[0])
        span[1] += list->pitch;
}

static int32_t end(const morf__toucher *t, const morf__pane *pane)
{
    int32_t furthest = 0;
    for (unsigned i = 0; i < t->program->list_count; i++) {
        const morf__list *list = &t->program->lists[i];
        int32_t span[2], items = state_of(t, list)[0];
        if (!items || !is_in(t, list, pane))
            continue;
        find_first_item(t, list, pane, span);
        furthest = morf__greater(furthest,
                                 span[1] + (items - 1) * list->pitch + pane->padding - pane->size);
    }
    return furthest;
}

static unsigned seat_of(const morf__list *list, unsigned item)
{
    return item - morf__divide(item, list->seat_count) * list->seat_count;
}

/* What was pressed or hovered there was the old item. */
static void reseat(morf__toucher *t, const morf__list *list, unsigned index, unsigned item)
{
    const morf__seat *seat = &list->seats[index];
    morf__touch *touch = t->touch;
    if (morf__is_within(t, touch->over, seat->node))
        touch->over = 0;
    if (morf__is_within(t, touch->flashed, seat->node))
        touch->flashed = 0;
    if (morf__is_within(t, touch->held, seat->node))
        morf__let_go(t);
    state_of(t, list)[1 + index] = (uint16_t)item;
    *(uint8_t *)morf__part_of(t, seat->has_item_slot) = item != 0;
    t->core->changed = t->has_news = true;
    if (!item)
        return;
    morf__tell(t, MORF__ON_ITEM, seat->node);
    morf__raise(t->core, t->program->program, MORF_EVENT_ITEM, seat->id, item - 1);
}

/* Returns whether any seat moved, came or went. */
static bool place_list(morf__toucher *t, const morf__list *list, const morf__pane *pane,
                       int32_t beyond)
{
    const uint16_t *state = state_of(t, list);
    int32_t span[2], items = state[0];
    find_first_item(t, list, pane, span);
    uint32_t passed = (uint32_t)morf__greater(pane->state->shown - span[0], 0);
    int32_t first = morf__lesser((int32_t)morf__divide(passed, list->pitch),
                                 morf__greater(items - list->seat_count, 0));
    bool has_changed = false;
    for (int32_t item = first; item < first + list->seat_count; item++) {
        unsigned index = seat_of(list, (unsigned)item),
                 shown = item < items ? (unsigned)item + 1 : 0;
        const morf__seat *seat = &list->seats[index];
        morf_fixed *slot = morf__part_of(t, seat->place_slot);
        morf_fixed place = MORF_FIXED(
            pane->sign * morf__clamp(item * list->pitch - beyond, -FURTHEST_SEAT, FURTHEST_SEAT));
        has_changed |= *slot != place || state[1 + index] != shown;
        *slot = place;
        if (state[1 + index] != shown)
            reseat(t, list, index, shown);
    }
    return has_changed;
}

static void place(morf__toucher *t, const morf__pane *pane, int32_t beyond)
{
    for (unsigned i = 0; i < t->program->list_count; i++) {
        const morf__list *list = &t->program->lists[i];
        if (!is_in(t, list, pane))
            continue;
        /* A handler may have set an input since the last time. */
        if (t->has_news)
            morf__rearrange(t);
        if (place_list(t, list, pane, beyond)) {
            t->core->changed = true;
            morf__rearrange(t);
        }
    }
}

static morf__seating seating(const morf__toucher *t, unsigned node)
{
    morf__seating found = {NULL, 0, 0, 0};
    for (unsigned i = 0; i < t->program->list_count; i++) {
        const morf__list *list = &t->program->lists[i];
        for (unsigned seat = 0; seat < list->seat_count; seat++) {
            if (!morf__is_within(t, node, list->seats[seat].node))
                continue;
            found.list = list;
            found.seat = seat;
            found.item = state_of(t, list)[1 + seat];
            found.item_count = state_of(t, list)[0];
        }
    }
    return found;
}

static unsigned bring(morf__toucher *t, const morf__list *list, unsigned item)
{
    unsigned seat = seat_of(list, item), present = state_of(t, list)[1 + seat];
    if (present != item + 1) {
        morf__pane pane;
        int32_t span[2];
        morf__open_pane(t, list->scroller, &pane);
        find_first_item(t, list, &pane, span);
        int32_t value = span[0] + ((int32_t)item + 1) * list->pitch -
                        (present > item ? 1 : list->seat_count * list->pitch);
        pane.state->time = 0;
        morf__scroll_to(t, &pane, morf__clamp(value, 0, pane.end), false);
    }
    return list->seats[seat].node;
}

void morf__touch_items(morf__core *core, const morf__touch_program *program, unsigned list,
                       unsigned count)
{
    morf__toucher t;
    morf__touch_begin(&t, core, program);
    state_of(&t, &program->lists[list])[0] = (uint16_t)(count < UINT16_MAX ? count : UINT16_MAX);
    morf__scroll *scrolls = morf__part_of(&t, program->scrolls_at);
    scrolls[program->lists[list].scroller].counted = true;
    morf__touch_end(&t);
}

const struct morf__recycling morf__recycling = {end, place, seating, bring};
