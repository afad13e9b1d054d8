/* Private: the constant tables that say where a layout's objects are. There is a node for each
 * object that takes touch, for its ancestors, and for those descendants that can stick out of it.
 */
#ifndef MORF_NODES_H
#define MORF_NODES_H

#include "morf_pen.h"

MORF_BEGIN_DECLS

/* What is known of a node. Lengths are morf_fixed, and other numbers are as slots keep them. */
enum morf__fact_kind {
    MORF__FACT_X, /* these two are the node's own unless its form gives them */
    MORF__FACT_Y,
    MORF__FACT_VISIBLE, /* 1 by default, and the rest of this group 0 */
    MORF__FACT_DISABLED,
    MORF__FACT_LEFT, /* the box, from the origin */
    MORF__FACT_TOP,
    MORF__FACT_WIDTH,
    MORF__FACT_HEIGHT,
    MORF__FACT_SCROLL_X,
    MORF__FACT_SCROLL_Y,
    MORF__FACT_PRI,
    MORF__FACT_MIRRORED,

    /* These have no default: a form gives those that its flags and figure call for. */
    MORF__FACT_EXTENT, /* how far a window scrolls */
    MORF__FACT_PADDING,
    MORF__FACT_MASKED_AS, /* an object that draws under the same masks */
    MORF__FACT_SWEEP_FROM,
    MORF__FACT_SWEEP_TO,
    MORF__FACT_STROKE_WIDTH,
    MORF__FACT_CAP,
    MORF__FACT_FILL,
    MORF__FACT_MAGNI,
    MORF__FACT_DEPTH,
    MORF__FACT_XANGLE,
    MORF__FACT_YANGLE,
    MORF__FACT_ANGLE,
    MORF__FACT_STRETCH_X,
    MORF__FACT_STRETCH_Y,
    MORF__FACT_SKEW,
    MORF__FACT_KINDS
};

/* One that changes is in a slot of the layout, whose offset is the next of the node's own. */
enum morf__source { MORF__CONSTANT, MORF__IN_WORD, MORF__IN_COORD, MORF__IN_BYTE };

typedef struct morf__fact {
    uint8_t kind, source;
    int32_t value;
} morf__fact;

/* What a node contains. */
enum morf__body {
    MORF__BODY_BOX,
    MORF__BODY_ELLIPSE,
    MORF__BODY_ARC,
    MORF__BODY_DRAWN /* whatever the pen says; its box only bounds that */
};

enum morf__node_flag {
    MORF__TAKES = 1 << 0, /* touch */
    MORF__FOCUSABLE = 1 << 1,
    MORF__HOLDS = 1 << 2,
    MORF__CLIPS = 1 << 3,     /* it is a window */
    MORF__DRAWS = 1 << 4,     /* so its own `pri` counts */
    MORF__MASKED = 1 << 5,    /* it lies under a mask */
    MORF__MAGNIFIES = 1 << 6, /* its descendants */
    MORF__TURNS = 1 << 7,     /* its box and its descendants */
    MORF__WARPED = 1 << 8     /* it turns, or an ancestor does either */
};

/* What like nodes share. */
typedef struct morf__node_form {
    const morf__fact *facts;
    /* In pixels from the origin: nothing in the node's subtree contains a point outside this. A
     * side at the limit of its type is open. */
    morf_area reach;
    uint16_t flags, margin;
    uint8_t slot_count, fact_count; /* the facts that are in slots come first */
    uint8_t body;
} morf__node_form;

/* A node's descendants follow it, and with it make `size`. Of its children, the one on top comes
 * first. Node 0 is the screen, and also stands for none. */
typedef struct morf__node {
    uint16_t object, form, parent, size;
    int16_t x, y; /* in pixels */
    /* Its reach again, from where its parent's children count, wherever it may wander. Most of a
     * list is passed over by these alone. */
    int16_t top, bottom;
    /* The last object that a point in its subtree can go to; or UINT16_MAX, if priorities count. */
    uint16_t best;
    uint16_t gate; /* the nearest at or above it that can be hidden or disabled, or 0 */
    uint32_t first_slot;
} morf__node;

/* Where a warped node's own lengths lie on screen: its origin, and the way to 1,024 of its pixels
 * along each axis. */
typedef struct morf__frame {
    morf_point origin, axes[2];
} morf__frame;

MORF_END_DECLS

#endif
