#include "morf_shape_avx2.h"

#ifdef MORF__HAS_VECTOR_SHAPES
#define LANES MORF__CELL_BLOCK
#define TARGET __attribute__((target("avx2")))
#include "morf_cells.h"
#include "morf_vectors.h"

#include <immintrin.h>

#define PAIR 0x00FF00FFU
#define PLACE_SHIFT (MORF__SPACE_BITS - 16)

static const signed_vec lane_numbers = {0, 1, 2, 3, 4, 5, 6, 7};

/* Always a constant, so that what does not apply is compiled out. */
enum source { OPAQUE, TRANSLUCENT, LINEAR, ANY_GRADIENT };

/* Colours as pairs of channels in the surface's order: the first and third, and green and alpha. */
struct colors {
    unsigned_halves even, odd;
};

struct painter {
    struct colors color; /* of a plain paint */
    vec whole;           /* the same, as a pixel */
    unsigned_halves alpha;

    /* Of a linear gradient: each lane's steps, as whole places and what is left of one; the place
     * of the row's first pixel; and the step from one pixel to the next. */
    signed_vec steps, fine_steps;
    int64_t at, step;

    int x, y; /* of the row's first pixel */
    const morf__output *output;
    const morf__shader *shader;
};

VECTOR struct colors split(vec colors)
{
    return (struct colors){(unsigned_halves)(colors & PAIR), (unsigned_halves)colors >> 8};
}

/* A byte of each lane, in both of its halves. */
VECTOR unsigned_halves twice(vec lanes, uint32_t byte)
{
    const vec starts = (vec){0, 1, 2, 3, 0, 1, 2, 3} * 0x00040004U + 0x80008000U;
    return (unsigned_halves)_mm256_shuffle_epi8((__m256i)lanes,
                                                (__m256i)(starts + byte * 0x10001U));
}

VECTOR vec look_up(const uint32_t table[LANES], signed_vec indices)
{
    return (vec)_mm256_permutevar8x32_epi32((__m256i)load(table), (__m256i)indices);
}

static inline morf__rgba in_order(const morf__output *output, morf__rgba color)
{
    return output->surface->swapped ? morf__swap_red_blue(color) : color;
}

VECTOR void start_painter(struct painter *painter, const morf__canvas *canvas, enum source source)
{
    painter->shader = (const morf__shader *)canvas;
    painter->output = source >= LINEAR ? painter->shader->output : (const morf__output *)canvas;
    painter->whole = splat(in_order(painter->output, painter->output->brush.color));
    painter->color = split(painter->whole);
    painter->alpha = twice(painter->whole, 3);
    if (source == LINEAR) {
        int64_t step = painter->step = morf__shader_step(painter->shader, 0);
        painter->steps = lane_numbers * (int32_t)(step >> PLACE_SHIFT);
        painter->fine_steps = lane_numbers * (int32_t)(step & ((1 << PLACE_SHIFT) - 1));
    }
}

/* Returns the row's first pixel. */
VECTOR uint8_t *start_row(struct painter *painter, enum source source, int x, int y)
{
    const morf_surface *surface = painter->output->surface;
    painter->x = x;
    painter->y = y;
    /* No row is long enough to come back from so far. */
    if (source == LINEAR)
        painter->at = morf__saturate(morf__shader_at(painter->shader, 0, x, y), (int64_t)1 << 53);
    return (uint8_t *)surface->pixels + (y - surface->y) * surface->stride + (x - surface->x) * 4;
}

VECTOR signed_vec find_places(const struct painter *painter, enum source source, ptrdiff_t x)
{
    if (source == ANY_GRADIENT) {
        uint32_t places[LANES];
        painter->shader->form->locate(painter->shader, painter->x + (int)x, painter->y, LANES,
                                      places);
        return (signed_vec)load(places);
    }
    int64_t at = painter->at + x * painter->step;
    signed_vec fine = painter->fine_steps + (int32_t)(at & ((1 << PLACE_SHIFT) - 1));
    signed_vec places = (painter->steps + (int32_t)(at >> PLACE_SHIFT) + (fine >> PLACE_SHIFT)) | 1;
    return (signed_vec)_mm256_min_epi32(_mm256_max_epi32((__m256i)places, _mm256_setzero_si256()),
                                        _mm256_set1_epi32(MORF__LAST_PLACE));
}

VECTOR struct colors colors_at(const morf__shader *shader, signed_vec places)
{
    const struct morf__stretches *all = &shader->stretches;
    signed_vec index = (signed_vec)splat(shader->count);
    for (const uint32_t *start = all->start + shader->count; start != all->start; start--)
        index += (int32_t)*start > places;
    vec part = ((vec)places - look_up(all->start, index)) * look_up(all->reciprocal, index);
    vec weights = (part + (1U << 22)) >> 23;
    unsigned_halves weight = (unsigned_halves)(weights | weights << 16), rest = 256 - weight;
    struct colors from = split(look_up(all->from, index)), to = split(look_up(all->to, index));
    return (struct colors){(from.even * rest + to.even * weight + 128) >> 8,
                           (from.odd * rest + to.odd * weight + 128) >> 8};
}

/* The pixels of a row from `x` on, after painting them by their levels. */
VECTOR vec blended(const struct painter *painter, enum source source, ptrdiff_t x, vec pixels,
                   unsigned_halves levels)
{
    struct colors color = painter->color, under = split(pixels);
    unsigned_halves alpha = levels;
    if (source >= LINEAR) {
        color = colors_at(painter->shader, find_places(painter, source, x));
        alpha = twice((vec)color.odd, 2) * alpha >> 7;
    }
    if (source != OPAQUE)
        alpha = alpha * painter->alpha >> 7;
    /* Each channel changes by a difference that is right modulo 256. */
    vec even = (vec)((color.even - under.even) * alpha >> 7) & PAIR;
    vec odd = (vec)((color.odd - under.odd) * alpha >> 7 << 8);
    __m256i sums = _mm256_add_epi8((__m256i)pixels, (__m256i)(even | odd));
    /* Adding 127 sets the top bit of any alpha but 0, which leaves the pixel's own. */
    vec stored = (vec)alpha << 24;
    return (vec)_mm256_blendv_epi8(sums, (__m256i)stored, (__m256i)(stored + 0x7F000000U));
}

VECTOR void paint_block(const struct painter *painter, enum source source, uint8_t *row,
                        ptrdiff_t x, unsigned_halves levels)
{
    store(row + x * 4, blended(painter, source, x, load(row + x * 4), levels));
}

VECTOR void paint_part(const struct painter *painter, enum source source, uint8_t *row, ptrdiff_t x,
                       unsigned_halves levels, __m256i lanes)
{
    vec pixels = (vec)_mm256_maskload_epi32((const void *)(row + x * 4), lanes);
    _mm256_maskstore_epi32((void *)(row + x * 4), lanes,
                           (__m256i)blended(painter, source, x, pixels, levels));
}

VECTOR unsigned_halves levels_of_bytes(uint64_t bytes)
{
    return twice((vec)_mm256_cvtepu8_epi32(_mm_cvtsi64_si128((long long)bytes)), 0);
}

/* Reads 1 to 8 bytes, and none beyond them. */
VECTOR uint64_t load_bytes(const uint8_t *bytes, ptrdiff_t count)
{
    if (count >= 4)
        return *(const loose_word *)bytes | (uint64_t) * (const loose_word *)(bytes + count - 4)
                                                << (count - 4) * 8;
    return bytes[0] | (uint32_t)bytes[count / 2] << count / 2 * 8 |
           (uint32_t)bytes[count - 1] << (count - 1) * 8;
}

VECTOR void paint_span(const morf__canvas *canvas, enum source source, int x, int y, int count,
                       const uint8_t *levels)
{
    const unsigned_halves covered = (unsigned_halves)splat(MORF__COVERED * 0x10001U);
    struct painter painter;
    start_painter(&painter, canvas, source);
    uint8_t *row = start_row(&painter, source, x, y);
    ptrdiff_t at = 0;
    for (; count - at > LANES; at += LANES) {
        if (levels)
            paint_block(&painter, source, row, at,
                        levels_of_bytes(*(const loose_pair *)(levels + at)));
        else if (source == OPAQUE)
            store(row + at * 4, painter.whole);
        else
            paint_block(&painter, source, row, at, covered);
    }
    __m256i lanes = (__m256i)(lane_numbers < (int32_t)(count - at));
    if (source == OPAQUE && !levels)
        _mm256_maskstore_epi32((void *)(row + at * 4), lanes, (__m256i)painter.whole);
    else
        paint_part(&painter, source, row, at,
                   levels ? levels_of_bytes(load_bytes(levels + at, count - at)) : covered, lanes);
}

/* As morf__cell_level. `sum` is that left of the cells, in every lane, and moves on past them. */
VECTOR unsigned_halves levels_of_cells(vec cells, vec *sum)
{
    __m256i sums = _mm256_add_epi32((__m256i)cells, _mm256_slli_si256((__m256i)cells, 4));
    sums = _mm256_add_epi32(sums, _mm256_slli_si256(sums, 8));
    __m256i fourth = _mm256_shuffle_epi32(_mm256_permute2x128_si256(sums, sums, 0x08), 0xFF);
    vec all = (vec)sums + (vec)fourth + *sum;
    *sum = (vec)_mm256_permutevar8x32_epi32((__m256i)all, _mm256_set1_epi32(LANES - 1));
    return twice(((all << MORF__CELL_SCAN_SHIFT) + cells + MORF__CELL_ROUNDING) >>
                     MORF__CELL_LEVEL_SHIFT,
                 0);
}

VECTOR bool is_clear(vec lanes)
{
    return _mm256_testz_si256((__m256i)lanes, (__m256i)lanes);
}

/* Paints from `x` on for as long as the cells are clear, and returns where that ends. */
VECTOR ptrdiff_t paint_between(const struct painter *painter, enum source source, uint8_t *row,
                               const uint32_t *cells, ptrdiff_t x, ptrdiff_t end, vec sum)
{
    const uint32_t scans = sum[0] % (2 * MORF__SCANS);
    if (scans == 0) {
        while ((x += LANES) != end && is_clear(load(cells + x)))
            continue;
    } else if (source == OPAQUE && scans == MORF__SCANS) {
        do
            store(row + x * 4, painter->whole);
        while ((x += LANES) != end && is_clear(load(cells + x)));
    } else {
        const unsigned_halves levels =
            twice(sum << (MORF__CELL_SCAN_SHIFT - MORF__CELL_LEVEL_SHIFT), 0);
        do
            paint_block(painter, source, row, x, levels);
        while ((x += LANES) != end && is_clear(load(cells + x)));
    }
    return x;
}

VECTOR void paint_cells(const morf__canvas *canvas, enum source source, const morf__cells *grid)
{
    const ptrdiff_t last = grid->stride - LANES;
    const __m256i last_lanes = (__m256i)(lane_numbers < (int32_t)(grid->width - last));
    const vec first_sum = splat(grid->first_sum);
    struct painter painter;
    start_painter(&painter, canvas, source);
    const ptrdiff_t stride = painter.output->surface->stride;
    uint8_t *const first_row = start_row(&painter, source, grid->x, grid->y);
    uint32_t *cells = grid->at;
    for (ptrdiff_t y = 0, height = grid->height; y < height; y++, cells += last + LANES) {
        uint8_t *row = first_row + y * stride;
        vec sum = first_sum, block;
        if (source >= LINEAR)
            start_row(&painter, source, painter.x, grid->y + (int)y);
        for (ptrdiff_t x = 0; x != last;) {
            block = load(cells + x);
            if (is_clear(block)) {
                x = paint_between(&painter, source, row, cells, x, last, sum);
                continue;
            }
            store(cells + x, splat(0));
            paint_block(&painter, source, row, x, levels_of_cells(block, &sum));
            x += LANES;
        }
        block = load(cells + last);
        if (!is_clear(block | sum << 27)) {
            store(cells + last, splat(0));
            paint_part(&painter, source, row, last, levels_of_cells(block, &sum), last_lanes);
        }
    }
}

#define PAINTERS(name, source)                                                                     \
    OUT_OF_LINE void name##_span(morf__canvas *canvas, int x, int y, int count,                    \
                                 const uint8_t *levels)                                            \
    {                                                                                              \
        paint_span(canvas, source, x, y, count, levels);                                           \
    }                                                                                              \
    OUT_OF_LINE void name##_cells(morf__canvas *canvas, const morf__cells *cells)                  \
    {                                                                                              \
        paint_cells(canvas, source, cells);                                                        \
    }

PAINTERS(opaque, OPAQUE)
PAINTERS(translucent, TRANSLUCENT)
PAINTERS(linear, LINEAR)
PAINTERS(gradient, ANY_GRADIENT)

void morf__choose_vector_span(morf__output *output)
{
    morf__kernel *kernel = output->surface->paint;
    uint32_t alpha = output->brush.color >> 24;
    if ((kernel == morf__paint32_avx2 || kernel == morf__paint32_avx512) &&
        output->brush.blend == MORF_BLEND_NORMAL && alpha <= 128)
        output->canvas.span = alpha == 128 ? opaque_span : translucent_span;
}

void morf__choose_vector_shading(morf__shader *shader)
{
    const morf__output *output = shader->output;
    const unsigned count = shader->count;
    if ((output->canvas.span != opaque_span && output->canvas.span != translucent_span) ||
        count >= LANES || shader->is_one_color)
        return;
    /* Stretch i ends at stop i. */
    struct morf__stretches *all = &shader->stretches;
    *all = (struct morf__stretches){{0}, {0}, {0}, {0}};
    for (unsigned i = 0; i < count; i++) {
        const morf__color_stop *stop = &shader->stops[i];
        if (stop->color.a > 128)
            return;
        all->start[i + 1] = (uint32_t)stop->offset;
        all->to[i] = all->from[i + 1] = in_order(output, morf__rgba_at(&stop->color));
        if (all->start[i + 1] != all->start[i])
            all->reciprocal[i] = (1U << 31) / (all->start[i + 1] - all->start[i]);
    }
    all->from[0] = all->to[0];
    shader->canvas.span = shader->form->is_linear ? linear_span : gradient_span;
}

void morf__choose_cells(morf__canvas *canvas)
{
    canvas->paint_cells = canvas->span == opaque_span        ? opaque_cells
                          : canvas->span == translucent_span ? translucent_cells
                          : canvas->span == linear_span      ? linear_cells
                          : canvas->span == gradient_span    ? gradient_cells
                                                             : NULL;
}
#endif
