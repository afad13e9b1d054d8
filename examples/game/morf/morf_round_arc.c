/* Circles, rings, pies and arcs. Most of an arc is a ring's rows, cut where its ends cross them;
 * only the pixels near an end are worked out one by one. */
#include "morf_areas.h"
#include "morf_geometry.h"

/* Distances from an end's line are in 1/2^17 pixel, and positive on the arc's side. */
#define FINE_BITS 7
#define FINE(length) ((length) * (1 << FINE_BITS))

struct end {
    int32_t sine, cosine;
    morf_point middle; /* of the stroke, from the centre */
    morf_area near;    /* holds all the pixels that this end and its cap cross */
    morf_angle angle;
    int32_t at_0, across, down; /* the distance of pixel (0, 0), and how that changes */
};

struct scan {
    const struct morf__arc *arc;
    struct end ends[2];
};

/* Along one axis, on which the end's line has this part of its length. */
static void find_extent(int16_t *first, int16_t *end, const struct morf__arc *arc,
                        morf_coord middle, int32_t part)
{
    static const int32_t cap_parts[] = {
        [MORF__CAP_ROUND] = MORF_UNIT, [MORF__CAP_SQUARE] = MORF_UNIT / 2 * 3};
    morf_coord reach =
        MORF__PIXEL + morf__times((arc->outer - arc->inner) / 2,
                                  morf__greater(morf__absolute(part), cap_parts[arc->cap]));
    *first = (int16_t)morf__clamp((middle - reach) >> MORF_COORD_BITS, 0, MORF_SCREEN_MAX);
    *end = (int16_t)morf__clamp(((middle + reach) >> MORF_COORD_BITS) + 1, 0, MORF_SCREEN_MAX);
}

/* The first part of placing an end, which is all that most rows need. */
static void find_rows(struct end *end, const struct morf__arc *arc, uint32_t angle)
{
    morf_coord half_width = (arc->outer - arc->inner) / 2;
    end->angle = (morf_angle)(angle % MORF_TURN);
    end->cosine = morf__cos(end->angle);
    end->middle.y = -morf__times(arc->outer - half_width, end->cosine);
    find_extent(&end->near.y0, &end->near.y1, arc, arc->y + end->middle.y, end->cosine);
}

static void find_columns(struct end *end, const struct morf__arc *arc)
{
    end->sine = morf__sin(end->angle);
    end->middle.x = morf__times(arc->outer - (arc->outer - arc->inner) / 2, end->sine);
    find_extent(&end->near.x0, &end->near.x1, arc, arc->x + end->middle.x, end->sine);
}

/* A circle smaller than a pixel covers no more than its own area. */
static int32_t circle_level(morf_coord dx, morf_coord dy, morf_coord radius)
{
    int32_t level = morf__disc_level(dx, dy, radius);
    return radius < MORF__PIXEL ? morf__lesser(level, radius * radius * 25 >> 16) : level;
}

/* The level between two lines through the centre, from those on the inner side of each. */
static int32_t wedge_level(int32_t first, int32_t second, uint32_t sweep)
{
    bool reflex = sweep > MORF_TURN / 2;
    if (sweep >= MORF_TURN * 3 / 4)
        return morf__lesser(first + second, MORF__COVERED);
    if (sweep <= MORF_TURN / 4)
        return morf__greater(first + second - MORF__COVERED, 0);
    return (first > second) == reflex ? first : second;
}

static int32_t arc_level(const void *geometry, int x, int y, int32_t *same)
{
    const struct scan *scan = (const struct scan *)geometry;
    const struct morf__arc *arc = scan->arc;
    morf_coord dx = morf__pixel_centre(x) - arc->x, dy = morf__pixel_centre(y) - arc->y;
    morf_coord half_width = (arc->outer - arc->inner) / 2;
    int32_t hole = circle_level(dx, dy, morf__absolute(arc->inner));
    int32_t ring = morf__greater(circle_level(dx, dy, arc->outer) - (arc->inner > 0 ? hole : 0), 0);
    int32_t sides[2];
    (void)same;
    if (arc->sweep == MORF_TURN)
        return ring;
    for (int i = 0; i < 2; i++)
        sides[i] = morf__depth_level(
            (scan->ends[i].at_0 + scan->ends[i].across * x + scan->ends[i].down * y) >> FINE_BITS);
    int32_t level = ring * wedge_level(sides[0], sides[1], arc->sweep) >> 7;
    for (int i = 0; i < 2 && arc->cap != MORF__CAP_BUTT; i++) {
        const struct end *end = &scan->ends[i];
        morf_coord from_x = dx - end->middle.x, from_y = dy - end->middle.y;
        int32_t cap = morf__lesser(circle_level(from_x, from_y, half_width), ring);
        if (arc->cap == MORF__CAP_SQUARE) {
            morf_coord out = morf__times(from_x, end->sine) - morf__times(from_y, end->cosine);
            morf_coord on = morf__times(from_x, end->cosine) + morf__times(from_y, end->sine);
            on = i == 0 ? -on : on;
            cap = morf__slab_level(half_width - out, half_width + out) *
                      morf__slab_level(on, half_width - on) >>
                  7;
            /* Where it meets the stroke, each has its own part of the pixel. */
            cap += on < MORF__HALF_PIXEL ? level : 0;
        }
        level = morf__greater(level, cap);
    }
    /* What reaches past the centre sweeps the opposite wedge. */
    if (arc->inner < 0)
        level +=
            hole * wedge_level(MORF__COVERED - sides[0], MORF__COVERED - sides[1], arc->sweep) >> 7;
    return morf__lesser(level, MORF__COVERED);
}

/* Keeps of a range of pixels those where at_0 + step * x is not below 0. */
static void narrow(int32_t range[2], int32_t at_0, int32_t step)
{
    if (at_0 >= 0) {
        if (step < 0)
            range[1] =
                morf__lesser(range[1], (int32_t)morf__divide((uint32_t)at_0, (uint32_t)-step) + 1);
    } else if (step > 0) {
        range[0] =
            morf__greater(range[0], (int32_t)morf__divide((uint32_t)~at_0, (uint32_t)step) + 1);
    } else {
        range[1] = 0;
    }
}

MORF__INLINE bool is_near(const struct end *end, int y0, int y1)
{
    return y1 > end->near.y0 && y0 < end->near.y1;
}

static void find_line(struct end *end, const struct morf__arc *arc, int32_t sign)
{
    enum { SHIFT = MORF_UNIT_BITS - FINE_BITS, FAR = 3 << 28 };
    find_columns(end, arc);
    int32_t across = end->cosine * sign, down = end->sine * sign;
    int64_t fine =
        morf__mul(across, MORF__HALF_PIXEL - arc->x) + morf__mul(down, MORF__HALF_PIXEL - arc->y);
    /* From so far away, no pixel of the screen is near the line. */
    end->at_0 = morf__absolute((int32_t)(fine >> 32)) < FAR >> (32 - SHIFT)
                    ? (int32_t)(fine >> SHIFT)
                : fine < 0 ? -FAR
                           : FAR;
    end->across = across >> (SHIFT - MORF_COORD_BITS);
    end->down = down >> (SHIFT - MORF_COORD_BITS);
}

/* Covers a row that an end is near. The first range is the wedge between the ends, or the gap if
 * that is the smaller; the other two are the pixels that each end crosses. */
static MORF__NOINLINE void cover_ends(const morf__ring *ring, const struct scan *scan)
{
    const struct morf__arc *arc = scan->arc;
    const unsigned is_gap = arc->sweep > MORF_TURN / 2;
    const morf_coord cap = arc->cap == MORF__CAP_BUTT ? 0 : (arc->outer - arc->inner) / 2;
    int32_t ranges[3][2];
    ranges[0][0] = 0;
    ranges[0][1] = MORF_SCREEN_MAX;
    for (const struct end *end = scan->ends; end < scan->ends + 2; end++) {
        int32_t at_0 = end->at_0 + end->down * ring->row, *range = ranges[1 + (end - scan->ends)];
        narrow(ranges[0], is_gap ? -at_0 : at_0, is_gap ? -end->across : end->across);
        range[0] = end->near.x0;
        range[1] = is_near(end, ring->row, ring->row + 1) ? end->near.x1 : 0;
        narrow(range, FINE(MORF__HALF_PIXEL) - at_0, -end->across);
        narrow(range, FINE(MORF__HALF_PIXEL + cap) + at_0, end->across);
    }
    for (int32_t x = ring->canvas->area.x0, until; x < ring->canvas->area.x1; x = until) {
        unsigned within = 0;
        until = ring->canvas->area.x1;
        for (int i = 0; i < 3; i++) {
            if (x < ranges[i][1]) {
                within |= (unsigned)(x >= ranges[i][0]) << i;
                until = morf__lesser(until, ranges[i][x >= ranges[i][0]]);
            }
        }
        if (within > 1)
            morf__cover_field(ring->canvas, (int)x, (int)until, ring->row, arc_level, scan);
        else if (within != is_gap)
            morf__ring_cover(ring, (int)x, (int)until);
    }
}

static void cover_arc(const void *geometry, const morf_prim *head, morf__canvas *canvas)
{
    enum { LEFT = 1, RIGHT = 2 };
    const struct morf__arc *arc = (const struct morf__arc *)geometry;
    const bool whole = arc->sweep == MORF_TURN;
    const int middle =
        (int)morf__clamp(arc->x >> MORF_COORD_BITS, canvas->area.x0, canvas->area.x1);
    struct scan scan;
    morf__ring ring;
    (void)head;
    scan.arc = arc;
    bool quick =
        morf__ring_start(&ring, canvas, (morf_point){arc->x, arc->y}, arc->outer, arc->inner) &&
        (whole || arc->inner >= 0);
    /* A whole ring has its ends below all rows. */
    bool has_ends = false;
    struct end *first = &scan.ends[0], *second = &scan.ends[1];
    first->angle = second->angle = 0;
    first->near.y0 = first->near.y1 = second->near.y0 = second->near.y1 = MORF_SCREEN_MAX;
    if (!whole) {
        find_rows(first, arc, arc->from);
        find_rows(second, arc, arc->from + arc->sweep);
        has_ends = !quick || is_near(first, canvas->area.y0, canvas->area.y1) ||
                   is_near(second, canvas->area.y0, canvas->area.y1);
        if (has_ends) {
            find_line(first, arc, 1);
            find_line(second, arc, -1);
        }
    }
    for (int y = canvas->area.y0; y < canvas->area.y1; y++) {
        if (!quick) {
            morf__cover_field(canvas, canvas->area.x0, canvas->area.x1, y, arc_level, &scan);
            continue;
        }
        /* Away from the ends, each half of a row is as the top of the ring is, but for ends above.
         */
        unsigned shown = arc->from + arc->sweep >= MORF_TURN ? LEFT | RIGHT : 0;
        if (y >= first->near.y1)
            shown ^= first->angle >= MORF_TURN / 2 ? LEFT : RIGHT;
        if (y >= second->near.y1)
            shown ^= second->angle >= MORF_TURN / 2 ? LEFT : RIGHT;
        morf__ring_row(&ring, y);
        if (has_ends && (is_near(first, y, y + 1) || is_near(second, y, y + 1)))
            cover_ends(&ring, &scan);
        else
            morf__ring_cover(&ring, shown & LEFT ? canvas->area.x0 : middle,
                             shown & RIGHT ? canvas->area.x1 : middle);
    }
}

/* The pixels that an end passes on its way between two angles. */
static morf_area swept(const struct morf__arc *arc, uint32_t from, uint32_t to)
{
    enum { QUARTER = MORF_TURN / 4 };
    uint32_t way = (to - from) % MORF_TURN;
    struct end end;
    if (way > MORF_TURN / 2) {
        from = to;
        way = MORF_TURN - way;
    }
    morf_area area = {MORF_SCREEN_MAX, MORF_SCREEN_MAX, 0, 0};
    for (;;) {
        find_rows(&end, arc, from);
        find_columns(&end, arc);
        morf__area_unite(&area, &end.near);
        if (way == 0)
            return area;
        uint32_t step = QUARTER - from % QUARTER < way ? QUARTER - from % QUARTER : way;
        from += step;
        way -= step;
    }
}

static bool arc_change(const morf_prim *old, const morf_prim *now, morf_area changed[2])
{
    enum { NEARLY_HALF = MORF_TURN / 64 * 31, PAST_HALF = MORF_TURN / 64 * 33 };
    struct morf__arc a, b;
    morf__get_data(&a, old + 1, sizeof a, MORF__DATA_SIZE);
    morf__get_data(&b, now + 1, sizeof b, MORF__DATA_SIZE);
    uint32_t least = a.sweep < b.sweep ? a.sweep : b.sweep, most = a.sweep + b.sweep - least;
    bool slight = (b.from - a.from + MORF_TURN / 8) % MORF_TURN < MORF_TURN / 4 &&
                  most - least < MORF_TURN / 4;
    if (a.x != b.x || a.y != b.y || a.outer != b.outer || a.inner != b.inner || a.cap != b.cap ||
        a.inner < 0 || a.outer < MORF__PIXEL || !slight)
        return false;
    /* An end that stays put changes too if the other's line passes near it, or if the ring shuts.
     */
    bool both = most == MORF_TURN || (least < PAST_HALF && most > NEARLY_HALF) ||
                (a.inner < MORF_PIXELS(16) && a.cap != MORF__CAP_BUTT);
    for (int i = 0; i < 2; i++) {
        changed[i] = swept(&a, a.from, b.from);
        if ((a.from - b.from) % MORF_TURN == 0 && !both)
            changed[i].x1 = changed[i].x0;
        a.from += a.sweep;
        b.from += b.sweep;
    }
    return true;
}

const morf__code morf__arc_code = {MORF__SHAPE_CODE, .cover = cover_arc, .change = arc_change,
                                   .size = sizeof(struct morf__arc)};

void morf__put_round_arc(morf_pen *pen, const morf__shape *shape, enum morf__part part)
{
    morf_angle from = shape->path.as.arc.from, to = shape->path.as.arc.to;
    morf_coord radius = morf__round_length(shape->path.as.arc.radius, shape->scale);
    morf_coord half_width = morf__half_width(shape, part);
    struct morf__arc arc;
    arc.x = shape->path.place.x;
    arc.y = shape->path.place.y;
    arc.outer = radius + half_width;
    arc.inner = part == MORF__FILLED ? 0 : radius - half_width;
    arc.from = ((uint32_t)morf__lesser(from, to) + (uint32_t)shape->turn) % MORF_TURN;
    arc.sweep = morf__distance(from, to) < MORF_TURN ? morf__distance(from, to) : MORF_TURN;
    arc.cap = part == MORF__FILLED ? (uint32_t)MORF__CAP_BUTT : shape->stroke.cap;
    if (radius <= 0 || half_width < 0 || arc.sweep == 0)
        return;
    morf_coord reach = arc.outer + (arc.cap == MORF__CAP_SQUARE ? half_width : 0);
    const morf_coord bounds[4] = {arc.x - reach, arc.y - reach, arc.x + reach, arc.y + reach};
    morf__put_geometry(pen, shape, &morf__arc_code, bounds, &arc);
}
