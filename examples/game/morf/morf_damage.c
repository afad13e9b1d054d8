/* Records of the two lists are paired in order. Where neither list draws anything unpaired, a pixel
 * goes through the same primitives in both, so the damage is the bounds of the unpaired ones. That
 * holds for those that make a mask too, as long as the masks themselves pair up. */
#include "morf_damage.h"

#include "morf_areas.h"
#include "morf_records.h"

#define LOOK_AHEAD 32 /* records, beyond the difference in length, in which to find a partner */
#define SPARE_PIXELS 64

struct cursor {
    const morf_prim *at;
    size_t left;
    const morf_area *clip;
    unsigned masks, making; /* those begun and not ended, and how many of them are being made */
};

struct damage {
    morf_area screen;
    morf__areas found;
    bool masks_differ; /* so all has changed, until both lists are out of them */
};

static void mark(struct damage *damage, const struct cursor *cursor, morf_area area)
{
    if ((cursor->making > 0 || morf__area_intersect(&area, cursor->clip)) &&
        morf__area_intersect(&area, &damage->screen))
        morf__areas_add(&damage->found, area);
}

/* Follows a record's effect on those after it. Returns whether that is an effect on masks. */
static bool follow(struct cursor *cursor, const morf_prim *prim)
{
    switch ((enum morf_prim_kind)prim->kind) {
    case MORF_PRIM_SCISSOR:
        if (cursor->making == 0)
            cursor->clip = &prim->with.scissor;
        return cursor->making > 0;
    case MORF_PRIM_MASK:
        cursor->masks++;
        cursor->making++;
        return true;
    case MORF_PRIM_MASKED:
        cursor->making--;
        return true;
    case MORF_PRIM_UNMASK:
        cursor->masks--;
        return true;
    case MORF_PRIM_POINT:
    case MORF_PRIM_LINE:
    case MORF_PRIM_SPRITE:
    case MORF_PRIM_QUAD:
    case MORF_PRIM_REST:
    case MORF_PRIM_SHAPE:
    case MORF_PRIM_DATA:
        break;
    }
    return false;
}

/* Marks what the present record may draw on if it has `changed`, and goes past it and any that
 * continue it. */
static void pass(struct damage *damage, struct cursor *cursor, bool changed)
{
    size_t count = morf__run_records(cursor->at, cursor->left);
    morf_area area;
    if (follow(cursor, cursor->at))
        damage->masks_differ |= changed;
    else if (changed && morf__record_bounds(&area, cursor->at, cursor->left))
        mark(damage, cursor, area);
    count = count > 0 ? count : cursor->left;
    cursor->at += count;
    cursor->left -= count;
}

/* How many records come before those that equal the other list's present ones; SIZE_MAX if too
 * many. */
static size_t distance_to_partner(const struct cursor *cursor, const struct cursor *other)
{
    size_t limit = LOOK_AHEAD + (cursor->left > other->left ? cursor->left - other->left : 0);
    size_t count = morf__run_records(other->at, other->left);
    for (size_t i = 0; count > 0 && i + count <= cursor->left && i <= limit; i++) {
        if (cursor->at[i].x0 == other->at->x0 &&
            morf__same_records(cursor->at + i, other->at, count))
            return i;
    }
    return SIZE_MAX;
}

/* Passes the present records of both lists, which are `equal` or else have no partners. */
static void pass_both(struct damage *damage, struct cursor *old, struct cursor *now, bool equal)
{
    const morf_area *a = old->clip, *b = now->clip;
    bool alike =
        !damage->masks_differ &&
        (old->making > 0 || (a->x0 == b->x0 && a->y0 == b->y0 && a->x1 == b->x1 && a->y1 == b->y1));
    morf_area ends[2];
    if (alike && !equal && morf__run_records(old->at, old->left) > 0 &&
        morf__run_records(now->at, now->left) > 0 && morf__shape_change(old->at, now->at, ends)) {
        mark(damage, now, ends[0]);
        mark(damage, now, ends[1]);
        equal = true;
    }
    bool changed = !equal || (!alike && old->at->kind < MORF_PRIM_MASK);
    pass(damage, old, changed);
    pass(damage, now, changed);
}

size_t morf_damage(const morf_prim *before, size_t before_count, const morf_prim *after,
                   size_t after_count, morf_area screen, morf_area *areas, size_t capacity)
{
    static const morf_area unclipped = {0, 0, MORF_SCREEN_MAX, MORF_SCREEN_MAX};
    struct damage damage = {screen, {areas, 0, capacity, SPARE_PIXELS}, false};
    struct cursor old = {before, before_count, &unclipped, 0, 0};
    struct cursor now = {after, after_count, &unclipped, 0, 0};
    while (capacity > 0 && (old.left > 0 || now.left > 0)) {
        damage.masks_differ &= old.masks > 0 || now.masks > 0;
        if (old.left == 0 || now.left == 0) {
            pass(&damage, old.left > 0 ? &old : &now, true);
            continue;
        }
        size_t removed = distance_to_partner(&old, &now);
        size_t added = removed == 0 ? 0 : distance_to_partner(&now, &old);
        size_t skipped = removed < added ? removed : added;
        if (skipped == 0 || skipped == SIZE_MAX) {
            pass_both(&damage, &old, &now, skipped == 0);
        } else {
            struct cursor *longer = removed < added ? &old : &now;
            for (const morf_prim *partner = longer->at + skipped; longer->at < partner;)
                pass(&damage, longer, true);
        }
    }
    return damage.found.count;
}
