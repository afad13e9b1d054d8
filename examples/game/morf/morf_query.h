/* Asking a layout where an object is, and whether a point is inside it. */
#ifndef MORF_QUERY_H
#define MORF_QUERY_H

#include "morf_pen.h"

MORF_BEGIN_DECLS

typedef struct morf_place {
    morf_fixed x, y; /* the origin on screen, hidden or not; saturating */
    bool visible;
} morf_place;

/* Generated code: shows every object of the layout to the watcher. */
typedef void morf__inspector(const void *layout, morf_watcher *watcher);

morf_place morf__where(morf__inspector *inspect, const void *layout, unsigned object);

/* Whether the object shows and the centre of pixel (x, y) is inside both it and its windows.
 * Rectangles, quads and text count as filled, and boxes and windows too. A point or a strip has
 * the pixels that it passes through. A shape has the pixels of the screen that its fill or its
 * stroke covers by half, and a mask counts as a window does. An empty or a pivot has no inside. */
bool morf__contains(morf__inspector *inspect, const void *layout, unsigned object, int32_t x,
                    int32_t y);

/* Whether the masks over an object that draws let that pixel through, wherever the object is. */
bool morf__is_unmasked(morf__inspector *inspect, const void *layout, unsigned object, int32_t x,
                       int32_t y);

MORF_END_DECLS

#endif
