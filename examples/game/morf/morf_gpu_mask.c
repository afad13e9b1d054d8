/* The levels of the masks in force, in one cell. Each mask that is being made has a plane. */
#include "morf_gpu_parts.h"
#include "morf_mask.h"

/* Where a record's alpha goes, and what holds it back. */
struct layer {
    uint8_t *alpha;      /* the plane being made, or NULL */
    const uint8_t *mask; /* NULL if none is in force */
    morf_area clip;
};

struct stack {
    morf_gpu *gpu;
    morf_area cell;
    struct layer now, outers[MORF__GPU_MASKS];
    unsigned depth;
};

static void add_record(const struct stack *stack, const morf_prim *prim)
{
    morf_gpu *gpu = stack->gpu;
    const struct layer *now = &stack->now;
    const morf_area cell = stack->cell;
    morf_area area = morf__gpu_bounds(gpu, prim);
    if (!morf__area_intersect(&area, &cell) || !morf__area_intersect(&area, &now->clip))
        return;
    morf__gpu_render(gpu, prim, area);
    const bool has_texels = morf__has_texels(prim);
    for (unsigned pass = 0, passes = 1; pass < passes; pass++) {
        morf__brush brush;
        size_t from = 0;
        passes = morf__smooth_brush(&brush, prim, pass);
        for (int32_t y = area.y0; y < area.y1; y++) {
            int32_t to = (y - cell.y0) * (cell.x1 - cell.x0) + area.x0 - cell.x0;
            for (int32_t x = area.x0; x < area.x1; x++, from++, to++) {
                uint32_t level = has_texels ? gpu->texels[from] >> 24 : gpu->levels[from];
                level = now->mask ? level * now->mask[to] >> 7 : level;
                morf__add_alpha(&now->alpha[to], level * (brush.color >> 24) >> 7);
            }
        }
    }
}

static uint8_t *plane_of(const struct stack *stack, unsigned depth)
{
    return &stack->gpu->planes[(size_t)depth * MORF__GPU_CELL_AREA];
}

/* False if the masks are too deep. */
static bool take_record(struct stack *stack, const morf_prim *prim, size_t left)
{
    const size_t size = (size_t)morf__area_pixels(&stack->cell);
    if (prim->kind == MORF_PRIM_MASK) {
        if (stack->depth == MORF__GPU_MASKS)
            return false;
        stack->outers[stack->depth] = stack->now;
        stack->now = (struct layer){plane_of(stack, stack->depth++), NULL, stack->cell};
        MORF__FILL(stack->now.alpha, 0, size);
    } else if (prim->kind == MORF_PRIM_MASKED && stack->depth > 0) {
        uint8_t *plane = plane_of(stack, stack->depth - 1);
        stack->now = stack->outers[stack->depth - 1];
        morf__finish_mask(plane, size, (prim->flags & MORF__IS_INVERTED) != 0, stack->now.mask);
        stack->now.mask = plane;
    } else if (prim->kind == MORF_PRIM_UNMASK && stack->depth > 0) {
        stack->now.mask = stack->outers[--stack->depth].mask;
    } else if (prim->kind == MORF_PRIM_SCISSOR) {
        stack->now.clip = morf__gpu_enlarged(stack->gpu, prim->with.scissor);
    } else if (stack->now.alpha && morf__run_records(prim, left) != 0 &&
               (prim->kind <= MORF_PRIM_QUAD || prim->kind == MORF_PRIM_SHAPE)) {
        add_record(stack, prim);
    }
    return true;
}

const uint8_t *morf__gpu_mask_levels(morf_gpu *gpu, morf_area cell)
{
    struct stack stack = {.gpu = gpu, .cell = cell};
    for (const morf__gpu_mask *mask = gpu->masks; mask < gpu->masks + gpu->mask_count; mask++)
        for (const morf_prim *prim = mask->first; prim < mask->end; prim++)
            if (!take_record(&stack, prim, (size_t)(mask->end - prim)))
                return NULL;
    return stack.now.mask;
}
