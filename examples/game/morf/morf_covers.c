/* Opaque rectangles, and what they leave to be drawn. */
#include "morf_passes.h"

/* A smaller one saves less than it takes to test each object against it. */
enum { LEAST_PIXELS = 256 };

struct finder {
    morf__pass pass;
    morf__cover_set *set;
};

/* Whether every texel has this alpha. The art says so itself, since a bank may bring other art. */
static bool all_texels_have(const morf_prim *sprite, uint8_t alpha)
{
    unsigned format = morf_image_format(sprite->image);
    if (format == MORF_PSMCT16)
        return morf_image_alpha(sprite->image, false) == alpha &&
               morf_image_alpha(sprite->image, true) == alpha;
    for (unsigned i = morf_format_colors(format); i > 0; i--) {
        if (sprite->palette[i - 1].a != alpha)
            return false;
    }
    return format != MORF_PSMCT32;
}

static bool is_opaque(const morf_prim *prim)
{
    bool replaces = prim->blend == MORF_BLEND_OFF
                        ? prim->color.a > 0
                        : prim->blend == MORF_BLEND_NORMAL && prim->color.a == 128;
    return replaces && (!prim->image || all_texels_have(prim, 128));
}

/* The smallest gives up its place to one that is no smaller; and of equals, the lowest. */
static struct morf__cover *place_for(morf__cover_set *set, int32_t pixels, uint32_t rank)
{
    if (set->count < MORF__COVERS)
        return &set->covers[set->count++];
    struct morf__cover *least = NULL;
    for (struct morf__cover *old = set->covers; old < set->covers + MORF__COVERS; old++) {
        int32_t size = morf__area_pixels(&old->area);
        if (size < pixels || (size == pixels && old->rank < rank)) {
            pixels = size;
            rank = old->rank;
            least = old;
        }
    }
    return least;
}

static void drain(morf_pen *pen)
{
    const struct finder *finder = (const struct finder *)pen->stream;
    if (pen->stream->masked) {
        pen->next = pen->stream->masked;
        return;
    }
    while (pen->next > finder->pass.job->records) {
        const morf_prim *prim = --pen->next;
        morf_area area;
        if (prim->kind != MORF_PRIM_SPRITE || !morf__record_bounds(&area, prim, 1) ||
            !morf__area_intersect(&area, &pen->clip) ||
            !morf__area_intersect(&area, &pen->stream->view) ||
            morf__area_pixels(&area) < LEAST_PIXELS || !is_opaque(prim))
            continue;
        struct morf__cover *cover =
            place_for(finder->set, morf__area_pixels(&area), finder->pass.rank);
        if (cover) {
            cover->area = area;
            cover->rank = finder->pass.rank;
        }
    }
}

/* Takes off the end of a span that another has. */
MORF__INLINE void cut_end(int16_t *first, int16_t *end, int16_t low, int16_t high)
{
    if (low <= *first && high > *first)
        *first = high;
    else if (high >= *end && low < *end)
        *end = low;
}

static bool cut_to_uncovered(morf_area *area, const morf__cover_set *set, uint32_t rank)
{
    for (const struct morf__cover *cover = set->covers; cover < set->covers + set->count; cover++) {
        const morf_area *over = &cover->area;
        if (cover->rank <= rank)
            continue;
        if (over->y0 <= area->y0 && over->y1 >= area->y1)
            cut_end(&area->x0, &area->x1, over->x0, over->x1);
        else if (over->x0 <= area->x0 && over->x1 >= area->x1)
            cut_end(&area->y0, &area->y1, over->y0, over->y1);
        if (area->x0 >= area->x1)
            return false;
    }
    return true;
}

/* Adds those that hide the most of an area of the layout. */
void morf__find_covers(morf__cover_set *set, const morf__refresh *job, const morf_area *area)
{
    struct finder finder;
    finder.pass.stream.drain = drain;
    finder.pass.stream.area = *area;
    finder.pass.traits = MORF__MAY_COVER;
    finder.pass.take = NULL;
    finder.set = set;
    set->cut = cut_to_uncovered;
    if (morf__area_pixels(area) >= LEAST_PIXELS)
        morf__walk(&finder.pass, job, NULL);
}
