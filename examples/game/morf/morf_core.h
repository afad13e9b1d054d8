/* What every layout has: its place, its clock, its layers, and the events that it tells the program
 * of. Programs use the event types; the rest is for generated code. */
#ifndef MORF_CORE_H
#define MORF_CORE_H

#include "morf_base.h"

MORF_BEGIN_DECLS

enum morf_event_kind {
    MORF_EVENT_SIGNAL,     /* `id` is the signal */
    MORF_EVENT_ACTION_END, /* `id` is an action that ran to its end, or to a `then` */
    MORF_EVENT_CLIP_END,   /* `id` is the object, and `clip` the clip */
    MORF_EVENT_INPUT,      /* touch, a key or a handler changed the input `id` */
    MORF_EVENT_ITEM        /* the recycled instance whose root is `id` now shows `item` */
};

typedef struct morf_event {
    morf_ticks tick; /* since init; it wraps */
    uint16_t kind, id, clip, item;
    /* Of a loaded action's signal or end, and otherwise 0: the root with which it was started, or
     * MORF_NO_ID; and the signal's or the action's name, which lies in the bank. */
    uint16_t root;
    const char *name;
} morf_event;

/* Both see the layout as it is on their own tick, and may make any call on it but advance. */
typedef void morf_handler(void *data, const morf_event *event);
typedef bool morf_asker(void *data, unsigned call);

/* No texture, font, string or light. */
#define MORF_NONE (-1)

/* MORF_NONE in the 16-bit fields of an event. */
#define MORF_NO_ID ((uint16_t)MORF_NONE)

#define MORF_ADVANCE_MAX 65535U

/* The first member of every layout. */
typedef struct morf__core {
    morf_handler *handler;
    void *handler_data;
    morf_ticks tick;
    morf_ticks due; /* ticks until something happens; 0 while nothing runs */
    morf_coord x, y;
    uint32_t queue_first, queue_count;
    uint8_t priority;
    bool changed;     /* since the last draw */
    bool overflowed;  /* an event was lost */
    bool dispatching; /* the program is being called, so events wait in the queue */
    bool asking;      /* and the call is to the asker, so the tick is half done */
    bool muted;       /* no events are raised, during a seek */
    /* This advance goes on past the present tick and calls nobody on it, so what only decides the
     * picture may be left for later. */
    bool tick_unseen;
    bool holding; /* tracks show this tick, but wait for the answers before they go on */
} morf__core;

typedef struct morf__layer {
    morf_ticks left; /* until the tracks that raise no event have ended */
    morf_ticks due;
    uint16_t playing; /* an action plus 1, or 0 */
    uint16_t then;    /* the same, for the action that an `until` has asked for */
    bool asks;        /* an `until call` wants an answer on the next tick */
} morf__layer;

typedef struct morf__queued {
    uint16_t kind, id, clip;
} morf__queued;

typedef struct morf__action {
    morf_ticks length;       /* of the tracks that raise no event, or MORF_NEVER */
    unsigned tracks_at : 31; /* their state in the layout */
    unsigned locked : 1;
    uint16_t runner, layer;
    uint16_t then; /* an action plus 1, or 0 */
    uint16_t twin; /* which of the runner's instances it is */
} morf__action;

/* An action's code, which it shares with the same action of other instances. */
typedef struct morf__runner {
    /* Runs the tracks for at most their due time, and gives the next: 0 if none has one. */
    morf_ticks (*run)(void *layout, morf_ticks ticks, const morf__action *action);
    uint32_t tracks_size;
} morf__runner;

static inline void *morf__tracks_of(void *layout, const morf__action *action)
{
    return (char *)layout + action->tracks_at;
}

typedef struct morf__program morf__program;

/* Takes the layers from `first` up to `end` on by at most their due time. */
typedef void morf__stepper(morf__core *core, const morf__program *program, unsigned first,
                           unsigned end, morf_ticks ticks);

/* What the compiler knows of a layout. Each `_at` is an offset into it. */
struct morf__program {
    const morf__action *actions;
    const morf__runner *runners;
    morf__stepper *step;
    /* Flipbooks and chasing inputs, or NULL. */
    void (*run_clocks)(void *layout, morf_ticks ticks);
    morf_ticks (*clocks_due)(void *layout); /* first reacts to what has happened, if need be */
    /* Completes an event as it leaves the queue; or NULL. */
    void (*relay)(morf__core *core, morf_event *event);
    uint32_t layers_at, queue_at, calls_at;
    uint32_t queue_size;
    uint16_t action_count, layer_count, call_count;
};

/* The sooner of two due times, where 0 stands for none. */
static inline morf_ticks morf__sooner(morf_ticks a, morf_ticks b)
{
    return a - 1 < b - 1 ? a : b;
}

/* Sets a member of a layout, and notes whether that was a change. */
#define MORF__UPDATE(core, member, value)                                                          \
    ((core).changed |= (member) != (value), (member) = (value))

/* The same for an object that may be hidden. */
#define MORF__UPDATE_IF(shows, core, member, value)                                                \
    ((core).changed |= (member) != (value) && (shows), (member) = (value))

void morf__zero(void *bytes, size_t size);

/* An action that the program lacks is ignored. */
void morf__play(morf__core *core, const morf__program *program, unsigned action);
bool morf__request(morf__core *core, const morf__program *program, unsigned action);
void morf__stop(morf__core *core, const morf__program *program, unsigned action);
void morf__seek(morf__core *core, const morf__program *program, unsigned action, morf_ticks ticks);
bool morf__playing(const morf__core *core, const morf__program *program, unsigned action);
void morf__advance(morf__core *core, const morf__program *program, morf_ticks ticks);

/* Copies a whole layout of `size` bytes over this one. */
void morf__restore(morf__core *core, const morf__program *program, const morf__core *saved,
                   size_t size);

/* After any change to what runs: works out `due`, and tells the program of waiting events. */
void morf__settle(morf__core *core, const morf__program *program);

void morf__raise(morf__core *core, const morf__program *program, enum morf_event_kind kind,
                 unsigned id, unsigned clip);

morf__stepper morf__step;

/* For a script with `until call`, whose layout has a morf__calls and then a byte for each call.
 * With no ticks, it finishes a tick that stopped to ask. */
morf__stepper morf__step_asking;

typedef struct morf__calls {
    morf_asker *asker;
    void *data;
} morf__calls;

enum { MORF__CALL_UNASKED, MORF__CALL_WANTED, MORF__CALL_HOLDS };

MORF_END_DECLS

#endif
