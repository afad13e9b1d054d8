/* Opaque rectangles, and what they leave to be drawn. */
#include "morf_passes.h"

/* A smaller one saves less than it takes to test each object against it. */
enum { LEAST_PIXELS = 256 };

struct finder {
    morf__pass pass;
    morf__cover_set *set;
    uint32_t rank;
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

/* A cover that a later one hides gives up its place; or else the smallest does, to a larger. */
static struct morf__cover *place_for(morf__cover_set *set, const morf_area *area, uint32_t rank)
{
    struct morf__cover *smallest = NULL;
    int32_t least = morf__area_pixels(area);
    for (struct morf__cover *old = set->covers; old < set->covers + set->count; old++) {
        morf_area common = old->area;
        int32_t pixels = morf__area_pixels(&common);
        if (old->rank < rank && morf__area_intersect(&common, area) &&
            morf__area_pixels(&common) == pixels)
            return old;
        if (pixels < least) {
            least = pixels;
            smallest = old;
        }
    }
    return set->count < MORF__COVERS ? &set->covers[set->count++] : smallest;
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
        struct morf__cover *cover = place_for(finder->set, &area, finder->rank);
        if (cover) {
            cover->area = area;
            cover->rank = finder->rank;
        }
    }
}

static bool admit(morf_pen *pen, unsigned object, unsigned pri)
{
    struct finder *finder = (struct finder *)pen->stream;
    unsigned mark;
    const morf__item *item = morf__item_of(&finder->pass, object, &mark);
    if (!(item->traits & MORF__MAY_COVER))
        return false;
    drain(pen);
    finder->rank = morf__rank(finder->pass.job, object, pri);
    morf_area seen = pen->stream->view;
    return morf__cut_to_reach(&seen, pen, item);
}

void morf__find_covers(morf__cover_set *set, const morf__refresh *job, const morf_area *area)
{
    static const morf__pass_kind finding = {admit, drain, morf__knows_no_text, false};
    struct finder finder;
    finder.pass.stream.view = *area;
    finder.set = set;
    set->count = 0;
    if (morf__area_pixels(area) >= LEAST_PIXELS)
        morf__walk(&finder.pass, &finding, job);
}

/* Takes off the end of a span that another has. */
MORF__INLINE void cut_end(int16_t *first, int16_t *end, int16_t low, int16_t high)
{
    if (low <= *first && high > *first)
        *first = high;
    else if (high >= *end && low < *end)
        *end = low;
}

bool morf__cut_to_uncovered(morf_area *area, const morf__cover_set *set, uint32_t rank)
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
