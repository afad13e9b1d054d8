/* Records of the two lists are paired in order. Where neither list draws anything unpaired, a pixel
 * goes through the same primitives in both, so the damage is the bounds of the unpaired ones. */
#include "morf_damage.h"

#include "morf_paint.h"

#define LOOK_AHEAD 32   /* records, beyond the difference in length, in which to find a partner */
#define SPARE_PIXELS 64 /* two areas become one if that adds no more: each has its own overhead */

struct cursor {
    const morf_prim *at;
    size_t left;
    const morf_area *clip;
};

struct damage {
    morf_area screen, *areas;
    size_t count, capacity;
};

static int32_t pixels_of(const morf_area *area)
{
    return (area->x1 - area->x0) * (area->y1 - area->y0);
}

static void unite(morf_area *area, const morf_area *other)
{
    area->x0 = (int16_t)morf__lesser(area->x0, other->x0);
    area->y0 = (int16_t)morf__lesser(area->y0, other->y0);
    area->x1 = (int16_t)morf__greater(area->x1, other->x1);
    area->y1 = (int16_t)morf__greater(area->y1, other->y1);
}

/* False if nothing is left. */
static bool intersect(morf_area *area, const morf_area *other)
{
    area->x0 = (int16_t)morf__greater(area->x0, other->x0);
    area->y0 = (int16_t)morf__greater(area->y0, other->y0);
    area->x1 = (int16_t)morf__lesser(area->x1, other->x1);
    area->y1 = (int16_t)morf__lesser(area->y1, other->y1);
    return area->x0 < area->x1 && area->y0 < area->y1;
}

/* The pixels that uniting two areas adds; less than any other count if they overlap. */
static int32_t waste(const morf_area *a, const morf_area *b)
{
    morf_area common = *a, both = *a;
    unite(&both, b);
    return intersect(&common, b) ? -1 : pixels_of(&both) - pixels_of(a) - pixels_of(b);
}

/* The area from `first` on that wastes least with `area`, if that is less than *least. */
static morf_area *cheapest(const struct damage *damage, size_t first, const morf_area *area,
                           int32_t *least)
{
    morf_area *found = NULL;
    for (size_t i = first; i < damage->count; i++) {
        int32_t cost = waste(area, &damage->areas[i]);
        if (cost < *least) {
            *least = cost;
            found = &damage->areas[i];
        }
    }
    return found;
}

static void add_area(struct damage *damage, morf_area area)
{
    for (;;) {
        int32_t least = damage->count == damage->capacity ? INT32_MAX : SPARE_PIXELS + 1;
        morf_area *partner = cheapest(damage, 0, &area, &least);
        size_t displaced = SIZE_MAX;
        if (!partner)
            break;
        /* With no room left, two of the earlier areas may be the better ones to unite. */
        for (size_t i = 0; least > SPARE_PIXELS && i < damage->count; i++) {
            morf_area *better = cheapest(damage, i + 1, &damage->areas[i], &least);
            if (better) {
                partner = better;
                displaced = i;
            }
        }
        if (displaced != SIZE_MAX) {
            morf_area newcomer = area;
            area = damage->areas[displaced];
            damage->areas[displaced] = newcomer;
        }
        unite(&area, partner);
        *partner = damage->areas[--damage->count];
    }
    damage->areas[damage->count++] = area;
}

/* Along one axis: sprites and quads have the pixels that are sampled inside them, and points the
 * nearest one. A line may stray by a pixel at its ends. */
static void span(int16_t *first, int16_t *end, unsigned kind, int32_t a, int32_t b)
{
    int32_t low = morf__lesser(a, b) - MORF_PRIM_ORIGIN,
            high = morf__greater(a, b) - MORF_PRIM_ORIGIN;
    if (kind <= MORF_PRIM_LINE) {
        int32_t margin = kind == MORF_PRIM_LINE;
        low = (morf__nearest_pixel(low) - margin) * 16;
        high = (morf__nearest_pixel(high) + margin + 1) * 16;
    }
    *first = (int16_t)morf__first_pixel(low);
    *end = (int16_t)morf__first_pixel(high);
}

static void bound_record(morf_area *area, const morf_prim *prim)
{
    bool point = prim->kind == MORF_PRIM_POINT;
    span(&area->x0, &area->x1, prim->kind, prim->x0, point ? prim->x0 : prim->x1);
    span(&area->y0, &area->y1, prim->kind, prim->y0, point ? prim->y0 : prim->y1);
}

/* Marks what the present record may draw on if it has `changed`, and goes to the next. */
static void pass(struct damage *damage, struct cursor *cursor, bool changed)
{
    const morf_prim *prim = cursor->at++;
    cursor->left--;
    if (prim->kind == MORF_PRIM_SCISSOR)
        cursor->clip = &prim->with.scissor;
    if (!changed || prim->kind > MORF_PRIM_QUAD)
        return;
    morf_area area, rest;
    bound_record(&area, prim);
    if (prim->kind == MORF_PRIM_QUAD && cursor->left > 0) {
        bound_record(&rest, prim + 1);
        unite(&area, &rest);
    }
    if (intersect(&area, cursor->clip) && intersect(&area, &damage->screen))
        add_area(damage, area);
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
    struct damage damage = {screen, areas, 0, capacity};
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
    return damage.count;
}
