/* The vector kernels; morf_paint_lanes.h tells how an instruction set uses them. Colours are read
 * into a buffer by the quickest of four ways that suits the patch, and written from there. */
#ifndef MORF_PAINT_VECTOR_H
#define MORF_PAINT_VECTOR_H

#include "morf_paint_vector_read.h"

#define BUFFER (STRIP * 8) /* pixels */

typedef void converter(block_writer *write, const morf__brush *brush, const struct block *block);

struct painter {
    const morf__brush *brush;
    block_writer *write;
    /* NULL for 32-bit pixels; a pointer, so that a program with only those does not link it. */
    converter *convert;
    morf__sampler sampler;
    bool linear;
};

/* The patch's pixels from column x on, with no colours yet. */
VECTOR struct block block_at(const morf__patch *patch, int size, int x, int width, int height)
{
    return (struct block){
        patch->pixels + x * size, patch->stride, NULL, 0, width, height, patch->swapped};
}

VECTOR int pixel_size(const struct painter *painter)
{
    return painter->convert ? 2 : 4;
}

VECTOR void deliver(const struct painter *painter, const struct block *block)
{
    if (painter->convert)
        painter->convert(painter->write, painter->brush, block);
    else
        painter->write(painter->brush, block);
}

/* The rows that a strip of a sprite has read, by the low bit of their number. */
struct rows {
    vec colors[2][STRIP / LANES];
    int32_t numbers[2];
};

VECTOR const vec *scaled_row(struct rows *rows, const struct columns *columns,
                             const morf__sampler *sampler, int32_t y)
{
    if (rows->numbers[y & 1] != y)
        read_scaled_row(columns, sampler, y, rows->colors[y & 1]);
    rows->numbers[y & 1] = y;
    return rows->colors[y & 1];
}

VECTOR void read_sprite_row(struct rows *rows, const struct columns *columns,
                            const morf__sampler *sampler, int32_t v, vec *restrict colors)
{
    int32_t at =
        morf__clamp(columns->linear ? v - 8 : v & ~15, sampler->first_y * 16, sampler->last_y * 16);
    const vec *upper = scaled_row(rows, columns, sampler, at >> 4);
    const int vectors = columns->vectors;
    if (at % 16 == 0) {
        for (int i = 0; i < vectors; i++)
            colors[i] = upper[i];
        return;
    }
    const vec *lower = scaled_row(rows, columns, sampler, (at >> 4) + 1);
    weights weight = weights_in(splat((uint32_t)at % 16), 0, 4);
    for (int i = 0; i < vectors; i++)
        colors[i] = mix(upper[i], lower[i], weight, 4);
}

/* A sprite's strip, as many rows at a time as the buffer holds. */
OUT_OF_LINE void paint_strip(const struct painter *painter, const morf__patch *patch,
                             const morf__ramp *u, struct block block)
{
    const morf__sampler *sampler = &painter->sampler;
    vec buffer[BUFFER / LANES];
    struct columns columns;
    struct rows rows;
    bool run = !painter->linear && morf__is_run(u, block.width, sampler->first_x, sampler->last_x);
    if (!run)
        find_columns(&columns, sampler, u, block.width, painter->linear);
    rows.numbers[0] = rows.numbers[1] = -1;

    int vectors = (block.width + LANES - 1) / LANES, batch = BUFFER / LANES / vectors;
    uint8_t *top = block.pixels;
    struct runs runs = {u->at.whole / 16, (size_t)block.width, patch->v, 0,
                        (size_t)vectors * LANES};
    block.colors = (const uint8_t *)buffer;
    block.color_stride = vectors * VECTOR_SIZE;
    for (int y = 0; y < patch->height; y += batch) {
        block.pixels = top + y * block.stride;
        block.height = runs.rows = (int)morf__lesser(batch, patch->height - y);
        if (run)
            read_runs(sampler, &runs, buffer);
        for (int row = 0; !run && row < block.height; row++)
            read_sprite_row(&rows, &columns, sampler, morf__ramp_next(&runs.v),
                            buffer + row * vectors);
        deliver(painter, &block);
    }
}

VECTOR void paint_sprite(const struct painter *painter, const morf__patch *patch)
{
    const morf__sampler *sampler = &painter->sampler;
    int size = pixel_size(painter);
    if (sampler->format == MORF_PSMCT32 && !painter->linear &&
        morf__is_run(&patch->u, patch->width, sampler->first_x, sampler->last_x) &&
        morf__is_run(&patch->v, patch->height, sampler->first_y, sampler->last_y)) {
        struct block block = block_at(patch, size, 0, patch->width, patch->height);
        block.colors = morf__sampler_row(sampler, (int32_t)patch->v.at.whole / 16) +
                       patch->u.at.whole / 16 * 4;
        block.color_stride = (ptrdiff_t)sampler->stride;
        deliver(painter, &block);
        return;
    }
    morf__ramp u = patch->u;
    morf__ratio leap = u.step;
    for (int pixels = 1; pixels < STRIP && patch->width > STRIP; pixels *= 2)
        morf__ratio_add(&leap, &leap, u.divisor);
    for (int x = 0; x < patch->width; x += STRIP) {
        paint_strip(painter, patch, &u,
                    block_at(patch, size, x, (int)morf__lesser(STRIP, patch->width - x), 0));
        morf__ratio_add(&u.at, &leap, u.divisor);
    }
}

/* A triangle, or a sprite that is much reduced: every pixel finds its own texels. */
OUT_OF_LINE void paint_samples(const struct painter *painter, morf__patch *patch)
{
    const morf__sampler sampler = painter->sampler;
    const bool linear = painter->linear;
    const morf__ratio level = {0, 0};
    const struct lane_steps u_steps = make_lane_steps(patch->u.step, patch->u.divisor);
    const struct lane_steps v_steps =
        make_lane_steps(patch->outline ? patch->v.step : level, patch->v.divisor);
    /* The filter's first texel stops short of the edge, with a fraction of 16 to make up for it. */
    const halves last = pair_of(morf__greater(sampler.last_x - linear, sampler.first_x),
                                morf__greater(sampler.last_y - linear, sampler.first_y));
    const halves index_steps = pair_of(index_across(&sampler), index_down(&sampler));
    do {
        struct ramps u = start_ramps(&patch->u, &u_steps, linear);
        struct ramps v = start_ramps(&patch->v, &v_steps, linear);
        for (int x = 0; x < patch->width; x += STRIP) {
            vec colors[STRIP / LANES];
            struct samples samples;
            struct block block = block_at(patch, pixel_size(painter), x,
                                          (int)morf__lesser(STRIP, patch->width - x), 1);
            samples.vectors = (block.width + LANES - 1) / LANES;
            for (int i = 0; i < samples.vectors; i++) {
                halves at =
                    clamp_to_image(&sampler, next_ramps(&u, &u_steps), next_ramps(&v, &v_steps));
                halves texel = least(at >> 4, last);
                samples.fractions[i] = (vec)(at - (texel << 4));
                store(samples.indices + i * LANES, dot(texel, index_steps));
            }
            if (linear)
                read_linear(&sampler, &samples, colors);
            else
                read_nearest(&sampler, &samples, 0, colors);
            block.colors = (const uint8_t *)colors;
            deliver(painter, &block);
        }
        if (!patch->outline)
            morf__ramp_next(&patch->v);
    } while (morf__patch_down(patch));
}

VECTOR void paint_solid(const struct painter *painter, morf__patch *patch)
{
    if (painter->brush->color >> 24 == painter->brush->skipped_alpha)
        return;
    do {
        struct block block = block_at(patch, pixel_size(painter), 0, patch->width,
                                      patch->outline ? 1 : patch->height);
        deliver(painter, &block);
    } while (patch->outline && morf__patch_down(patch));
}

/* Vectors gain nothing on a thin line, and cannot step through a triangle of 2^22 pixels. */
VECTOR bool suits_vectors(const morf__brush *brush, const morf__patch *patch)
{
    return brush->image ? patch->u.divisor <= INT32_MAX : patch->outline || patch->width > 1;
}

VECTOR void paint_textured(struct painter *painter, morf__patch *patch)
{
    morf__sampler_start(&painter->sampler, painter->brush);
    painter->linear = morf__needs_filter(painter->brush, patch);
    int32_t step = (int32_t)patch->u.step.whole;
    if (patch->outline || step < -16 * SHRINK_MAX || step >= 16 * SHRINK_MAX)
        paint_samples(painter, patch);
    else
        paint_sprite(painter, patch);
}

VECTOR void paint(const morf__brush *brush, morf__patch *patch, converter *convert)
{
    struct painter painter;
    painter.brush = brush;
    painter.write = writer_for(brush);
    painter.convert = convert;
    if (!suits_vectors(brush, patch))
        morf__paint_word(brush, patch);
    else if (brush->image)
        paint_textured(&painter, patch);
    else
        paint_solid(&painter, patch);
}

TARGET void KERNEL32(const morf__brush *brush, morf__patch *patch)
{
    paint(brush, patch, NULL);
}

TARGET void KERNEL16(const morf__brush *brush, morf__patch *patch)
{
    paint(brush, patch, write_rgb565);
}

#endif
