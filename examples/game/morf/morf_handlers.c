#include "morf_handlers.h"

#include "morf_math.h"

/* A kind of event that is only for handlers, and is taken out of the queue again. */
#define CONDITION_EVENT ((enum morf_event_kind)7)

static morf__reactor *reactor_of(morf__core *core, const morf__handlers *handlers)
{
    return (void *)((char *)core + handlers->reactor_at);
}

/* The cues of a run that are for a subject: from `*first` up to the result. */
static int32_t cues_for(const morf__cue_run *run, unsigned subject, int32_t *first)
{
    uint32_t distance = subject - run->subject;
    *first = 0;
    if (distance > (uint32_t)run->more * run->subject_step)
        return 0;
    if (!run->subject_step)
        return run->more + 1;
    uint32_t place = morf__divide(distance, run->subject_step);
    *first = (int32_t)place;
    return place * run->subject_step == distance ? *first + 1 : 0;
}

static unsigned target_of(const morf__cue_run *run, int32_t i)
{
    return (unsigned)(run->target + i * run->target_step);
}

void morf__run_handlers(morf__core *core, const morf__handlers *handlers, unsigned trigger,
                        unsigned subject)
{
    morf__reactor *reactor = reactor_of(core, handlers);
    bool was_reacting = reactor->reacting, was_dispatching = core->dispatching;
    reactor->reacting = core->dispatching = true;
    const morf__cue_run *run = handlers->cues, *end = run + handlers->count;
    for (; run < end; run++) {
        if (run->trigger != trigger)
            continue;
        for (int32_t i, last = cues_for(run, subject, &i); i < last; i++) {
            handlers->obey(core, run->deed, target_of(run, i), run->value + i * run->value_step);
            reactor->again = true;
        }
    }
    reactor->reacting = was_reacting;
    core->dispatching = was_dispatching;
}

static bool holds(unsigned comparison, int32_t input, int32_t value)
{
    switch (comparison) {
    case MORF__IF_EQUAL:
        return input == value;
    case MORF__IF_UNEQUAL:
        return input != value;
    case MORF__IF_LESS:
        return input < value;
    case MORF__IF_GREATER:
        return input > value;
    case MORF__IF_AT_MOST:
        return input <= value;
    default:
        return input >= value;
    }
}

void morf__notice_input(morf__core *core, const morf__handlers *handlers, unsigned input,
                        int32_t before, int32_t now)
{
    const morf__cue_run *run = handlers->cues, *end = run + handlers->count;
    for (; run < end; run++) {
        if (run->trigger != MORF__ON_INPUT)
            continue;
        for (int32_t i, last = cues_for(run, input, &i); i < last; i++) {
            int32_t value = run->value + i * run->value_step;
            if (holds(run->deed, now, value) && !holds(run->deed, before, value))
                morf__raise(core, handlers->program, CONDITION_EVENT, target_of(run, i), 0);
        }
    }
}

static uint32_t wrapped(const morf__program *program, uint32_t place)
{
    return place < program->queue_size ? place : place - program->queue_size;
}

static uint32_t queue_end(const morf__core *core, const morf__program *program)
{
    return wrapped(program, core->queue_first + core->queue_count);
}

static void take_out(morf__core *core, const morf__program *program, morf__queued *queue,
                     uint32_t place)
{
    core->queue_count--;
    while (place != queue_end(core, program)) {
        const morf__queued *next = &queue[wrapped(program, place + 1)];
        queue[place].kind = next->kind;
        queue[place].id = next->id;
        queue[place].clip = next->clip;
        place = (uint32_t)(next - queue);
    }
}

void morf__hear_events(morf__core *core, const morf__handlers *handlers)
{
    const morf__program *program = handlers->program;
    morf__reactor *reactor = reactor_of(core, handlers);
    morf__queued *queue = (void *)((char *)core + program->queue_at);
    while (reactor->unheard != queue_end(core, program)) {
        unsigned kind = queue[reactor->unheard].kind, id = queue[reactor->unheard].id;
        if (kind == CONDITION_EVENT)
            take_out(core, program, queue, reactor->unheard);
        else
            reactor->unheard = wrapped(program, reactor->unheard + 1);
        unsigned trigger = kind == CONDITION_EVENT         ? MORF__ON_CONDITION
                           : kind == MORF_EVENT_SIGNAL     ? MORF__ON_SIGNAL
                           : kind == MORF_EVENT_ACTION_END ? MORF__ON_END
                                                           : 0;
        if (trigger && morf__may_react(core, reactor))
            morf__run_handlers(core, handlers, trigger, id);
    }
}

void morf__ignore_event(void *data, const morf_event *event)
{
    (void)data;
    (void)event;
}
