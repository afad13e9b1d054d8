/* The word kernel: picks the loops for a patch, and takes it through them. */
#include "morf_paint_word.h"

/* Takes a pair of 9-bit channels to 255 at most. */
MORF__INLINE uint32_t saturate(uint32_t pair)
{
    uint32_t over = pair & 0x01000100U;
    return (pair | (over - (over >> 8))) & MORF__PAIR;
}

MORF__INLINE uint32_t tint_channel(uint32_t value, uint32_t factor)
{
    uint32_t product = value * factor >> 7;
    return product > 255 ? 255 : product;
}

/* Masks and flat art have runs that differ in alpha alone, whose colour is multiplied once. */
static MORF__NOINLINE void tint_colors(morf__rgba color, const uint8_t *from, morf__rgba *colors,
                                       const morf__rgba *end)
{
    uint32_t last = 0, change = 0;
    do {
        morf__rgba texel = morf__load(from, 4);
        from += 4;
        if (MORF__UNLIKELY((texel ^ last) << 8 != 0)) {
            uint32_t pair = (texel & 0xFF) * (color & 0xFF);
            pair += (texel & 0xFF0000) * (color >> 16 & 0xFF);
            uint32_t green = tint_channel(texel >> 8 & 0xFF, color >> 8 & 0xFF);
            last = texel & 0xFFFFFF;
            change = (saturate(pair >> 7) | green << 8) ^ last;
        }
        *colors++ = texel ^ change;
    } while (colors < end);
}

static MORF__NOINLINE void fade(uint32_t factor, const uint8_t *from, morf__rgba *colors,
                                const morf__rgba *end)
{
    do {
        morf__rgba texel = morf__load(from, 4);
        from += 4;
        *colors++ = (texel & 0xFFFFFF) | tint_channel(texel >> 24, factor) << 24;
    } while (colors < end);
}

void morf__tint(morf__rgba color, const void *from, morf__rgba *colors, const morf__rgba *end)
{
    if (color << 8 != MORF__NEUTRAL << 8) {
        tint_colors(color, from, colors, end);
        if (color >> 24 == 128)
            return;
        from = colors;
    }
    fade(color >> 24, from, colors, end);
}

static MORF__COMPACT void tint_palette(morf__reading *reading)
{
    const void *from = reading->sampler.palette;
    morf__rgba color = reading->brush->color;
    if (color == MORF__NEUTRAL || !morf__little_endian() || !morf__is_aligned(from, 0, 4)) {
        for (int i = 0; i < 16; i++)
            reading->tinted[i] = morf__rgba_at(&reading->sampler.palette[i]);
        from = reading->tinted;
    }
    if (color != MORF__NEUTRAL)
        morf__tint(color, from, reading->tinted, reading->tinted + 16);
}

/* Steps from place to place along a row. Each count runs down to its coordinate's next carry. */
struct walk {
    uint32_t place, step;
    uint32_t u_count, u_step, v_count, v_step, divisor;
};

MORF__INLINE uint32_t count_down(uint32_t count, uint32_t step, uint32_t divisor, uint32_t *place,
                                 uint32_t carry)
{
    uint32_t next = count - step;
    if (MORF__UNLIKELY(next > count)) {
        next += divisor;
        *place += carry;
    }
    return next;
}

static MORF__NOINLINE void find_places(struct walk *walk, uint32_t *places, const uint32_t *end)
{
    const uint32_t step = walk->step, u_step = walk->u_step, v_step = walk->v_step;
    const uint32_t divisor = walk->divisor;
    uint32_t place = walk->place, u_count = walk->u_count, v_count = walk->v_count;
    do {
        *places++ = place;
        place += step;
        u_count = count_down(u_count, u_step, divisor, &place, 1);
        v_count = count_down(v_count, v_step, divisor, &place, 0x10000);
    } while (places < end);
    walk->place = place;
    walk->u_count = u_count;
    walk->v_count = v_count;
}

MORF__NOINLINE morf__span_writer *morf__writer_for(const morf__writers *writers,
                                                   const morf__brush *brush, const uint8_t *pixels,
                                                   ptrdiff_t stride)
{
    if (brush->skipped_alpha != 0 || !morf__is_aligned(pixels, stride, writers->pixel_size))
        return writers->any;
    return brush->blend == MORF_BLEND_NORMAL ? writers->normal
           : brush->blend == MORF_BLEND_OFF  ? writers->replace
                                             : writers->any;
}

/* The loops that a patch goes through. It has `run` if its rows show neighbouring texels, and
 * otherwise every pixel finds its own. */
struct route {
    morf__run_reader *run;
    morf__sample_reader *sample;
    morf__span_writer *write;
    uint32_t origin; /* the place from which the sampler counts */
    bool tints;
};

static MORF__NOINLINE MORF__COMPACT void paint_spans(morf__reading *reading, morf__patch *patch,
                                                     const struct route *route)
{
    const morf__brush *brush = reading->brush;
    struct walk walk;
    walk.step = patch->u.step.whole + (patch->outline ? patch->v.step.whole << 16 : 0);
    walk.u_step = patch->u.step.rest;
    walk.v_step = patch->outline ? patch->v.step.rest : 0;
    walk.divisor = patch->u.divisor;
    do {
        walk.place = patch->u.at.whole + (patch->v.at.whole << 16) - route->origin;
        walk.u_count = walk.divisor + ~patch->u.at.rest;
        walk.v_count = walk.divisor + ~patch->v.at.rest;
        if (!patch->outline) {
            reading->row = morf__sampler_row(&reading->sampler, morf__ramp_next(&patch->v) >> 4);
            reading->x = patch->u.at.whole / 16;
        }
        uint8_t *pixel = patch->pixels;
        for (int left = patch->width;; pixel += MORF__SPAN * patch->writers->pixel_size) {
            int count = (int)morf__lesser(left, MORF__SPAN);
            morf__rgba colors[MORF__SPAN + 1];
            const void *from = colors;
            if (route->run) {
                from = route->run(reading, colors, colors + count);
                reading->x += MORF__SPAN;
            } else {
                find_places(&walk, colors, colors + count);
                route->sample(reading, colors, colors + count);
            }
            if (route->tints) {
                morf__tint(brush->color, from, colors, colors + count);
                from = colors;
            }
            route->write(pixel, from, count, brush);
            left -= MORF__SPAN;
            if (left <= 0)
                break;
        }
    } while (morf__patch_down(patch));
}

MORF__INLINE const morf__texel_loops *loops_for(const morf__loops *loops, unsigned format)
{
    return format == MORF_PSMT4     ? &loops->psmt4
           : format == MORF_PSMT8   ? &loops->psmt8
           : format == MORF_PSMCT16 ? &loops->psmct16
                                    : &loops->psmct32;
}

static MORF__NOINLINE MORF__COMPACT void paint_textured(const morf__brush *brush,
                                                        morf__patch *patch)
{
    morf__reading reading;
    const morf__sampler *sampler = &reading.sampler;
    morf__sampler_start(&reading.sampler, brush);
    reading.brush = brush;
    const morf__texel_loops *loops = loops_for(brush->loops, sampler->format);
    struct route route;
    route.origin = (uint32_t)(sampler->first_x + (sampler->first_y << 16)) * 16;
    reading.texels = morf_image_texels(sampler->image) + (size_t)sampler->first_y * sampler->stride;
    bool linear = morf__needs_filter(brush, patch);
    bool run = !linear && !patch->outline &&
               morf__is_run(&patch->u, patch->width, sampler->first_x, sampler->last_x);
    route.run = run ? loops->run : NULL;
    route.sample = !linear         ? morf__read_nearest
                   : loops->filter ? loops->filter
                                   : brush->loops->filter;
    route.origin += linear ? 0x80008 : 0;
    route.tints = brush->color != MORF__NEUTRAL;
    /* PSMT4's own loops read a palette that is tinted already. */
    if (sampler->format == MORF_PSMT4 && (route.run || route.sample == loops->filter)) {
        tint_palette(&reading);
        route.tints = false;
    }
    if (route.run && loops->blit && loops->blit(&reading, patch))
        return;
    route.write = morf__writer_for(patch->writers, brush, patch->pixels, patch->stride);
    bool enlarges = patch->u.step.whole + 15 < 31;
    if (route.write == patch->writers->normal && (linear || enlarges))
        route.write = patch->writers->repeating;
    paint_spans(&reading, patch, &route);
}

void morf__paint_word(const morf__brush *brush, morf__patch *patch)
{
    if (brush->image)
        paint_textured(brush, patch);
    else if (brush->color >> 24 != brush->skipped_alpha)
        patch->writers->solid(brush, patch);
}
