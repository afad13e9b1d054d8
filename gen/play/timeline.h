/* A session with a record of its cues, so that it can go to any tick, an earlier one too. */
#ifndef GEN_PLAY_TIMELINE_H
#define GEN_PLAY_TIMELINE_H

#include "host/session.h"

struct timed_cue {
    uint64_t tick;
    struct cue cue; /* neither a wait nor an `expect` */
};

struct timeline {
    struct session *session; /* its tick is the present */
    LIST(struct timed_cue) moments;
    size_t applied;
    /* The part worth watching: from the latest action that the user played, until all is still. */
    uint64_t start, end;
    bool edited; /* it is no longer the test that it began as */

    /* At present. */
    bool *raised;
    struct fallen_signal last_signal; /* its signal may be NONE */
};

/* At the start of a test's cues. */
struct timeline timeline_of_test(struct session *session, const struct test *test);

/* The cues of another version of the script, as far as this one has their names. */
struct timeline timeline_carried_over(struct session *session, const struct timeline *old);

/* Goes to the tick that another is at; or to the end, if that has come to rest. */
void timeline_follow(struct timeline *timeline, const struct timeline *old);

/* Gives a cue now, and forgets those that were still to come. */
void timeline_add(struct timeline *timeline, struct cue cue);

/* The same without looking ahead for the end, which replays all the cues: a pointer gives many. */
void timeline_add_live(struct timeline *timeline, struct cue cue);

/* Forgets every cue. */
void timeline_clear(struct timeline *timeline);

/* Goes to the nearest tick from start to end. */
void timeline_seek(struct timeline *timeline, int64_t tick);

/* Goes on, and moves the end along for as long as something plays. */
void timeline_advance(struct timeline *timeline, uint64_t ticks);

#endif
