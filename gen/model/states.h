/* The `when` groups and `on` handlers of a checked script. */
#ifndef GEN_MODEL_STATES_H
#define GEN_MODEL_STATES_H

#include "base/diag.h"

enum condition_kind {
    /* These compare an input with a value. */
    CONDITION_EQUAL,
    CONDITION_UNEQUAL,
    CONDITION_LESS,
    CONDITION_GREATER,
    CONDITION_AT_MOST,
    CONDITION_AT_LEAST,

    /* These are states of an object. */
    CONDITION_PRESSED,
    CONDITION_HOVERED,
    CONDITION_FOCUSED,
    CONDITION_EDITING,
    CONDITION_DISABLED
};

struct condition {
    enum condition_kind kind;
    size_t subject; /* an input or an object */
    int32_t value;
};

static inline bool tests_input(struct condition condition)
{
    return condition.kind < CONDITION_PRESSED;
}

struct when {
    struct location at;
    struct condition condition;
    size_t named; /* the mode as it is written */
    size_t mode;  /* the same, filled out to the channels of the group's `rest` */
    uint32_t ticks;
    const struct ease *ease; /* NULL if linear */
};

/* The `when` lines of an object that share properties. Lines that can never hold are left out. */
struct when_group {
    size_t object;
    size_t rest; /* a mode with the starting values of all that the group owns */
    LIST(struct when) lines;
};

enum trigger {
    /* The subject of these is an object. */
    TRIGGER_PRESS,
    TRIGGER_RELEASE,
    TRIGGER_TAP,
    TRIGGER_HOLD,
    TRIGGER_FOCUS,
    TRIGGER_BLUR,

    TRIGGER_BACK,
    TRIGGER_START,
    TRIGGER_SIGNAL,   /* a signal */
    TRIGGER_END,      /* an action */
    TRIGGER_CONDITION /* an input */
};

/* What a cue of a handler does, and what its target is. */
enum handler_cue_kind {
    DO_PLAY,    /* action */
    DO_REQUEST, /* action */
    DO_STOP,    /* action */
    DO_SIGNAL,  /* signal */
    DO_SET,     /* input */
    DO_ADD,     /* input */
    DO_TOGGLE,  /* input */
    DO_FOCUS    /* object */
};

struct handler_cue {
    enum handler_cue_kind kind;
    struct location at;
    size_t target;
    int32_t value;
};

struct handler {
    struct location at;
    enum trigger trigger;
    size_t subject;
    struct condition condition; /* for TRIGGER_CONDITION */
    LIST(struct handler_cue) cues;
};

struct states {
    LIST(struct when_group) groups; /* by object */
    LIST(struct handler) handlers;  /* in the order of the script */
    size_t most_events;             /* that handlers can add to those of a tick */
};

/* Whether anything has to be done when an event happens or a state changes. */
static inline bool has_reactions(const struct states *states)
{
    return states->groups.count || states->handlers.count;
}

#endif
