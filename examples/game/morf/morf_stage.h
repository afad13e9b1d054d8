/* Private: the stage, on which loaded actions play. Its performers are the objects that have
 * `expose motion`, and one playing of an action is a performance. */
#ifndef MORF_STAGE_H
#define MORF_STAGE_H

#include "morf_loaded_format.h"
#include "morf_route.h"
#include "morf_table.h"
#include "morf_until.h"

MORF_BEGIN_DECLS

/* The most events of loaded actions that can be queued. A track that would raise more waits. */
#define MORF__STAGE_EVENTS 16

typedef struct morf__performer {
    morf__motion motions[MORF__DRIVES];
    morf__route route;
    uint32_t kept, taken; /* flags, while an action starts */
} morf__performer;

typedef struct morf__loaded_track {
    const uint8_t *chunk;
    morf__table_place place;
    morf_ticks elapsed, length; /* of the present row */
    morf__stretch stretch;
    morf__table_row row;
    int32_t from[MORF__DRIVES];
    uint16_t counters[MORF__LOADED_COUNTERS];
    uint16_t action, root, performer;
    uint16_t then;  /* an action plus 1, for which an `until` has asked */
    uint16_t steps; /* taken on this tick */
    int8_t sides[MORF__LOADED_UNTILS];
    uint8_t unasked; /* a bit for each `until call` that wants an answer on this tick */
    uint8_t hops;    /* actions that the performance went through on this tick */
    uint8_t gave;    /* if it shares: a bit for each `from` that is the track's own last value */
    bool shares;     /* a number with another track, so they go a tick at a time, in order */
    bool owes_pose;  /* its `morf` waits until the tracks before it have had this tick */
    bool first;      /* of its performance, whose other tracks follow it */
    bool robbed;     /* another performance has taken one of this one's objects */
} morf__loaded_track;

typedef struct morf__stage {
    const char *asking; /* the name of the call that the program is answering */
    const char *event_names[MORF__STAGE_EVENTS];
    uint16_t event_roots[MORF__STAGE_EVENTS];
    uint32_t track_count;
    uint16_t event_first, event_count;
} morf__stage;

/* Offsets in the layout; 0 for what the object lacks. */
typedef struct morf__performer_places {
    uint32_t drives[MORF__DRIVES];
    uint32_t player;
    uint16_t flipbook;
} morf__performer_places;

enum morf__noun { MORF__NOUN_OBJECT, MORF__NOUN_SIGNAL, MORF__NOUN_CALL, MORF__NOUN_CLIP };

/* What a loaded action can name. An object's id is its place among the performers. */
typedef struct morf__known_name {
    uint8_t noun;
    uint16_t scope; /* an instance's root or MORF_NO_ID; for a clip, its flipbook */
    const char *name;
    uint16_t id;
} morf__known_name;

typedef struct morf__stage_program {
    const morf__program *program;
    morf__stepper *step_layers;
    const morf__performer_places *places;
    const morf__known_name *names;
    uint32_t stage_at, performers_at, tracks_at, calls_at;
    uint32_t performer_count, known_count;
} morf__stage_program;

bool morf__perform(morf__core *core, const morf__stage_program *program, const morf_action *action,
                   int root);

/* NULL stands for any action, and MORF_NONE for any root. */
bool morf__performing(const morf__core *core, const morf__stage_program *program,
                      const morf_action *action, int root);
void morf__stop_performing(morf__core *core, const morf__stage_program *program,
                           const morf_action *action, int root);

/* A morf__stepper for the layers and the stage together. */
void morf__stage_step(morf__core *core, const morf__stage_program *program, unsigned first,
                      unsigned end, morf_ticks ticks);
morf_ticks morf__stage_due(const morf__core *core, const morf__stage_program *program);

/* For each event that leaves the queue: gives those of loaded actions their names. */
void morf__stage_relay(morf__core *core, const morf__stage_program *program, morf_event *event);

MORF_END_DECLS

#endif
