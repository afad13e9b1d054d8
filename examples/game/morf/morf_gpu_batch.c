/* Gathers triangles into batches. Only a change that matters starts a new one: every page has white
 * for solid colours, upright rectangles come cut to their scissor, and many suit either filter.
 *
 * Two batches are open at a time. A quad may join the earlier if it is clear of all in the later.
 */
#include "morf_gpu_parts.h"

static void send(morf_gpu *gpu, morf_gpu_batch *batch)
{
    if (batch->count == 0)
        return;
    morf__gpu_begin_page(gpu, batch->page);
    gpu->setup.draw(gpu->setup.data, batch);
    batch->count = 0;
}

void morf__gpu_flush(morf_gpu *gpu)
{
    send(gpu, &gpu->batches[!gpu->later].batch);
    send(gpu, &gpu->batches[gpu->later].batch);
}

static bool can_join(const morf__gpu_open_batch *open, const morf__gpu_quad *quad,
                     enum morf_gpu_blend blend)
{
    const morf_gpu_batch *batch = &open->batch;
    morf_area wanted = quad->bounds, given = quad->bounds;
    return batch->count > 0 && batch->count + 6 <= MORF_GPU_BATCH_MAX && blend == batch->blend &&
           (!quad->slot || !open->has_page || quad->slot->page == batch->page) &&
           (quad->filter == MORF__GPU_EITHER || !open->has_filter ||
            (quad->filter == MORF__GPU_LINEAR) == batch->linear) &&
           morf__area_intersect(&wanted, &quad->clip) &&
           morf__area_intersect(&given, &batch->scissor) && morf__gpu_contains(wanted, given) &&
           morf__gpu_contains(given, wanted);
}

static bool is_clear_of(const morf__gpu_open_batch *open, morf_area bounds)
{
    if (open->batch.count > 6 * MORF__GPU_NOTED_QUADS)
        return false;
    for (size_t i = 0; i * 6 < open->batch.count; i++) {
        morf_area both = bounds;
        if (morf__area_intersect(&both, &open->bounds[i]))
            return false;
    }
    return true;
}

static morf__gpu_open_batch *batch_for(morf_gpu *gpu, const morf__gpu_quad *quad,
                                       enum morf_gpu_blend blend)
{
    morf__gpu_open_batch *later = &gpu->batches[gpu->later], *open = &gpu->batches[!gpu->later];
    if (can_join(later, quad, blend))
        return later;
    if (can_join(open, quad, blend) && is_clear_of(later, quad->bounds))
        return open;
    morf_area shown = quad->bounds;
    morf__area_intersect(&shown, &gpu->view);
    send(gpu, &open->batch);
    gpu->later = !gpu->later;
    open->batch.vertices = open->vertices;
    open->batch.page = 0;
    open->batch.linear = open->has_page = open->has_filter = false;
    open->batch.blend = blend;
    open->batch.scissor = morf__gpu_contains(quad->clip, shown) ? gpu->view : quad->clip;
    return open;
}

static uint8_t product(unsigned a, unsigned b)
{
    return (uint8_t)((a * b * 257 + 32896) >> 16);
}

void morf__gpu_put_quad(morf_gpu *gpu, const morf__gpu_quad *quad, const morf__gpu_pass *pass,
                        morf__rgba solid_texel)
{
    static const uint8_t strip[6] = {0, 1, 2, 1, 3, 2};
    morf_color color = pass->color;
    if (!quad->slot) {
        morf_color texel = morf__gpu_coated(&pass->coat, solid_texel);
        color = (morf_color){product(color.r, texel.r), product(color.g, texel.g),
                             product(color.b, texel.b), product(color.a, texel.a)};
    }
    if (color.a == 0)
        return;
    morf__gpu_open_batch *open = batch_for(gpu, quad, pass->blend);
    morf_gpu_batch *batch = &open->batch;
    if (batch->count < 6 * MORF__GPU_NOTED_QUADS)
        open->bounds[batch->count / 6] = quad->bounds;
    if (quad->slot) {
        open->has_page = true;
        batch->page = quad->slot->page;
    }
    if (quad->filter != MORF__GPU_EITHER) {
        open->has_filter = true;
        batch->linear = quad->filter == MORF__GPU_LINEAR;
    }
    for (int i = 0; i < 6; i++) {
        const morf__gpu_corner *corner = &quad->corners[strip[i]];
        open->vertices[batch->count++] =
            (morf_gpu_vertex){corner->x, corner->y, quad->slot ? corner->u : MORF__GPU_WHITE,
                              quad->slot ? corner->v : MORF__GPU_WHITE, color};
    }
}

static void place_on(morf__gpu_quad *quad, morf_area area)
{
    quad->bounds = quad->clip = area;
    for (int i = 0; i < 4; i++) {
        quad->corners[i].x = (i % 2 ? area.x1 : area.x0) * MORF_GPU_PIXEL;
        quad->corners[i].y = (i / 2 ? area.y1 : area.y0) * MORF_GPU_PIXEL;
    }
}

static int32_t edge_of(const morf__gpu_ramp *ramp, bool is_far)
{
    return is_far ? ramp->last + ramp->step / 2 : ramp->first - ramp->step / 2;
}

void morf__gpu_put_pixels(morf_gpu *gpu, morf_area area, const morf__gpu_pass *pass,
                          const morf__gpu_slot *slot, const morf__gpu_ramp ramps[2],
                          enum morf__gpu_filter filter)
{
    morf__gpu_quad quad;
    quad.slot = slot;
    quad.filter = filter;
    place_on(&quad, area);
    for (int i = 0; i < 4; i++) {
        quad.corners[i].u = edge_of(&ramps[0], i % 2 != 0);
        quad.corners[i].v = edge_of(&ramps[1], i / 2 != 0);
    }
    morf__gpu_put_quad(gpu, &quad, pass, 0);
}

void morf__gpu_put_solid(morf_gpu *gpu, morf_area area, const morf__gpu_pass *pass,
                         morf__rgba texel)
{
    morf__gpu_quad quad = {.slot = NULL, .filter = MORF__GPU_EITHER};
    place_on(&quad, area);
    morf__gpu_put_quad(gpu, &quad, pass, texel);
}
