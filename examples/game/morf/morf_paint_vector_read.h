/* Part of morf_paint_vector.h: reads colours from a texture, into buffers of whole vectors. */
#ifndef MORF_PAINT_VECTOR_READ_H
#define MORF_PAINT_VECTOR_READ_H

#include "morf_paint_vector_write.h"

#ifndef EACH_LANE
#define EACH_LANE(value) ((vec){value(0), value(1), value(2), value(3)})
#endif

/* LANES ramps side by side. A rest is kept less the divisor, so that its sign tells of a carry;
 * that takes a divisor below 2^31. */
struct ramps {
    vec whole, rest;
};

/* How the lanes differ from the first, and how all of them move from one vector to the next. */
struct lane_steps {
    struct ramps spread, stride;
    vec divisor;
};

VECTOR void add_ramps(struct ramps *sum, struct ramps term, vec divisor)
{
    vec rest = sum->rest + term.rest;
    vec carry = (vec)((signed_vec)rest > -1);
    sum->rest = rest - (divisor & carry);
    sum->whole += term.whole - carry;
}

VECTOR struct lane_steps make_lane_steps(morf__ratio step, uint32_t divisor)
{
    struct lane_steps steps;
    uint32_t wholes[LANES], rests[LANES];
    morf__ratio sum = {0, 0};
    for (int lane = 0; lane < LANES; lane++) {
        wholes[lane] = sum.whole;
        rests[lane] = sum.rest;
        morf__ratio_add(&sum, &step, divisor);
    }
    steps.spread = (struct ramps){load(wholes), load(rests)};
    steps.stride = (struct ramps){splat(sum.whole), splat(sum.rest)};
    steps.divisor = splat(divisor);
    return steps;
}

VECTOR struct ramps start_ramps(const morf__ramp *ramp, const struct lane_steps *steps, bool linear)
{
    struct ramps ramps = {splat(ramp->at.whole - (linear ? 8 : 0)),
                          splat(ramp->at.rest - ramp->divisor)};
    add_ramps(&ramps, steps->spread, steps->divisor);
    return ramps;
}

VECTOR vec next_ramps(struct ramps *ramps, const struct lane_steps *steps)
{
    vec whole = ramps->whole;
    add_ramps(ramps, steps->stride, steps->divisor);
    return whole;
}

VECTOR halves pair_of(int32_t x, int32_t y)
{
    return (halves)splat((uint32_t)x | (uint32_t)y << 16);
}

/* u and v in the halves of each lane, held to the sampler's texels. Beyond its outer texels'
 * centres both of the filter's neighbours are the same texel, so holding them there changes
 * nothing. */
VECTOR halves clamp_to_image(const morf__sampler *sampler, vec u, vec v)
{
    halves both = (halves)((u & 0xFFFF) | v << 16);
    return least(most(both, pair_of(sampler->first_x * 16, sampler->first_y * 16)),
                 pair_of(sampler->last_x * 16, sampler->last_y * 16));
}

VECTOR vec gather(const uint8_t *base, const uint32_t *offsets)
{
#define WORD(lane) *(const loose_word *)(base + offsets[lane])
    return EACH_LANE(WORD);
#undef WORD
}

/* LANES neighbouring texels. In PSMT4, x is even. */
VECTOR vec read_texels(const morf__sampler *sampler, unsigned format, const uint8_t *row, size_t x)
{
    if (format == MORF_PSMCT32)
        return load(row + x * 4);
    if (format == MORF_PSMCT16) {
        vec bits = load_shorts(row + x * 2);
        vec alpha = choose((signed_vec)bits > 0x7FFF, splat(morf_image_alpha(sampler->image, true)),
                           splat(morf_image_alpha(sampler->image, false)));
        return (bits & 31) << 3 | (bits & 31 << 5) << 6 | (bits & 31 << 10) << 9 | alpha << 24;
    }
    row += format == MORF_PSMT4 ? x / 2 : x;
#ifdef OWN_NIBBLES
    if (format == MORF_PSMT4) {
        static const uint32_t shifts[] = {0, 4, 8, 12, 16, 20, 24, 28};
        uint32_t nibbles = LANES == 8 ? morf__rgba_at(row) : row[0] | (uint32_t)row[1] << 8;
        return look_up_nibbles(sampler->palette, splat(nibbles) >> load(shifts));
    }
#endif
#define TEXEL(lane) morf__texel(sampler, format, row, lane)
    return EACH_LANE(TEXEL);
#undef TEXEL
}

/* `count` texels from x on, all of which are in the image, in each of some rows. */
struct runs {
    size_t x, count;
    morf__ramp v;
    int rows;
    size_t pitch; /* colours from one row to the next in the buffer */
};

VECTOR void read_runs_of(const morf__sampler *shared, unsigned format, struct runs *runs,
                         loose_word *colors)
{
    const morf__sampler sampler = *shared;
    struct runs it = *runs;
    for (int y = 0; y < it.rows; y++, colors += it.pitch) {
        const uint8_t *row = morf__sampler_row(&sampler, morf__ramp_next(&it.v) >> 4);
        size_t done = 0;
        if (format == MORF_PSMT4 && it.x % 2)
            colors[done++] = morf__texel(&sampler, format, row, it.x);
        for (; done + LANES <= it.count; done += LANES)
            store(colors + done, read_texels(&sampler, format, row, it.x + done));
        for (; done < it.count; done++)
            colors[done] = morf__texel(&sampler, format, row, it.x + done);
    }
    runs->v = it.v;
}

/* Leaves v at the row after the last. */
OUT_OF_LINE void read_runs(const morf__sampler *sampler, struct runs *runs, void *restrict colors)
{
    if (sampler->format == MORF_PSMT4)
        read_runs_of(sampler, MORF_PSMT4, runs, colors);
    else if (sampler->format == MORF_PSMT8)
        read_runs_of(sampler, MORF_PSMT8, runs, colors);
    else if (sampler->format == MORF_PSMCT16)
        read_runs_of(sampler, MORF_PSMCT16, runs, colors);
    else
        read_runs_of(sampler, MORF_PSMCT32, runs, colors);
}

/* A sprite's rows all sample the same columns, which are worked out once for a strip. */
#define SHRINK_MAX 4 /* texels to a pixel, beyond which reading whole rows is a waste */
struct columns {
    weights weights[STRIP / LANES];
    uint32_t offsets[STRIP]; /* in bytes from the texel `first` */
    size_t first, count;     /* the texels that they read */
    int vectors;
    bool linear, dense; /* dense: a vector's columns lie within LANES texels */
    int lowest_lane;
};

OUT_OF_LINE void find_columns(struct columns *columns, const morf__sampler *sampler,
                              const morf__ramp *u, int width, bool linear)
{
    struct lane_steps steps = make_lane_steps(u->step, u->divisor);
    struct ramps ramps = start_ramps(u, &steps, linear);
    int32_t step = (int32_t)u->step.whole;
    int vectors = (width + LANES - 1) / LANES;
    for (int i = 0; i < vectors; i++) {
        vec at = (vec)clamp_to_image(sampler, next_ramps(&ramps, &steps), splat(0)) & 0xFFFF;
        columns->weights[i] = weights_in(at & 15, 0, 4);
        store(columns->offsets + i * LANES, at >> 4 << 2);
    }
    uint32_t low = columns->offsets[step < 0 ? vectors * LANES - 1 : 0];
    uint32_t high = columns->offsets[step < 0 ? 0 : vectors * LANES - 1];
    for (int i = 0; i < vectors; i++)
        store(columns->offsets + i * LANES, load(columns->offsets + i * LANES) - low);
    columns->first = low / 4;
    columns->count =
        (size_t)morf__lesser((int32_t)high / 4 + linear, sampler->last_x) + 1 - low / 4;
    columns->vectors = vectors;
    columns->linear = linear;
    columns->dense = step >= -16 && step + (u->step.rest != 0) <= 16;
    columns->lowest_lane = step < 0 ? LANES - 1 : 0;
}

VECTOR vec read_columns(const struct columns *columns, int i, const uint8_t *texels, bool linear,
                        bool dense)
{
    const uint32_t *offsets = columns->offsets + i * LANES;
    vec left, right;
#ifdef OWN_PICK
    if (dense) {
        uint32_t lowest = offsets[columns->lowest_lane];
        vec indices = (load(offsets) - lowest) >> 2;
        left = pick(load(texels + lowest), indices);
        if (!linear)
            return left;
        return mix(left, pick(load(texels + lowest + 4), indices), columns->weights[i], 4);
    }
#endif
    (void)dense;
    if (!linear)
        return gather(texels, offsets);
    gather_pairs(texels, offsets, &left, &right);
    return mix(left, right, columns->weights[i], 4);
}

/* Reads a strip's columns from one row of the image. */
OUT_OF_LINE void read_scaled_row(const struct columns *columns, const morf__sampler *sampler,
                                 int32_t y, vec *restrict colors)
{
    uint32_t copy[STRIP * SHRINK_MAX + 2 + LANES];
    const uint8_t *texels = (const uint8_t *)copy;
    /* Up to a vector past the last texel is read, and not used. */
    if (sampler->format == MORF_PSMCT32 && (size_t)(sampler->last_y - y + 1) * sampler->stride >=
                                               (columns->first + columns->count + LANES) * 4) {
        texels = morf__sampler_row(sampler, y) + columns->first * 4;
    } else {
        struct runs run = {
            columns->first, columns->count, {{(uint32_t)y * 16, 0}, {0, 0}, 1}, 1, 0};
        read_runs(sampler, &run, copy);
        store(copy + columns->count, splat(0));
    }
    const bool linear = columns->linear, dense = columns->dense;
    for (int i = 0, vectors = columns->vectors; i < vectors; i++)
        colors[i] = read_columns(columns, i, texels, linear, dense);
}

/* Where a span of pixels falls in the image, each by itself. */
struct samples {
    vec fractions[STRIP / LANES]; /* of u and v, 0 to 16, in the halves of each lane */
    uint32_t indices[STRIP];      /* of texels; of bytes, in PSMCT32 */
    int vectors;
};

/* How far apart those indices are for neighbours in the image. */
VECTOR int32_t index_across(const morf__sampler *sampler)
{
    return sampler->format == MORF_PSMCT32 ? 4 : 1;
}

VECTOR int32_t index_down(const morf__sampler *sampler)
{
    int32_t stride = (int32_t)sampler->stride;
    return sampler->format == MORF_PSMT4     ? stride * 2
           : sampler->format == MORF_PSMCT16 ? stride / 2
                                             : stride;
}

#ifdef OWN_NIBBLES
/* In the low bits of each lane, a texel and the `more` after it. The word that is read ends with
 * them, and so may start in the image's header, but never lies outside the image. */
VECTOR vec gather_nibbles(const morf__sampler *sampler, vec indices, uint32_t more)
{
    uint32_t offsets[LANES];
    vec last_bytes = (indices + more) >> 1;
    store(offsets, last_bytes);
    return gather(morf_image_texels(sampler->image) - 3, offsets) >>
           (indices + 6 - last_bytes * 2) * 4;
}
#endif

VECTOR vec gather_texels(const morf__sampler *sampler, unsigned format, const uint32_t *indices,
                         size_t beyond)
{
    const uint8_t *texels = morf_image_texels(sampler->image);
    if (format == MORF_PSMCT32)
        return gather(texels + beyond, indices);
#ifdef OWN_NIBBLES
    if (format == MORF_PSMT4)
        return look_up_nibbles(sampler->palette,
                               gather_nibbles(sampler, load(indices) + (uint32_t)beyond, 0));
#endif
#define TEXEL(lane) morf__texel(sampler, format, texels, indices[lane] + beyond)
    return EACH_LANE(TEXEL);
#undef TEXEL
}

VECTOR void read_samples_of(const morf__sampler *shared, unsigned format,
                            const struct samples *samples, size_t beyond, vec *restrict colors)
{
    const morf__sampler sampler = *shared;
    for (int i = 0; i < samples->vectors; i++)
        colors[i] = gather_texels(&sampler, format, samples->indices + i * LANES, beyond);
}

OUT_OF_LINE void read_nearest(const morf__sampler *sampler, const struct samples *samples,
                              size_t beyond, vec *colors)
{
    if (sampler->format == MORF_PSMT4)
        read_samples_of(sampler, MORF_PSMT4, samples, beyond, colors);
    else if (sampler->format == MORF_PSMT8)
        read_samples_of(sampler, MORF_PSMT8, samples, beyond, colors);
    else if (sampler->format == MORF_PSMCT16)
        read_samples_of(sampler, MORF_PSMCT16, samples, beyond, colors);
    else
        read_samples_of(sampler, MORF_PSMCT32, samples, beyond, colors);
}

VECTOR vec filter(vec upper_left, vec upper_right, vec lower_left, vec lower_right, vec fractions)
{
    weights across = weights_in(fractions, 0, 4);
    return mix(mix(upper_left, upper_right, across, 4), mix(lower_left, lower_right, across, 4),
               weights_in(fractions, 2, 4), 4);
}

OUT_OF_LINE void read_linear(const morf__sampler *sampler, const struct samples *samples,
                             vec *restrict colors)
{
    size_t right = sampler->last_x > sampler->first_x ? (size_t)index_across(sampler) : 0;
    size_t below = sampler->last_y > sampler->first_y ? (size_t)index_down(sampler) : 0;
    if (sampler->format == MORF_PSMCT32 && right) {
        const uint8_t *texels = morf_image_texels(sampler->image);
        for (int i = 0; i < samples->vectors; i++) {
            vec near[4];
            gather_pairs(texels, samples->indices + i * LANES, &near[0], &near[1]);
            gather_pairs(texels + below, samples->indices + i * LANES, &near[2], &near[3]);
            colors[i] = filter(near[0], near[1], near[2], near[3], samples->fractions[i]);
        }
        return;
    }
#ifdef OWN_NIBBLES
    if (sampler->format == MORF_PSMT4) {
        const morf_color *palette = sampler->palette;
        for (int i = 0; i < samples->vectors; i++) {
            vec indices = load(samples->indices + i * LANES);
            vec upper = gather_nibbles(sampler, indices, (uint32_t)right);
            vec lower = gather_nibbles(sampler, indices + (uint32_t)below, (uint32_t)right);
            colors[i] =
                filter(look_up_nibbles(palette, upper), look_up_nibbles(palette, upper >> 4),
                       look_up_nibbles(palette, lower), look_up_nibbles(palette, lower >> 4),
                       samples->fractions[i]);
        }
        return;
    }
#endif
    vec near[4][STRIP / LANES];
    for (size_t corner = 0; corner < 4; corner++)
        read_nearest(sampler, samples, corner % 2 * right + corner / 2 * below, near[corner]);
    for (int i = 0; i < samples->vectors; i++)
        colors[i] = filter(near[0][i], near[1][i], near[2][i], near[3][i], samples->fractions[i]);
}

#endif
