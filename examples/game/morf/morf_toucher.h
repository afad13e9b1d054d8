/* Private: what the files of touch share. */
#ifndef MORF_TOUCHER_H
#define MORF_TOUCHER_H

#include "morf_draw_math.h"
#include "morf_touch.h"

/* The most ancestors that a node has, with the screen. */
enum { MORF__NODE_DEPTH = 66 };

enum { MORF__HOLD_TICKS = 150, MORF__FLASH_TICKS = 30 };

/* One call's way to a layout. */
struct morf__toucher {
    const morf__core *seen;
    const morf__touch_program *program;
    /* The last unwarped one that a hit test found itself in, and the middle of the pixel in its
     * lengths. */
    unsigned last_taker;
    morf_point in_last_taker;
    /* The rest is not set for a call that only looks. */
    morf__core *core;
    morf__touch *touch;
    bool was_dispatching;
    bool has_news; /* something has changed that a handler or a `when` may go by */
};

typedef struct morf__facts {
    int32_t of[MORF__FACT_KINDS];
} morf__facts;

/* For each axis, as morf_coords. */
typedef struct morf__rect {
    morf_coord low[2], high[2];
} morf__rect;

static inline morf_coord morf__along(morf_point point, unsigned axis)
{
    return axis ? point.y : point.x;
}

static inline morf_point morf__pixel_corner(int32_t x, int32_t y)
{
    morf_point point = {MORF_PIXELS(x), MORF_PIXELS(y)};
    return point;
}

static inline morf_point morf__pixel_middle(int32_t x, int32_t y)
{
    morf_point point = {MORF_PIXELS(2 * x + 1) / 2, MORF_PIXELS(2 * y + 1) / 2};
    return point;
}

static inline void *morf__part_of(const morf__toucher *t, uint32_t offset)
{
    return (char *)t->core + offset;
}

MORF__INLINE const morf__node_form *morf__form_of(const morf__toucher *t, unsigned node)
{
    return &t->program->forms[t->program->nodes[node].form];
}

static inline unsigned morf__parent_of(const morf__toucher *t, unsigned node)
{
    return t->program->nodes[node].parent;
}

/* Whether a node is `root` or one of its descendants. */
MORF__INLINE bool morf__is_within(const morf__toucher *t, unsigned node, unsigned root)
{
    return node - root < t->program->nodes[root].size;
}

/* morf_nodes.c */
void morf__read_facts(const morf__toucher *t, unsigned node, morf__facts *facts);
morf__rect morf__box_of(const morf__facts *facts);

/* Whether it and its ancestors all show; and whether they are all enabled as well. */
bool morf__node_shows(const morf__toucher *t, unsigned node);
bool morf__node_is_live(const morf__toucher *t, unsigned node);

/* Between the screen, and a node's own lengths from its origin. */
morf_point morf__to_node(const morf__toucher *t, unsigned node, morf_point on_screen);
morf_point morf__to_screen(const morf__toucher *t, unsigned node, morf_point in_node);

/* The bounds of a rectangle that one of those two has mapped. */
typedef morf_point morf__point_map(const morf__toucher *t, unsigned node, morf_point point);
morf__rect morf__mapped(const morf__toucher *t, unsigned node, morf__rect rect,
                        morf__point_map *mapping);

/* On screen: its box or, if that is empty, the bounds of its descendants. */
morf__rect morf__bounds_of(const morf__toucher *t, unsigned node);

/* morf_hit.c: the node that a press at a pixel goes to. With `only` other than 0, that node if it
 * contains the pixel, whatever lies over it. */
unsigned morf__hit_node(morf__toucher *t, int32_t x, int32_t y, unsigned only);

/* morf_touch.c */
void morf__touch_begin(morf__toucher *t, morf__core *core, const morf__touch_program *program);
void morf__touch_end(morf__toucher *t);
void morf__rearrange(const morf__toucher *t);

/* Updates what `when` reads, and then runs a node's handlers. */
void morf__publish(morf__toucher *t);
void morf__tell(morf__toucher *t, enum morf__touch_event event, unsigned node);

/* Sets an input, and tells the program if that changed it. */
void morf__move_input(morf__toucher *t, unsigned input, int32_t value, bool chases);

/* Gives the object that the pointer holds its `release`, if there is one. */
void morf__let_go(morf__toucher *t);

/* NULL if the node has none. */
const morf__drag *morf__drag_of(const morf__toucher *t, unsigned node);

/* morf_focus.c */
unsigned morf__top_blocker(const morf__toucher *t);
bool morf__can_focus(const morf__toucher *t, unsigned node);
void morf__give_focus(morf__toucher *t, unsigned node); /* which must be able to have it; or 0 */
void morf__review_focus(morf__toucher *t);

/* morf_scroll.c */
struct morf__scrolling {
    void (*review)(morf__toucher *t);
    morf_ticks (*due)(const morf__toucher *t, bool others_run);
    /* Notes a report of the pointer before it is stored, and stops the glides around a press. */
    void (*track)(morf__toucher *t, int32_t x, int32_t y);
    bool (*catch_glides)(morf__toucher *t, unsigned node);
    /* The nearest scroller around a node that goes the way that the pointer has, plus 1; or 0. */
    unsigned (*taker)(const morf__toucher *t, unsigned node);
    void (*grab)(morf__toucher *t, unsigned scroller);
    void (*follow)(morf__toucher *t);
    void (*lift)(morf__toucher *t);
    /* Widens a rectangle in a window to all the places where scrolling could put it. */
    void (*spread)(const morf__toucher *t, unsigned window, morf__rect *rect);
    void (*reveal)(morf__toucher *t, unsigned node);
};

/* A scrolling window as it is now. Its numbers are in whole pixels, and grow as its input does. */
typedef struct morf__pane {
    const morf__toucher *toucher;
    const morf__scroller *scroller;
    morf__scroll *state;
    morf__rect box;
    int32_t sign;  /* -1 if it is mirrored */
    int32_t magni; /* its size; the numbers are in the pixels of its children */
    int32_t size, padding, end;
} morf__pane;

void morf__open_pane(const morf__toucher *t, unsigned scroller, morf__pane *pane);

/* A length of the window's children, in the window's own. */
morf_coord morf__out_of_pane(const morf__pane *pane, morf_coord length);

/* Where a rectangle in the window's lengths starts and ends, from the window's leading side. */
void morf__span_in_pane(const morf__pane *pane, morf__rect rect, int32_t span[2]);

void morf__scroll_to(morf__toucher *t, const morf__pane *pane, int32_t value, bool chases);

/* morf_pointer.c: the axis of a node along which the pointer has gone further since the press. */
unsigned morf__main_axis(const morf__toucher *t, unsigned node);

/* morf_recycle.c */
typedef struct morf__seating {
    const morf__list *list;          /* NULL for a node in no recycled instance */
    unsigned seat, item, item_count; /* `item` is 1 more than the one that it shows, or 0 */
} morf__seating;

struct morf__recycling {
    int32_t (*end)(const morf__toucher *t, const morf__pane *pane);
    /* `beyond` is the part of the scroll that does not move the window's children. */
    void (*place)(morf__toucher *t, const morf__pane *pane, int32_t beyond);
    morf__seating (*seating)(const morf__toucher *t, unsigned node);
    /* Scrolls just far enough for an item to have a seat, and gives that seat's node. */
    unsigned (*bring)(morf__toucher *t, const morf__list *list, unsigned item);
};

morf__seating morf__seating_of(const morf__toucher *t, unsigned node);

/* morf_warp.c */
struct morf__warping {
    morf__point_map *to_node, *to_screen;
    morf_coord (*shrunk)(morf_coord length, int32_t magni); /* the one over the other */
};

/* morf_hit_arc.c. Points are in the arc's own lengths. */
struct morf__arcs {
    bool (*contains)(const morf__facts *arc, morf_point point, morf_coord margin);
    /* How far along the sweep a point lies, from 0 to the result. */
    int32_t (*progress)(const morf__facts *arc, morf_point point, int32_t *part);
};

/* morf_query.c has the two functions. */
struct morf__asking {
    bool (*contains)(morf__inspector *inspect, const void *layout, unsigned object, int32_t x,
                     int32_t y);
    bool (*is_unmasked)(morf__inspector *inspect, const void *layout, unsigned object, int32_t x,
                        int32_t y);
};

#endif
