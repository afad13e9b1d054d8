#include "morf_areas.h"

#include "morf_records.h"

void morf__area_unite(morf_area *area, const morf_area *other)
{
    area->x0 = (int16_t)morf__lesser(area->x0, other->x0);
    area->y0 = (int16_t)morf__lesser(area->y0, other->y0);
    area->x1 = (int16_t)morf__greater(area->x1, other->x1);
    area->y1 = (int16_t)morf__greater(area->y1, other->y1);
}

bool morf__area_intersect(morf_area *area, const morf_area *other)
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
    morf__area_unite(&both, b);
    return morf__area_intersect(&common, b)
               ? -1
               : morf__area_pixels(&both) - morf__area_pixels(a) - morf__area_pixels(b);
}

/* The area from `first` on that wastes least with `area`, if that is less than *least. */
static morf_area *cheapest(const morf__areas *set, size_t first, const morf_area *area,
                           int32_t *least)
{
    morf_area *found = NULL;
    for (size_t i = first; i < set->count; i++) {
        int32_t cost = waste(area, &set->areas[i]);
        if (cost < *least) {
            *least = cost;
            found = &set->areas[i];
        }
    }
    return found;
}

void morf__areas_add(morf__areas *set, morf_area area)
{
    for (;;) {
        int32_t least = set->count == set->capacity ? INT32_MAX : set->spare + 1;
        morf_area *partner = cheapest(set, 0, &area, &least);
        size_t displaced = SIZE_MAX;
        if (!partner)
            break;
        /* With no room left, two of the earlier areas may be the better ones to unite. */
        for (size_t i = 0; least > set->spare && i < set->count; i++) {
            morf_area *better = cheapest(set, i + 1, &set->areas[i], &least);
            if (better) {
                partner = better;
                displaced = i;
            }
        }
        if (displaced != SIZE_MAX) {
            morf_area newcomer = area;
            area = set->areas[displaced];
            set->areas[displaced] = newcomer;
        }
        morf__area_unite(&area, partner);
        *partner = set->areas[--set->count];
    }
    set->areas[set->count++] = area;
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

bool morf__record_bounds(morf_area *area, const morf_prim *prim, size_t count)
{
    if (prim->kind > MORF_PRIM_QUAD && prim->kind != MORF_PRIM_SHAPE)
        return false;
    bound_record(area, prim);
    if (prim->kind == MORF_PRIM_QUAD && count > 1) {
        morf_area rest;
        bound_record(&rest, prim + 1);
        morf__area_unite(area, &rest);
    }
    return true;
}

bool morf__same_records(const morf_prim *a, const morf_prim *b, size_t count)
{
    for (size_t at = 0; at < count * sizeof *a; at += 4)
        if (morf__load32((const uint8_t *)a + at) != morf__load32((const uint8_t *)b + at))
            return false;
    return true;
}

bool morf__shape_change(const morf_prim *old, const morf_prim *now, morf_area changed[2])
{
    if (old->kind != MORF_PRIM_SHAPE || !old->with.code->change || !morf__same_records(old, now, 1))
        return false;
    size_t count = morf__run_records(old, SIZE_MAX);
    return count == morf__run_records(now, SIZE_MAX) &&
           morf__same_records(old + 2, now + 2, count - 2) &&
           old->with.code->change(old, now, changed);
}
