/* Upright ellipses. */
#include "morf_geometry.h"

#define NORMAL_BITS 14
#define STEPS 10
#define GENTLE_RATIO_BITS 2

/* Whether it is a small fill with blunt tips. Then the outline's point on the way from the centre
 * will do for the nearest: a depth is too large by at most 1/32 pixel at the edge, and by the ratio
 * of the axes inside. */
static bool is_gentle(const struct morf__ellipse *it)
{
    morf_coord least = morf__lesser(it->a, it->b), most = morf__greater(it->a, it->b);
    return it->half_width == 0 && most < MORF_PIXELS(256) && most >> GENTLE_RATIO_BITS <= least &&
           (least >> 4) * (least >> 4) > most * (MORF__GENTLE_RADIUS >> 8);
}

/* The direction of two products, in 1/2^NORMAL_BITS. */
static morf_point direction_of(int64_t across, int64_t down)
{
    for (; (across | down) >> 32 != 0; across >>= 8)
        down >>= 8;
    int excess = morf__greater(17 - morf__leading_zeros((uint32_t)(across | down) | 1), 0);
    uint32_t x = (uint32_t)across >> excess, y = (uint32_t)down >> excess;
    uint32_t length = morf__root(x * x + y * y, (x > y ? x + y / 4 : y + x / 4) + 2) + 1;
    morf_point direction = {(int32_t)morf__divide(x << NORMAL_BITS, length),
                            (int32_t)morf__divide(y << NORMAL_BITS, length)};
    return direction;
}

/* The cosine and sine at which the outline is nearest to a place in its first quarter. There is one
 * such angle, where the way to the place is square to the outline, and halving finds it. */
static morf_point nearest_angle(const struct morf__ellipse *it, morf_coord dx, morf_coord dy)
{
    /* 1 / (2 cos(half a step)), which takes the sum of two unit vectors back to the circle. */
    static const int32_t shrink[STEPS] = {759250125, 581104888, 547388835, 539468601, 537518376,
                                          537032656, 536911340, 536881019, 536873439, 536871544};
    int64_t by_sine = morf__mul(it->a, dx), by_cosine = morf__mul(it->b, dy);
    int64_t by_both = morf__mul(it->a - it->b, it->a + it->b);
    while ((by_sine | by_cosine | (by_both < 0 ? ~by_both : by_both)) >> 30 != 0) {
        by_sine >>= 4;
        by_cosine >>= 4;
        by_both >>= 4;
    }
    morf_point ends[2] = {{MORF_UNIT, 0}, {0, MORF_UNIT}}, middle = ends[0];
    /* The flatter the ellipse, the faster the outline turns at its tips, and the more steps it
     * takes. */
    const morf_coord least = morf__lesser(it->a, it->b), most = morf__greater(it->a, it->b);
    for (int i = 0; i < STEPS || (i < 24 && most >> (i - 7) > least); i++) {
        int32_t factor = i < STEPS ? shrink[i] : MORF_UNIT / 2;
        middle.x = morf__times(ends[0].x + (ends[1].x - 1), factor);
        middle.y = morf__times(ends[0].y + (ends[1].y - 1), factor);
        ends[morf__mul((int32_t)by_sine - morf__times((int32_t)by_both, middle.x), middle.y) >
             morf__mul((int32_t)by_cosine, middle.x)] = middle;
    }
    return middle;
}

/* How far inside the outline a place is. Gives how fast that changes along a row. */
static morf_coord depth_at(const struct morf__ellipse *it, morf_coord dx, morf_coord dy,
                           uint32_t *slope)
{
    dx = morf__absolute(dx);
    dy = morf__absolute(dy);
    morf_point angle;
    if (is_gentle(it)) {
        angle = direction_of(morf__mul(it->b, dx + 1), morf__mul(it->a, dy + 1));
        angle.x <<= MORF_UNIT_BITS - NORMAL_BITS;
        angle.y <<= MORF_UNIT_BITS - NORMAL_BITS;
    } else {
        angle = nearest_angle(it, dx, dy);
    }
    morf_point normal = direction_of(morf__mul(it->b, angle.x), morf__mul(it->a, angle.y));
    *slope = (uint32_t)normal.x;
    return (morf_coord)((morf__mul(morf__times(it->a, angle.x) - dx, normal.x) +
                         morf__mul(morf__times(it->b, angle.y) - dy, normal.y)) >>
                        NORMAL_BITS);
}

static int32_t ellipse_level(const void *geometry, int x, int y, int32_t *same)
{
    const struct morf__ellipse *it = (const struct morf__ellipse *)geometry;
    const morf_coord least = morf__lesser(it->a, it->b), grow = it->half_width;
    const morf_coord shrink = grow > 0 && grow < least ? grow : MORF__ROUND_MAX;
    morf_coord dx = morf__pixel_centre(x) - it->x, dy = morf__pixel_centre(y) - it->y;
    uint32_t slope;
    morf_coord depth = depth_at(it, dx, dy, &slope), outer = depth + grow, inner = depth - shrink;
    morf_coord clear = morf__lesser(morf__absolute(outer), morf__absolute(inner));
    clear -= clear / 64 + MORF__PIXEL * 5 / 8;
    if (clear > 0) {
        if (outer > 0 && is_gentle(it))
            clear >>= GENTLE_RATIO_BITS;
        /* The outline is convex and symmetrical, so much of a row follows from one pixel. */
        if (outer < 0)
            *same = dx >= 0
                        ? MORF_SCREEN_MAX
                        : (int32_t)morf__divide(
                              (uint32_t)morf__lesser(clear, MORF_PIXELS(1024)) << 4, slope + 64) +
                              1;
        else
            *same =
                (dx < 0 && (inner > 0 || shrink != grow) ? morf__greater(clear, -2 * dx) : clear) /
                    MORF__PIXEL +
                1;
        return outer > 0 && inner < 0 ? MORF__COVERED : 0;
    }
    /* Along the middle of a thin one, a pixel may hold a tip or both sides, and is cut into 16. */
    if (morf__absolute(it->a < it->b ? dx : dy) > MORF__PIXEL ||
        morf__mul(least, least) > morf__mul(it->a + it->b - least, MORF__PIXEL + grow))
        return morf__slab_level(outer, -inner);
    int32_t sum = 0;
    for (int i = 0; i < 16; i++) {
        depth = depth_at(it, dx + (i % 4 * 2 - 3) * MORF__PIXEL / 8,
                         dy + (i / 4 * 2 - 3) * MORF__PIXEL / 8, &slope);
        sum += morf__slab_level(4 * (depth + grow), 4 * (shrink - depth));
    }
    return sum / 16;
}

static void cover_circle(const void *geometry, const morf_prim *head, morf__canvas *canvas)
{
    const struct morf__ellipse *it = (const struct morf__ellipse *)geometry;
    morf__box box;
    box.x = it->x - it->a;
    box.y = it->y - it->a;
    box.width = box.height = 2 * it->a;
    box.radii[0] = box.radii[1] = box.radii[2] = box.radii[3] = it->a;
    box.half_width = box.corner_round = it->half_width;
    morf__cover_box(&box, head, canvas);
}

static void cover_ellipse(const void *geometry, const morf_prim *head, morf__canvas *canvas)
{
    const struct morf__ellipse *it = (const struct morf__ellipse *)geometry;
    if (it->a == it->b) {
        cover_circle(geometry, head, canvas);
        return;
    }
    for (int y = canvas->area.y0; y < canvas->area.y1; y++)
        morf__cover_field(canvas, canvas->area.x0, canvas->area.x1, y, ellipse_level, it);
}

const morf__code morf__ellipse_code = {MORF__SHAPE_CODE, .cover = cover_ellipse,
                                       .size = sizeof(struct morf__ellipse)};
const morf__code morf__circle_code = {MORF__SHAPE_CODE, .cover = cover_circle,
                                      .size = sizeof(struct morf__ellipse)};

static void put_ellipse(morf_pen *pen, const morf__shape *shape, enum morf__part part,
                        const morf__code *code)
{
    const morf__affine *place = &shape->path.place;
    morf_fixed u = shape->path.as.ellipse.width / 2, v = shape->path.as.ellipse.height / 2;
    struct morf__ellipse it;
    it.x = morf__coord_add(place->x,
                           morf__round_length(u, place->xx) + morf__round_length(v, place->xy));
    it.y = morf__coord_add(place->y,
                           morf__round_length(u, place->yx) + morf__round_length(v, place->yy));
    it.a = morf__round_length(morf__absolute(u), shape->scale);
    it.b = morf__round_length(morf__absolute(v), shape->scale);
    it.half_width = morf__half_width(shape, part);
    if (it.a == 0 || it.b == 0 || it.half_width < 0)
        return;
    morf_coord across = it.a + it.half_width, down = it.b + it.half_width;
    const morf_coord bounds[4] = {it.x - across, it.y - down, it.x + across, it.y + down};
    morf__put_geometry(pen, shape, code, bounds, &it);
}

void morf__put_round_ellipse(morf_pen *pen, const morf__shape *shape, enum morf__part part)
{
    put_ellipse(pen, shape, part, &morf__ellipse_code);
}

void morf__put_round_circle(morf_pen *pen, const morf__shape *shape, enum morf__part part)
{
    put_ellipse(pen, shape, part, &morf__circle_code);
}
