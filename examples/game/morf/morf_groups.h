/* Private: `when` groups. Those that differ only in numbers have one form, which is a few tables
 * and a function that tests their conditions. */
#ifndef MORF_GROUPS_H
#define MORF_GROUPS_H

#include "morf_curve.h"
#include "morf_paints.h"
#include "morf_reactor.h"

MORF_BEGIN_DECLS

enum { MORF__WHEN_LINES_MAX = 511 };

/* How a slot gets to a new value. */
enum morf__manner {
    MORF__SWITCHES,
    MORF__SWITCHES_FORM,    /* and if that is a change, the numbers of its set switch too */
    MORF__SWITCHES_VISIBLE, /* at the start to show, and at the end to hide */
    MORF__SWITCHES_PATH,
    MORF__KEEPS_OLD_PATH, /* from which that one morphs */

    MORF__MORPHS,
    MORF__MORPHS_SIZE,
    MORF__MORPHS_BYTE,
    MORF__MORPHS_OPACITY,
    MORF__MORPHS_LEVEL,
    MORF__MORPHS_PATH /* its progress, which starts afresh each time */
};

/* A slot that a group owns. */
typedef struct morf__owned {
    uint32_t at;  /* in the layout, for the form's first group */
    uint8_t size; /* in bytes */
    uint8_t manner;
    uint8_t set; /* a bit for the paint, dash or length whose form it has or follows; or 0 */
} morf__owned;

typedef struct morf__when_time {
    morf_ticks ticks;
    const morf__parabola *curve; /* NULL if linear */
} morf__when_time;

/* The aim, and the ticks that are left on the way there. If the group can take time, this is
 * followed by the numbers that it started from: a uint16_t each, or two for a slot of four bytes.
 */
typedef uint32_t morf__group;

typedef struct morf__group_form {
    /* The first line of group `i` that holds, counted from 1; or 0. */
    unsigned (*aim)(const void *layout, int i);
    const morf__owned *slots;     /* widest first */
    const void *looks;            /* the slots' values at rest, and then for each line */
    const morf__when_time *times; /* for each line */
    const int32_t *shifts;        /* how far each group's slots lie beyond the first's, or NULL */
    const uint16_t *items;        /* the root of each one's recycled instance, plus 1; or NULL */
    const uint16_t *subjects;     /* the first object whose touch each one watches, or NULL */
    int32_t stride;               /* in place of `shifts`, if the slots lie evenly */
    uint32_t groups_at, group_size;
    uint32_t look_size;
    uint32_t watches;
    uint16_t spread; /* how far beyond its subject a group may watch */
    uint16_t count, slot_count, line_count;
    bool own_looks, own_times; /* each group has its own, one after the other */
    bool disables;             /* or enables */
} morf__group_form;

#define MORF__DISTANCE(layout, from, to)                                                           \
    ((int32_t)offsetof(layout, to) - (int32_t)offsetof(layout, from))

typedef struct morf__groups {
    const morf__group_form *forms; /* those that disable come first */
    const morf__known_path *paths; /* NULL unless a group morphs path data */
    uint32_t reactor_at, form_count;
} morf__groups;

/* Puts every group at its aim. */
void morf__start_groups(morf__core *core, const morf__groups *groups);

/* Within a reaction: aims anew those that watch what is stale. */
void morf__aim_groups(morf__core *core, const morf__groups *groups);

/* For at most the reactor's due time. */
void morf__run_groups(morf__core *core, const morf__groups *groups, morf_ticks ticks);

/* A recycled instance has taken another item. Its groups jump to their aims, both now and when the
 * program, on being told, fills it in. */
void morf__jump_groups(morf__core *core, const morf__groups *groups, unsigned root);

/* A flag of the layout, for conditions. */
static inline bool morf__flag_at(const void *layout, uint32_t offset)
{
    return ((const uint8_t *)layout)[offset];
}

MORF_END_DECLS

#endif
