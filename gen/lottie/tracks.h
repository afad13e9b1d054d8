/* The animation of elements, as modes and tracks. */
#ifndef GEN_LOTTIE_TRACKS_H
#define GEN_LOTTIE_TRACKS_H

#include "lottie/lines.h"

/* A part of the animation that an action plays. The first is the whole. */
struct section {
    const char *name;
    struct period period;
    struct buffer tracks;
    bool is_filled; /* some track lasts for all of it */
};

struct sections {
    LIST(struct section) list;
};

/* One element, as it is being written. */
struct actor {
    const struct element *element;
    const char *name;
    struct period shown;
    LIST(const char *) modes; /* each a whole `mode` block */
    struct line_subject subjects[ASPECT_COUNT];
    struct numbers starts[ASPECT_COUNT]; /* of the aspects that it has */
};

/* Narrows a period to when an element can be seen. */
struct period shown_period(const struct element *element, struct period above);

/* Given the first three fields, fills in the rest, and adds tracks to the sections. */
void animate(struct importer *importer, struct actor *actor, struct sections *sections);

#endif
