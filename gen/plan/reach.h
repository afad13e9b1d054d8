/* How far from its origin each object can ever draw. */
#ifndef GEN_PLAN_REACH_H
#define GEN_PLAN_REACH_H

#include "plan/extent.h"

struct reach {
    struct extent place;  /* of its origin, from its parent's */
    struct extent own;    /* what it draws itself, from its origin; empty if that is nothing */
    struct extent window; /* outside which its descendants are cut, from its origin */
    bool scrolls;         /* so its descendants can be anywhere in that */
    bool upright;         /* nothing ever turns it */
};

/* By object. */
const struct reach *find_reaches(const struct plan *plan, bool art_in_bank);

/* The rest is in reach_text.c, and in the font's pixels. */
struct font_reach {
    const struct font *font;
    struct extent ink;  /* of all its glyphs at one place */
    struct range steps; /* from one character's place to the next */
};

const struct font_reach *find_font_reaches(const struct plan *plan);
struct extent text_outline(const struct plan *plan, size_t index, const struct font_reach *reaches);

#endif
