/* The keys: moving the focus, pressing, and editing a value. */
#include "morf_toucher.h"

/* The first node within `root` that can have the focus, going through the stops from `first` on,
 * either way, and not round the ends. */
static unsigned find_stop(const morf__toucher *t, int first, int step, unsigned root)
{
    for (int i = first; i >= 0 && i < t->program->stop_count; i += step) {
        unsigned node = t->program->stops[i];
        if (morf__is_within(t, node, root) && morf__can_focus(t, node))
            return node;
    }
    return 0;
}

static int first_stop(const morf__toucher *t, int step)
{
    return step > 0 ? 0 : t->program->stop_count - 1;
}

/* The same among the items of a list. The program has not filled in new ones yet, so there is no
 * use in trying more of them than there are seats. */
static unsigned find_item(morf__toucher *t, const morf__seating *seating, int32_t item, int step)
{
    const morf__list *list = seating->list;
    unsigned found = 0;
    if (!morf__node_is_live(t, morf__parent_of(t, list->seats[0].node)) ||
        !morf__is_within(t, list->seats[0].node, morf__top_blocker(t)))
        return 0;
    for (unsigned tries = list->seat_count;
         !found && tries && item >= 0 && item < (int32_t)seating->item_count; tries--, item += step)
        found = find_stop(t, first_stop(t, step), step,
                          t->program->recycling->bring(t, list, (unsigned)item));
    return found;
}

static unsigned next_in_order(morf__toucher *t, int step)
{
    const uint16_t *stops = t->program->stops;
    int count = t->program->stop_count, at = step > 0 ? count - 1 : 0;
    for (int i = 0; i < count; i++)
        at = stops[i] == t->touch->focus ? i : at;
    morf__seating last = morf__seating_of(t, t->touch->focus);
    unsigned found = 0;
    if (last.list)
        found = find_stop(t, at + step, step, last.list->seats[last.seat].node);
    if (last.list && !found)
        found = find_item(t, &last, (int32_t)last.item - 1 + step, step);

    /* A list is one stop, which is entered at its end. */
    for (int left = count + 1; !found && left; left--) {
        bool wraps = at + step < 0 || at + step == count;
        at = wraps ? first_stop(t, step) : at + step;
        morf__seating seating = morf__seating_of(t, stops[at]);
        if (!seating.list)
            found = morf__can_focus(t, stops[at]) ? stops[at] : 0;
        else if (seating.list != last.list || wraps)
            found = find_item(t, &seating, step > 0 ? 0 : (int32_t)seating.item_count - 1, step);
        last = seating;
    }
    return found;
}

/* How far one box is from another that way; UINT32_MAX if it does not lie that way. Being out of
 * line counts double, and the distance between their middles settles a tie. */
static uint32_t remoteness(const morf__rect *from, const morf__rect *to, unsigned axis, int step)
{
    enum { COARSER = 4 }; /* so that the sum cannot overflow */
    const morf__rect *first = step > 0 ? from : to, *second = step > 0 ? to : from;
    unsigned across = 1 - axis;
    if (second->low[axis] <= first->low[axis] || second->high[axis] <= first->high[axis])
        return UINT32_MAX;
    int32_t ahead = morf__greater(second->low[axis] - first->high[axis], 0);
    int32_t aside = morf__greater(
        morf__greater(to->low[across] - from->high[across], from->low[across] - to->high[across]),
        0);
    uint32_t off_centre =
        morf__distance(from->low[across] + from->high[across], to->low[across] + to->high[across]);
    return ((uint32_t)ahead >> COARSER) + ((uint32_t)aside >> (COARSER - 1)) +
           (off_centre >> (COARSER + 6));
}

static unsigned nearest(morf__toucher *t, unsigned axis, int step)
{
    const morf__touch_program *program = t->program;
    unsigned focus = t->touch->focus, found = 0;
    morf__seating seating = morf__seating_of(t, focus);
    if (seating.list && program->scrollers[seating.list->scroller].axis == axis) {
        morf__pane pane;
        morf__open_pane(t, seating.list->scroller, &pane);
        int32_t beside = (int32_t)seating.item - 1 + step * pane.sign;
        if (beside >= 0 && beside < (int32_t)seating.item_count && seating.list->seat_count > 1)
            program->recycling->bring(t, seating.list, (unsigned)beside);
    }
    morf__rect from = morf__bounds_of(t, focus);
    uint32_t least = UINT32_MAX;
    for (unsigned i = 0; i < program->stop_count; i++) {
        unsigned node = program->stops[i];
        morf__rect to = morf__bounds_of(t, node);
        uint32_t distance = remoteness(&from, &to, axis, step);
        if (distance < least && morf__can_focus(t, node)) {
            least = distance;
            found = node;
        }
    }
    return found;
}

static void move_focus(morf__toucher *t, unsigned key)
{
    bool goes_on = key == MORF_KEY_NEXT || key == MORF_KEY_RIGHT || key == MORF_KEY_DOWN;
    unsigned node;
    if (key == MORF_KEY_NEXT || key == MORF_KEY_PREVIOUS)
        node = next_in_order(t, goes_on ? 1 : -1);
    else if (!t->touch->focus)
        node = next_in_order(t, 1);
    else
        node = nearest(t, key == MORF_KEY_UP || key == MORF_KEY_DOWN, goes_on ? 1 : -1);
    if (node || t->touch->focus)
        morf__give_focus(t, node ? node : t->touch->focus);
}

static void edit(morf__toucher *t, const morf__drag *drag, unsigned key)
{
    morf__facts facts;
    morf__read_facts(t, drag->node, &facts);
    bool adds = key == MORF_KEY_NEXT || key == MORF_KEY_RIGHT || key == MORF_KEY_UP;
    /* What is dragged up or around is not mirrored itself, so `up` must still raise it. */
    bool is_sideways = key == MORF_KEY_LEFT || key == MORF_KEY_RIGHT;
    if (facts.of[MORF__FACT_MIRRORED] && (is_sideways || drag->way == MORF__ALONG_X))
        adds = !adds;
    int64_t value = t->program->input(t->core, drag->input);
    int32_t least = morf__lesser(drag->low, drag->high),
            most = morf__greater(drag->low, drag->high);
    value += adds ? drag->step : -drag->step;
    morf__move_input(t, drag->input,
                     value < least  ? least
                     : value > most ? most
                                    : (int32_t)value,
                     true);
}

static void enter(morf__toucher *t)
{
    morf__touch *touch = t->touch;
    unsigned node = touch->focus;
    if (!node)
        return;
    morf__let_go(t);
    morf__give_focus(t, node);
    touch->flashed = (uint16_t)node;
    touch->flashed_at = t->core->tick;
    touch->edits = !touch->edits && morf__drag_of(t, node);
    morf__tell(t, MORF__ON_PRESS, node);
    morf__tell(t, MORF__ON_RELEASE, node);
    morf__tell(t, MORF__ON_TAP, node);
}

/* An item that has the focus may have been scrolled out of its seat. */
static void seat_the_focus(morf__toucher *t)
{
    morf__seating seating = morf__seating_of(t, t->touch->focus);
    if (seating.item == t->touch->focus_item)
        return;
    t->program->recycling->bring(t, seating.list, t->touch->focus_item - 1U);
    morf__give_focus(t, t->touch->focus);
}

void morf__touch_key(morf__core *core, const morf__touch_program *program, unsigned key)
{
    morf__toucher toucher, *t = &toucher;
    morf__touch_begin(t, core, program);
    if (key == MORF_KEY_BACK) {
        t->touch->edits = false;
        morf__tell(t, MORF__ON_BACK, 0);
    } else if (key < MORF_KEY_BACK && program->stop_count) {
        morf__review_focus(t);
        seat_the_focus(t);
        if (key == MORF_KEY_ENTER)
            enter(t);
        else if (t->touch->edits)
            edit(t, morf__drag_of(t, t->touch->focus), key);
        else
            move_focus(t, key);
    }
    morf__touch_end(t);
}
