/* What every call does before and after, and the review that follows time and the program. */
#include "morf_toucher.h"

void morf__rearrange(const morf__toucher *t)
{
    if (t->program->arrange)
        t->program->arrange(t->core);
}

/* Events wait until the work is done, so that the program never finds it half done. */
static void start(morf__toucher *t, morf__core *core, const morf__touch_program *program)
{
    t->seen = t->core = core;
    t->program = program;
    t->touch = morf__part_of(t, program->touch_at);
    t->was_dispatching = core->dispatching;
    t->has_news = false;
    core->dispatching = t->touch->working = true;
}

void morf__touch_begin(morf__toucher *t, morf__core *core, const morf__touch_program *program)
{
    start(t, core, program);
    morf__rearrange(t);
}

static void finish(morf__toucher *t)
{
    t->touch->working = false;
    t->core->dispatching = t->was_dispatching;
}

void morf__touch_end(morf__toucher *t)
{
    morf__publish(t);
    finish(t);
    morf__settle(t->core, t->program->program);
}

morf__seating morf__seating_of(const morf__toucher *t, unsigned node)
{
    if (t->program->recycling)
        return t->program->recycling->seating(t, node);
    morf__seating none;
    none.list = NULL;
    none.seat = none.item = none.item_count = 0;
    return none;
}

static void send(morf__toucher *t, enum morf__touch_event event, unsigned object)
{
    t->has_news = true;
    if (t->program->touched)
        t->program->touched(t->core, (unsigned)event, object);
}

static MORF__NOINLINE void replace(morf__toucher *t, uint16_t *member, unsigned now)
{
    unsigned before = *member;
    *member = (uint16_t)now;
    if (before)
        send(t, MORF__ON_STATE, before - 1);
    if (now)
        send(t, MORF__ON_STATE, now - 1);
}

MORF__INLINE void show(morf__toucher *t, uint16_t *member, unsigned node)
{
    unsigned now = node ? t->program->nodes[node].object + 1U : 0;
    if (now != *member)
        replace(t, member, now);
}

void morf__publish(morf__toucher *t)
{
    morf__touch *touch = t->touch;
    bool is_pressed = touch->held && (touch->inside || morf__drag_of(t, touch->held));
    bool is_away = touch->focus_item && morf__seating_of(t, touch->focus).item != touch->focus_item;
    unsigned focus = is_away ? 0 : touch->focus;
    show(t, &touch->pressed, is_pressed ? touch->held : touch->flashed);
    if (t->program->shows_hover)
        show(t, &touch->hovered, touch->over);
    show(t, &touch->focused, focus);
    show(t, &touch->editing, touch->edits ? focus : 0);
}

void morf__tell(morf__toucher *t, enum morf__touch_event event, unsigned node)
{
    morf__publish(t);
    send(t, event, t->program->nodes[node].object);
}

void morf__move_input(morf__toucher *t, unsigned input, int32_t value, bool chases)
{
    const morf__touch_program *program = t->program;
    int32_t before = program->input(t->core, input);
    program->set_input(t->core, input, value, chases);
    if (program->input(t->core, input) == before)
        return;
    t->has_news = true;
    morf__raise(t->core, program->program, MORF_EVENT_INPUT, input, 0);
}

void morf__let_go(morf__toucher *t)
{
    morf__touch *touch = t->touch;
    unsigned node = touch->held;
    touch->held = 0;
    touch->awaits_hold = false;
    if (node)
        morf__tell(t, MORF__ON_RELEASE, node);
}

const morf__drag *morf__drag_of(const morf__toucher *t, unsigned node)
{
    for (unsigned i = 0; i < t->program->drag_count; i++) {
        if (t->program->drags[i].node == node)
            return &t->program->drags[i];
    }
    return NULL;
}

static void review_pointer(morf__toucher *t)
{
    morf__touch *touch = t->touch;
    morf_ticks now = t->core->tick;
    if (touch->over && !morf__node_is_live(t, touch->over)) {
        touch->over = 0;
        t->has_news = true;
    }
    if (touch->flashed &&
        (now - touch->flashed_at >= MORF__FLASH_TICKS || !morf__node_is_live(t, touch->flashed))) {
        touch->flashed = 0;
        t->has_news = true;
    }
    if (touch->held && touch->held != touch->over && !morf__node_is_live(t, touch->held))
        morf__let_go(t);
    if (touch->awaits_hold && now - touch->pressed_at >= MORF__HOLD_TICKS) {
        touch->awaits_hold = false;
        if (touch->inside) {
            touch->taps = false;
            morf__tell(t, MORF__ON_HOLD, touch->held);
        }
    }
}

bool morf__touch_review(morf__core *core, const morf__touch_program *program)
{
    morf__toucher t;
    start(&t, core, program);
    if (program->scrolling)
        program->scrolling->review(&t);
    review_pointer(&t);
    morf__review_focus(&t);
    if (t.has_news)
        morf__publish(&t);
    finish(&t);
    return t.has_news;
}

static morf_ticks left_of(morf_ticks time, morf_ticks elapsed)
{
    return elapsed < time ? time - elapsed : 1;
}

static bool any_layer_plays(const morf__core *core, const morf__program *program)
{
    const morf__layer *layers = (const void *)((const char *)core + program->layers_at);
    for (unsigned i = 0; i < program->layer_count; i++) {
        if (layers[i].due)
            return true;
    }
    return false;
}

morf_ticks morf__touch_due(morf__core *core, const morf__touch_program *program, morf_ticks due)
{
    morf__toucher t;
    t.seen = t.core = core;
    t.program = program;
    const morf__touch *touch = t.touch = morf__part_of(&t, program->touch_at);
    if (program->scrolling) {
        bool others_run = due || any_layer_plays(core, program->program);
        due = morf__sooner(due, program->scrolling->due(&t, others_run));
    }
    if (touch->awaits_hold)
        due = morf__sooner(due, left_of(MORF__HOLD_TICKS, core->tick - touch->pressed_at));
    if (touch->flashed)
        due = morf__sooner(due, left_of(MORF__FLASH_TICKS, core->tick - touch->flashed_at));
    return touch->wanted ? 1 : due;
}
