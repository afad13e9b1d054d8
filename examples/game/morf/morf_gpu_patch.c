/* A GPU has no smooth edges and no masks that equal the rasterizer's. So their pixels are worked
 * out in software, a cell at a time, and each cell stays in a page while it does not change.
 *
 * Most cells of a large shape take no room: one of a single colour is a solid rectangle, and one
 * whose rows or columns are all alike keeps just one of them. */
#include "morf_gpu_parts.h"
#include "morf_patch_key.h"

#define MIXED 255 /* for a mask's level in a cell */

struct patch {
    morf_gpu *gpu;
    const morf_prim *prim;
    uint64_t key;
    morf__gpu_pass passes[MORF__GPU_PASSES];
    unsigned pass_count;
};

static unsigned most_alpha_of(morf_gpu *gpu, const morf_prim *prim)
{
    unsigned most = 128;
    if (prim->kind == MORF_PRIM_SHAPE && morf__gradient_part(prim)) {
        morf__gradient_head head;
        morf__color_stop stops[MORF__STOPS_MAX];
        const morf_prim *next =
            morf__get_data(&head, morf__gradient_part(prim), sizeof head, MORF__DATA_SIZE);
        morf__get_data(stops, next, head.count * sizeof *stops, MORF__PAIRS_SIZE);
        for (uint32_t i = 0; i < head.count; i++)
            most = stops[i].color.a > most ? stops[i].color.a : most;
    } else if (prim->kind != MORF_PRIM_SHAPE && morf__has_texels(prim) &&
               !morf__ignores_alpha(prim)) {
        most = prim->color.a;
        if (prim->kind == MORF_PRIM_LINE && prim->with.end_color.a > most)
            most = prim->with.end_color.a;
        else if (prim->kind > MORF_PRIM_LINE && prim->image)
            most = most * (morf__gpu_range_of(gpu, prim).most >> 24) >> 7;
    }
    return most;
}

static void plan(struct patch *patch)
{
    morf_gpu *gpu = patch->gpu;
    const morf_prim *prim = patch->prim;
    const bool has_texels = morf__has_texels(prim);
    const bool has_color = has_texels && prim->kind != MORF_PRIM_SHAPE;
    patch->pass_count =
        morf__gpu_plan(gpu, prim, has_color ? MORF__NEUTRAL : morf__rgba_at(&prim->color),
                       has_texels ? MORF__GPU_FINISHED : MORF__GPU_COVERAGE,
                       most_alpha_of(gpu, prim), patch->passes);
    patch->key = morf__patch_key((uint32_t)gpu->scale, prim);
}

static uint64_t key_in(uint64_t key, morf_area cell)
{
    return morf__fingerprint(key, &cell, sizeof cell);
}

static uint64_t mask_key(const morf_gpu *gpu, morf_area cell)
{
    uint64_t key = gpu->masks[gpu->mask_count - 1].key;
    return key_in(morf__fingerprint(key, &gpu->scale, sizeof gpu->scale), cell);
}

/* What the masks let through in all of a cell, or MIXED. If that has to be worked out, it also
 * gives the levels. */
static unsigned mask_level(morf_gpu *gpu, morf_area cell, const uint8_t **levels)
{
    const uint64_t key = mask_key(gpu, cell);
    morf__gpu_slot *slot = morf__gpu_find(gpu, key);
    if (slot)
        return slot->is.words[0];
    const uint8_t *mask = *levels = morf__gpu_mask_levels(gpu, cell);
    unsigned level = mask ? *mask : 0;
    for (int32_t i = morf__area_pixels(&cell); mask && level != MIXED && i-- > 0;)
        level = mask[i] == level ? level : MIXED;
    morf__gpu_add(gpu, key)->is.words[0] = level;
    return level;
}

/* Leaves a cell's pixels in gpu->texels. */
static void render(const struct patch *patch, morf_area cell, const uint8_t *mask)
{
    morf_gpu *gpu = patch->gpu;
    const int32_t size = morf__area_pixels(&cell);
    morf__gpu_render(gpu, patch->prim, cell);
    if (morf__has_texels(patch->prim)) {
        for (int32_t i = 0; mask && i < size; i++)
            gpu->texels[i] =
                (gpu->texels[i] & 0xFFFFFF) | (gpu->texels[i] >> 24) * mask[i] >> 7 << 24;
        return;
    }
    for (int32_t i = 0; mask && i < size; i++)
        gpu->levels[i] = (uint8_t)((gpu->levels[i] * mask[i] + 64) >> 7);
    for (int32_t i = 0; i < size; i++)
        gpu->texels[i] = (MORF__NEUTRAL & 0xFFFFFF) | (uint32_t)gpu->levels[i] << 24;
}

/* Whether each of `count` texels is the same as that `distance` before it. */
static bool repeats(const morf__rgba *texels, int32_t count, int32_t distance)
{
    morf__rgba differences = 0;
    for (int32_t i = 0; i < count; i++)
        differences |= texels[i] ^ texels[i - distance];
    return differences == 0;
}

static const morf__gpu_slot *store(morf_gpu *gpu, uint64_t key, morf_area cell,
                                   const morf__gpu_coat *coat)
{
    const int32_t stride = cell.x1 - cell.x0;
    int32_t width = 1, height = 1;
    for (int32_t y = 1; y < cell.y1 - cell.y0 && height == 1; y++)
        height = repeats(&gpu->texels[y * stride], stride, stride) ? 1 : cell.y1 - cell.y0;
    for (int32_t y = 0; y < height && width == 1; y++)
        width = repeats(&gpu->texels[y * stride + 1], stride - 1, 1) ? 1 : stride;

    morf__gpu_slot *slot = morf__gpu_add(gpu, key);
    if (width * height == 1) {
        slot->is.words[0] = gpu->texels[0];
        return slot;
    }
    morf__gpu_make_room(gpu, slot, (int)width, (int)height, true);
    morf_color *next = gpu->outgoing, coated = morf__gpu_coated(coat, 0);
    morf__rgba last = 0;
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            if (gpu->texels[y * stride + x] != last) {
                last = gpu->texels[y * stride + x];
                coated = morf__gpu_coated(coat, last);
            }
            *next++ = coated;
        }
    }
    gpu->setup.upload(gpu->setup.data, slot->page, slot->is.area, gpu->outgoing);
    return slot;
}

/* For the pixels from `skip` in along a cell's side, which has these texels. */
static morf__gpu_ramp ramp_over(int32_t first, int32_t end, int32_t skip, int32_t pixels)
{
    const int32_t step = end - first > 1 ? MORF_GPU_TEXEL : 0;
    const int32_t start = first * MORF_GPU_TEXEL + MORF_GPU_TEXEL / 2 + skip * step;
    morf__gpu_ramp ramp = {start, start + (pixels - 1) * step, step};
    return ramp;
}

static void put_cell(morf_gpu *gpu, const morf__gpu_slot *slot, const morf__gpu_pass *pass,
                     morf_area cell, morf_area shown)
{
    if (slot->shelf == 0) {
        morf__gpu_put_solid(gpu, shown, pass, slot->is.words[0]);
        return;
    }
    const morf_area *texels = &slot->is.area;
    const morf__gpu_ramp ramps[2] = {
        ramp_over(texels->x0, texels->x1, shown.x0 - cell.x0, shown.x1 - shown.x0),
        ramp_over(texels->y0, texels->y1, shown.y0 - cell.y0, shown.y1 - shown.y0)};
    morf__gpu_put_pixels(gpu, shown, pass, slot, ramps, MORF__GPU_EITHER);
}

static void draw_cell(const struct patch *patch, morf_area cell, morf_area shown)
{
    morf_gpu *gpu = patch->gpu;
    const uint8_t *mask = NULL;
    const unsigned level = gpu->mask_count > 0 ? mask_level(gpu, cell, &mask) : MORF__COVERED;
    if (level == 0 ||
        (level == MORF__COVERED && gpu->mask_count > 0 && patch->prim->kind != MORF_PRIM_SHAPE &&
         morf__gpu_draw_figure(gpu, patch->prim, shown)))
        return;
    const bool is_masked = level != MORF__COVERED;
    const uint64_t cell_key = key_in(patch->key ^ (is_masked ? mask_key(gpu, cell) : 0), cell);
    bool is_rendered = false;
    for (const morf__gpu_pass *pass = patch->passes; pass < patch->passes + patch->pass_count;
         pass++) {
        const uint64_t key = morf__fingerprint(cell_key, &pass->coat, sizeof pass->coat);
        const morf__gpu_slot *slot = morf__gpu_find(gpu, key);
        if (!slot && !is_rendered) {
            render(patch, cell, !is_masked ? NULL : mask ? mask : morf__gpu_mask_levels(gpu, cell));
            is_rendered = true;
        }
        put_cell(gpu, slot ? slot : store(gpu, key, cell, &pass->coat), pass, cell, shown);
    }
}

void morf__gpu_draw_patch(morf_gpu *gpu, const morf_prim *prim, morf_area clip)
{
    struct patch patch = {.gpu = gpu, .prim = prim};
    morf_area bounds = morf__gpu_bounds(gpu, prim);
    const morf_area target = morf__gpu_area(0, 0, gpu->view.x1, gpu->view.y1);
    if (!morf__area_intersect(&bounds, &target) || !morf__area_intersect(&clip, &bounds))
        return;
    plan(&patch);
    /* The cells do not depend on the scissor, so that it can move with no upload. */
    for (int32_t y = clip.y0 - (clip.y0 - bounds.y0) % MORF__GPU_CELL;
         y < clip.y1 && patch.pass_count > 0; y += MORF__GPU_CELL) {
        for (int32_t x = clip.x0 - (clip.x0 - bounds.x0) % MORF__GPU_CELL; x < clip.x1;
             x += MORF__GPU_CELL) {
            morf_area cell = morf__gpu_area(x, y, x + MORF__GPU_CELL, y + MORF__GPU_CELL);
            morf_area shown = clip;
            morf__area_intersect(&cell, &bounds);
            morf__area_intersect(&shown, &cell);
            draw_cell(&patch, cell, shown);
        }
    }
}
