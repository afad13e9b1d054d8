/* A stroke between two points: a hand, a tick or a rule. It is what lies inside four straight
 * edges, and beyond two of them, if its caps are round. */
#include "morf_path_math.h"
#include "morf_round.h"

#define ONE (1 << MORF_FIXED_BITS)
#define LEVEL_SHIFT (MORF_FIXED_BITS - 7)
#define FINE_BITS (MORF_FIXED_BITS - MORF_COORD_BITS)

/* A longer row is searched for whole pixels. */
#define SHORT_ROW 24

/* The depth of a pixel is how far its middle is inside an edge, plus half a pixel: so from 0 to 1
 * it is the pixel's coverage. */
struct line {
    morf_fixed sides[2], ends[2]; /* the depths of pixel (0, 0) */
    morf_fixed x, y;              /* the direction */
    morf_coord radius;            /* of round caps, or 0 */
};

/* Two edges that face each other, along one row. */
struct slab {
    morf_fixed first, second; /* the depths at x = 0 */
    morf_fixed step;          /* which the first gains, and the second loses, with each pixel */
};

struct run {
    int from, to;
};

/* Narrows a run to the pixels that are deeper than `least` in both edges. */
MORF__INLINE struct run deeper_than(struct run run, struct slab slab, morf_fixed least)
{
    uint32_t pace = morf__abs(slab.step);
    morf_fixed rising = slab.step < 0 ? slab.second : slab.first;
    morf_fixed falling = slab.step < 0 ? slab.first : slab.second;
    morf_fixed short_by = least - rising, spare = falling - least - 1;
    if (spare < 0 || (pace == 0 && short_by >= 0)) {
        run.to = run.from;
    } else if (pace) {
        if (short_by >= 0)
            run.from = morf__greater(run.from, (int)morf__divide((uint32_t)short_by, pace) + 1);
        run.to = morf__lesser(run.to, (int)morf__divide((uint32_t)spare, pace) + 1);
    }
    return run;
}

MORF__INLINE morf_fixed least_depth(struct slab slab, int x)
{
    return morf__lesser(slab.first + slab.step * x, slab.second - slab.step * x);
}

/* No pixel is covered by more than a slab's thickness. */
MORF__INLINE morf_fixed most_coverage(const morf_fixed depths[2])
{
    return morf__lesser(depths[0] + depths[1] - ONE, ONE);
}

/* For pixels that are inside both sides. */
MORF__INLINE void shade_sides(uint8_t *levels, struct slab sides, int x, int count, morf_fixed most)
{
    morf_fixed first = sides.first + sides.step * x, second = sides.second - sides.step * x;
    const uint8_t *end = levels + count;
    do {
        *levels++ = (uint8_t)(morf__lesser(morf__lesser(first, second), most) >> LEVEL_SHIFT);
        first += sides.step;
        second -= sides.step;
    } while (levels != end);
}

static int32_t level_at_end(const struct line *line, const struct slab slabs[2], int x,
                            int32_t level)
{
    morf_fixed depth = least_depth(slabs[1], x);
    if (depth >= ONE)
        return level;
    if (!line->radius)
        return level * morf__clamp(depth, 0, most_coverage(line->ends)) >> MORF_FIXED_BITS;
    if (depth >= ONE / 2)
        return level;
    morf_fixed across = slabs[0].first / 2 - slabs[0].second / 2 + slabs[0].step * x;
    int32_t disc =
        morf__disc_level((depth - ONE / 2) >> FINE_BITS, across >> FINE_BITS, line->radius);
    if (line->radius < MORF__PIXEL && most_coverage(line->ends) < ONE)
        disc = morf__lesser(disc, (line->radius * line->radius * 25 >> 16) +
                                      (level * most_coverage(line->ends) >> MORF_FIXED_BITS));
    return morf__lesser(level, disc);
}

static void shade_run(const struct line *line, const struct slab slabs[2], struct run run, int y,
                      morf__canvas *canvas)
{
    uint8_t levels[MORF__CHUNK];
    for (int x = run.from; x < run.to; x += MORF__CHUNK) {
        int count = morf__lesser(run.to - x, MORF__CHUNK);
        shade_sides(levels, slabs[0], x, count, most_coverage(line->sides));
        for (int i = 0; i < count; i++)
            levels[i] = (uint8_t)level_at_end(line, slabs, x + i, levels[i]);
        canvas->span(canvas, x, y, count, levels);
    }
}

static MORF__NOINLINE void cover_any_row(const struct line *line, struct run run, int y,
                                         morf__canvas *canvas)
{
    const struct slab slabs[2] = {
        {line->sides[0] + line->x * y, line->sides[1] - line->x * y, -line->y},
        {line->ends[0] + line->y * y, line->ends[1] - line->y * y, line->x}};
    morf_fixed beyond = morf__lesser(line->radius, MORF_PIXELS(8192)) << FINE_BITS;
    run = deeper_than(run, slabs[1], -beyond);
    struct run whole = run;
    for (int i = 0; i < 2 && run.to - run.from > SHORT_ROW; i++)
        whole = deeper_than(whole, slabs[i], ONE - 1);
    if (run.to - run.from > SHORT_ROW && whole.from < whole.to) {
        struct run before = {run.from, whole.from};
        shade_run(line, slabs, before, y, canvas);
        canvas->span(canvas, whole.from, y, whole.to - whole.from, NULL);
        run.from = whole.to;
    }
    shade_run(line, slabs, run, y, canvas);
}

static void cover_line(const void *geometry, const morf_prim *head, morf__canvas *canvas)
{
    const struct line *line = (const struct line *)geometry;
    uint8_t levels[SHORT_ROW];
    (void)head;
    for (int y = canvas->area.y0; y < canvas->area.y1; y++) {
        struct slab sides = {line->sides[0] + line->x * y, line->sides[1] - line->x * y, -line->y};
        struct slab ends = {line->ends[0] + line->y * y, line->ends[1] - line->y * y, line->x};
        struct run run = {canvas->area.x0, canvas->area.x1};
        run = deeper_than(run, sides, 0);
        int count = run.to - run.from;
        if (count <= 0)
            continue;
        if (count > SHORT_ROW || least_depth(ends, run.from) < ONE ||
            least_depth(ends, run.to - 1) < ONE) {
            cover_any_row(line, run, y, canvas);
        } else {
            shade_sides(levels, sides, run.from, count, most_coverage(line->sides));
            canvas->span(canvas, run.from, y, count, levels);
        }
    }
}

const morf__code morf__line_code = {MORF__SHAPE_CODE, .cover = cover_line,
                                    .size = sizeof(struct line)};

/* The depth of pixel (0, 0) inside an edge that lies `out` beyond a place. */
static morf_fixed depth_of_corner(morf__xy inwards, morf__xy at, morf_coord out)
{
    /* No pixel is further from that one than this, by far. */
    enum { FAR = MORF_PIXELS(12000) };
    morf_coord depth =
        morf__mix(MORF__HALF_PIXEL - at.x, inwards.x, MORF__HALF_PIXEL - at.y, inwards.y) + out;
    return (morf__clamp(depth, -FAR, FAR) + MORF__HALF_PIXEL) * (1 << FINE_BITS);
}

static morf_coord place_axis(morf_coord origin, morf_fixed by_x, morf_fixed by_y,
                             const morf_fixed vertex[2])
{
    morf_coord offset = morf__round_length(vertex[0], by_x) + morf__round_length(vertex[1], by_y);
    return morf__clamp(origin + offset, -MORF__ROUND_MAX, MORF__ROUND_MAX);
}

void morf__put_round_line(morf_pen *pen, const morf__shape *shape)
{
    const morf__affine *place = &shape->path.place;
    const morf_fixed *vertex = (const morf_fixed *)shape->path.as.polyline.vertices;
    morf_coord half = morf__half_width(shape, MORF__STROKED);
    morf__xy ends[2], along = {MORF_UNIT, 0};
    for (int i = 0; i < 2; i++, vertex += 2)
        ends[i] = morf__xy_of(place_axis(place->x, place->xx, place->xy, vertex),
                              place_axis(place->y, place->yx, place->yy, vertex));
    if (!morf__length(morf__xy_sub(ends[1], ends[0]), &along))
        morf__length(morf__xy_of(place->xx / 2, place->yx / 2), &along);
    if (half <= 0)
        return;

    struct line line;
    morf_coord square = shape->stroke.cap == MORF__CAP_SQUARE ? half : 0;
    line.radius = shape->stroke.cap == MORF__CAP_ROUND ? half : 0;
    line.x = morf__share(ONE, along.x);
    line.y = morf__share(ONE, along.y);
    for (int i = 0; i < 2; i++, along = morf__xy_negated(along)) {
        line.sides[i] = depth_of_corner(morf__xy_of(-along.y, along.x), ends[0], half);
        line.ends[i] = depth_of_corner(along, ends[i], square);
    }
    morf_coord reach = half + square / 2;
    const morf_coord bounds[4] = {
        morf__lesser(ends[0].x, ends[1].x) - reach, morf__lesser(ends[0].y, ends[1].y) - reach,
        morf__greater(ends[0].x, ends[1].x) + reach, morf__greater(ends[0].y, ends[1].y) + reach};
    morf__put_geometry(pen, shape, &morf__line_code, bounds, &line);
}
