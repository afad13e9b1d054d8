/* Which object can have the focus, and handing it over. */
#include "morf_toucher.h"

/* Blockers are listed in the order of drawing. With none it is the screen, which holds all. */
unsigned morf__top_blocker(const morf__toucher *t)
{
    for (unsigned i = t->program->blocker_count; i-- > 0;) {
        if (morf__node_shows(t, t->program->blockers[i]))
            return t->program->blockers[i];
    }
    return 0;
}

static bool is_blocked(const morf__toucher *t, unsigned node)
{
    unsigned blocker = morf__top_blocker(t);
    return node == blocker || !morf__is_within(t, node, blocker);
}

/* Cuts a rectangle down to a box, and returns whether any of it is left. One that had no size to
 * begin with need only touch. */
static bool cut(morf__rect *rect, morf__rect box)
{
    for (unsigned axis = 0; axis < 2; axis++) {
        bool has_size = rect->low[axis] < rect->high[axis];
        rect->low[axis] = morf__greater(rect->low[axis], box.low[axis]);
        rect->high[axis] = morf__lesser(rect->high[axis], box.high[axis]);
        if (rect->low[axis] + has_size > rect->high[axis])
            return false;
    }
    return true;
}

static bool can_come_on_screen(const morf__toucher *t, unsigned node)
{
    morf__rect rect = morf__bounds_of(t, node);
    do {
        node = morf__parent_of(t, node);
        if (node && !(morf__form_of(t, node)->flags & MORF__CLIPS))
            continue;
        morf__facts facts;
        morf__read_facts(t, node, &facts);
        rect = morf__mapped(t, node, rect, morf__to_node);
        if (t->program->scrolling)
            t->program->scrolling->spread(t, node, &rect);
        if (!cut(&rect, morf__box_of(&facts)))
            return false;
        rect = morf__mapped(t, node, rect, morf__to_screen);
    } while (node);
    return true;
}

bool morf__can_focus(const morf__toucher *t, unsigned node)
{
    return morf__form_of(t, node)->flags & MORF__FOCUSABLE && morf__node_is_live(t, node) &&
           !is_blocked(t, node) && can_come_on_screen(t, node);
}

void morf__give_focus(morf__toucher *t, unsigned node)
{
    morf__touch *touch = t->touch;
    unsigned old = touch->focus, item = morf__seating_of(t, node).item;
    bool is_new = node != old || item != touch->focus_item;
    /* An instance that has gone on to another item must not hear of the old one's blur. */
    bool is_heard = old && morf__seating_of(t, old).item == touch->focus_item;
    if (node && t->program->scrolling)
        t->program->scrolling->reveal(t, node);
    if (!is_new)
        return;

    touch->focus = (uint16_t)node;
    touch->focus_item = (uint16_t)item;
    touch->edits = false;
    if (is_heard)
        morf__tell(t, MORF__ON_BLUR, old);
    if (node)
        morf__tell(t, MORF__ON_FOCUS, node);
}

static bool keeps_focus(const morf__toucher *t)
{
    const morf__touch *touch = t->touch;
    unsigned node = touch->focus;
    morf__seating seating = morf__seating_of(t, node);
    if (touch->focus_item > seating.item_count)
        return false;
    /* What the instance now shows or hides is another item's affair. */
    unsigned judged = seating.item == touch->focus_item
                          ? node
                          : morf__parent_of(t, seating.list->seats[seating.seat].node);
    return morf__node_is_live(t, judged) && !is_blocked(t, node);
}

void morf__review_focus(morf__toucher *t)
{
    morf__touch *touch = t->touch;
    unsigned wanted = touch->wanted;
    touch->wanted = 0;
    if (wanted) {
        t->has_news = true;
        morf__rearrange(t);
    }
    if (wanted && morf__can_focus(t, wanted))
        morf__give_focus(t, wanted);
    else if (touch->focus && !keeps_focus(t))
        morf__give_focus(t, 0);
}

void morf__touch_focus(morf__core *core, const morf__touch_program *program, unsigned object)
{
    morf__touch *touch = (void *)((char *)core + program->touch_at);
    for (unsigned i = 0; i < program->stop_count; i++) {
        if (program->nodes[program->stops[i]].object == object)
            touch->wanted = program->stops[i];
    }
}
