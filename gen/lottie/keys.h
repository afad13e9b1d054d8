/* Lottie's properties and their keys. */
#ifndef GEN_LOTTIE_KEYS_H
#define GEN_LOTTIE_KEYS_H

#include "lottie/clock.h"

/* The clock inside a precomp layer. */
const struct clock *clock_within(const struct clock *clock, const json_t *layer);

enum { EASED_AXES = 2 };

struct key {
    double frame;
    struct numbers value;
    bool holds;
    struct easing easings[EASED_AXES]; /* on the way to the next key; the first also for the rest */
    const struct ruler *route;         /* of a position that curves on that way, else NULL */
};

struct keyframes {
    const struct clock *clock;
    LIST(struct key) list;
    tick_list ticks; /* at which another key takes over, in no order */
    tick_list bends; /* for a key between two ticks, the further one */
    bool is_point;
};

/* The key that is being left at a tick, or NULL where the value is still. */
const struct key *key_in_force(const struct keyframes *keys, double tick);
/* How much of the time from that key to the next has passed. */
double key_progress(const struct keyframes *keys, const struct key *key, struct moment moment);

/* Appends the numbers of one value. `owner` is the object that holds the property. */
typedef void value_reader(struct importer *importer, const json_t *value, const json_t *owner,
                          struct numbers *out);

/* A missing property is read as a value of NULL. */
struct varying *read_property(const struct clock *clock, const json_t *owner, const char *name,
                              value_reader *read);
struct varying *read_scalar(const struct clock *clock, const json_t *owner, const char *name,
                            double otherwise);
/* With 100 read as 1. */
struct varying *read_percent(const struct clock *clock, const json_t *owner, const char *name,
                             double otherwise);
struct varying *read_point(const struct clock *clock, const json_t *owner, const char *name,
                           double otherwise);

/* 1 from a layer's in point up to its out point, and otherwise 0. */
struct varying *read_lifetime(const struct clock *clock, const json_t *layer);

#endif
