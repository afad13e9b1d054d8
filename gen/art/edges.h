/* What happens at the clear edges of a picture. */
#ifndef GEN_ART_EDGES_H
#define GEN_ART_EDGES_H

#include "art/picture.h"

/* The least rectangle with every pixel that is not clear, and `margin` more on each side where
 * the picture has that. One pixel if all are clear. */
struct rect visible_part(const struct picture *picture, uint32_t margin);

/* Gives clear pixels a colour that does no harm. Under the nearest filter they are never drawn, so
 * all become the same. Under the linear one, those beside a visible pixel take its colour. Then
 * reduces the picture to `colors`, unless that is 0. The indices are no longer true after this. */
void settle_colors(struct picture *picture, bool linear, unsigned colors);

#endif
