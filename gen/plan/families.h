/* What the passes that put tracks on machines share. */
#ifndef GEN_PLAN_FAMILIES_H
#define GEN_PLAN_FAMILIES_H

#include "plan/passes.h"

/* For fewer objects than this, a table's fixed costs in flash and RAM are not worth paying. */
enum { LOOSE_FAMILY_MIN = 32 };

/* What decides whether a track can share a machine with others. */
struct share {
    size_t action;
    const struct track *track;
    const struct track *poses; /* the same without its cues; NULL if it must stay alone */
    size_t form;
    bool popular; /* enough tracks have that form */
    size_t part;  /* how many earlier tracks of the action set modes of its object */
};

typedef LIST(struct share) share_list;

/* Takes every track of every action, in order, and fills in its share. */
void find_families(struct plan *plan, share_list *shares);

/* Signals and clips are a track's cues. Whatever shares a machine gives them from a second track,
 * which only waits between them, so that they keep their order and the poses raise no event. */
const struct track *poses_of(struct arena *arena, const struct track *track);
const struct track *cues_of(struct arena *arena, const struct track *track);
bool track_has_cues(const struct track *track);

/* Whether a step of it `prepares`, which only a track that is unrolled can do. */
bool track_prepares(const struct track *track);

/* Whether its steps allow it, once its cues are taken out. */
bool track_can_share(const struct track *track);

/* Whether the event loop must stop at each of its steps. */
bool track_is_eventful(const struct track *track);

#endif
