/* What every call does before and after, and the review that follows time and the program. */
#include "morf_toucher.h"

void morf__rearrange(const morf__toucher *t)
{
    if (t->program->arrange)
        t->program->arrange(t->core);
}

/* Events wait until the work is done, so that the program never finds it half done. */
void morf__touch_begin(morf__toucher *t, morf__core *core, const morf__touch_program *program)
{
    t->seen = t->core = core;
    t->program = program;
    t->touch = morf__part_of(t, program->touch_at);
    t->was_dispatching = core->dispatching;
    t->has_told = false;
    core->dispatching = t->touch->working = true;
    morf__rearrange(t);
}

static void finish(morf__toucher *t)
{
    morf__publish(t);
    t->touch->working = false;
    t->core->dispatching = t->was_dispatching;
}

void morf__touch_end(morf__toucher *t)
{
    finish(t);
    morf__settle(t->core, t->program->program);
}

morf__seating morf__seating_of(const morf__toucher *t, unsigned node)
{
    const morf__seating none = {NULL, 0, 0, 0};
    return t->program->recycling ? t->program->recycling->seating(t, node) : none;
}

static void send(morf__toucher *t, enum morf__touch_event event, unsigned object)
{
    t->has_told = true;
    if (t->program->touched)
        t->program->touched(t->core, event, object);
}

MORF__INLINE uint16_t object_plus_one(const morf__toucher *t, unsigned node)
{
    return (uint16_t)(node ? t->program->nodes[node].object + 1 : 0);
}

static MORF__NOINLINE void announce(morf__toucher *t, const uint16_t before[4],
                                    const uint16_t now[4])
{
    unsigned last = 0;
    for (unsigned i = 0; i < 8; i++) {
        unsigned object = i & 1 ? now[i / 2] : before[i / 2];
        if (before[i / 2] == now[i / 2] || !object || object == last)
            continue;
        last = object;
        send(t, MORF__ON_STATE, object - 1);
    }
}

void morf__publish(morf__toucher *t)
{
    morf__touch *touch = t->touch;
    const uint16_t before[4] = {touch->pressed, touch->hovered, touch->focused, touch->editing};
    bool is_pressed = touch->held && (touch->inside || morf__drag_of(t, touch->held));
    bool is_away = touch->focus_item && morf__seating_of(t, touch->focus).item != touch->focus_item;
    touch->pressed = object_plus_one(t, is_pressed ? touch->held : touch->flashed);
    touch->hovered = object_plus_one(t, touch->over);
    touch->focused = is_away ? 0 : object_plus_one(t, touch->focus);
    touch->editing = touch->edits ? touch->focused : 0;
    const uint16_t now[4] = {touch->pressed, touch->hovered, touch->focused, touch->editing};
    if (before[0] != now[0] || before[1] != now[1] || before[2] != now[2] || before[3] != now[3])
        announce(t, before, now);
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
    t->has_told = true;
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
    if (touch->over && !morf__node_is_live(t, touch->over))
        touch->over = 0;
    if (touch->flashed &&
        (now - touch->flashed_at >= MORF__FLASH_TICKS || !morf__node_is_live(t, touch->flashed)))
        touch->flashed = 0;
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
    const morf__touch *touch = (const void *)((const char *)core + program->touch_at);
    if (touch->working)
        return false;
    morf__toucher t;
    morf__touch_begin(&t, core, program);
    if (program->scrolling)
        program->scrolling->review(&t);
    review_pointer(&t);
    morf__review_focus(&t);
    finish(&t);
    return t.has_told;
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
