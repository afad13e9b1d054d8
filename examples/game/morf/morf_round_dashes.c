/* Dashed arcs with butt caps, such as the ticks of a dial. A pixel's level is its ring's, times the
 * part of the angle that it spans which the dashes cover. */
#include "morf_geometry.h"

/* The angle of half a pixel, at a radius of 1/16 pixel: 16 turns / 4 pi. */
#define HALF_PIXEL_ANGLE 85445659U
#define RADIAN 10680707U

struct row {
    const struct morf__dashes *dashes;
    int32_t half_pixel; /* the most angle that half a pixel of the ring spans */
    int32_t step;       /* the most by which it changes from one pixel of this row to the next */
};

/* How much of the dashes lies before an angle from their start. */
static int32_t dashed_before(const struct morf__dashes *it, int32_t angle)
{
    if (angle < 0)
        return 0;
    uint32_t along = (uint32_t)(morf__lesser(angle, it->sweep) + it->offset);
    uint32_t periods = morf__divide(along, (uint32_t)it->period);
    return (int32_t)periods * it->on +
           morf__lesser((int32_t)(along - periods * (uint32_t)it->period), it->on) -
           morf__lesser(it->offset, it->on);
}

/* The same within `half` of an angle, round the ends of the circle. */
static int32_t dashed_around(const struct morf__dashes *it, int32_t angle, int32_t half)
{
    int32_t dashed = dashed_before(it, angle + half) - dashed_before(it, angle - half);
    if (angle < half || angle > MORF_TURN - half) {
        angle += angle < half ? MORF_TURN : -MORF_TURN;
        dashed += dashed_before(it, angle + half) - dashed_before(it, angle - half);
    }
    return dashed;
}

/* How far an angle is from the nearest dash, or less; not above 0 inside one. */
static int32_t clearance(const struct morf__dashes *it, int32_t angle)
{
    if (angle > it->sweep)
        return morf__lesser(angle - it->sweep, MORF_TURN - angle);
    uint32_t along = (uint32_t)(angle + it->offset), period = (uint32_t)it->period;
    int32_t phase = (int32_t)(along - morf__divide(along, period) * period);
    return morf__lesser(morf__lesser(phase - it->on, it->period - phase),
                        morf__lesser(angle, MORF_TURN - angle));
}

static int32_t dash_level(const void *geometry, int x, int y, int32_t *same)
{
    const struct row *row = (const struct row *)geometry;
    const struct morf__dashes *it = row->dashes;
    morf_coord dx = morf__pixel_centre(x) - it->x, dy = morf__pixel_centre(y) - it->y;
    int32_t angle =
        (int32_t)((uint32_t)((morf__bearing(dx >> 2, dy >> 2) - it->from) * it->way) % MORF_TURN);
    int32_t clear = clearance(it, angle) - row->half_pixel;
    if (clear > 0) {
        *same = (int32_t)morf__divide((uint32_t)clear, (uint32_t)row->step) + 1;
        return 0;
    }
    uint32_t across = morf__distance(dx >> 6, 0), down = morf__distance(dy >> 6, 0);
    uint32_t radius = morf__root(across * across + down * down, (uint32_t)it->outer >> 6 | 2);
    uint32_t half = morf__divide(HALF_PIXEL_ANGLE, radius | 1);
    uint32_t dashed = (uint32_t)dashed_around(it, angle, (int32_t)half);
    if (dashed == 0)
        return 0;
    int32_t ring = morf__disc_level(dx, dy, it->outer) - morf__disc_level(dx, dy, it->inner);
    return morf__greater(ring, 0) * (int32_t)morf__divide(dashed * 64, half) >> 7;
}

static void cover_dashes(const void *geometry, const morf_prim *head, morf__canvas *canvas)
{
    const struct morf__dashes *it = (const struct morf__dashes *)geometry;
    const uint32_t least = (uint32_t)morf__greater(it->inner - MORF__PIXEL, MORF__PIXEL) >> 6;
    struct row row;
    morf__ring ring;
    (void)head;
    row.dashes = it;
    row.half_pixel = (int32_t)morf__divide(HALF_PIXEL_ANGLE, least);
    bool quick = morf__ring_start(&ring, canvas, (morf_point){it->x, it->y}, it->outer, it->inner);
    for (int y = canvas->area.y0; y < canvas->area.y1; y++) {
        uint32_t down = (morf__distance(morf__pixel_centre(y), it->y) >> 6) + 1;
        down = down < least ? down : least;
        row.step = (int32_t)morf__divide(2 * (uint32_t)row.half_pixel * down, least) + 1;
        int32_t x = canvas->area.x0;
        if (quick)
            morf__ring_row(&ring, y);
        for (int cut = 0; cut < 8; cut += 4) {
            int32_t end =
                quick ? morf__lesser(ring.cuts[cut + 3], canvas->area.x1) : canvas->area.x1;
            x = quick ? morf__greater(x, ring.cuts[cut]) : x;
            morf__cover_field(canvas, (int)x, (int)end, y, dash_level, &row);
            x = morf__greater(x, end);
        }
    }
}

const morf__code morf__dashes_code = {MORF__SHAPE_CODE, .cover = cover_dashes,
                                      .size = sizeof(struct morf__dashes)};

static int32_t angle_of(morf_fixed length, morf_fixed radius)
{
    return (int32_t)morf__divide(morf__umul((uint32_t)length, RADIAN), (uint32_t)radius);
}

void morf__put_dashed_arc(morf_pen *pen, const morf__shape *shape)
{
    const morf__stroke *stroke = &shape->stroke;
    morf_angle from = shape->path.as.arc.from, to = shape->path.as.arc.to;
    morf_fixed radius = shape->path.as.arc.radius;
    morf_coord half_width = morf__half_width(shape, MORF__STROKED);
    uint32_t period = (uint32_t)(stroke->dashes[0] + stroke->dashes[stroke->dash_count - 1]);
    uint32_t offset = morf__distance(stroke->dash_offset, 0);
    offset -= morf__divide(offset, period) * period;
    struct morf__dashes it;
    it.x = shape->path.place.x;
    it.y = shape->path.place.y;
    it.outer = morf__round_length(radius, shape->scale) + half_width;
    it.inner = it.outer - 2 * half_width;
    it.from = (int32_t)(((uint32_t)from + (uint32_t)shape->turn) % MORF_TURN);
    it.way = to < from ? -1 : 1;
    it.sweep = morf__distance(from, to) < MORF_TURN ? (int32_t)morf__distance(from, to) : MORF_TURN;
    it.on = angle_of(stroke->dashes[0], radius);
    it.period = angle_of((morf_fixed)period, radius);
    it.offset = angle_of((morf_fixed)(stroke->dash_offset < 0 ? period - offset : offset), radius);
    if (half_width < 0 || it.sweep == 0)
        return;
    const morf_coord bounds[4] = {it.x - it.outer, it.y - it.outer, it.x + it.outer,
                                  it.y + it.outer};
    morf__put_geometry(pen, shape, &morf__dashes_code, bounds, &it);
}
