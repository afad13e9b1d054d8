/* The arithmetic of layout. The compiler folds constants with these same functions. */
#ifndef MORF_ARRANGE_H
#define MORF_ARRANGE_H

#include "morf_flipbook.h"
#include "morf_text.h"

MORF_BEGIN_DECLS

/* In pixels: the largest size that layout gives. */
#define MORF__SIZE_MAX 16383

/* Rounds down to whole pixels. A length that misses one by under 1/256 counts as reaching it, since
 * a number such as 0.1 is not exact. */
morf_fixed morf__floor(morf_fixed length);

/* A fraction of a length, erring upwards for the same reason. */
morf_fixed morf__part(morf_fixed fraction, morf_fixed length);

/* The same in whole pixels, as morf__anchor_text finds it. */
morf_fixed morf__text_part(morf_fixed fraction, morf_fixed length);

/* Each of these two gives whole pixels, from 0 to MORF__SIZE_MAX. */
morf_fixed morf__percent(morf_fixed percent, morf_fixed length);
morf_fixed morf__share(morf_fixed room, int32_t sharers);

/* A length times a `magni`, and divided by one; saturating. Dividing by 0 gives 0. */
morf_fixed morf__magnified(morf_fixed length, int32_t magni);
morf_fixed morf__unmagnified(morf_fixed length, int32_t magni);

/* Whether a child with so many before it starts a new row, in a stack with this `per`. */
int32_t morf__starts_row(int32_t before, morf_fixed per);

/* The left, top, right or bottom of a player's cel, from the origin; 0 if it has none. */
morf_fixed morf__cel_side(const morf__player *player, unsigned flip, unsigned side);

/* Keeps a text's width and height, and a hash of what they came from, so that it is laid out only
 * when that changes. */
enum { MORF__MEASURED_WIDTH, MORF__MEASURED_HEIGHT, MORF__MEASURED_HASH, MORF__MEASURED_WORDS };
void morf__measure_text(morf_fixed *measured, const morf__text *text);

MORF_END_DECLS

#endif
