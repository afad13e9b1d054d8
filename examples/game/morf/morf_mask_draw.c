/* Draws all from a MASK record to its UNMASK. The scratch memory is shared out among the masks that
 * are in force together, which sets the size of a tile; the records are gone through for each. */
#include "morf_areas.h"
#include "morf_mask.h"

struct group {
    const morf_prim *first, *end;
    const morf_prim *wanted; /* the only record to pass to the output; NULL for all */
    morf_area clip;          /* the scissor at the start */
    unsigned depth;
};

/* What a MASK puts aside. */
struct outer {
    const uint8_t *mask;
    uint8_t *alpha;
    morf_area clip;
};

/* The UNMASK that ends the mask last begun before a record, or `end`. */
static const morf_prim *find_unmask(const morf_prim *prim, const morf_prim *end)
{
    for (int open = 1; ++prim < end;) {
        open += (prim->kind == MORF_PRIM_MASK) - (prim->kind == MORF_PRIM_UNMASK);
        if (open == 0)
            break;
    }
    return prim;
}

static void draw_tile(const struct group *group, morf__sieve *sieve, uint8_t *scratch)
{
    const size_t size = ((size_t)morf__area_pixels(&sieve->tile) + 3) / 4 * 4;
    struct outer outers[MORF__MASK_DEPTH];
    unsigned depth = 0, hidden_from = 0; /* the depth of a mask that hides the tile, or 0 */
    morf_area clip = group->clip, area;
    sieve->mask = sieve->alpha = NULL;
    for (const morf_prim *prim = group->first; prim < group->end; prim++) {
        if (prim->kind == MORF_PRIM_SCISSOR) {
            clip = prim->with.scissor;
        } else if (prim->kind == MORF_PRIM_MASK) {
            const morf_prim *unmask =
                group->wanted && !sieve->alpha ? find_unmask(prim, group->end) : group->end;
            if (depth == MORF__MASK_DEPTH)
                return;
            if (group->wanted && unmask < group->wanted) {
                prim = unmask;
                continue;
            }
            outers[depth] = (struct outer){sieve->mask, sieve->alpha, clip};
            sieve->mask = NULL;
            sieve->alpha = scratch + depth++ * size;
            for (size_t i = 0; i < size; i += 4)
                morf__store32(sieve->alpha + i, 0);
            clip = sieve->tile;
        } else if (prim->kind == MORF_PRIM_MASKED && depth > 0) {
            const struct outer *outer = &outers[depth - 1];
            uint8_t *levels = scratch + (depth - 1) * size;
            if (hidden_from == 0 &&
                !morf__finish_mask(levels, size, (prim->flags & MORF__IS_INVERTED) != 0,
                                   outer->mask))
                hidden_from = depth;
            sieve->mask = levels;
            sieve->alpha = outer->alpha;
            clip = outer->clip;
        } else if (prim->kind == MORF_PRIM_UNMASK && depth > 0) {
            hidden_from = hidden_from == depth ? 0 : hidden_from;
            sieve->mask = outers[--depth].mask;
        } else if (hidden_from == 0 && (sieve->alpha || !group->wanted || prim == group->wanted) &&
                   morf__run_records(prim, (size_t)(group->end - prim)) != 0 &&
                   morf__record_bounds(&area, prim, 2) &&
                   morf__area_intersect(&area, &sieve->tile) &&
                   (prim == group->wanted || morf__area_intersect(&area, &clip))) {
            morf__sieve_record(sieve, prim, area);
        }
    }
}

static MORF__NOINLINE void draw_tiles(const struct group *group, morf__output *output,
                                      morf_area area)
{
    uint32_t scratch[MORF_SHAPE_SCRATCH / sizeof(uint32_t)];
    /* Each tile costs a walk over every outline, so it is as near to square as a band allows. */
    const uint32_t room = morf__divide(sizeof scratch / 4, group->depth) * 4;
    int32_t rows = morf__lesser(area.y1 - area.y0, room > 4096 ? 32 : 8);
    int32_t width = morf__lesser(area.x1 - area.x0, (int32_t)morf__divide(room, (uint32_t)rows));
    rows = (int32_t)morf__divide(room, (uint32_t)width);
    morf__sieve sieve;
    morf_area *tile = &sieve.tile;
    morf__sieve_start(&sieve, output);
    for (tile->y0 = area.y0; tile->y0 < area.y1; tile->y0 = tile->y1) {
        tile->y1 = (int16_t)morf__lesser(tile->y0 + rows, area.y1);
        for (tile->x0 = area.x0; tile->x0 < area.x1; tile->x0 = tile->x1) {
            tile->x1 = (int16_t)morf__lesser(tile->x0 + width, area.x1);
            draw_tile(group, &sieve, (uint8_t *)scratch);
        }
    }
}

/* Finds the group's end and depth, and follows the scissor there. Bounds what it draws on `view`,
 * and returns false if that is nothing. */
static bool survey(struct group *group, const morf_area **clip, const morf_area *view,
                   morf_area *drawn)
{
    unsigned depth = 0, making = 0;
    bool draws = false;
    const morf_prim *prim = group->first;
    group->clip = **clip;
    group->depth = 1;
    do {
        morf_area area;
        depth += (unsigned)(prim->kind == MORF_PRIM_MASK) - (prim->kind == MORF_PRIM_UNMASK);
        making += (unsigned)(prim->kind == MORF_PRIM_MASK) - (prim->kind == MORF_PRIM_MASKED);
        group->depth = depth > group->depth && depth <= MORF__MASK_DEPTH ? depth : group->depth;
        if (making == 0 && prim->kind == MORF_PRIM_SCISSOR)
            *clip = &prim->with.scissor;
        if (making == 0 && view && morf__record_bounds(&area, prim, (size_t)(group->end - prim)) &&
            morf__area_intersect(&area, view) && morf__area_intersect(&area, *clip)) {
            if (draws)
                morf__area_unite(&area, drawn);
            *drawn = area;
            draws = true;
        }
    } while (++prim < group->end && depth > 0);
    group->end = prim;
    return draws;
}

static size_t draw_group(const morf_surface *surface, const morf_area **clip,
                         const morf_prim *first, size_t count, const morf__loops *loops)
{
    static const morf_area unclipped = {0, 0, MORF_SCREEN_MAX, MORF_SCREEN_MAX};
    struct group group;
    morf_area area,
        view = {(int16_t)surface->x, (int16_t)surface->y, (int16_t)(surface->x + surface->width),
                (int16_t)(surface->y + surface->height)};
    group.first = first;
    group.end = first + count;
    group.wanted = NULL;
    *clip = *clip ? *clip : &unclipped;
    if (survey(&group, clip, &view, &area)) {
        morf__output output;

        output.texels = NULL;
        output.surface = surface;
        output.loops = loops;
        draw_tiles(&group, &output, area);
    }
    return (size_t)(group.end - first);
}

static void render_masked(morf__output *output, const morf_prim *first, const morf_prim *wanted)
{
    struct group group;
    const morf_area *clip = &output->canvas.area;
    group.first = first;
    group.end = wanted + morf__run_records(wanted, SIZE_MAX);
    group.wanted = wanted;
    survey(&group, &clip, NULL, NULL);
    draw_tiles(&group, output, output->canvas.area);
}

const morf__code morf__mask_code = {
    .draw = draw_group, .render = render_masked, .patcher = MORF__CODE_PATCHER};
