/* The word kernel: picks the loops for a patch, and takes it through them. */
#include "morf_paint_word.h"

#define SPAN 64 /* pixels */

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
        if (MORF__UNLIKELY(texel << 8 != last)) {
            uint32_t pair = (texel & 0xFF) * (color & 0xFF);
            pair += (texel & 0xFF0000) * (color >> 16 & 0xFF);
            uint32_t green = tint_channel(texel >> 8 & 0xFF, color >> 8 & 0xFF);
            last = texel << 8;
            change = (saturate(pair >> 7) | green << 8) ^ last >> 8;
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

static void tint_palette(morf__reading *reading)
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

static MORF__NOINLINE void find_places(struct walk *walk, uint32_t *places, const uint32_t *end)
{
    const uint32_t step = walk->step, u_step = walk->u_step, v_step = walk->v_step;
    const uint32_t divisor = walk->divisor;
    uint32_t place = walk->place, u_count = walk->u_count, v_count = walk->v_count;
    do {
        *places++ = place;
        place += step;
        uint32_t u_next = u_count - u_step, v_next = v_count - v_step;
        if (u_next > u_count) {
            u_next += divisor;
            place++;
        }
        if (v_next > v_count) {
            v_next += divisor;
            place += 0x10000;
        }
        u_count = u_next;
        v_count = v_next;
    } while (places < end);
    walk->place = place;
    walk->u_count = u_count;
    walk->v_count = v_count;
}

static void read_linear(const morf__reading *reading, morf__rgba *colors, const morf__rgba *end)
{
    do
        *colors = morf__filter_at(&reading->sampler, *colors);
    while (++colors < end);
}

/* A patch in which every pixel finds its own texels. */
MORF__INLINE void paint_samples(const morf__reading *reading, morf__patch *patch, bool linear,
                                morf__sample_reader *filter, morf__span_writer *write,
                                morf__rgba colors[SPAN])
{
    const morf__brush *brush = reading->brush;
    const morf__sampler *sampler = &reading->sampler;
    morf__sample_reader *read = !linear ? morf__read_nearest : filter ? filter : read_linear;
    /* The readers that know of PSMT4 use its tinted palette. */
    bool tints =
        brush->color != MORF__NEUTRAL && (sampler->format != MORF_PSMT4 || read == read_linear);
    uint32_t origin = (uint32_t)(sampler->first_x + (sampler->first_y << 16)) * 16;
    origin += linear ? 0x80008 : 0;
    struct walk walk;
    walk.step = patch->u.step.whole + (patch->outline ? patch->v.step.whole << 16 : 0);
    walk.u_step = patch->u.step.rest;
    walk.v_step = patch->outline ? patch->v.step.rest : 0;
    walk.divisor = patch->u.divisor;
    do {
        uint8_t *pixel = patch->pixels;
        walk.place = patch->u.at.whole + (patch->v.at.whole << 16) - origin;
        walk.u_count = walk.divisor + ~patch->u.at.rest;
        walk.v_count = walk.divisor + ~patch->v.at.rest;
        for (int left = patch->width;; pixel += SPAN * patch->writers->pixel_size) {
            int count = (int)morf__lesser(left, SPAN);
            find_places(&walk, colors, colors + count);
            read(reading, colors, colors + count);
            if (tints)
                morf__tint(brush->color, colors, colors, colors + count);
            write(pixel, colors, count, brush);
            if ((left -= count) == 0)
                break;
        }
        if (!patch->outline)
            morf__ramp_next(&patch->v);
    } while (morf__patch_down(patch));
}

/* A rectangle whose rows show neighbouring texels. */
MORF__INLINE void paint_runs(const morf__reading *reading, morf__patch *patch,
                             morf__run_reader *read, morf__span_writer *write,
                             morf__rgba colors[SPAN + 1])
{
    const morf__brush *brush = reading->brush;
    const morf__sampler *sampler = &reading->sampler;
    bool tints = brush->color != MORF__NEUTRAL && sampler->format != MORF_PSMT4;
    bool as_stored = sampler->format == MORF_PSMCT32 && morf__little_endian() &&
                     morf__is_aligned(sampler->image, 0, 4);
    do {
        const uint8_t *row = morf__sampler_row(sampler, morf__ramp_next(&patch->v) >> 4);
        uint8_t *pixel = patch->pixels;
        size_t x = patch->u.at.whole / 16;
        for (int left = patch->width;; x += SPAN, pixel += SPAN * patch->writers->pixel_size) {
            int count = as_stored && !tints ? left : (int)morf__lesser(left, SPAN);
            const void *from = as_stored ? (const void *)(row + x * 4) : colors;
            if (!as_stored)
                read(reading, row, x, colors, colors + count);
            if (tints)
                morf__tint(brush->color, from, colors, colors + count);
            write(pixel, tints ? colors : from, count, brush);
            if ((left -= count) == 0)
                break;
        }
    } while (morf__patch_down(patch));
}

MORF__INLINE const morf__texel_loops *loops_for(const morf__loops *loops, unsigned format)
{
    static const morf__texel_loops none = {NULL, NULL, NULL};
    return !loops                   ? &none
           : format == MORF_PSMT4   ? &loops->psmt4
           : format == MORF_PSMT8   ? &loops->psmt8
           : format == MORF_PSMCT16 ? &loops->psmct16
                                    : &loops->psmct32;
}

static MORF__NOINLINE void paint_textured(const morf__brush *brush, morf__patch *patch)
{
    morf__reading reading;
    const morf__sampler *sampler = &reading.sampler;
    morf__sampler_start(&reading.sampler, brush);
    reading.brush = brush;
    if (sampler->format == MORF_PSMT4)
        tint_palette(&reading);

    const morf__texel_loops *loops = loops_for(brush->loops, sampler->format);
    bool linear = morf__needs_filter(brush, patch);
    bool run = !linear && !patch->outline &&
               morf__is_run(&patch->u, patch->width, sampler->first_x, sampler->last_x);
    if (run && loops->blit &&
        morf__is_run(&patch->v, patch->height, sampler->first_y, sampler->last_y) &&
        loops->blit(&reading,
                    morf_image_texels(sampler->image) + patch->v.at.whole / 16 * sampler->stride,
                    patch->u.at.whole / 16, patch))
        return;

    morf__rgba colors[SPAN + 1];
    morf__span_writer *write =
        morf__writer_for(patch->writers, brush, patch->pixels, patch->stride);
    if (run && loops->run)
        paint_runs(&reading, patch, loops->run, write, colors);
    else
        paint_samples(&reading, patch, linear, loops->filter, write, colors);
}

void morf__paint_word(const morf__brush *brush, morf__patch *patch)
{
    if (brush->image)
        paint_textured(brush, patch);
    else if (brush->color >> 24 != brush->skipped_alpha)
        patch->writers->solid(brush, patch);
}
