/* The runtime's batches of triangles, on an SDL_Renderer. */
#include "morf_sdl.h"

#include <SDL.h>

#include "morf_gpu.h"

#if !SDL_VERSION_ATLEAST(2, 0, 18)
#error "morf_sdl.c needs SDL 2.0.18 or later, for SDL_RenderGeometry"
#endif

struct morf_sdl {
    SDL_Renderer *renderer;
    SDL_Texture *pages[MORF_GPU_PAGES_MAX]; /* each is made when it is first needed */
    SDL_BlendMode blends[MORF_GPU_BLEND_COUNT];
    SDL_atomic_t is_lost; /* events may be watched on another thread */
    bool has_failed;      /* in this list; SDL's error says how */
    SDL_Vertex vertices[MORF_GPU_BATCH_MAX];
    morf_gpu gpu;
};

static SDL_Texture *page_of(morf_sdl *sdl, unsigned page)
{
    if (!sdl->pages[page])
        sdl->pages[page] =
            SDL_CreateTexture(sdl->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                              MORF_GPU_PAGE_SIDE, MORF_GPU_PAGE_SIDE);
    return sdl->pages[page];
}

static void drop_pages(morf_sdl *sdl)
{
    for (int page = 0; page < MORF_GPU_PAGES_MAX; page++) {
        if (sdl->pages[page])
            SDL_DestroyTexture(sdl->pages[page]);
        sdl->pages[page] = NULL;
    }
}

static SDL_Rect rect_of(morf_area area)
{
    SDL_Rect rect = {area.x0, area.y0, area.x1 - area.x0, area.y1 - area.y0};
    return rect;
}

static void upload(void *data, unsigned page, morf_area area, const morf_color *texels)
{
    morf_sdl *sdl = (morf_sdl *)data;
    const SDL_Rect rect = rect_of(area);
    sdl->has_failed =
        sdl->has_failed || !page_of(sdl, page) ||
        SDL_UpdateTexture(sdl->pages[page], &rect, texels, rect.w * (int)sizeof *texels) != 0;
}

/* SDL queues draws, but changes a texture's filter at once. */
static bool set_filter(SDL_Renderer *renderer, SDL_Texture *texture, bool linear)
{
    SDL_ScaleMode wanted = linear ? SDL_ScaleModeLinear : SDL_ScaleModeNearest, present;
    return SDL_GetTextureScaleMode(texture, &present) == 0 &&
           (present == wanted ||
            (SDL_RenderFlush(renderer) == 0 && SDL_SetTextureScaleMode(texture, wanted) == 0));
}

static void draw(void *data, const morf_gpu_batch *batch)
{
    const float pixel = 1.0F / MORF_GPU_PIXEL, texel = 1.0F / MORF_GPU_TEXEL / MORF_GPU_PAGE_SIDE;
    morf_sdl *sdl = (morf_sdl *)data;
    SDL_Texture *texture = sdl->pages[batch->page];
    const SDL_Rect scissor = rect_of(batch->scissor);
    for (size_t i = 0; i < batch->count; i++) {
        const morf_gpu_vertex *from = &batch->vertices[i];
        const SDL_Vertex vertex = {{(float)from->x * pixel, (float)from->y * pixel},
                                   {from->color.r, from->color.g, from->color.b, from->color.a},
                                   {(float)from->u * texel, (float)from->v * texel}};
        sdl->vertices[i] = vertex;
        /* SDL refuses coordinates outside the texture. Only the edge of a sprite that is shrunk to
         * a few pixels can be. */
        sdl->vertices[i].tex_coord.x = SDL_clamp(vertex.tex_coord.x, 0.0F, 1.0F);
        sdl->vertices[i].tex_coord.y = SDL_clamp(vertex.tex_coord.y, 0.0F, 1.0F);
    }
    sdl->has_failed =
        sdl->has_failed || !set_filter(sdl->renderer, texture, batch->linear) ||
        SDL_SetTextureBlendMode(texture, sdl->blends[batch->blend]) != 0 ||
        SDL_RenderSetClipRect(sdl->renderer, &scissor) != 0 ||
        SDL_RenderGeometry(sdl->renderer, texture, sdl->vertices, (int)batch->count, NULL, 0) != 0;
}

static int SDLCALL watch(void *data, SDL_Event *event)
{
    if (event->type == SDL_RENDER_DEVICE_RESET || event->type == SDL_RENDER_TARGETS_RESET)
        SDL_AtomicSet(&((morf_sdl *)data)->is_lost, 1);
    return 1;
}

/* It leaves the target's alpha alone, as SDL_BLENDMODE_ADD does. */
static SDL_BlendMode blend_of(SDL_BlendFactor source, SDL_BlendFactor target,
                              SDL_BlendOperation operation)
{
    return SDL_ComposeCustomBlendMode(source, target, operation, SDL_BLENDFACTOR_ZERO,
                                      SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_ADD);
}

/* Returns those that the renderer lacks. */
static unsigned choose_blends(morf_sdl *sdl)
{
    unsigned missing = 0;
    sdl->blends[MORF_GPU_NORMAL] = SDL_BLENDMODE_BLEND;
    sdl->blends[MORF_GPU_ADD] = SDL_BLENDMODE_ADD;
    /* OpenGL's renderer takes only one operation for colour and alpha. */
    sdl->blends[MORF_GPU_SUBTRACT] = SDL_ComposeCustomBlendMode(
        SDL_BLENDFACTOR_SRC_ALPHA, SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_REV_SUBTRACT,
        SDL_BLENDFACTOR_ZERO, SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_REV_SUBTRACT);
    sdl->blends[MORF_GPU_INVERT] =
        blend_of(SDL_BLENDFACTOR_ONE_MINUS_DST_COLOR, SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR,
                 SDL_BLENDOPERATION_ADD);
    sdl->blends[MORF_GPU_BRIGHTEN] =
        blend_of(SDL_BLENDFACTOR_DST_COLOR, SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_ADD);
    for (unsigned blend = 0; blend < MORF_GPU_BLEND_COUNT; blend++)
        if (SDL_SetTextureBlendMode(sdl->pages[0], sdl->blends[blend]) != 0)
            missing |= 1U << blend;
    return missing;
}

morf_sdl *morf_sdl_create(SDL_Renderer *renderer)
{
    morf_sdl *sdl = (morf_sdl *)SDL_calloc(1, sizeof *sdl);
    if (!sdl) {
        SDL_OutOfMemory();
        return NULL;
    }
    sdl->renderer = renderer;
    if (!page_of(sdl, 0)) {
        SDL_free(sdl);
        return NULL;
    }
    const morf_gpu_setup setup = {upload, draw, sdl, MORF_GPU_PAGES_MAX, choose_blends(sdl)};
    morf_gpu_init(&sdl->gpu, &setup);
    SDL_AddEventWatch(watch, sdl);
    return sdl;
}

/* The viewport, less what the program has clipped away. */
static morf_area view_of(SDL_Renderer *renderer)
{
    SDL_Rect view, clip;
    SDL_RenderGetViewport(renderer, &view);
    SDL_RenderGetClipRect(renderer, &clip);
    view.x = view.y = 0;
    view.w = SDL_min(view.w, INT16_MAX);
    view.h = SDL_min(view.h, INT16_MAX);
    if (SDL_RenderIsClipEnabled(renderer) && !SDL_IntersectRect(&view, &clip, &view))
        view.x = view.y = view.w = view.h = 0;
    const morf_area area = {(int16_t)view.x, (int16_t)view.y, (int16_t)(view.x + view.w),
                            (int16_t)(view.y + view.h)};
    return area;
}

static void report(const morf_prim *prim, const morf_prim *prims)
{
    static const char *const colors[] = {"Cs", "Cd", "0", "0"};
    static const char *const alphas[] = {"As", "Ad", "FIX", "FIX"};
    const unsigned blend = prim->blend, factor = blend >> 4 & 3;
    SDL_SetError("morf: primitive %d has the blend `alpha %s %s %s %s`, which %s cannot do",
                 (int)(prim - prims), colors[blend & 3], colors[blend >> 2 & 3], alphas[factor],
                 colors[blend >> 6], factor == MORF_AD ? "a GPU" : "this renderer");
}

bool morf_sdl_draw(morf_sdl *sdl, const morf_prim *prims, size_t count, float scale)
{
    SDL_Renderer *renderer = sdl->renderer;
    SDL_FPoint own;
    SDL_Rect clip;
    const bool is_clipped = SDL_RenderIsClipEnabled(renderer);
    SDL_RenderGetClipRect(renderer, &clip);
    SDL_RenderGetScale(renderer, &own.x, &own.y);
    /* The renderer's scale joins ours, so that edges and text get the target's real pixels. */
    const float larger = SDL_max(own.x, own.y), whole = scale * larger;
    if (!(whole >= 1.0F / MORF_GPU_SCALE_MAX && whole <= MORF_GPU_SCALE_MAX)) {
        SDL_SetError("morf: the scale must be from 1/%d to %d, and is %g", MORF_GPU_SCALE_MAX,
                     MORF_GPU_SCALE_MAX, (double)whole);
        return false;
    }
    /* After a failure, nobody knows what the pages hold. */
    if (SDL_AtomicSet(&sdl->is_lost, 0) || sdl->has_failed) {
        drop_pages(sdl);
        morf_gpu_forget(&sdl->gpu);
        sdl->has_failed = false;
    }
    SDL_RenderSetScale(renderer, own.x / larger, own.y / larger);
    const morf_prim *refused = morf_gpu_draw(
        &sdl->gpu, prims, count, (morf_fixed)SDL_lroundf(whole * MORF_FIXED(1)), view_of(renderer));
    SDL_RenderSetScale(renderer, own.x, own.y);
    SDL_RenderSetClipRect(renderer, is_clipped ? &clip : NULL);
    if (refused && !sdl->has_failed)
        report(refused, prims);
    return !refused && !sdl->has_failed;
}

void morf_sdl_forget(morf_sdl *sdl)
{
    morf_gpu_forget(&sdl->gpu);
}

void morf_sdl_destroy(morf_sdl *sdl)
{
    if (!sdl)
        return;
    SDL_DelEventWatch(watch, sdl);
    drop_pages(sdl);
    SDL_free(sdl);
}
