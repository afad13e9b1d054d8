/* Masks and mattes, as records. */
#include "morf_put.h"
#include "morf_records.h"

static void put_marker(morf_pen *pen, enum morf_prim_kind kind, unsigned flags, unsigned object)
{
    morf_prim *prim = pen->next++;
    MORF__FILL(prim, 0, sizeof *prim);
    prim->kind = (uint8_t)kind;
    prim->flags = (uint8_t)(pen->priority | flags);
    prim->x0 = (uint16_t)object; /* so that damage can tell one mask from another */
    prim->with.code = &morf__mask_code;
}

static void show_nothing(morf_pen *pen, enum morf_figure figure, const morf_coord rect[4])
{
    (void)pen;
    (void)figure;
    (void)rect;
}

/* For a watcher, a bit of `masks` says instead that the mask hides the pixel being probed. */
static bool begin(morf_pen *pen, morf__mask *mask, unsigned object, enum morf__masking masking)
{
    morf__pause(pen);
    pen->masks <<= 1;
    if (masking == MORF__MASK_OFF)
        return false;
    mask->stream = pen->stream;
    mask->admit = pen->admit;
    mask->clip = pen->clip;
    mask->pass = pen->pass;
    mask->masking = (uint8_t)masking;
    mask->show_rect = pen->watcher ? pen->show_rect : NULL;
    if (pen->watcher) {
        pen->show_rect = show_nothing;
        pen->probe->covered = false;
    } else {
        put_marker(pen, MORF_PRIM_MASK, 0, object);
        pen->masks |= 1;
    }
    pen->stream = NULL;
    pen->admit = NULL;
    pen->clip.x0 = pen->clip.y0 = 0;
    pen->clip.x1 = pen->clip.y1 = MORF_SCREEN_MAX;
    pen->pass = (1 << MORF__HIDDEN) - 1;
    return true;
}

bool morf__mask_begin(morf_pen *pen, morf__mask *mask, unsigned object, enum morf__masking masking)
{
    bool matters = !pen->watcher || pen->probe;
    return begin(pen, mask, object, matters ? masking : MORF__MASK_OFF) &&
           morf__visit(pen, object, 0, 0, 0);
}

bool morf__matte_begin(morf_pen *pen, morf__mask *mask, unsigned object, enum morf__masking masking)
{
    return begin(pen, mask, object, pen->watcher ? MORF__MASK_OFF : masking);
}

void morf__mask_apply(morf_pen *pen, const morf__mask *mask)
{
    bool inverted = mask->masking == MORF__MASK_INVERT;
    if (pen->watcher) {
        pen->show_rect = mask->show_rect;
        pen->masks |= pen->probe->covered == inverted;
        pen->probe->covered = false;
    } else {
        put_marker(pen, MORF_PRIM_MASKED, inverted ? MORF__IS_INVERTED : 0, 0);
    }
    pen->stream = mask->stream;
    pen->admit = mask->admit;
    pen->clip = mask->clip;
    pen->pass = mask->pass;
    if (pen->stream)
        pen->stream->masked = pen->next;
}

void morf__mask_end(morf_pen *pen)
{
    bool has_records = !pen->watcher && (pen->masks & 1) != 0;
    morf__pause(pen);
    pen->masks >>= 1;
    if (!has_records)
        return;
    if (pen->next[-1].kind != MORF_PRIM_MASKED) {
        put_marker(pen, MORF_PRIM_UNMASK, 0, 0);
        return;
    }
    /* Nothing is left under this mask, so its records are taken back. */
    int unmatched = 0;
    do {
        pen->next--;
        unmatched += (pen->next->kind == MORF_PRIM_MASKED) - (pen->next->kind == MORF_PRIM_MASK);
    } while (unmatched > 0);
    if (pen->stream)
        pen->stream->masked = pen->masks != 0 ? pen->next : NULL;
}

void morf__mask_window(morf_pen *pen, unsigned object, const morf__space *space, morf_fixed x,
                       morf_fixed y)
{
    const morf_axes *axes = &space->axes;
    bool upright = (axes->x.y | axes->y.x) == 0 || (axes->x.x | axes->y.y) == 0;
    morf__mask mask;
    if (morf__mask_begin(pen, &mask, object, upright ? MORF__MASK_OFF : MORF__MASK_ON)) {
        morf__shape shape;
        morf__shape_in(&shape, pen, space);
        shape.path.as.rect.width = x;
        shape.path.as.rect.height = y;
        morf__put_turned_rect(pen, &shape, MORF__FILLED);
        morf__mask_apply(pen, &mask);
    }
}
