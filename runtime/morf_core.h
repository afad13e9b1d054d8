/* What every layout has: its place, its clock, and the events that it tells the program of. */
#ifndef MORF_CORE_H
#define MORF_CORE_H

#include "morf_base.h"

MORF_BEGIN_DECLS

enum morf_event_kind {
    MORF_EVENT_SIGNAL,     /* `id` is the signal */
    MORF_EVENT_ACTION_END, /* `id` is an action that ran to its end, or to a `then` */
    MORF_EVENT_CLIP_END    /* `id` is the object, and `clip` the clip */
};

typedef struct morf_event {
    morf_ticks tick; /* since init; it wraps */
    uint16_t kind, id, clip;
} morf_event;

/* Both see the layout as it is on their own tick, and may make any call on it but advance. */
typedef void morf_handler(void *data, const morf_event *event);
typedef bool morf_asker(void *data, unsigned call);

MORF_END_DECLS

#endif
