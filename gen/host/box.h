/* The size of an object's box, as `expect ... size` measures it. */
#ifndef GEN_HOST_BOX_H
#define GEN_HOST_BOX_H

#include "host/session.h"

/* Its width and height in the object's own pixels, before any ancestor scales or turns them. False
 * for text or a cel that does not show, and so cannot be measured. */
bool measure_box(struct session *session, size_t index, double size[2]);

/* On screen, in pixels: the middle of its box, or else of what it draws. */
void find_middle(struct session *session, size_t index, double middle[2]);

#endif
