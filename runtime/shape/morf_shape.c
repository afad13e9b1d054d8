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
    while (next < end) {
        morf_prim *record = pen->next++;
        uint8_t *to = (uint8_t *)record + MORF__DATA_OFFSET;
        const uint8_t *stop = (size_t)(end - next) < each ? end : next + each;
        record->kind = MORF_PRIM_DATA;
        record->flags = pen->priority;
        record->blend = record->fix = 0;
        for (; next < stop; next += 4, to += 4)
            morf__store32(to, morf__load32(next));
        for (; to < (uint8_t *)pen->next; to += 4)
            morf__store32(to, 0);
    }
}

morf_prim *morf__open_shape(morf_pen *pen, const morf__code *code, const morf_coord bounds[4])
{
    int32_t xy[4];
    for (int i = 0; i < 4; i++) {
        int32_t pixel = (bounds[i] + (i < 2 ? 0 : MORF_PIXELS(1) - 1)) >> MORF_COORD_BITS;
        xy[i] = pen->watcher ? (morf_coord)((uint32_t)bounds[i] -
                                            (uint32_t)(i % 2 ? pen->origin.y : pen->origin.x))
                             : morf__clamp(pixel, 0, MORF_SCREEN_MAX) * 16 + MORF_PRIM_ORIGIN - 8;
    }
    if (pen->watcher) {
        pen->show_rect(pen, MORF_FIGURE_SHAPE, xy);
        return NULL;
    }
    if (xy[0] >= xy[2] || xy[1] >= xy[3])
        return NULL;
    morf_prim *head = morf__put_record(pen, MORF_PRIM_SHAPE, xy);
    head->with.code = code;
    return head;
}

static void close_part(const morf_pen *pen, morf_prim *first)
{
    size_t records = (size_t)(pen->next - first);
    first->blend = (uint8_t)records;
    first->fix = (uint8_t)(records >> 8);
}

void morf__close_shape(morf_pen *pen, const morf__shape *shape, morf_prim *head)
{
    close_part(pen, head + 1);
    if (shape->gradient) {
        morf_prim *first = pen->next;
        /* The stops have the level in them; the opacity is kept apart, so fading needs no upload.
         */
        head->flags |= MORF__HAS_GRADIENT;
        head->color.r = head->color.g = head->color.b = 128;
        head->color.a = morf__faded(128, pen->look.opacity);
        shape->gradient->form->put(pen, shape);
        close_part(pen, first);
    }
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
