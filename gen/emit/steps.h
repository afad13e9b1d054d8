/* What the parts of a machine share. */
#ifndef GEN_EMIT_STEPS_H
#define GEN_EMIT_STEPS_H

#include "emit/machine.h"

struct writer {
    const struct machine_site *site;
    struct emitter *e;
    const struct machine *machine;
    const struct object *object; /* of the first lane */
    struct buffer code;
    const char *clock; /* what follows a clock's field: "[i]" if each lane has one */
    const char *lane;  /* and a field with a value for each lane */
    size_t cases, counters;
    bool uses_progress;
};

static inline const struct step *step_at(const struct writer *w, size_t index)
{
    return &w->site->track->steps.at[index];
}

/* The lvalue of a channel of a machine that has one track. */
static inline const char *track_place(const struct machine_site *site, channel_id channel)
{
    return slot_own_place(site->e, site->track->object, channel);
}

/* The head of a loop in which `i` is each lane. */
const char *each_lane(const struct writer *w);

/* Starts a step's case, and gives its time; then leaves the machine unless that time is up. */
const char *put_timed_case(struct writer *w, size_t step);
void put_wait(struct writer *w, const char *time);

void put_set(struct writer *w, size_t step);
void put_morf(struct writer *w, size_t step);

/* Adds the function that an action calls, with this body. `uses_self` says that it surely does. */
void put_machine_function(const struct machine_site *site, struct buffer *code,
                          const struct buffer *body, bool uses_self);

/* Whether each lane has a clock of its own, so that the state is arrays indexed by `i`. */
bool machine_has_clocks(const struct machine *machine);

/* Whether a test for the end of a step must let the program be asked first. */
bool machine_holds(const struct machine_site *site);

/* Ends the straight run of code, and starts the case at which the machine waits in a step. */
void put_case(const struct machine_site *site, struct buffer *code, size_t *cases);

void put_move(const struct machine_site *site, struct buffer *code, const struct move *move,
              size_t *cases);

/* The name of a Bézier ease's table, which is written the first time. */
const char *ease_table(struct emitter *e, size_t ease);

/* The same for the pieces of all the curves that tables use. */
const char *pieces_table(struct emitter *e);

/* `morf ... via`, which overrides the straight pose of vertex 0. */

/* An expression for each part of one axis of a route. */
struct via_axis {
    const char *first, *second, *to;
};

void put_via_start(const struct machine_site *site, struct buffer *code,
                   const struct via_axis axes[2]);

/* At progress `p`. */
void put_via_pose(const struct machine_site *site, struct buffer *code);

#endif
