/* A press, from the pointer going down to its lifting. */
#include "morf_toucher.h"

enum { SLOP = 8 }; /* pixels that the pointer may stray before an axis is chosen */

/* The value `part` of the `whole` way from LOW, to the nearest step. */
static int32_t value_along(const morf__drag *drag, int32_t part, int32_t whole)
{
    uint32_t span = morf__distance(drag->low, drag->high), step = (uint32_t)drag->step;
    if (whole <= 0)
        return drag->low;
    uint64_t product = morf__umul(span, (uint32_t)part);
    uint32_t exact = morf__divide(product, (uint32_t)whole);
    bool has_half = 2 * ((uint32_t)product - exact * (uint32_t)whole) >= (uint32_t)whole;
    uint64_t raised = (uint64_t)exact + (step + has_half) / 2;
    uint64_t rounded = morf__umul(morf__divide(raised, step), step);
    uint32_t way = rounded < span ? (uint32_t)rounded : span;
    return (int32_t)((uint32_t)drag->low + (drag->low < drag->high ? way : 0 - way));
}

/* A hit test at the pointer must have gone before. */
static void drag_to_pointer(morf__toucher *t, const morf__drag *drag)
{
    morf__facts facts;
    morf__read_facts(t, drag->node, &facts);
    morf_point point = {t->in_last_taker.x - MORF_PIXELS(1) / 2,
                        t->in_last_taker.y - MORF_PIXELS(1) / 2};
    if (t->last_taker != drag->node)
        point = morf__to_node(t, drag->node, morf__pixel_corner(t->touch->x, t->touch->y));
    int32_t part, whole;
    if (drag->way == MORF__AROUND) {
        whole = t->program->arcs->progress(&facts, point, &part);
    } else {
        morf__rect box = morf__box_of(&facts);
        whole = box.high[drag->way] - box.low[drag->way];
        part = morf__clamp(morf__along(point, drag->way) - box.low[drag->way], 0, whole);
        if (drag->way == MORF__ALONG_X && facts.of[MORF__FACT_MIRRORED])
            part = whole - part;
    }
    morf__move_input(t, drag->input, value_along(drag, part, whole), false);
}

unsigned morf__main_axis(const morf__toucher *t, unsigned node)
{
    const morf__touch *touch = t->touch;
    morf_point from = morf__to_node(t, node, morf__pixel_corner(touch->press_x, touch->press_y));
    morf_point to = morf__to_node(t, node, morf__pixel_corner(touch->x, touch->y));
    return morf__distance(from.y, to.y) > morf__distance(from.x, to.x);
}

static void hover(morf__toucher *t, unsigned node)
{
    t->touch->over = (uint16_t)(morf__node_is_live(t, node) ? node : 0);
}

static void press(morf__toucher *t)
{
    morf__touch *touch = t->touch;
    unsigned node = morf__hit_node(t, touch->x, touch->y, 0);
    touch->target = (uint16_t)node;
    touch->press_x = touch->x;
    touch->press_y = touch->y;
    touch->pressed_at = t->core->tick;
    touch->decided = false;
    touch->caught = t->program->scrolling && t->program->scrolling->catch_glides(t, node);
    hover(t, node);
    touch->held = touch->over;
    if (!touch->held)
        return;
    touch->flashed = 0;
    touch->inside = true;
    touch->taps = !touch->caught;
    touch->awaits_hold = !touch->caught && morf__form_of(t, node)->flags & MORF__HOLDS;
    const morf__drag *drag = morf__drag_of(t, node);
    if (drag)
        touch->before = t->program->input(t->core, drag->input);
    if (drag && !touch->caught)
        drag_to_pointer(t, drag);
    morf__tell(t, MORF__ON_PRESS, node);
}

/* Hands the press to a window, unless the object drags the way that the pointer has gone. */
static void decide(morf__toucher *t)
{
    morf__touch *touch = t->touch;
    const struct morf__scrolling *scrolling = t->program->scrolling;
    const morf__drag *drag = morf__drag_of(t, touch->held);
    touch->decided = true;
    if (!scrolling ||
        (drag && (drag->way == MORF__AROUND || drag->way == morf__main_axis(t, drag->node))))
        return;
    unsigned scroller = scrolling->taker(t, touch->target);
    if (!scroller)
        return;
    if (drag)
        morf__move_input(t, drag->input, touch->before, false);
    touch->over = 0;
    morf__let_go(t);
    morf__rearrange(t);
    scrolling->grab(t, scroller - 1);
}

/* A `block` that has come up since the press keeps the pointer from what is under it. */
static bool is_inside(morf__toucher *t, unsigned node)
{
    const morf__touch *touch = t->touch;
    unsigned blocker = morf__top_blocker(t);
    return morf__hit_node(t, touch->x, touch->y, node) &&
           (morf__is_within(t, node, blocker) ||
            !morf__is_within(t, morf__hit_node(t, touch->x, touch->y, 0), blocker));
}

static void move(morf__toucher *t, bool has_moved)
{
    morf__touch *touch = t->touch;
    if (!touch->decided && (morf__distance(touch->x, touch->press_x) > SLOP ||
                            morf__distance(touch->y, touch->press_y) > SLOP))
        decide(t);
    if (touch->scroller)
        t->program->scrolling->follow(t);
    if (!touch->held)
        return;
    touch->inside = is_inside(t, touch->held);
    touch->over = touch->inside ? touch->held : 0;
    const morf__drag *drag = morf__drag_of(t, touch->held);
    if (drag && has_moved && (touch->decided || !touch->caught))
        drag_to_pointer(t, drag);
}

static void lift(morf__toucher *t)
{
    morf__touch *touch = t->touch;
    unsigned node = touch->held;
    if (t->program->scrolling)
        t->program->scrolling->lift(t);
    touch->target = 0;
    morf__let_go(t);
    if (!node || !touch->inside || touch->caught)
        return;
    morf__rearrange(t);
    if (morf__can_focus(t, node))
        morf__give_focus(t, node);
    if (touch->taps)
        morf__tell(t, MORF__ON_TAP, node);
}

bool morf__touch_pointer(morf__core *core, const morf__touch_program *program, int32_t x, int32_t y,
                         bool down)
{
    morf__toucher toucher, *t = &toucher;
    morf__touch_begin(t, core, program);
    morf__touch *touch = t->touch;
    x = morf__clamp(x, -INT16_MAX, INT16_MAX);
    y = morf__clamp(y, -INT16_MAX, INT16_MAX);
    bool was_down = touch->down, has_moved = x != touch->x || y != touch->y;
    if (program->scrolling && (down || was_down))
        program->scrolling->track(t, x, y);
    touch->x = (int16_t)x;
    touch->y = (int16_t)y;
    touch->down = down;
    if (was_down)
        move(t, has_moved);
    else if (down)
        press(t);
    bool is_taken = touch->target != 0;
    if (was_down && !down) {
        lift(t);
        morf__rearrange(t);
    }
    if (!down) {
        unsigned node = morf__hit_node(t, x, y, 0);
        is_taken |= !was_down && node;
        hover(t, node);
    }
    morf__touch_end(t);
    return is_taken;
}
