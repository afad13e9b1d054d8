#include "morf_core.h"

static void *part_at(morf__core *core, uint32_t offset)
{
    return (char *)core + offset;
}

static morf__layer *layers_of(morf__core *core, const morf__program *program)
{
    return part_at(core, program->layers_at);
}

void morf__zero(void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = 0;
}

void morf__raise(morf__core *core, const morf__program *program, enum morf_event_kind kind,
                 unsigned id, unsigned clip)
{
    if (!core->handler || core->muted)
        return;
    if (core->queue_count == program->queue_size) {
        core->overflowed = true;
        return;
    }
    uint32_t last = core->queue_first + core->queue_count++;
    morf__queued *queued = part_at(core, program->queue_at);
    queued += last < program->queue_size ? last : last - program->queue_size;
    queued->kind = (uint16_t)kind;
    queued->id = (uint16_t)id;
    queued->clip = (uint16_t)clip;
}

static void dispatch(morf__core *core, const morf__program *program)
{
    const morf__queued *queue = part_at(core, program->queue_at);
    while (core->queue_count) {
        const morf__queued *queued = &queue[core->queue_first];
        morf_event event = {core->tick, queued->kind, queued->id, queued->clip, queued->clip,
                            0,          NULL};
        core->queue_count--;
        if (++core->queue_first == program->queue_size)
            core->queue_first = 0;
        /* Each time, since a handler may put a saved layout in this one's place. */
        core->dispatching = true;
        if (program->relay)
            program->relay(core, &event);
        if (core->handler)
            core->handler(core->handler_data, &event);
    }
    core->dispatching = false;
}

void morf__settle(morf__core *core, const morf__program *program)
{
    const morf__layer *layers = layers_of(core, program);
    core->due = program->clocks_due ? program->clocks_due(core) : 0;
    for (unsigned i = 0; i < program->layer_count; i++)
        core->due = morf__sooner(core->due, layers[i].due);
    if (core->queue_count && !core->dispatching)
        dispatch(core, program);
}

/* `playing` is an action plus 1, or 0 to stop the layer. */
static void switch_to(morf__core *core, const morf__program *program, morf__layer *layer,
                      unsigned playing)
{
    morf__zero(layer, sizeof *layer);
    if (playing) {
        const morf__action *action = &program->actions[playing - 1];
        morf__zero(morf__tracks_of(core, action), program->runners[action->runner].tracks_size);
        layer->playing = (uint16_t)playing;
        layer->left = action->length;
    }
}

static void run_layer(morf__core *core, const morf__program *program, morf__layer *layer,
                      morf_ticks ticks)
{
    for (; layer->playing; ticks = 0) {
        const morf__action *action = &program->actions[layer->playing - 1];
        if (layer->left && layer->left != MORF_NEVER)
            layer->left -= ticks;
        layer->asks = false;
        morf_ticks due = program->runners[action->runner].run(core, ticks, action);
        layer->due = morf__sooner(due, layer->left);
        if (core->holding || (layer->due && !layer->then))
            return;
        morf__raise(core, program, MORF_EVENT_ACTION_END, layer->playing - 1U, 0);
        switch_to(core, program, layer, layer->then ? layer->then : action->then);
    }
}

void morf__step(morf__core *core, const morf__program *program, unsigned first, unsigned end,
                morf_ticks ticks)
{
    for (unsigned i = first; i < end; i++)
        run_layer(core, program, &layers_of(core, program)[i], ticks);
}

/* The program is asked between two runs of the tick, never from inside a track: so it sees the
 * whole layout on that tick, and may play or stop anything. */
void morf__step_asking(morf__core *core, const morf__program *program, unsigned first, unsigned end,
                       morf_ticks ticks)
{
    if (ticks) {
        for (unsigned i = first; i < end; i++)
            core->holding |= layers_of(core, program)[i].asks;
        morf__step(core, program, first, end, ticks);
        if (!core->holding)
            return;
        core->holding = false;
    }

    morf__calls *calls = part_at(core, program->calls_at);
    uint8_t *answers = part_at(core, program->calls_at + (uint32_t)sizeof *calls);
    bool was_dispatching = core->dispatching, was_asking = core->asking, was_muted = core->muted;
    for (unsigned i = 0; i < program->call_count; i++) {
        core->dispatching = core->asking = true;
        if (answers[i] == MORF__CALL_WANTED && calls->asker && calls->asker(calls->data, i))
            answers[i] = MORF__CALL_HOLDS;
    }
    core->dispatching = was_dispatching;
    core->asking = was_asking;
    core->muted = was_muted;
    morf__step(core, program, first, end, 0);
    morf__zero(answers, program->call_count);
}

/* A layout that was copied inside a handler or an asker has the rest of that tick still to do. */
static void finish_tick(morf__core *core, const morf__program *program)
{
    bool asking = core->asking;
    core->dispatching = core->asking = core->muted = false;
    if (asking)
        program->step(core, program, 0, program->layer_count, 0);
    morf__settle(core, program);
}

void morf__advance(morf__core *core, const morf__program *program, morf_ticks ticks)
{
    if (ticks > MORF_ADVANCE_MAX)
        ticks = MORF_ADVANCE_MAX;
    for (;;) {
        /* Neither may call this, so the layout is such a copy. */
        while (core->dispatching || core->asking)
            finish_tick(core, program);
        if (!ticks || !core->due)
            break;
        morf_ticks piece = ticks < core->due ? ticks : core->due;
        ticks -= piece;
        core->tick += piece;
        core->tick_unseen = ticks && !core->handler && !program->call_count;
        if (program->run_clocks)
            program->run_clocks(core, piece);
        program->step(core, program, 0, program->layer_count, piece);
        morf__settle(core, program);
    }
    core->tick_unseen = false;
    core->tick += ticks;
}

void morf__restore(morf__core *core, const morf__program *program, const morf__core *saved,
                   size_t size)
{
    bool in_call = core->dispatching;
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)core)[i] = ((const uint8_t *)saved)[i];
    core->changed = true;
    core->dispatching = in_call;
    if (!in_call)
        finish_tick(core, program);
}

static morf__layer *start(morf__core *core, const morf__program *program, unsigned action)
{
    morf__layer *layer = &layers_of(core, program)[program->actions[action].layer];
    switch_to(core, program, layer, action + 1);
    run_layer(core, program, layer, 0);
    return layer;
}

void morf__play(morf__core *core, const morf__program *program, unsigned action)
{
    if (action >= program->action_count)
        return;
    start(core, program, action);
    morf__settle(core, program);
}

/* What the action's layer plays, as in morf__layer. */
static unsigned playing_beside(const morf__core *core, const morf__program *program,
                               unsigned action)
{
    const void *layers = (const char *)core + program->layers_at;
    return ((const morf__layer *)layers)[program->actions[action].layer].playing;
}

bool morf__playing(const morf__core *core, const morf__program *program, unsigned action)
{
    return action < program->action_count && playing_beside(core, program, action) == action + 1;
}

bool morf__request(morf__core *core, const morf__program *program, unsigned action)
{
    if (action >= program->action_count)
        return false;
    unsigned playing = playing_beside(core, program, action);
    if (playing && program->actions[playing - 1].locked)
        return false;
    morf__play(core, program, action);
    return true;
}

void morf__stop(morf__core *core, const morf__program *program, unsigned action)
{
    if (!morf__playing(core, program, action))
        return;
    switch_to(core, program, &layers_of(core, program)[program->actions[action].layer], 0);
    morf__settle(core, program);
}

void morf__seek(morf__core *core, const morf__program *program, unsigned action, morf_ticks ticks)
{
    if (action >= program->action_count)
        return;
    unsigned index = program->actions[action].layer;
    bool was_muted = core->muted;
    core->muted = true;
    morf__layer *layer = start(core, program, action);
    while (ticks && layer->playing) {
        morf_ticks piece = morf__sooner(morf__sooner(ticks, layer->due), MORF_ADVANCE_MAX);
        ticks -= piece;
        program->step(core, program, index, index + 1, piece);
    }
    switch_to(core, program, layer, 0);
    core->muted = was_muted;
    morf__settle(core, program);
}
