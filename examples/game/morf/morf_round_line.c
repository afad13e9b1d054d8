/* A stroke between two points: a hand, a tick or a rule. It is what lies inside four straight
 * edges, and beyond two of them, if its caps are round. */
#include "morf_geometry.h"
#include "morf_path_math.h"

#define ONE (1 << MORF_FIXED_BITS)
#define LEVEL_SHIFT (MORF_FIXED_BITS - 7)
#define FINE_BITS (MORF_FIXED_BITS - MORF_COORD_BITS)

/* A longer row is searched for whole pixels. */
#define SHORT_ROW 24 /* six words */

/* Two edges that face each other, along one row. */
struct slab {
    morf_fixed first, second; /* the depths at x = 0 */
    morf_fixed step;          /* which the first gains, and the second loses, with each pixel */
};

struct run {
    int from, to;
};

/* Narrows a run to where two depths are positive, which rise and fall by a pace that is not 0. */
MORF__INLINE void narrow(struct run *run, morf_fixed rising, morf_fixed falling, uint32_t pace)
{
    if (rising <= 0)
        run->from = morf__greater(run->from, (int)morf__divide(0 - (uint32_t)rising, pace) + 1);
    run->to = falling <= 0
                  ? 0
                  : morf__lesser(run->to, (int)morf__divide((uint32_t)falling - 1, pace) + 1);
}

/* The same for any slab, and for pixels that are deeper than `least`. */
static void narrow_to_slab(struct run *run, const struct slab *slab, morf_fixed least)
{
    morf_fixed first = slab->first - least, second = slab->second - least;
    if (slab->step)
        narrow(run, slab->step < 0 ? second : first, slab->step < 0 ? first : second,
               morf__abs(slab->step));
    else if (first <= 0 || second <= 0)
        run->to = 0;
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

/* For a pixel that is inside both sides. */
static int32_t level_at(const struct morf__line *line, const struct slab slabs[2], int x)
{
    int32_t level =
        morf__lesser(least_depth(slabs[0], x), most_coverage(line->sides)) >> LEVEL_SHIFT;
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
    return morf__lesser(level, disc);
}

static void shade_run(const struct morf__line *line, const struct slab slabs[2], struct run run,
                      int y, morf__canvas *canvas)
{
    uint8_t levels[MORF__CHUNK];
    for (int x = run.from; x < run.to; x += MORF__CHUNK) {
        int count = morf__lesser(run.to - x, MORF__CHUNK);
        for (int i = 0; i < count; i++)
            levels[i] = (uint8_t)level_at(line, slabs, x + i);
        canvas->span(canvas, x, y, count, levels);
    }
}

static MORF__NOINLINE void cover_any_row(const struct morf__line *line, int y, morf__canvas *canvas)
{
    const struct slab slabs[2] = {
        {line->sides[0] + line->x * y, line->sides[1] - line->x * y, -line->y},
        {line->ends[0] + line->y * y, line->ends[1] - line->y * y, line->x}};
    struct run run = {canvas->area.x0, canvas->area.x1};
    morf_fixed beyond = morf__lesser(line->radius, MORF_PIXELS(8192)) << FINE_BITS;
    narrow_to_slab(&run, &slabs[0], 0);
    narrow_to_slab(&run, &slabs[1], -beyond);
    struct run whole = run;
    for (int i = 0; i < 2 && run.to - run.from > SHORT_ROW; i++)
        narrow_to_slab(&whole, &slabs[i], ONE - 1);
    if (run.to - run.from > SHORT_ROW && whole.from < whole.to) {
        struct run before = {run.from, whole.from};
        shade_run(line, slabs, before, y, canvas);
        canvas->span(canvas, whole.from, y, whole.to - whole.from, NULL);
        run.from = whole.to;
    }
    shade_run(line, slabs, run, y, canvas);
}

/* Whether some pixels of a row are wholly between the ends. */
static bool is_clear_of_ends(const struct morf__line *line, int from, int to, int y)
{
    morf_fixed first = line->y * y + line->x * from, last = line->y * y + line->x * (to - 1);
    return line->ends[0] + morf__lesser(first, last) >= ONE &&
           line->ends[1] - morf__greater(first, last) >= ONE;
}

/* Most rows of most lines are short, and cross only the sides. Covers those from the first of some
 * rows on, and returns where it stopped. */
static MORF__NOINLINE int cover_plain_rows(const struct morf__line *line, struct run rows,
                                           bool near_end, morf__canvas *canvas)
{
    const morf_fixed pace = -line->y, both = line->sides[0] + line->sides[1];
    const morf_fixed most = most_coverage(line->sides);
    int y = rows.from;
    for (morf_fixed first = line->sides[0] + line->x * y; y < rows.to; y++, first += line->x) {
        struct run run = {canvas->area.x0, canvas->area.x1};
        narrow(&run, first, both - first, (uint32_t)pace);
        int count = run.to - run.from;
        if (count <= 0)
            continue;
        if (count > SHORT_ROW || (near_end && !is_clear_of_ends(line, run.from, run.to, y)))
            break;

        uint32_t words[SHORT_ROW / 4], middle = (uint32_t)(most >> LEVEL_SHIFT) * 0x01010101U;
        words[0] = words[1] = words[2] = words[3] = words[4] = words[5] = middle;
        uint8_t *level = (uint8_t *)words, *end = level + count;
        morf_fixed depth = first + pace * run.from, other = both - depth - pace * (count - 1);
        for (; depth < most && level != end; depth += pace)
            *level++ = (uint8_t)(depth >> LEVEL_SHIFT);
        for (; other < most && end != (uint8_t *)words; other += pace)
            *--end = (uint8_t)(other >> LEVEL_SHIFT);
        canvas->span(canvas, run.from, y, count, (const uint8_t *)words);
    }
    return y;
}

static void cover_line(const void *geometry, const morf_prim *head, morf__canvas *canvas)
{
    const struct morf__line *line = (const struct morf__line *)geometry;
    const morf_area *area = &canvas->area;
    (void)head;
    /* Going down, each side is taken at the column where it is deepest. */
    const struct slab sides = {line->sides[0] - line->y * (area->x1 - 1),
                               line->sides[1] + line->y * area->x0, line->x};
    struct run rows = {area->y0, area->y1};
    narrow_to_slab(&rows, &sides, 0);
    if (rows.from >= rows.to)
        return;
    bool near_end = !is_clear_of_ends(line, area->x0, area->x1, rows.from) ||
                    !is_clear_of_ends(line, area->x0, area->x1, rows.to - 1);
    for (;; rows.from++) {
        if (line->y)
            rows.from = cover_plain_rows(line, rows, near_end, canvas);
        if (rows.from == rows.to)
            return;
        cover_any_row(line, rows.from, canvas);
    }
}

const morf__code morf__line_code = {MORF__SHAPE_CODE, .cover = cover_line,
                                    .size = sizeof(struct morf__line)};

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
    enum { SHIFT = 2 * MORF_FIXED_BITS - MORF_COORD_BITS };
    int64_t offset = (morf__mul(vertex[0], by_x) >> SHIFT) + (morf__mul(vertex[1], by_y) >> SHIFT);
    return morf__clamp(morf__nearest_int32(origin + offset), -MORF__ROUND_MAX, MORF__ROUND_MAX);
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

    if (along.y > 0) {
        morf__xy start = ends[0];
        ends[0] = ends[1];
        ends[1] = start;
        along = morf__xy_negated(along);
    }

    struct morf__line line;
    morf_coord square = shape->stroke.cap == MORF__CAP_SQUARE ? half : 0;
    line.radius = shape->stroke.cap == MORF__CAP_ROUND ? half : 0;
    if (line.radius && half <= MORF__HALF_PIXEL) {
        /* So small a cap is better drawn as a square end of the same area. */
        square = half * 201 >> 8;
        line.radius = 0;
    }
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
