/* Damage: the few rectangles of the screen that differ between two frames. */
#ifndef MORF_DAMAGE_H
#define MORF_DAMAGE_H

#include "morf_prim.h"

MORF_BEGIN_DECLS

/* Writes at most `capacity` (1 or more) areas, which lie inside `screen` and do not overlap, and
 * returns how many. Outside them both lists draw the same pixels over the same background.
 *
 * Art is compared by address: after changing the bytes of an image or a palette, redraw it all. */
size_t morf_damage(const morf_prim *before, size_t before_count, const morf_prim *after,
                   size_t after_count, morf_area screen, morf_area *areas, size_t capacity);

MORF_END_DECLS

#endif
