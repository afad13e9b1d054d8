/* Private: `on` handlers, as a table of their cues. */
#ifndef MORF_HANDLERS_H
#define MORF_HANDLERS_H

#include "morf_reactor.h"

MORF_BEGIN_DECLS

/* Events besides those of touch and keys, and what their subjects are. */
enum morf__trigger {
    MORF__ON_START = 16,
    MORF__ON_SIGNAL,   /* the signal */
    MORF__ON_END,      /* the action */
    MORF__ON_INPUT,    /* the input. Its rows have a comparison for a deed, and name a handler */
    MORF__ON_CONDITION /* the handler whose condition has become true */
};

enum morf__cue_deed {
    MORF__CUE_PLAY,
    MORF__CUE_REQUEST,
    MORF__CUE_STOP,
    MORF__CUE_SIGNAL,
    MORF__CUE_SET,
    MORF__CUE_ADD,
    MORF__CUE_TOGGLE,
    MORF__CUE_FOCUS,

    MORF__IF_EQUAL,
    MORF__IF_UNEQUAL,
    MORF__IF_LESS,
    MORF__IF_GREATER,
    MORF__IF_AT_MOST,
    MORF__IF_AT_LEAST
};

/* One cue, or a run of them whose numbers rise evenly, as those of instances do. */
typedef struct morf__cue_run {
    int32_t value;
    uint8_t trigger, deed;
    uint16_t subject, target;
    uint16_t more; /* than the first */
    uint16_t subject_step;
    int16_t target_step, value_step;
} morf__cue_run;

typedef struct morf__handlers {
    const morf__program *program;
    const morf__cue_run *cues; /* those of one event stand in the order in which they run */
    void (*obey)(void *layout, unsigned deed, unsigned target, int32_t value);
    uint32_t reactor_at, count;
} morf__handlers;

/* Runs the cues of an event. What they set off waits for the next morf__settle. */
void morf__run_handlers(morf__core *core, const morf__handlers *handlers, unsigned trigger,
                        unsigned subject);

/* Queues the handlers whose conditions this change of an input makes true. */
void morf__notice_input(morf__core *core, const morf__handlers *handlers, unsigned input,
                        int32_t before, int32_t now);

/* Within a reaction: runs the handlers of the events that are new in the queue. */
void morf__hear_events(morf__core *core, const morf__handlers *handlers);

static inline int32_t morf__held_sum(int32_t a, int32_t b)
{
    return b > 0 ? (a > INT32_MAX - b ? INT32_MAX : a + b)
                 : (a < INT32_MIN - b ? INT32_MIN : a + b);
}

/* Stands in while the program does not listen, since events are queued only for a listener. */
morf_handler morf__ignore_event;

MORF_END_DECLS

#endif
