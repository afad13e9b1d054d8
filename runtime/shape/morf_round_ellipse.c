/* Upright ellipses. */
#include "morf_round.h"

struct ellipse {
    morf_coord x, y, a, b; /* the centre, and half of the width and height */
    morf_coord half_width; /* of the stroke; 0 for a fill */
};

#define NORMAL_BITS 14

/* The cosine and sine at which the outline is nearest to a place in its first quarter. There is one
 * such angle, where the way to the place is square to the outline, and halving finds it. */
static morf_point nearest_angle(const struct ellipse *it, morf_coord dx, morf_coord dy)
{
    /* 1 / (2 cos(half a step)), which takes the sum of two unit vectors back to the circle. */
    static const int32_t shrink[] = {759250125, 581104888, 547388835, 539468601, 537518376,
                                     537032656, 536911340, 536881019, 536873439, 536871544};
    int64_t by_sine = morf__mul(it->a, dx), by_cosine = morf__mul(it->b, dy);
    int64_t by_both = morf__mul(it->a - it->b, it->a + it->b);
    while ((by_sine | by_cosine | (by_both < 0 ? ~by_both : by_both)) >> 30 != 0) {
        by_sine >>= 4;
        by_cosine >>= 4;
        by_both >>= 4;
    }
    morf_point ends[2] = {{MORF_UNIT, 0}, {0, MORF_UNIT}}, middle = ends[0];
    for (size_t i = 0; i < sizeof shrink / sizeof *shrink; i++) {
        middle.x = morf__times(ends[0].x + (ends[1].x - 1), shrink[i]);
        middle.y = morf__times(ends[0].y + (ends[1].y - 1), shrink[i]);
        ends[morf__mul((int32_t)by_sine - morf__times((int32_t)by_both, middle.x), middle.y) >
             morf__mul((int32_t)by_cosine, middle.x)] = middle;
    }
    return middle;
}

/* The level inside an outline. One that is thinner than a pixel has its far side in it too. */
static int32_t inside(morf_coord depth, const morf_coord beyond[2], const int32_t normal[2])
{
    int32_t level = morf__depth_level(depth);
    for (int axis = 0; axis < 2; axis++)
        level -= (normal[axis] * normal[axis] >> NORMAL_BITS) *
                     (MORF__COVERED - morf__depth_level(depth + beyond[axis])) >>
                 NORMAL_BITS;
    return morf__greater(level, 0);
}

static int32_t ellipse_level(const void *geometry, int x, int y, int32_t *same)
{
    const struct ellipse *it = (const struct ellipse *)geometry;
    morf_coord right = morf__pixel_centre(x) - it->x, dx = morf__absolute(right);
    morf_coord dy = morf__absolute(morf__pixel_centre(y) - it->y), grow = it->half_width;
    morf_point angle = nearest_angle(it, dx, dy);

    int64_t across = morf__mul(it->b, angle.x), down = morf__mul(it->a, angle.y);
    for (; (across | down) >> 32 != 0; across >>= 8)
        down >>= 8;
    uint32_t nx = (uint32_t)across, ny = (uint32_t)down;
    for (; (nx | ny) >> 15 != 0; nx >>= 1)
        ny >>= 1;
    uint32_t length = morf__root(nx * nx + ny * ny, (nx | ny) + 1) + 1;
    const int32_t normal[2] = {(int32_t)morf__divide(nx << NORMAL_BITS, length),
                               (int32_t)morf__divide(ny << NORMAL_BITS, length)};
    morf_coord depth = (morf_coord)((morf__mul(morf__times(it->a, angle.x) - dx, normal[0]) +
                                     morf__mul(morf__times(it->b, angle.y) - dy, normal[1])) >>
                                    NORMAL_BITS);

    /* The outline is convex and symmetrical, so much of a row follows from one pixel. */
    bool has_hole = grow > 0 && grow < morf__lesser(it->a, it->b);
    morf_coord outer = depth + grow, inner = has_hole ? depth - grow : -MORF__ROUND_MAX;
    morf_coord clear = morf__lesser(morf__absolute(outer), morf__absolute(inner));
    clear -= clear / 64 + MORF__PIXEL * 5 / 8;
    if (clear <= 0) {
        const morf_coord beyond[2] = {
            morf__lesser(dx, MORF__PIXEL) * normal[0] >> (NORMAL_BITS - 1),
            morf__lesser(dy, MORF__PIXEL) * normal[1] >> (NORMAL_BITS - 1)};
        return morf__greater(inside(outer, beyond, normal) - inside(inner, beyond, normal), 0);
    }
    *same = clear / MORF__PIXEL + 1;
    if (outer < 0 && right >= 0)
        *same = MORF_SCREEN_MAX;
    else if (outer < 0)
        *same = (int32_t)morf__divide((uint32_t)morf__lesser(clear, MORF_PIXELS(1024)) << 4,
                                      (uint32_t)normal[0] + 64) +
                1;
    else if (right < 0 && (inner > 0 || !has_hole))
        *same = morf__greater(*same, dx / MORF__HALF_PIXEL + 1);
    return outer > 0 && inner < 0 ? MORF__COVERED : 0;
}

static void cover_ellipse(const void *geometry, const morf_prim *head, morf__canvas *canvas)
{
    (void)head;
    for (int y = canvas->area.y0; y < canvas->area.y1; y++)
        morf__cover_field(canvas, canvas->area.x0, canvas->area.x1, y, ellipse_level, geometry);
}

const morf__code morf__ellipse_code = {.draw = morf__draw_shape,
                                       .render = morf__render_shape,
                                       .cover = cover_ellipse,
                                       .size = sizeof(struct ellipse)};

void morf__put_round_ellipse(morf_pen *pen, const morf__shape *shape, enum morf__part part)
{
    const morf__affine *place = &shape->path.place;
    morf_fixed u = shape->path.as.ellipse.width / 2, v = shape->path.as.ellipse.height / 2;
    struct ellipse it;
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
    if (it.a == it.b) {
        morf__box box;
        box.x = it.x - it.a;
        box.y = it.y - it.a;
        box.width = box.height = 2 * it.a;
        box.radii[0] = box.radii[1] = box.radii[2] = box.radii[3] = it.a;
        box.half_width = box.corner_round = it.half_width;
        morf__put_geometry(pen, shape, &morf__box_code, bounds, &box);
    } else {
        morf__put_geometry(pen, shape, &morf__ellipse_code, bounds, &it);
    }
}
