/* Private: the pass that finds what has changed. The records of each object that can change are
 * hashed and bounded, and compared with its marks.
 *
 * Objects come by rising number, and so do their marks. A mark that is passed over belongs to
 * something hidden or out of sight. */
#ifndef MORF_SURVEY_H
#define MORF_SURVEY_H

#include "morf_passes.h"
#include "morf_text.h"

typedef struct morf__survey {
    morf__pass pass;
    const morf__grid *grid;
    morf__areas *damage;
    unsigned open; /* the mark that `found` is for; those before it are up to date */
    unsigned room; /* how many more glyphs or segments that one takes */
    morf__mark found;
} morf__survey;

/* Brings the marks before this one up to date. */
void morf__open_mark(morf__survey *survey, unsigned mark);

/* Hashes the object's place in the order, and the buffer up to `end`: the masks in force, too. */
uint32_t morf__hash_records(const morf__survey *survey, uint32_t hash, const morf_prim *end);

/* Of all that a text is laid out from. */
uint32_t morf__hash_text(uint32_t hash, const morf__text *text);

/* It may be empty. */
void morf__add_damage(const morf__survey *survey, int x0, int y0, int x1, int y1);

#endif
