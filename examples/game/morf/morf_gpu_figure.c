/* Points, lines, sprites and quads, which a GPU draws by itself. */
#include "morf_gpu_parts.h"

/* Up to so many pixels, a patch stands in where the GPU's filter would give other colours. */
#define EXACT_PIXELS (1 << 19)

/* Less than the GS can tell apart, but enough to decide where a GPU's rounding would. */
#define TEXEL_NUDGE (MORF_GPU_TEXEL / 1024)
#define PIXEL_NUDGE (MORF_GPU_PIXEL / 256)

/* The GS rounds a filter's place down to 1/16 texel: on average, by this. */
#define FILTER_LAG (MORF_GPU_TEXEL / 32)

struct figure {
    morf_gpu *gpu;
    const morf_prim *prim;
    morf__gpu_corner corners[4];
    morf_area bounds, clip;
    morf_area shown; /* where those two meet */
    morf__gpu_reader reader;
    morf_area texels; /* that the corners span */
};

static void draw_run(const morf__gpu_runs *runs, morf_area pixels, morf__rgba color)
{
    morf__gpu_pass passes[MORF__GPU_PASSES];
    unsigned count = morf__gpu_plan(runs->gpu, runs->prim, color, MORF__GPU_SOLID, 128, passes);
    for (unsigned i = 0; i < count; i++)
        morf__gpu_put_solid(runs->gpu, pixels, &passes[i], MORF__NEUTRAL);
}

/* A centre that is on a top or left edge must be inside, whichever way up the target is. */
static int32_t off_centres(int32_t place)
{
    return (place + MORF_GPU_PIXEL / 2) % MORF_GPU_PIXEL == 0 ? place - PIXEL_NUDGE : place;
}

static void draw_quad(struct figure *it, const morf__gpu_pass *pass)
{
    const morf__gpu_reader *reader = &it->reader;
    morf__gpu_quad quad = {.filter = MORF__GPU_EITHER, .bounds = it->bounds, .clip = it->clip};
    int32_t nudge = TEXEL_NUDGE;
    if (it->prim->image) {
        bool is_linear = it->prim->flags & MORF_PRIM_LINEAR || reader->fineness > 1;
        quad.slot = morf__gpu_fetch(it->gpu, reader, it->texels, &pass->coat);
        quad.filter = is_linear ? MORF__GPU_LINEAR : MORF__GPU_NEAREST;
        if (is_linear && it->gpu->scale == MORF_FIXED(1) && it->corners[0].y != it->corners[1].y &&
            it->corners[0].x != it->corners[1].x)
            nudge = -FILTER_LAG;
    }
    for (int i = 0; i < 4; i++) {
        const morf__gpu_corner *from = &it->corners[i];
        morf__gpu_corner *to = &quad.corners[i];
        to->x = off_centres(from->x);
        to->y = off_centres(from->y);
        if (quad.slot) {
            to->u = (from->u - it->texels.x0 * MORF_GPU_TEXEL) * reader->fineness +
                    (quad.slot->is.area.x0 + 1) * MORF_GPU_TEXEL + nudge;
            to->v = (from->v - it->texels.y0 * MORF_GPU_TEXEL) * reader->fineness +
                    (quad.slot->is.area.y0 + 1) * MORF_GPU_TEXEL + nudge;
        }
    }
    morf__gpu_put_quad(it->gpu, &quad, pass, MORF__NEUTRAL);
}

/* One axis of a sprite. */
struct side {
    int32_t start, end; /* on the target */
    int32_t from, to;   /* in the image */
};

static struct side side_of(const struct figure *it, int axis)
{
    const morf__gpu_corner *a = &it->corners[0], *b = &it->corners[1];
    return axis == 0 ? (struct side){a->x, b->x, a->u, b->u}
                     : (struct side){a->y, b->y, a->v, b->v};
}

/* From the first of some texels, and in the reader's fineness. */
static morf__gpu_ramp ramp_of(const struct figure *it, int axis, morf_area pixels, morf_area texels)
{
    const struct side side = side_of(it, axis);
    const int32_t first = axis ? pixels.y0 : pixels.x0, end = axis ? pixels.y1 : pixels.x1;
    const int32_t origin = (axis ? texels.y0 : texels.x0) * MORF_GPU_TEXEL;
    int32_t ends[2];
    for (int i = 0; i < 2; i++)
        ends[i] =
            (morf__gpu_at_pixel(side.start, side.end, side.from, side.to, i ? end - 1 : first) -
             origin) *
            it->reader.fineness;
    return morf__gpu_ramp_between(ends[0], ends[1], end - first);
}

static bool is_texel_for_pixel(const morf__gpu_ramp *ramp)
{
    return ramp->step == 0 || morf__distance(ramp->step, 0) == MORF_GPU_TEXEL;
}

static bool is_on_centres(const morf__gpu_ramp *ramp)
{
    return ramp->step % MORF_GPU_TEXEL == 0 && ramp->first % MORF_GPU_TEXEL == MORF_GPU_TEXEL / 2;
}

static enum morf__gpu_filter filter_for(const struct figure *it, const morf__gpu_ramp ramps[2])
{
    if (is_on_centres(&ramps[0]) && is_on_centres(&ramps[1]))
        return MORF__GPU_EITHER;
    bool is_resized = !is_texel_for_pixel(&ramps[0]) || !is_texel_for_pixel(&ramps[1]);
    return it->prim->flags & MORF_PRIM_LINEAR || (it->reader.fineness > 1 && is_resized)
               ? MORF__GPU_LINEAR
               : MORF__GPU_NEAREST;
}

/* A large part that slides through its image would be uploaded at each step. With no filter it can
 * be read from the whole image instead, if every sample keeps clear of its edges. */
static bool can_use_whole(const struct figure *it, morf_area whole, const morf__gpu_ramp ramps[2],
                          const morf__gpu_pass *pass)
{
    for (int axis = 0; axis < 2; axis++) {
        int32_t size = axis ? it->texels.y1 - it->texels.y0 : it->texels.x1 - it->texels.x0;
        if (morf__greater(ramps[axis].first, ramps[axis].last) >=
            size * MORF_GPU_TEXEL - 4 * TEXEL_NUDGE)
            return false;
    }
    return it->reader.fineness == 1 && morf__gpu_is_bare(&pass->coat) &&
           morf__gpu_contains(whole, it->texels) &&
           morf__area_pixels(&it->texels) >= morf__area_pixels(&whole) / 16;
}

static void draw_tile(struct figure *it, const morf__gpu_pass *pass, morf_area pixels,
                      morf_area texels)
{
    morf__gpu_ramp ramps[2] = {ramp_of(it, 0, pixels, texels), ramp_of(it, 1, pixels, texels)};
    const enum morf__gpu_filter filter = filter_for(it, ramps);
    const morf_area whole = morf__gpu_area(0, 0, (int32_t)morf_image_width(it->prim->image),
                                           (int32_t)morf_image_height(it->prim->image));
    morf__gpu_reader reader = it->reader;
    morf_area stored = texels;
    if (filter != MORF__GPU_LINEAR && can_use_whole(it, whole, ramps, pass))
        reader.source = stored = whole;
    const morf__gpu_slot *slot = morf__gpu_fetch(it->gpu, &reader, stored, &pass->coat);
    for (int axis = 0; axis < 2; axis++) {
        int32_t shift = axis ? slot->is.area.y0 + texels.y0 - stored.y0
                             : slot->is.area.x0 + texels.x0 - stored.x0;
        shift = (shift + 1) * MORF_GPU_TEXEL;
        if (filter == MORF__GPU_NEAREST)
            shift += TEXEL_NUDGE;
        else if (it->gpu->scale == MORF_FIXED(1))
            shift -= ramps[axis].step % (2 * FILTER_LAG) != 0
                         ? FILTER_LAG
                         : ramps[axis].first % (2 * FILTER_LAG);
        ramps[axis].first += shift;
        ramps[axis].last += shift;
    }
    morf__gpu_put_pixels(it->gpu, pixels, pass, slot, ramps, filter);
}

/* Narrows some pixels to those that show the texels from `first` up to `end`. */
static void narrow(int16_t *low, int16_t *high, struct side side, int32_t first, int32_t end)
{
    int32_t pixels[2];
    for (int i = 0; i < 2; i++) {
        int32_t at =
            morf__clamp((i ? end : first) * MORF_GPU_TEXEL, morf__lesser(side.from, side.to),
                        morf__greater(side.from, side.to));
        pixels[i] =
            morf__gpu_pixel_from(morf__partway(side.start, side.end, morf__distance(side.from, at),
                                               morf__distance(side.from, side.to)));
    }
    if (side.from != side.to) {
        *low = (int16_t)morf__clamp(morf__lesser(pixels[0], pixels[1]), *low, *high);
        *high = (int16_t)morf__clamp(morf__greater(pixels[0], pixels[1]), *low, *high);
    }
}

/* A hi-res copy may be larger than a page, and then goes in tiles. */
static void draw_sprite(struct figure *it, const morf__gpu_pass *pass)
{
    enum { TILE = MORF_GPU_PAGE_SIDE / 4 - 2 };
    const morf_area all = it->texels;
    if (morf__greater(all.x1 - all.x0, all.y1 - all.y0) * it->reader.fineness <= MORF_IMAGE_MAX) {
        draw_tile(it, pass, it->shown, all);
        return;
    }
    const int32_t side = (int32_t)morf__divide(TILE, (uint32_t)it->reader.fineness);
    for (int32_t y = all.y0; y < all.y1; y += side) {
        for (int32_t x = all.x0; x < all.x1; x += side) {
            morf_area pixels = it->shown, tile = morf__gpu_area(x, y, x + side, y + side);
            morf__area_intersect(&tile, &all);
            narrow(&pixels.x0, &pixels.x1, side_of(it, 0), tile.x0, tile.x1);
            narrow(&pixels.y0, &pixels.y1, side_of(it, 1), tile.y0, tile.y1);
            if (pixels.x0 < pixels.x1 && pixels.y0 < pixels.y1)
                draw_tile(it, pass, pixels, tile);
        }
    }
}

static void find_texels(struct figure *it, unsigned corner_count)
{
    int32_t u0 = INT32_MAX, v0 = INT32_MAX, u1 = 0, v1 = 0;
    for (unsigned i = 0; i < corner_count; i++) {
        u0 = morf__lesser(u0, it->corners[i].u);
        v0 = morf__lesser(v0, it->corners[i].v);
        u1 = morf__greater(u1, it->corners[i].u);
        v1 = morf__greater(v1, it->corners[i].v);
    }
    it->texels = morf__gpu_area(u0 / MORF_GPU_TEXEL, v0 / MORF_GPU_TEXEL,
                                morf__greater(u1 - 1, u0) / MORF_GPU_TEXEL + 1,
                                morf__greater(v1 - 1, v0) / MORF_GPU_TEXEL + 1);
    int32_t longest = morf__greater(it->texels.x1 - it->texels.x0, it->texels.y1 - it->texels.y0);
    /* A quad cannot be cut into tiles, so it takes no more of a hi-res copy than a page holds. */
    int32_t finest =
        it->prim->kind == MORF_PRIM_QUAD
            ? (int32_t)morf__divide(MORF__GPU_SIDE_MAX - 2, (uint32_t)morf__greater(longest, 1))
            : INT32_MAX;
    morf__gpu_read_from(&it->reader, it->gpu, it->prim, it->corners, finest);
}

static bool needs_patch(const struct figure *it, const morf__gpu_pass *pass, morf__gpu_range range)
{
    if (!(it->prim->flags & MORF_PRIM_LINEAR) ||
        morf__gpu_filters_alike(&pass->coat, range.most, range.least_alpha))
        return false;
    morf_area in_view = it->bounds;
    morf__area_intersect(&in_view, &it->gpu->view);
    if (morf__area_pixels(&in_view) > EXACT_PIXELS)
        return false;
    if (it->prim->kind == MORF_PRIM_QUAD)
        return true;
    const morf__gpu_ramp ramps[2] = {ramp_of(it, 0, in_view, it->texels),
                                     ramp_of(it, 1, in_view, it->texels)};
    return filter_for(it, ramps) == MORF__GPU_LINEAR;
}

bool morf__gpu_draw_figure(morf_gpu *gpu, const morf_prim *prim, morf_area clip)
{
    struct figure it = {.gpu = gpu, .prim = prim, .clip = clip};
    it.shown = it.bounds = morf__gpu_bounds(gpu, prim);
    if (!morf__area_intersect(&it.shown, &clip))
        return true;
    if (prim->kind <= MORF_PRIM_LINE) {
        morf__gpu_runs runs = {.gpu = gpu, .prim = prim, .area = it.shown, .run = draw_run};
        morf__gpu_scan_line(&runs);
        return true;
    }
    const unsigned corner_count = morf__gpu_corners(gpu, prim, it.corners);
    morf__gpu_range range = {MORF__NEUTRAL, 128};
    if (prim->image) {
        range = morf__gpu_range_of(gpu, prim);
        find_texels(&it, corner_count);
    }
    morf__gpu_pass passes[MORF__GPU_PASSES];
    const unsigned count =
        morf__gpu_plan(gpu, prim, morf__rgba_at(&prim->color),
                       prim->image ? MORF__GPU_IMAGE : MORF__GPU_SOLID, range.most >> 24, passes);
    for (unsigned i = 0; prim->image && i < count; i++)
        if (needs_patch(&it, &passes[i], range))
            return false;
    for (unsigned i = 0; i < count; i++) {
        if (prim->kind == MORF_PRIM_QUAD)
            draw_quad(&it, &passes[i]);
        else if (prim->image)
            draw_sprite(&it, &passes[i]);
        else
            morf__gpu_put_solid(gpu, it.shown, &passes[i], MORF__NEUTRAL);
    }
    return true;
}
