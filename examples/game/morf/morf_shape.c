/* A paint, as records. */
#include "morf_put.h"
#include "morf_records.h"

void morf__shape_at(morf__shape *shape, morf_pen *pen, morf_scale scale)
{
    enum { EXTRA_BITS = MORF_SCALE_BITS - MORF_FIXED_BITS };
    morf_fixed factor =
        (morf_fixed)morf__saturate((scale + (1 << (EXTRA_BITS - 1))) >> EXTRA_BITS, INT32_MAX);
    morf__path *path = &shape->path;
    morf__stroke *stroke = &shape->stroke;
    path->trace = NULL;
    path->place.xx = path->place.yy = factor;
    path->place.xy = path->place.yx = 0;
    path->place.x = pen->origin.x;
    path->place.y = pen->origin.y;
    /* No other outline has more bytes than a rectangle. */
    path->as.rect.width = path->as.rect.height = 0;
    path->as.rect.radii[0] = path->as.rect.radii[1] = 0;
    path->as.rect.radii[2] = path->as.rect.radii[3] = 0;
    stroke->width = stroke->trim_from = stroke->trim_offset = stroke->dash_offset = 0;
    stroke->miter_limit = MORF_FIXED(4);
    stroke->cap = MORF__CAP_BUTT;
    stroke->join = MORF__JOIN_MITER;
    stroke->cut = NULL;
    stroke->trim_to = MORF_FIXED(1);
    stroke->dash_count = 0;
    shape->gradient = NULL;
    shape->rule = MORF__NONZERO;
    shape->scale = factor < 0 ? -factor : factor;
    shape->turn = factor < 0 ? MORF_TURN / 2 : 0;
    pen->look.blend = MORF_BLEND_NORMAL;
}

void morf__put_data(morf_pen *pen, const void *from, size_t size, size_t each)
{
    const uint8_t *next = (const uint8_t *)from, *end = next + size;
    do {
        uint8_t *record = (uint8_t *)pen->next++, *to = record + MORF__DATA_OFFSET;
        const uint8_t *stop = (size_t)(end - next) < each ? end : next + each;
        morf__store32(record, morf__little32(MORF_PRIM_DATA | (uint32_t)pen->priority << 8));
        do {
            morf__store32(to, morf__load32(next));
            to += 4;
            next += 4;
        } while (next != stop);
        for (; to != record + sizeof(morf_prim); to += 4)
            morf__store32(to, 0);
    } while (next != end);
}

static MORF__NOINLINE void show_bounds(morf_pen *pen, const morf_coord bounds[4])
{
    morf_coord rect[4];
    for (int i = 0; i < 4; i++)
        rect[i] =
            (morf_coord)((uint32_t)bounds[i] - (uint32_t)(i % 2 ? pen->origin.y : pen->origin.x));
    pen->show_rect(pen, MORF_FIGURE_SHAPE, rect);
}

/* The edge of a pixel of the largest screen, as a record has it. */
MORF__INLINE int32_t pixel_edge(morf_coord coord)
{
    return morf__lesser(morf__greater(coord >> MORF_COORD_BITS, 0), MORF_SCREEN_MAX) * 16 +
           MORF_PRIM_ORIGIN - 8;
}

morf_prim *morf__open_shape(morf_pen *pen, const morf__code *code, const morf_coord bounds[4])
{
    int32_t xy[4];
    if (pen->watcher) {
        show_bounds(pen, bounds);
        return NULL;
    }
    for (int axis = 0; axis < 2; axis++) {
        xy[axis] = pixel_edge(bounds[axis]);
        xy[2 + axis] = pixel_edge(bounds[2 + axis] + MORF_PIXELS(1) - 1);
        if (xy[axis] >= xy[2 + axis])
            return NULL;
    }
    morf_prim *head = morf__put_record(pen, MORF_PRIM_SHAPE, xy);
    head->with.code = code;
    return head;
}

void morf__close_shape(morf_pen *pen, const morf__shape *shape, morf_prim *head)
{
    morf__close_part(pen, head + 1);
    if (shape->gradient)
        shape->gradient->form->put(pen, shape, head);
}

void morf__put_geometry(morf_pen *pen, const morf__shape *shape, const morf__code *code,
                        const morf_coord bounds[4], const void *geometry)
{
    if (morf__probe_canvas(pen))
        code->cover(geometry, NULL, morf__probe_canvas(pen));
    morf_prim *head = morf__open_shape(pen, code, bounds);
    if (head) {
        morf__put_data(pen, geometry, code->size, MORF__DATA_SIZE);
        morf__close_shape(pen, shape, head);
    }
}
