/* A glow: a radial gradient of two stops, with its focus at its centre. As a background it is most
 * of a small screen's pixels, so on RGB565 its colours come from a table. The pixels are those of
 * morf__radial_form. */
#include "morf_gradient.h"
#include "morf_rgb565.h"

#define WEIGHTS 256
#define LEAST_PIXELS 64 /* that pay for the table */

/* A colour is spread out so that one sum dithers it, and a mask and a shift make it a pixel. */
#define FRACTION_BITS 3
#define PIXEL_BITS 0x07E0F81FU

/* Pixels of a row. */
struct run {
    const uint8_t *end;
    uint32_t at, step;                  /* across, from the centre, in 1/2^30 of the radius */
    uint32_t down;                      /* the square of the distance that way; never 0 */
    uint32_t start, length, reciprocal; /* of the places between the stops */
};

struct glow {
    morf__shader shader;
    void (*any_span)(morf__canvas *canvas, int x, int y, int count, const uint8_t *levels);
    struct run run;
    uint32_t colors[WEIGHTS + 1];
};

MORF__INLINE uint32_t spread(morf__rgba color)
{
    return (color >> 16 & 0xFF) | (color & 0xFF) << 11 | (color >> 8 & 0xFF) << 22;
}

/* One pixel's distance is a good guess at the next. `thresholds` go by a pixel's address. */
static MORF__NOINLINE void paint_run(const struct run *run, const uint32_t *colors,
                                     const uint32_t *thresholds, uint8_t *pixel)
{
    const uint8_t *end = run->end;
    const uint32_t step = run->step, down = run->down, length = run->length;
    const uint32_t bias = 1 - run->start, reciprocal = run->reciprocal;
    uint32_t at = run->at;
    uint32_t root = 1 << MORF__RADIAL_BITS;
    do {
        int32_t across = (int32_t)at >> (MORF_UNIT_BITS - MORF__RADIAL_BITS);
        uint32_t square = (uint32_t)(across * across) + down;
        do
            root = (root + morf__divide(square, root)) / 2;
        while (MORF__UNLIKELY(morf__divide(square, root) < root));
        uint32_t along = (root << (16 - MORF__RADIAL_BITS)) + bias;
        if (MORF__UNLIKELY(along > length))
            along = along >> 31 ? 0 : length;
        uint32_t color =
            colors[(along * reciprocal + (1U << 22)) >> 23] + thresholds[(uintptr_t)pixel / 2 % 4];
        color = color >> FRACTION_BITS & PIXEL_BITS;
        morf__store(pixel, 2, (color | color >> 16) & 0xFFFF);
        at += step;
    } while ((pixel += 2) != end);
}

static void glow_span(morf__canvas *canvas, int x, int y, int count, const uint8_t *levels)
{
    struct glow *glow = (struct glow *)canvas;
    const morf__shader *shader = &glow->shader;
    const int64_t two = (int64_t)2 << MORF__SPACE_BITS;
    int64_t u = morf__shader_at(shader, 0, x, y), v = morf__shader_at(shader, 1, x, y);
    int64_t last = u + morf__mul(shader->axes[0].x, count * MORF__PIXEL);
    int32_t down = (int32_t)(v >> (MORF__SPACE_BITS - MORF__RADIAL_BITS));
    if (levels || down == 0 ||
        (uint64_t)((u + two) | (v + two) | (last + two)) >> (MORF__SPACE_BITS + 2) != 0) {
        glow->any_span(canvas, x, y, count, levels);
        return;
    }
    uint8_t *pixel = morf__rgb565_at(shader->output, x, y), *end = pixel + 2 * count;
    uint32_t thresholds[4];
    for (int i = 0; i < 4; i++)
        thresholds[((uintptr_t)pixel / 2 + (unsigned)i) % 4] =
            spread(morf__thresholds[y & 3][(x & 3) + i]);
    glow->run.end = end;
    glow->run.at = (uint32_t)(u >> MORF_COORD_BITS);
    glow->run.down = (uint32_t)(down * down);
    paint_run(&glow->run, glow->colors, thresholds, pixel);
    for (; morf__rgb565_swaps(shader->output) && pixel != end; pixel += 2)
        morf__store(pixel, 2, morf__swap_bytes(morf__load(pixel, 2)));
}

static bool has_a_table(const morf__shader *shader)
{
    const morf__output *output = shader->output;
    const morf_area *area = &output->canvas.area;
    return MORF__HAS_DIVIDE && !output->texels && output->canvas.span == morf__rgb565_span &&
           output->brush.color >> 24 == 128 && !shader->is_one_color && shader->axes[1].x == 0 &&
           shader->stops[0].color.a == 128 && shader->stops[1].color.a == 128 &&
           shader->stops[0].offset < shader->stops[1].offset &&
           (area->x1 - area->x0) * (area->y1 - area->y0) >= LEAST_PIXELS;
}

static void render_glow(morf__output *output, const morf_prim *head)
{
    struct glow glow;
    const morf__color_stop *stops = glow.shader.stops;
    morf__start_shader(&glow.shader, output, head);
    if (has_a_table(&glow.shader)) {
        const morf__rgba from = morf__rgba_at(&stops[0].color), to = morf__rgba_at(&stops[1].color);
        glow.run.step = (uint32_t)glow.shader.axes[0].x;
        glow.run.start = (uint32_t)stops[0].offset;
        glow.run.length = (uint32_t)stops[1].offset - glow.run.start;
        glow.run.reciprocal = morf__divide(1U << 31, glow.run.length);
        for (uint32_t weight = 0; weight <= WEIGHTS; weight++)
            glow.colors[weight] = spread(morf__scaled_for_rgb565(morf__mixed(from, to, weight)));
        glow.any_span = glow.shader.canvas.span;
        glow.shader.canvas.span = glow_span;
    }
    morf__cover_shape(head, &glow.shader.canvas);
}

const morf__form morf__glow_form = {morf__put_gradient,  render_glow, morf__start_radial,
                                    morf__locate_radial, NULL,        false};
