/* A shape's records are in the layout's pixels, and its code draws no further than
 * MORF_SCREEN_MAX. So for each cell, that code is given a copy that is scaled and moved. */
#include "morf_geometry.h"
#include "morf_gpu_parts.h"

typedef char shapes_fit[MORF__CUT_STROKE_RECORDS + MORF__POLYLINE_RECORDS(4096) +
                                        MORF__GRADIENT_RECORDS(MORF__STOPS_MAX) <=
                                    MORF__GPU_SHAPE_RECORDS &&
                                MORF__MASK_DEPTH <= MORF__GPU_MASKS
                            ? 1
                            : -1];

struct zoom {
    morf_fixed scale;
    int32_t x, y; /* the pixel that becomes (0, 0) */
};

/* Rounded down, so that radii still fit their sides; but none becomes 0. */
static void zoom_lengths(const struct zoom *zoom, morf_coord *lengths, int count)
{
    for (int i = 0; i < count; i++) {
        int64_t length = morf__mul(lengths[i], zoom->scale) >> MORF_FIXED_BITS;
        lengths[i] =
            length == 0 ? lengths[i] > 0 : (morf_coord)morf__saturate(length, MORF__ROUND_MAX);
    }
}

static void zoom_point(const struct zoom *zoom, morf_coord *x, morf_coord *y)
{
    *x = (morf_coord)morf__saturate(
        (morf__mul(*x, zoom->scale) >> MORF_FIXED_BITS) - MORF_PIXELS(zoom->x), MORF_COORD_MAX);
    *y = (morf_coord)morf__saturate(
        (morf__mul(*y, zoom->scale) >> MORF_FIXED_BITS) - MORF_PIXELS(zoom->y), MORF_COORD_MAX);
}

static morf_fixed zoom_factor(const struct zoom *zoom, morf_fixed factor)
{
    int64_t product = morf__mul(factor, zoom->scale) + MORF_FIXED(1) / 2;
    return (morf_fixed)morf__saturate(product >> MORF_FIXED_BITS, INT32_MAX);
}

static void zoom_place(const struct zoom *zoom, morf__affine *place)
{
    place->xx = zoom_factor(zoom, place->xx);
    place->xy = zoom_factor(zoom, place->xy);
    place->yx = zoom_factor(zoom, place->yx);
    place->yy = zoom_factor(zoom, place->yy);
    zoom_point(zoom, &place->x, &place->y);
}

static void zoom_box(const struct zoom *zoom, morf__box *box)
{
    zoom_point(zoom, &box->x, &box->y);
    zoom_lengths(zoom, &box->width, 1);
    zoom_lengths(zoom, &box->height, 1);
    zoom_lengths(zoom, box->radii, 4);
    zoom_lengths(zoom, &box->half_width, 1);
    zoom_lengths(zoom, &box->corner_round, 1);
}

static void zoom_turned(const struct zoom *zoom, struct morf__turned *turned)
{
    zoom_point(zoom, &turned->x, &turned->y);
    zoom_lengths(zoom, turned->halves, 2);
    zoom_lengths(zoom, turned->radii, 4);
    zoom_lengths(zoom, &turned->half_width, 1);
    zoom_lengths(zoom, &turned->corner_round, 1);
}

static void zoom_ellipse(const struct zoom *zoom, struct morf__ellipse *ellipse)
{
    zoom_point(zoom, &ellipse->x, &ellipse->y);
    zoom_lengths(zoom, &ellipse->a, 1);
    zoom_lengths(zoom, &ellipse->b, 1);
    zoom_lengths(zoom, &ellipse->half_width, 1);
}

static void zoom_arc(const struct zoom *zoom, struct morf__arc *arc)
{
    zoom_point(zoom, &arc->x, &arc->y);
    zoom_lengths(zoom, &arc->outer, 1);
    zoom_lengths(zoom, &arc->inner, 1);
}

static void zoom_dashes(const struct zoom *zoom, struct morf__dashes *dashes)
{
    zoom_point(zoom, &dashes->x, &dashes->y);
    zoom_lengths(zoom, &dashes->outer, 1);
    zoom_lengths(zoom, &dashes->inner, 1);
}

static void zoom_strip(const struct zoom *zoom, struct morf__strip *strip)
{
    morf_coord half_width = strip->half_width;
    zoom_place(zoom, &strip->place);
    zoom_lengths(zoom, &half_width, 1);
    strip->half_width = (uint16_t)morf__lesser(half_width, MORF__STRIP_HALF_WIDTH_MAX);
}

/* The depths of two edges that face each other; the first grows so much across and down. */
static void zoom_depths(const struct zoom *zoom, morf_fixed depths[2], morf_fixed across,
                        morf_fixed down)
{
    for (int i = 0; i < 2; i++, across = -across, down = -down) {
        const morf_fixed to_centre = (MORF_FIXED(1) + across + down) / 2;
        int64_t depth = (morf__mul(depths[i] - to_centre, zoom->scale) >> MORF_FIXED_BITS) +
                        morf__mul(across, zoom->x) + morf__mul(down, zoom->y);
        depths[i] = (morf_fixed)morf__saturate(depth, MORF_FIXED(12000)) + to_centre;
    }
}

static void zoom_line(const struct zoom *zoom, struct morf__line *line)
{
    zoom_depths(zoom, line->sides, -line->y, line->x);
    zoom_depths(zoom, line->ends, line->x, line->y);
    zoom_lengths(zoom, &line->radius, 1);
}

static void put_back(morf_prim *record, const void *from, size_t size)
{
    for (size_t done = 0; done < size; done += MORF__DATA_SIZE, record++)
        MORF__COPY((uint8_t *)record + MORF__DATA_OFFSET, (const uint8_t *)from + done,
                   size - done < MORF__DATA_SIZE ? size - done : MORF__DATA_SIZE);
}

static void zoom_geometry(const struct zoom *zoom, morf_prim *head)
{
    const morf__code *code = head->with.code;
    union {
        morf__box box;
        struct morf__turned turned;
        struct morf__ellipse ellipse;
        struct morf__arc arc;
        struct morf__dashes dashes;
        struct morf__strip strip;
        struct morf__line line;
        morf__path path;
    } it;
    const size_t size = code->size != 0 ? code->size : sizeof it.path;
    morf__get_data(&it, head + 1, size, MORF__DATA_SIZE);
    if (code == &morf__box_code)
        zoom_box(zoom, &it.box);
    else if (code == &morf__turned_code)
        zoom_turned(zoom, &it.turned);
    else if (code == &morf__ellipse_code || code == &morf__circle_code)
        zoom_ellipse(zoom, &it.ellipse);
    else if (code == &morf__arc_code)
        zoom_arc(zoom, &it.arc);
    else if (code == &morf__dashes_code)
        zoom_dashes(zoom, &it.dashes);
    else if (code == &morf__strip_code)
        zoom_strip(zoom, &it.strip);
    else if (code == &morf__line_code)
        zoom_line(zoom, &it.line);
    else
        zoom_place(zoom, &it.path.place);
    put_back(head + 1, &it, size);
}

bool morf__gpu_zoom(morf_gpu *gpu, const morf_prim *head, morf_area cell)
{
    const struct zoom zoom = {gpu->scale, cell.x0, cell.y0};
    const size_t count = morf__run_records(head, MORF__GPU_SHAPE_RECORDS);
    morf_prim *copy = gpu->shape;
    if (count == 0)
        return false;
    MORF__COPY(copy, head, count * sizeof *head);
    copy->x0 = copy->y0 = MORF_PRIM_ORIGIN - 8;
    copy->x1 = copy->y1 = MORF_PRIM_ORIGIN - 8 + MORF__GPU_CELL * 16;
    zoom_geometry(&zoom, copy);
    if (morf__gradient_part(head)) {
        morf__gradient_head gradient;
        morf_prim *part = copy + (morf__gradient_part(head) - head);
        morf__get_data(&gradient, part, sizeof gradient, MORF__DATA_SIZE);
        zoom_place(&zoom, &gradient.place);
        put_back(part, &gradient, sizeof gradient);
    }
    return true;
}
