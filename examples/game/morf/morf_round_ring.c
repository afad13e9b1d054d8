/* Rows of a ring. Square roots cut a row into edges, which are worked out pixel by pixel, and
 * stretches that are whole or empty. */
#include "morf_rgb565.h"
#include "morf_round.h"

#define GAIN_BITS 23
#define RADIUS_MAX 23000 /* twice this has a square that fits */
#define HOLE 4           /* the cut at which the hole ends */

bool morf__ring_start(morf__ring *ring, morf__canvas *canvas, morf_point centre, morf_coord outer,
                      morf_coord inner)
{
    /* One that is thinner than a pixel is drawn a pixel thick, and fainter. */
    const morf_coord thickness = morf__lesser(outer - inner, MORF__PIXEL),
                     lack = (MORF__PIXEL - thickness + 1) / 2;
    if ((inner > 0 ? inner : outer) - lack < MORF__GENTLE_RADIUS || outer >= RADIUS_MAX << 6)
        return false;
    const int shift = outer < RADIUS_MAX << 4 ? 4 : 6;
    const int32_t half = 1 << (shift - 1), pixel = MORF__PIXEL >> shift;
    const morf__output *output = (const morf__output *)canvas;
    ring->canvas = canvas;
    ring->is_direct = canvas->span == morf__rgb565_span && output->brush.color >> 24 == 128;
    ring->pixel = pixel;
    ring->bits = MORF_COORD_BITS - shift;
    ring->x = (MORF__HALF_PIXEL + half - centre.x) >> shift;
    ring->y = (MORF__HALF_PIXEL + half - centre.y) >> shift;
    for (int i = 0; i < 2; i++) {
        int32_t radius = (morf__greater(i == 0 ? outer + lack : inner - lack, 0) + half) >> shift;
        /* A level is 128 * depth / pixel, and a depth is a difference of squares / (2 * radius). */
        int32_t gain = (int32_t)morf__divide((uint32_t)thickness << (GAIN_BITS + shift - 14),
                                             (uint32_t)morf__greater(radius, 1));
        ring->edges[i].gain = i == 0 ? gain : -gain;
        ring->squares[2 * i] = radius * (radius + pixel);
        ring->squares[2 * i + 1] = radius * (radius - pixel);
        ring->reaches[2 * i] = ring->reaches[2 * i + 1] = (uint32_t)radius;
    }
    if (lack > 0)
        ring->squares[2] = ring->squares[1];
    return true;
}

void morf__ring_row(morf__ring *ring, int y)
{
    const int32_t dy = ring->y + y * ring->pixel, x = ring->x;
    ring->row = y;
    ring->edges[0].room = ring->squares[0] - dy * dy;
    ring->edges[1].room = ring->squares[3] - dy * dy;
    const int bits = ring->bits;
    for (int i = 0; i < 4; i++) {
        int32_t square = ring->squares[i] - dy * dy, reach = -1;
        if (square > 0)
            reach =
                (int32_t)(ring->reaches[i] = morf__newton_root((uint32_t)square, ring->reaches[i]));
        ring->cuts[i] = -((reach + x) >> bits);
        ring->cuts[7 - i] = ((reach - x) >> bits) + 1;
    }
}

MORF__INLINE const struct morf__ring_edge *edge_before(const morf__ring *ring, int cut)
{
    return &ring->edges[(cut + 1) >> 2 & 1];
}

MORF__INLINE uint32_t level_at(struct morf__ring_edge edge, int32_t dx)
{
    return (uint32_t)((edge.room - dx * dx) * edge.gain + (1 << (GAIN_BITS - 1))) >> GAIN_BITS;
}

static MORF__NOINLINE void cover_stretch(const morf__ring *ring, int x, int end, int cut)
{
    uint8_t levels[MORF__CHUNK];
    for (int count; x < end; x += count) {
        count = cut % 2 ? (int)morf__lesser(end - x, MORF__CHUNK) : end - x;
        for (int i = 0; cut % 2 && i < count; i++)
            levels[i] = (uint8_t)level_at(*edge_before(ring, cut), ring->x + (x + i) * ring->pixel);
        ring->canvas->span(ring->canvas, x, ring->row, count, cut % 2 ? levels : NULL);
    }
}

/* Opaque rings are most of a dial, and have so many short spans that on RGB565 they skip the
 * canvas. */
static MORF__NOINLINE void paint_stretch(const morf__ring *ring, int x, int end, int cut)
{
    const morf__output *output = (const morf__output *)ring->canvas;
    uint8_t *pixel = morf__rgb565_at(output, x, ring->row), *stop = pixel + 2 * (end - x);
    if (cut % 2 == 0) {
        morf__fill_pixels(pixel, stop, output->word);
        return;
    }
    const struct morf__ring_edge edge = *edge_before(ring, cut);
    const morf__rgba color = output->brush.color;
    const bool swaps = morf__rgb565_swaps(output);
    const int32_t step = ring->pixel;
    int32_t dx = ring->x + x * step;
    do {
        morf__rgb565_blend(pixel, color, level_at(edge, dx), swaps);
        dx += step;
    } while ((pixel += 2) != stop);
}

void morf__ring_cover(const morf__ring *ring, int x, int end)
{
    void (*const stretch)(const morf__ring *, int, int, int) =
        ring->is_direct ? paint_stretch : cover_stretch;
    x = (int)morf__greater(x, ring->cuts[0]);
    end = (int)morf__lesser(end, ring->cuts[7]);
    for (int cut = 1; x < end; cut++) {
        int to = (int)ring->cuts[cut];
        if (to <= x)
            continue;
        to = (int)morf__lesser(to, end);
        if (cut != HOLE)
            stretch(ring, x, to, cut);
        x = to;
    }
}
