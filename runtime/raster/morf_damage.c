/* Records of the two lists are paired in order. Where neither list draws anything unpaired, a pixel
 * goes through the same primitives in both, so the damage is the bounds of the unpaired ones. */
#include "morf_damage.h"

#include "morf_areas.h"

#define LOOK_AHEAD 32 /* records, beyond the difference in length, in which to find a partner */
#define SPARE_PIXELS 64

struct cursor {
    const morf_prim *at;
    size_t left;
    const morf_area *clip;
};

struct damage {
    morf_area screen;
    morf__areas found;
};

/* Marks what the present record may draw on if it has `changed`, and goes to the next. */
static void pass(struct damage *damage, struct cursor *cursor, bool changed)
{
    const morf_prim *prim = cursor->at++;
    cursor->left--;
    if (prim->kind == MORF_PRIM_SCISSOR)
        cursor->clip = &prim->with.scissor;
    morf_area area;
    if (changed && morf__record_bounds(&area, prim, cursor->left + 1) &&
        morf__area_intersect(&area, cursor->clip) && morf__area_intersect(&area, &damage->screen))
        morf__areas_add(&damage->found, area);
}

static bool same_bytes(const void *a, const void *b, size_t size)
{
    while (size > 0 && ((const uint8_t *)a)[size - 1] == ((const uint8_t *)b)[size - 1])
        size--;
    return size == 0;
}

static bool same_record(const morf_prim *a, const morf_prim *b)
{
    return a->x0 == b->x0 && a->y0 == b->y0 && same_bytes(a, b, sizeof *a);
}

/* Whether two equal records also draw alike, which depends on their neighbours. */
static bool same_setting(const struct cursor *a, const struct cursor *b)
{
    if (a->at->kind == MORF_PRIM_QUAD &&
        !(a->left > 1 && b->left > 1 && same_record(a->at + 1, b->at + 1)))
        return false;
    return same_bytes(a->clip, b->clip, sizeof *a->clip);
}

/* How many records come before one that equals the other list's present one; SIZE_MAX if too many.
 */
static size_t distance_to_partner(const struct cursor *cursor, const struct cursor *other)
{
    size_t limit = LOOK_AHEAD + (cursor->left > other->left ? cursor->left - other->left : 0);
    for (size_t i = 0; i < cursor->left && i <= limit; i++) {
        if (same_record(cursor->at + i, other->at))
            return i;
    }
    return SIZE_MAX;
}

size_t morf_damage(const morf_prim *before, size_t before_count, const morf_prim *after,
                   size_t after_count, morf_area screen, morf_area *areas, size_t capacity)
{
    static const morf_area unclipped = {0, 0, MORF_SCREEN_MAX, MORF_SCREEN_MAX};
    struct damage damage = {screen, {areas, 0, capacity, SPARE_PIXELS}};
    struct cursor old = {before, before_count, &unclipped}, now = {after, after_count, &unclipped};
    while (capacity > 0 && (old.left > 0 || now.left > 0)) {
        if (old.left == 0 || now.left == 0) {
            pass(&damage, old.left > 0 ? &old : &now, true);
            continue;
        }
        size_t removed = distance_to_partner(&old, &now);
        size_t added = removed == 0 ? 0 : distance_to_partner(&now, &old);
        size_t skipped = removed < added ? removed : added;
        if (skipped == 0 || skipped == SIZE_MAX) {
            bool changed = skipped != 0 || !same_setting(&old, &now);
            pass(&damage, &old, changed);
            pass(&damage, &now, changed);
        } else {
            while (skipped-- > 0)
                pass(&damage, removed < added ? &old : &now, true);
        }
    }
    return damage.found.count;
}
