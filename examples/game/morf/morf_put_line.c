/* Points, strips and boxes: the shapes whose vertices name pixels. */
#include "morf_put.h"

/* An end of a line, in a primitive's units. */
struct end {
    int32_t at[2];
    morf_color color;
};

void morf__put_point(morf_pen *pen)
{
    int32_t x = morf__spot(pen->origin.x), y = morf__spot(pen->origin.y);
    if (pen->watcher)
        morf__show(pen, MORF_FIGURE_PATH, &pen->origin, 1);
    else if (morf__in_range(x | y) &&
             !morf__is_hidden(pen, (int32_t[]){x, y, x, y}, MORF__LINE_MARGIN))
        morf__put_record(pen, MORF_PRIM_POINT, (int32_t[]){x, y, 0, 0});
}

/* Moves `end` to where the line has this x (axis 0) or y. */
static void cut_end(struct end *end, const struct end line[2], int axis, int32_t limit)
{
    const struct end *a = &line[0], *b = &line[1];
    uint32_t part = morf__distance(a->at[axis], limit);
    uint32_t whole = morf__distance(a->at[axis], b->at[axis]);
    const uint8_t *from = (const uint8_t *)&a->color, *to = (const uint8_t *)&b->color;
    for (int i = 0; i < 2; i++)
        end->at[i] = morf__partway(a->at[i], b->at[i], part, whole);
    for (size_t i = 0; i < sizeof end->color; i++)
        ((uint8_t *)&end->color)[i] = (uint8_t)morf__partway(from[i], to[i], part, whole);
}

/* False if none of the line is in range. */
static bool cut_line(struct end ends[2])
{
    const struct end line[2] = {ends[0], ends[1]};
    for (int axis = 0; axis < 2; axis++) {
        int32_t limits[2];
        for (int i = 0; i < 2; i++)
            limits[i] = morf__clamp(ends[i].at[axis], 0, MORF__XY_MAX);
        for (int i = 0; i < 2; i++) {
            if (limits[i] == ends[i].at[axis])
                continue;
            if (limits[0] == limits[1])
                return false;
            cut_end(&ends[i], line, axis, limits[i]);
        }
    }
    /* Rounding lets the second cut undo the first, on a line that only grazes the range. */
    return morf__in_range(ends[0].at[0] | ends[1].at[0]);
}

void morf__strip_start(morf_pen *pen)
{
    pen->joint = pen->origin;
    pen->joint_color = morf__final_color(&pen->look);
    if (pen->watcher)
        morf__show(pen, MORF_FIGURE_PATH, &pen->origin, 1);
}

void morf__strip_to_point(morf_pen *pen, morf_point to)
{
    if (pen->watcher) {
        morf__show(pen, MORF_FIGURE_PATH, &to, 1);
        return;
    }
    struct end ends[2] = {
        {{morf__spot(pen->joint.x), morf__spot(pen->joint.y)}, pen->joint_color},
        {{morf__spot(to.x), morf__spot(to.y)}, morf__final_color(&pen->look)},
    };
    const int32_t *a = ends[0].at, *b = ends[1].at;
    pen->joint = to;
    pen->joint_color = ends[1].color;
    if (morf__is_hidden(pen, (int32_t[]){a[0], a[1], b[0], b[1]}, MORF__LINE_MARGIN))
        return;
    if (morf__in_range(a[0] | a[1] | b[0] | b[1]) || cut_line(ends)) {
        morf_prim *prim =
            morf__put_record(pen, MORF_PRIM_LINE, (int32_t[]){a[0], a[1], b[0], b[1]});
        prim->color = ends[0].color;
        prim->with.end_color = ends[1].color;
        morf__pause(pen);
    }
}

void morf__strip_to(morf_pen *pen, morf_coord x, morf_coord y)
{
    morf__strip_to_point(pen, morf__from_origin(pen, x, y));
}

/* The edge before the pixel that a coordinate names. */
static int32_t pixel_edge(morf_coord coord)
{
    return ((morf__spot(coord) + 8) & ~15) - 8;
}

/* Sprites, unlike lines, have each pixel once even if the box is one pixel thin. */
static void draw_upright_box(morf_pen *pen, morf_point a, morf_point b)
{
    int32_t left = pixel_edge(a.x < b.x ? a.x : b.x), right = pixel_edge(a.x < b.x ? b.x : a.x);
    int32_t top = pixel_edge(a.y < b.y ? a.y : b.y), bottom = pixel_edge(a.y < b.y ? b.y : a.y);
    if (right - left <= 16 || bottom - top <= 16) {
        morf__draw_fill(pen, (int32_t[]){left, top, right + 16, bottom + 16});
        return;
    }
    morf__draw_fill(pen, (int32_t[]){left, top, right + 16, top + 16});
    morf__draw_fill(pen, (int32_t[]){left, top + 16, left + 16, bottom});
    morf__draw_fill(pen, (int32_t[]){right, top + 16, right + 16, bottom});
    morf__draw_fill(pen, (int32_t[]){left, bottom, right + 16, bottom + 16});
}

void morf__put_box(morf_pen *pen, morf_coord x, morf_coord y)
{
    if (pen->watcher)
        pen->show_rect(pen, MORF_FIGURE_BOX, (morf_coord[]){0, 0, x, y});
    else
        draw_upright_box(pen, pen->origin, morf__from_origin(pen, x, y));
}

static bool is_upright(morf_point a, morf_point b)
{
    return pixel_edge(a.x) == pixel_edge(b.x) || pixel_edge(a.y) == pixel_edge(b.y);
}

void morf__put_box_at(morf_pen *pen, const morf_point corners[4])
{
    if (pen->watcher) {
        morf__show(pen, MORF_FIGURE_BOX, corners, 4);
        return;
    }
    bool upright = true;
    for (int i = 0; i < 4; i++)
        upright = upright && is_upright(corners[i], corners[(i + 1) & 3]);
    if (upright) {
        morf_point low, high;
        morf__bounds(corners, &low, &high);
        draw_upright_box(pen, low, high);
        return;
    }
    pen->joint = corners[3];
    pen->joint_color = morf__final_color(&pen->look);
    for (int i = 0; i < 4; i++)
        morf__strip_to_point(pen, corners[i]);
}
