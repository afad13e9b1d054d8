/* Scrolling windows. A glide is a function of the ticks since it began, and is followed a tick at a
 * time, so that the events that it causes do not depend on how time is cut. */
#include "morf_toucher.h"

enum {
    SPEED_TICKS = 30, /* over which the pointer's speed is taken */
    THROW = 3,        /* a glide goes this many times as far as the pointer did in those */
    GLIDE_TICKS = 2 * THROW * SPEED_TICKS, /* which, slowing evenly, takes so long */
    SPRING_TICKS = 100,
    SHORTEST_GLIDE = 30,
    /* In pixels: the most by which a slot moves children, and the same where recycled instances
     * must be able to make up the rest. */
    SLOT_REACH = INT16_MAX,
    RECYCLED_REACH = SLOT_REACH / 2
};

#define UNMAGNIFIED ((int32_t)1 << MORF_MAGNI_BITS)

/* A length of the window, in whole pixels of its children. */
static int32_t inner_pixels(const morf__pane *pane, morf_coord length)
{
    if (pane->magni != UNMAGNIFIED)
        length = pane->toucher->program->warping->shrunk(length, pane->magni);
    return (length + MORF_PIXELS(1) / 2) >> MORF_COORD_BITS;
}

morf_coord morf__out_of_pane(const morf__pane *pane, morf_coord length)
{
    return (morf_coord)morf__saturate(morf__mul(length, pane->magni) >> MORF_MAGNI_BITS,
                                      MORF_COORD_MAX / 2);
}

static morf__scroll *state_of(const morf__toucher *t, unsigned scroller)
{
    return (morf__scroll *)morf__part_of(t, t->program->scrolls_at) + scroller;
}

static int32_t value_of(const morf__toucher *t, const morf__scroller *scroller)
{
    return t->program->input(t->core, scroller->input);
}

void morf__open_pane(const morf__toucher *t, unsigned scroller, morf__pane *pane)
{
    morf__facts facts;
    pane->scroller = &t->program->scrollers[scroller];
    pane->state = state_of(t, scroller);
    pane->toucher = t;
    facts.of[MORF__FACT_MAGNI] = UNMAGNIFIED;
    morf__read_facts(t, pane->scroller->node, &facts);
    pane->magni = (int32_t)morf__distance(facts.of[MORF__FACT_MAGNI], 0);
    unsigned axis = pane->scroller->axis;
    pane->box = morf__box_of(&facts);
    pane->sign = axis == MORF__ALONG_X && facts.of[MORF__FACT_MIRRORED] ? -1 : 1;
    pane->size = inner_pixels(pane, pane->box.high[axis] - pane->box.low[axis]);
    pane->padding = inner_pixels(pane, morf__coord_of(facts.of[MORF__FACT_PADDING]));
    pane->end = facts.of[MORF__FACT_EXTENT] >> MORF_FIXED_BITS;
    if (pane->scroller->recycles)
        pane->end = morf__greater(pane->end, t->program->recycling->end(t, pane));
}

void morf__span_in_pane(const morf__pane *pane, morf__rect rect, int32_t span[2])
{
    unsigned axis = pane->scroller->axis;
    morf_coord near = pane->box.low[axis], far = pane->box.high[axis];
    span[0] = inner_pixels(pane, pane->sign > 0 ? rect.low[axis] - near : far - rect.high[axis]);
    span[1] = inner_pixels(pane, pane->sign > 0 ? rect.high[axis] - near : far - rect.low[axis]);
}

/* Moves the children to where the input shows. */
static void apply(morf__toucher *t, const morf__pane *pane)
{
    int32_t reach = pane->scroller->recycles ? RECYCLED_REACH : SLOT_REACH;
    int32_t moved = morf__clamp(pane->state->shown, -reach, reach);
    morf_fixed *slot = morf__part_of(t, pane->scroller->slot);
    if (*slot != MORF_FIXED(pane->sign * moved)) {
        *slot = MORF_FIXED(pane->sign * moved);
        t->core->changed = true;
    }
    if (pane->scroller->recycles)
        t->program->recycling->place(t, pane, pane->state->shown - moved);
}

void morf__scroll_to(morf__toucher *t, const morf__pane *pane, int32_t value, bool chases)
{
    t->touch->sets_scroll = true;
    morf__move_input(t, pane->scroller->input, value, chases);
    apply(t, pane);
}

int32_t morf__scroll_held(morf__core *core, const morf__touch_program *program, unsigned scroller,
                          int32_t value)
{
    morf__toucher t;
    morf__pane pane;
    t.seen = t.core = core;
    t.program = program;
    t.touch = morf__part_of(&t, program->touch_at);
    if (t.touch->sets_scroll) {
        t.touch->sets_scroll = false;
        return value;
    }
    morf__rearrange(&t);
    morf__open_pane(&t, scroller, &pane);
    pane.state->time = 0;
    pane.state->caught = false;
    return morf__clamp(value, 0, pane.end);
}

/* Glides */

/* The last place to snap to that is not past a value, and the first that is not before it. */
static int32_t snap_before(const morf__pane *pane, int32_t value)
{
    uint32_t snap = pane->scroller->snap;
    if (value >= pane->end)
        return pane->end;
    return value > 0 ? (int32_t)(morf__divide((uint32_t)value, snap) * snap) : 0;
}

static int32_t snap_after(const morf__pane *pane, int32_t value)
{
    return snap_before(pane, value + pane->scroller->snap - 1);
}

static int32_t nearer_snap(const morf__pane *pane, int32_t value, int32_t aim)
{
    int32_t before = snap_before(pane, value);
    int32_t after =
        before < value ? morf__lesser(before + pane->scroller->snap, pane->end) : before;
    return aim - before < after - aim ? before : after;
}

/* A glide that is cut short starts as fast, and so ends sooner. */
static void launch(const morf__toucher *t, const morf__pane *pane, int32_t thrown)
{
    morf__scroll *state = pane->state;
    state->from = value_of(t, pane->scroller);
    state->to = morf__clamp(state->from + thrown, 0, pane->end);
    if (pane->scroller->snap)
        state->to = nearer_snap(pane, state->from, state->from + thrown);
    uint32_t way = morf__distance(state->from, state->to), whole = morf__distance(thrown, 0);
    bool coasts = way <= whole && (state->to > state->from) == (thrown > 0);
    state->began = t->core->tick;
    state->time = 0;
    if (way && coasts)
        state->time = (uint8_t)morf__partway(SHORTEST_GLIDE, GLIDE_TICKS, way, whole);
    else if (way)
        state->time = SPRING_TICKS;
}

static void glide(morf__toucher *t, const morf__pane *pane)
{
    morf__scroll *state = pane->state;
    uint32_t time = state->time, elapsed = t->core->tick - state->began;
    uint32_t left = elapsed < time ? time - elapsed : 0;
    state->to = morf__lesser(state->to, pane->end);
    if (!left)
        state->time = 0;
    morf__scroll_to(t, pane, morf__partway(state->to, state->from, left * left, time * time),
                    false);
}

static bool is_still(const morf__toucher *t, unsigned index)
{
    const morf__scroller *scroller = &t->program->scrollers[index];
    const morf__scroll *state = state_of(t, index);
    const morf_fixed *slot = morf__part_of(t, scroller->slot);
    return scroller->is_steady && !state->time && *slot >> MORF_FIXED_BITS == state->shown;
}

static void review(morf__toucher *t)
{
    bool is_arranged = false;
    for (unsigned i = 0; i < t->program->scroller_count; i++) {
        if (is_still(t, i))
            continue;
        morf__pane pane;
        if (!is_arranged)
            morf__rearrange(t);
        is_arranged = true;
        morf__open_pane(t, i, &pane);
        int32_t value = value_of(t, pane.scroller), held = morf__clamp(value, 0, pane.end);
        /* The input's `start` must last until there are items to scroll to. */
        bool awaits_items = pane.scroller->recycles && !pane.state->counted && value > 0;
        if (pane.state->time)
            glide(t, &pane);
        else if (held != value && !pane.state->caught && !awaits_items)
            morf__scroll_to(t, &pane, held, false);
        else
            apply(t, &pane);
    }
}

/* Content that shrinks pulls the scroll back, and a chase may bring new items. */
static morf_ticks due(const morf__toucher *t, bool others_run)
{
    for (unsigned i = 0; i < t->program->scroller_count; i++) {
        const morf__scroller *scroller = &t->program->scrollers[i];
        const morf__scroll *state = state_of(t, i);
        if (state->time)
            return 1;
        if (!others_run || scroller->is_steady)
            continue;
        int32_t value = value_of(t, scroller);
        if (value > scroller->least_end || (scroller->recycles && value != state->shown))
            return 1;
    }
    return 0;
}

/* The pointer */

static void track(morf__toucher *t, int32_t x, int32_t y)
{
    morf__trail *trail = morf__part_of(t, t->program->trail_at);
    morf_ticks now = t->core->tick, still = t->touch->down ? now - trail->last : 0;
    for (morf_ticks ago = 0; !ago || (ago < still && ago < MORF__TRAIL_TICKS); ago++) {
        int16_t *at = trail->at[(now - ago) % MORF__TRAIL_TICKS];
        at[0] = (int16_t)(ago ? t->touch->x : x);
        at[1] = (int16_t)(ago ? t->touch->y : y);
    }
    trail->last = now;
}

static bool catch_glides(morf__toucher *t, unsigned node)
{
    bool any = false;
    for (unsigned i = 0; i < t->program->scroller_count; i++) {
        morf__scroll *state = state_of(t, i);
        if (state->time && morf__is_within(t, node, t->program->scrollers[i].node)) {
            state->time = 0;
            state->caught = any = true;
        }
    }
    return any;
}

/* Scrollers are in the order of their nodes, so going backwards finds the innermost first. */
static unsigned next_around(const morf__toucher *t, unsigned node, unsigned inner)
{
    while (--inner && !morf__is_within(t, node, t->program->scrollers[inner - 1].node)) {
    }
    return inner;
}

static unsigned innermost_around(const morf__toucher *t, unsigned node)
{
    return next_around(t, node, t->program->scroller_count + 1U);
}

static unsigned taker(const morf__toucher *t, unsigned node)
{
    for (unsigned i = innermost_around(t, node); i; i = next_around(t, node, i)) {
        const morf__scroller *scroller = &t->program->scrollers[i - 1];
        if (scroller->axis == morf__main_axis(t, scroller->node) &&
            morf__node_is_live(t, scroller->node))
            return i;
    }
    return 0;
}

static void grab(morf__toucher *t, unsigned scroller)
{
    morf__pane pane;
    morf__open_pane(t, scroller, &pane);
    int32_t shown = pane.state->shown, held = morf__clamp(shown, 0, pane.end);
    t->touch->scroller = (uint16_t)(scroller + 1);
    t->touch->before = held + 2 * (shown - held);
    pane.state->time = 0;
}

/* How far the pointer has pulled the content since it was at a pixel. */
static int32_t pulled_from(const morf__toucher *t, const morf__pane *pane, int32_t x, int32_t y)
{
    unsigned node = pane->scroller->node, axis = pane->scroller->axis;
    morf_point from = morf__to_node(t, node, morf__pixel_corner(x, y));
    morf_point to = morf__to_node(t, node, morf__pixel_corner(t->touch->x, t->touch->y));
    return pane->sign * inner_pixels(pane, morf__along(from, axis) - morf__along(to, axis));
}

static void follow(morf__toucher *t)
{
    const morf__touch *touch = t->touch;
    morf__pane pane;
    morf__open_pane(t, touch->scroller - 1U, &pane);
    int32_t value = touch->before + pulled_from(t, &pane, touch->press_x, touch->press_y);
    int32_t held = morf__clamp(value, 0, pane.end);
    pane.state->caught = true;
    morf__scroll_to(t, &pane, held + (value - held) / 2, false);
}

static int32_t throw_of(const morf__toucher *t, const morf__pane *pane)
{
    const morf__touch *touch = t->touch;
    const morf__trail *trail = morf__part_of(t, t->program->trail_at);
    const int16_t *then = trail->at[(t->core->tick - SPEED_TICKS) % MORF__TRAIL_TICKS];
    if (t->core->tick - touch->pressed_at < SPEED_TICKS)
        return THROW * pulled_from(t, pane, touch->press_x, touch->press_y);
    return THROW * pulled_from(t, pane, then[0], then[1]);
}

static void lift(morf__toucher *t)
{
    for (unsigned i = 0; i < t->program->scroller_count; i++) {
        morf__pane pane;
        if (!state_of(t, i)->caught)
            continue;
        morf__open_pane(t, i, &pane);
        pane.state->caught = false;
        launch(t, &pane, i + 1 == t->touch->scroller ? throw_of(t, &pane) : 0);
    }
    t->touch->scroller = 0;
}

static void turn_wheel(morf__toucher *t, unsigned node, unsigned axis, int32_t by)
{
    for (unsigned i = innermost_around(t, node); i && by; i = next_around(t, node, i)) {
        morf__pane pane;
        morf__open_pane(t, i - 1, &pane);
        if (pane.scroller->axis != axis || !morf__node_is_live(t, pane.scroller->node))
            continue;
        if (pane.state->caught)
            return;
        bool is_snapping = pane.scroller->snap && pane.state->time;
        int64_t value = morf__mul(pane.sign, by);
        value += is_snapping ? pane.state->to : value_of(t, pane.scroller);
        pane.state->time = 0;
        morf__scroll_to(t, &pane, value < 0 ? 0 : (int32_t)morf__saturate(value, pane.end), true);
        return;
    }
}

void morf__touch_wheel(morf__core *core, const morf__touch_program *program, int32_t dx, int32_t dy)
{
    morf__toucher t;
    morf__touch_begin(&t, core, program);
    unsigned node = morf__hit_node(&t, t.touch->x, t.touch->y, 0);
    turn_wheel(&t, node, MORF__ALONG_X, dx);
    turn_wheel(&t, node, MORF__ALONG_Y, dy);
    if (!t.touch->down && t.touch->over) {
        node = morf__hit_node(&t, t.touch->x, t.touch->y, 0);
        t.touch->over = (uint16_t)(morf__node_is_live(&t, node) ? node : 0);
    }
    morf__touch_end(&t);
}

/* The focus */

/* Of a number of the children's pixels, which may be more than a coordinate holds. */
static morf_coord outer_length(const morf__pane *pane, int32_t pixels)
{
    const int32_t most = MORF_COORD_MAX >> MORF_COORD_BITS;
    return morf__out_of_pane(pane, MORF_PIXELS(morf__clamp(pixels, -most, most)));
}

static void spread(const morf__toucher *t, unsigned window, morf__rect *rect)
{
    unsigned i = innermost_around(t, window);
    if (!i || t->program->scrollers[i - 1].node != window)
        return;
    morf__pane pane;
    morf__open_pane(t, i - 1, &pane);
    int32_t back = pane.state->shown, on = pane.end - back;
    morf_coord *low = &rect->low[pane.scroller->axis], *high = &rect->high[pane.scroller->axis];
    *low = morf__coord_add(*low, -outer_length(&pane, pane.sign > 0 ? on : back));
    *high = morf__coord_add(*high, outer_length(&pane, pane.sign > 0 ? back : on));
}

/* The nearest scroll that shows a span of the content, or as much of its start as fits. */
static int32_t showing(const morf__pane *pane, const int32_t span[2], int32_t value)
{
    int32_t least = span[1] - pane->size, most = span[0];
    if ((value >= least && value <= most) || (value <= least && value >= most))
        return value;
    if (pane->scroller->snap) {
        int32_t after = snap_after(pane, least);
        return value < least && after <= most ? after : snap_before(pane, most);
    }
    int32_t wanted = most - pane->padding;
    if (value < least)
        wanted = morf__lesser(least + pane->padding, most);
    else if (least <= most)
        wanted = morf__greater(wanted, least);
    return morf__clamp(wanted, 0, pane->end);
}

/* From the inside out, each window shows what the last one will show of the node. */
static void reveal(morf__toucher *t, unsigned node)
{
    unsigned parent = morf__parent_of(t, node);
    morf__rect rect = morf__bounds_of(t, node);
    for (unsigned i = innermost_around(t, parent); i; i = next_around(t, parent, i)) {
        morf__pane pane;
        morf__open_pane(t, i - 1, &pane);
        morf__scroll *state = pane.state;
        unsigned window = pane.scroller->node, axis = pane.scroller->axis;
        int32_t span[2], shown = state->shown;
        rect = morf__mapped(t, window, rect, morf__to_node);
        morf__span_in_pane(&pane, rect, span);
        span[0] += shown;
        span[1] += shown;
        int32_t aim = state->time ? state->to : value_of(t, pane.scroller);
        int32_t wanted = state->caught ? aim : showing(&pane, span, aim);
        if (wanted != aim) {
            state->time = 0;
            morf__scroll_to(t, &pane, wanted, true);
        }
        morf_coord moved = outer_length(&pane, pane.sign * (shown - wanted));
        rect.low[axis] = morf__greater(morf__coord_add(rect.low[axis], moved), pane.box.low[axis]);
        rect.high[axis] =
            morf__lesser(morf__coord_add(rect.high[axis], moved), pane.box.high[axis]);
        rect = morf__mapped(t, window, rect, morf__to_screen);
    }
}

const struct morf__scrolling morf__scrolling = {review, due,    track, catch_glides, taker,
                                                grab,   follow, lift,  spread,       reveal};
