#include "gpu/model.h"

#include <math.h>
#include <string.h>

enum { PAGE_TEXELS = MORF_GPU_PAGE_SIDE * MORF_GPU_PAGE_SIDE };

static void upload(void *data, unsigned page, morf_area area, const morf_color *texels)
{
    struct model *model = data;
    assert_in_range(page, 0, model->gpu.setup.page_count - 1);
    assert_true(0 <= area.x0 && area.x0 < area.x1 && area.x1 <= MORF_GPU_PAGE_SIDE);
    assert_true(0 <= area.y0 && area.y0 < area.y1 && area.y1 <= MORF_GPU_PAGE_SIDE);
    if (!model->pages[page]) {
        model->pages[page] = calloc(PAGE_TEXELS, sizeof(morf_color));
        model->is_uploaded[page] = calloc(PAGE_TEXELS, sizeof(bool));
    }
    const size_t width = (size_t)(area.x1 - area.x0);
    for (size_t y = (size_t)area.y0; y < (size_t)area.y1; y++, texels += width) {
        size_t first = y * MORF_GPU_PAGE_SIDE + (size_t)area.x0;
        memcpy(&model->pages[page][first], texels, width * sizeof *texels);
        memset(&model->is_uploaded[page][first], true, width);
        model->uploaded_texels += width;
    }
}

static void add_texel(const struct model *model, unsigned page, double x, double y, double weight,
                      double sum[4])
{
    /* A GPU's weights have eight bits. */
    if (weight < 1.0 / 512)
        return;
    size_t index = (size_t)y * MORF_GPU_PAGE_SIDE + (size_t)x;
    if (fmin(x, y) < 0 || fmax(x, y) >= MORF_GPU_PAGE_SIDE || !model->is_uploaded[page][index])
        fail_msg("texel (%g, %g) of page %u shows, but was never uploaded", x, y, page);
    const uint8_t *texel = &model->pages[page][index].r;
    for (int i = 0; i < 4; i++)
        sum[i] += texel[i] * weight / 255;
}

static void sample(const struct model *model, const morf_gpu_batch *batch, double u, double v,
                   double color[4])
{
    if (!batch->linear) {
        add_texel(model, batch->page, floor(u), floor(v), 1, color);
        return;
    }
    double x = floor(u - 0.5), y = floor(v - 0.5), right = u - 0.5 - x, down = v - 0.5 - y;
    add_texel(model, batch->page, x, y, (1 - right) * (1 - down), color);
    add_texel(model, batch->page, x + 1, y, right * (1 - down), color);
    add_texel(model, batch->page, x, y + 1, (1 - right) * down, color);
    add_texel(model, batch->page, x + 1, y + 1, right * down, color);
}

static void blend(enum morf_gpu_blend blend, const double color[4], uint8_t *pixel)
{
    for (int i = 0; i < 3; i++) {
        const double s = color[i], a = color[3], d = pixel[i] / 255.0;
        const double results[MORF_GPU_BLEND_COUNT] = {s * a + d * (1 - a), s * a + d, d - s * a,
                                                      s * (1 - d) + d * (1 - s), s * d + d};
        pixel[i] = (uint8_t)lround(fmin(fmax(results[blend], 0), 1) * 255);
    }
}

/* Twice the area from an edge to a place. */
static int64_t beside(const morf_gpu_vertex *from, const morf_gpu_vertex *to, int64_t x, int64_t y)
{
    return ((int64_t)to->x - from->x) * (y - from->y) - ((int64_t)to->y - from->y) * (x - from->x);
}

/* Edges at the bottom and left own their pixels, as they do where OpenGL draws to a window. */
static void draw_pixel(struct model *model, const morf_gpu_batch *batch,
                       const morf_gpu_vertex *const corners[3], int x, int y)
{
    const int64_t area = beside(corners[0], corners[1], corners[2]->x, corners[2]->y);
    double u = 0, v = 0, color[4] = {0};
    for (int i = 0; i < 3; i++) {
        const morf_gpu_vertex *from = corners[(i + 1) % 3], *to = corners[(i + 2) % 3];
        int64_t part = beside(from, to, (int64_t)x * MORF_GPU_PIXEL + MORF_GPU_PIXEL / 2,
                              (int64_t)y * MORF_GPU_PIXEL + MORF_GPU_PIXEL / 2);
        if (part < 0 || (part == 0 && (to->y != from->y ? to->y > from->y : to->x > from->x)))
            return;
        u += (double)part / (double)area * corners[i]->u / MORF_GPU_TEXEL;
        v += (double)part / (double)area * corners[i]->v / MORF_GPU_TEXEL;
    }
    sample(model, batch, u, v, color);
    for (int i = 0; i < 4; i++)
        color[i] *= (&corners[0]->color.r)[i] / 255.0;
    blend(batch->blend, color, &model->pixels[y - model->view.y0][x - model->view.x0].r);
}

static void draw_triangle(struct model *model, const morf_gpu_batch *batch,
                          const morf_gpu_vertex *at)
{
    const int64_t area = beside(at, at + 1, at[2].x, at[2].y);
    const morf_gpu_vertex *const corners[3] = {at, at + 1 + (area < 0), at + 2 - (area < 0)};
    const morf_area *scissor = &batch->scissor;
    int x0 = (int)fmax(fmin(at[0].x, fmin(at[1].x, at[2].x)) / MORF_GPU_PIXEL, scissor->x0);
    int y0 = (int)fmax(fmin(at[0].y, fmin(at[1].y, at[2].y)) / MORF_GPU_PIXEL, scissor->y0);
    int x1 = (int)fmin(fmax(at[0].x, fmax(at[1].x, at[2].x)) / MORF_GPU_PIXEL + 1, scissor->x1);
    int y1 = (int)fmin(fmax(at[0].y, fmax(at[1].y, at[2].y)) / MORF_GPU_PIXEL + 1, scissor->y1);
    for (int y = y0; area != 0 && y < y1; y++)
        for (int x = x0; x < x1; x++)
            draw_pixel(model, batch, corners, x, y);
}

static void draw(void *data, const morf_gpu_batch *batch)
{
    struct model *model = data;
    const morf_area *view = &model->view, *scissor = &batch->scissor;
    assert_true(batch->count % 3 == 0 && batch->count > 0 && batch->count <= MORF_GPU_BATCH_MAX);
    assert_true(view->x0 <= scissor->x0 && scissor->x0 < scissor->x1 && scissor->x1 <= view->x1);
    assert_true(view->y0 <= scissor->y0 && scissor->y0 < scissor->y1 && scissor->y1 <= view->y1);
    assert_non_null(model->pages[batch->page]);
    assert_false(model->gpu.setup.missing_blends >> batch->blend & 1);
    model->draws++;
    model->pages_drawn |= 1U << batch->page;
    for (size_t i = 0; i < batch->count; i += 3)
        draw_triangle(model, batch, &batch->vertices[i]);
}

static void drop_pages(struct model *model)
{
    for (int page = 0; page < MODEL_PAGES; page++) {
        free(model->pages[page]);
        free(model->is_uploaded[page]);
        model->pages[page] = NULL;
        model->is_uploaded[page] = NULL;
    }
}

void model_connect(struct model *model, unsigned page_count, unsigned missing_blends)
{
    drop_pages(model);
    memset(&model->gpu, 0xA5, sizeof model->gpu);
    assert_true(morf_gpu_init(&model->gpu, &(morf_gpu_setup){.upload = upload,
                                                             .draw = draw,
                                                             .data = model,
                                                             .page_count = page_count,
                                                             .missing_blends = missing_blends}));
}

int model_make(void **state)
{
    struct model *model = *state = calloc(1, sizeof *model);
    model_connect(model, MODEL_PAGES, 0);
    return 0;
}

int model_free(void **state)
{
    drop_pages(*state);
    free(*state);
    return 0;
}

const morf_prim *model_draw(struct model *model, const morf_prim *prims, size_t count, double scale,
                            morf_color background)
{
    const morf_area view = model->view;
    for (int y = 0; y < view.y1 - view.y0; y++)
        for (int x = 0; x < view.x1 - view.x0; x++)
            model->pixels[y][x] = background;
    model->draws = model->uploaded_texels = model->pages_drawn = 0;
    return morf_gpu_draw(&model->gpu, prims, count, (morf_fixed)lround(scale * MORF_FIXED(1)),
                         view);
}
