/* Private: what the generated NAME_refresh gives to the runtime.
 *
 * A refresh keeps no list. It walks over the objects once to find what has changed, and again for
 * each band of that, with a pen whose records are used as soon as they are made. */
#ifndef MORF_REFRESH_H
#define MORF_REFRESH_H

#include "morf_bank.h"
#include "morf_core.h"
#include "morf_loops.h"
#include "morf_panel.h"
#include "morf_pen.h"

MORF_BEGIN_DECLS

/* A mark: a summary of what the panel shows of something that can change. All zero, it shows
 * nothing. */
typedef struct morf__mark {
    morf_area box;
    uint32_t hash;
} morf__mark;

/* The start of a NAME_display, which its marks follow. */
typedef struct morf__display {
    uint32_t setting; /* a hash of all that changes every object at once; 0 before the first time */
    uint8_t buffer;   /* the next of the panel's buffers to draw into */
} morf__display;

/* How an object's records are divided among its marks. */
enum morf__marking {
    MORF__MARK_NONE,   /* it never changes */
    MORF__MARK_WHOLE,  /* one mark, which neighbours that change with it may share */
    MORF__MARK_SPRITE, /* one of its own. An upright sprite that is only cut or, if it is solid,
                          only moved keeps the pixels that it has both before and after */
    MORF__MARK_PARTS,  /* one for each few segments, the last taking all that are left */
    MORF__MARK_TEXT,   /* one for what it is made from; then one for each few glyphs of a line */
    MORF__MARK_RING    /* one, and then two for where an arc's ends were */
};

#define MORF__RING_MARKS 3

/* In `traits`, after the marking. */
#define MORF__MARKING 0x07
#define MORF__MAY_COVER 0x08 /* it can be an opaque rectangle */
#define MORF__PART_SHIFT 4   /* a part has up to 2 to the power of the remaining bits */

/* clang-format off */
#define MORF__ANYWHERE {INT16_MIN, INT16_MIN, INT16_MAX, INT16_MAX}
/* clang-format on */

/* What the compiler knows of an object. */
typedef struct morf__item {
    /* It never draws outside these pixels, counted from the one that has its origin. A side at the
     * limit of an int16_t is unbounded. */
    morf_area reach;
    uint16_t mark; /* its first; these never fall from an object to the next */
    uint8_t marks;
    uint8_t traits;
} morf__item;

/* The objects from `first` up to the next series. They take the same items again and again, if
 * there are more of them than of those, each time with marks further on. */
typedef struct morf__series {
    const morf__item *items;
    uint16_t first;
    uint16_t item_count;
    uint16_t mark_step;
    uint16_t mark_offset; /* for items that an earlier series has too */
} morf__series;

struct morf__refresh;
struct morf__survey;
struct morf__cover_set;

/* Parts of a refresh that only some scripts need. */
typedef void morf__cover_finder(struct morf__cover_set *set, const struct morf__refresh *job,
                                const morf_area *area);
typedef bool morf__text_knower(morf_pen *pen, const struct morf__text *text, morf_scale scale);
typedef void morf__ring_marker(struct morf__survey *survey, morf_prim *end);
morf__cover_finder morf__find_covers;
morf__text_knower morf__knows_text;
morf__ring_marker morf__mark_ring;

typedef struct morf__scene {
    /* Visits the objects that draw, in each pass of a pen that has been started. */
    void (*walk)(const void *layout, morf_pen *pen);
    const morf__series *series; /* from object 0; the last begins after all objects */
    const morf__loops *loops;
    /* For items with that trait or marking. The first two only add speed, and may be NULL. */
    morf__cover_finder *find_covers;
    morf__text_knower *knows_text;
    morf__ring_marker *mark_ring;
    morf__turn_finder *find_turns; /* NULL if the walk never asks */
    uint16_t marks;
    uint8_t pris; /* as morf__pen_start takes it */
    bool has_shapes;
} morf__scene;

/* Turns, aligns and converts. */
typedef struct morf__adapter morf__adapter;
extern const morf__adapter morf__any_panel;

/* NULL unless the panel needs one whatever its format. It is inlined so that, with a constant
 * panel, a program that needs none links none. */
MORF__INLINE const morf__adapter *morf__adapter_for(const morf_panel *panel)
{
    return panel->turn != 0 || panel->align_x > 1 || panel->align_y > 1 ? &morf__any_panel : NULL;
}

typedef struct morf__refresh {
    const morf__scene *scene;
    const morf__core *core; /* with which the layout begins */
    morf__display *display;
    morf__mark *marks;  /* NULL if nothing can change */
    morf_prim *records; /* the stream's buffer */
    const morf_panel *panel;
    const morf__adapter *adapter;
    uint32_t art; /* differs when the art does */
} morf__refresh;

/* Returns whether anything was sent. */
bool morf__refresh_panel(const morf__refresh *job);

/* Stands for a bank's place and contents, in `art`. */
uint32_t morf__bank_stamp(const morf_bank *bank);

MORF_END_DECLS

#endif
