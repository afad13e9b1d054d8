/* A flock is objects that could be one family, although their tracks differ in form. */
#ifndef GEN_PLAN_FLOCKS_H
#define GEN_PLAN_FLOCKS_H

#include "base/buffer.h"
#include "plan/families.h"

/* What is known of one object. */
struct traits {
    LIST(struct share *) shares; /* of the tracks that set something, in order */
    struct buffer forms;         /* of its tracks and binds, if enough others have them too */
    struct buffer binds;         /* the same, of its binds alone */
    bool stays_apart;            /* it may not join a flock */
};

typedef LIST(size_t) object_list;

struct flock {
    object_list members;
    size_t breed;    /* stands for all that must agree for two flocks to join */
    int32_t *owners; /* by channel: which layer, if any, changes it */
    size_t channels;
};

typedef LIST(struct flock) flock_list;

/* Members are in order of declaration. A flock that has joined another has none. */
flock_list find_flocks(const struct plan *plan, const struct traits *traits);

/* For the keys of maps. */
static inline void add_number(struct buffer *buffer, size_t number)
{
    buffer_add(buffer, &number, sizeof number);
}

#endif
