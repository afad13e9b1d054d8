/* Private: the pointer, scrolling and keys, for the generated code of a script that takes them. */
#ifndef MORF_TOUCH_H
#define MORF_TOUCH_H

#include "morf_core.h"
#include "morf_key.h"
#include "morf_nodes.h"
#include "morf_query.h"

MORF_BEGIN_DECLS

/* What generated code is told. The members that `when` reads are up to date by then. */
enum morf__touch_event {
    MORF__ON_PRESS, /* these six are a body's events */
    MORF__ON_RELEASE,
    MORF__ON_TAP,
    MORF__ON_HOLD,
    MORF__ON_FOCUS,
    MORF__ON_BLUR,
    MORF__ON_BACK,
    MORF__ON_STATE, /* the object became pressed, hovered, focused or edited, or stopped being so */
    MORF__ON_ITEM   /* the recycled instance with this root took another item */
};

typedef struct morf__touch {
    uint16_t pressed, hovered, focused, editing; /* for `when`: each an object plus 1, or 0 */

    /* Nodes, or 0. */
    uint16_t held;    /* it has had `press` from the pointer, and is owed `release` */
    uint16_t target;  /* the press began on it, even if it is disabled or has been released */
    uint16_t over;    /* under the pointer */
    uint16_t focus;   /* even while its instance shows another item than `focus_item` */
    uint16_t wanted;  /* a `focus` cue has named it */
    uint16_t flashed; /* by the enter key */
    uint16_t focus_item;

    uint16_t scroller; /* that follows the pointer, plus 1; or 0 */
    int16_t x, y, press_x, press_y;
    int32_t before; /* the value of the input that the pointer sets, when it was pressed */
    morf_ticks pressed_at, flashed_at;
    bool down, inside;
    bool decided; /* the pointer has gone far enough to choose an axis */
    bool caught;  /* the press stopped a glide */
    bool taps;    /* if it is lifted inside */
    bool awaits_hold;
    bool edits;
    bool working;     /* in one of the calls below, which handlers must not enter again */
    bool sets_scroll; /* so the next value may lie past an end */
} morf__touch;

/* Where the pointer was on each of the last ticks, by the tick's lowest bits. */
enum { MORF__TRAIL_TICKS = 32 };

typedef struct morf__trail {
    morf_ticks last;
    int16_t at[MORF__TRAIL_TICKS][2];
} morf__trail;

typedef struct morf__scroll {
    int32_t shown;    /* by its input, which may be chasing */
    int32_t from, to; /* of a glide */
    morf_ticks began;
    uint8_t time; /* of the glide, or 0 at rest */
    bool caught;  /* by the present press */
    bool counted; /* the program has said how many items a list in it has */
} morf__scroll;

enum morf__way { MORF__ALONG_X, MORF__ALONG_Y, MORF__AROUND };

typedef struct morf__drag {
    uint16_t node, input;
    uint8_t way;
    int32_t low, high, step;
} morf__drag;

typedef struct morf__scroller {
    uint16_t node, input, snap;
    uint8_t axis;
    bool recycles;
    bool is_steady;    /* its end and its direction never change */
    int32_t least_end; /* that its content can shrink to */
    uint32_t slot;     /* the offset of what moves its children */
} morf__scroller;

/* One instance of a recycled array, with the offsets of its root's slots. */
typedef struct morf__seat {
    uint16_t node, id;
    uint32_t place_slot; /* the way from item 0 to its own */
    uint32_t has_item_slot;
} morf__seat;

/* Its state is a uint16_t for the number of items, and one for each seat: its item plus 1, or 0. */
typedef struct morf__list {
    const morf__seat *seats;
    uint32_t state_at;
    uint16_t seat_count, scroller, pitch;
} morf__list;

typedef struct morf__touch_program morf__touch_program;
typedef struct morf__toucher morf__toucher;

/* What the compiler knows. Each `_at` is an offset into the layout, and what a script does not need
 * is NULL, so that it is not linked. */
struct morf__touch_program {
    const morf__program *program;
    const morf__node *nodes;
    const morf__node_form *forms;
    const uint32_t *slots;
    const uint16_t *stops, *blockers; /* nodes that can have the focus, and that block */
    const morf__drag *drags;
    const morf__scroller *scrollers;
    const morf__list *lists;
    uint16_t stop_count, blocker_count, drag_count, scroller_count, list_count;
    bool shows_hover; /* some `when` looks at that */
    uint32_t touch_at, scrolls_at, trail_at;

    void (*arrange)(void *layout);
    int32_t (*input)(const void *layout, unsigned input);
    void (*set_input)(void *layout, unsigned input, int32_t value, bool chases);
    void (*touched)(void *layout, unsigned event, unsigned object);

    const struct morf__scrolling *scrolling;
    const struct morf__recycling *recycling;
    const struct morf__warping *warping;
    const struct morf__arcs *arcs;
    const struct morf__asking *asking;
    morf__inspector *inspect; /* for `asking` */
};

extern const struct morf__scrolling morf__scrolling;
extern const struct morf__recycling morf__recycling;
extern const struct morf__warping morf__warping;
extern const struct morf__arcs morf__arcs;
extern const struct morf__asking morf__asking;

bool morf__touch_pointer(morf__core *core, const morf__touch_program *program, int32_t x, int32_t y,
                         bool down);
void morf__touch_wheel(morf__core *core, const morf__touch_program *program, int32_t dx,
                       int32_t dy);
void morf__touch_key(morf__core *core, const morf__touch_program *program, unsigned key);
void morf__touch_items(morf__core *core, const morf__touch_program *program, unsigned list,
                       unsigned count);

/* An object, or MORF_NONE. The layout must be arranged. */
int morf__touch_hit(const morf__core *core, const morf__touch_program *program, int32_t x,
                    int32_t y);

/* The cue. It takes effect in the next review, when what the other cues show is there. */
void morf__touch_focus(morf__core *core, const morf__touch_program *program, unsigned object);

/* Brings everything up to the present tick, and up to whatever has hidden, moved or been disabled.
 * Returns whether it changed anything that a handler or a `when` could go by. */
bool morf__touch_review(morf__core *core, const morf__touch_program *program);

/* The sooner of `due`, which is that of the layout's other clocks, and its own. */
morf_ticks morf__touch_due(morf__core *core, const morf__touch_program *program, morf_ticks due);

/* The value that a window's input takes when it is set to this one. That ends a glide. */
int32_t morf__scroll_held(morf__core *core, const morf__touch_program *program, unsigned scroller,
                          int32_t value);

MORF_END_DECLS

#endif
