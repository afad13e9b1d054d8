/* Goes through a list, following its scissors and masks. */
#include "morf_gpu_parts.h"

bool morf_gpu_init(morf_gpu *gpu, const morf_gpu_setup *setup)
{
    if (!setup->upload || !setup->draw || setup->page_count - 1 >= MORF_GPU_PAGES_MAX)
        return false;
    MORF__COPY(&gpu->setup, setup, sizeof *setup);
    gpu->batches[0].batch.count = gpu->batches[1].batch.count = gpu->later = 0;
    morf_gpu_forget(gpu);
    return true;
}

/* Puts a mask in force, and returns how many records make it; 0 if they stop short, or if it is too
 * deep. */
static size_t enter_mask(morf_gpu *gpu, const morf_prim *first, size_t count)
{
    size_t used = 1;
    int making = 1;
    for (; making > 0 && used < count; used++)
        making += (first[used].kind == MORF_PRIM_MASK) - (first[used].kind == MORF_PRIM_MASKED);
    if (making > 0 || gpu->mask_count == MORF__GPU_MASKS)
        return 0;
    morf__gpu_mask *mask = &gpu->masks[gpu->mask_count];
    mask->first = first;
    mask->end = first + used;
    mask->key =
        morf__fingerprint(gpu->mask_count++ > 0 ? mask[-1].key : 0, first, used * sizeof *first);
    return used;
}

static void draw_record(morf_gpu *gpu, const morf_prim *prim, morf_area clip)
{
    if (clip.x0 >= clip.x1 || clip.y0 >= clip.y1)
        return;
    if (gpu->mask_count > 0 || prim->kind == MORF_PRIM_SHAPE ||
        !morf__gpu_draw_figure(gpu, prim, clip))
        morf__gpu_draw_patch(gpu, prim, clip);
}

static morf_area clip_of(const morf_gpu *gpu, morf_area scissor)
{
    morf_area clip = morf__gpu_enlarged(gpu, scissor);
    return morf__area_intersect(&clip, &gpu->view) ? clip : morf__gpu_area(0, 0, 0, 0);
}

const morf_prim *morf_gpu_draw(morf_gpu *gpu, const morf_prim *prims, size_t count,
                               morf_fixed scale, morf_area view)
{
    if (scale < MORF_FIXED(1) / MORF_GPU_SCALE_MAX || scale > MORF_FIXED(MORF_GPU_SCALE_MAX))
        return NULL;
    /* Long before either count could wrap. */
    if ((gpu->list_number | gpu->last_serial) >> 31 != 0)
        morf_gpu_forget(gpu);
    gpu->list_number++;
    gpu->scale = scale;
    gpu->view = view;
    gpu->refused = NULL;
    gpu->mask_count = 0;

    morf_area clip = clip_of(gpu, morf__gpu_area(0, 0, MORF_SCREEN_MAX, MORF_SCREEN_MAX));
    for (size_t at = 0, used = 1; at < count && used != 0; at += used) {
        const morf_prim *prim = &prims[at];
        used = morf__run_records(prim, count - at);
        if (prim->kind == MORF_PRIM_SCISSOR)
            clip = clip_of(gpu, prim->with.scissor);
        else if (prim->kind == MORF_PRIM_MASK)
            used = enter_mask(gpu, prim, count - at);
        else if (prim->kind == MORF_PRIM_UNMASK)
            gpu->mask_count -= gpu->mask_count > 0;
        else if (used != 0 && (prim->kind <= MORF_PRIM_QUAD || prim->kind == MORF_PRIM_SHAPE))
            draw_record(gpu, prim, clip);
    }
    morf__gpu_flush(gpu);
    return gpu->refused;
}
