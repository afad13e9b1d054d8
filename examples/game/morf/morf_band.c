/* Draws a small part of the screen, from the objects that show there. */
#include "morf_passes.h"

struct band {
    morf__pass pass;
    const morf__sender *sender;
};

static void drain(morf_pen *pen)
{
    const struct band *band = (const struct band *)pen->stream;
    const morf__refresh *job = band->pass.job;
    const morf_prim *end = pen->next;
    pen->next = morf__own_records(&band->pass);
    if (end == pen->next)
        return;
    morf_area area = pen->stream->view;
    if (morf__area_intersect(&area, &pen->clip)) {
        morf_surface part = morf_surface_part(&band->sender->surface, area);
        morf__raster(&part, job->records, (size_t)(end - job->records), job->scene->loops);
    }
}

MORF__INLINE bool overlap(const morf_area *a, const morf_area *b)
{
    return a->y1 > b->y0 && a->y0 < b->y1 && a->x1 > b->x0 && a->x0 < b->x1;
}

MORF__INLINE bool cut_to_uncovered(morf_area *area, const morf__cover_set *set, uint32_t rank)
{
    return set->count == 0 || set->cut(area, set, rank);
}

/* An object that can change shows only where its marks say. */
static bool take(morf__pass *pass)
{
    morf_area *view = &pass->stream.view;
    unsigned left = pass->item->marks;
    if (left > 0) {
        const morf__mark *marks = &pass->job->marks[pass->mark];
        while (!overlap(&marks[--left].box, view)) {
            if (left == 0)
                return false;
        }
    }
    return cut_to_uncovered(view, &((const struct band *)pass)->sender->covers, pass->rank);
}

void morf__draw_band(morf__sender *sender, morf_area area, void *pixels)
{
    const morf__refresh *job = sender->job;
    morf_surface *surface = &sender->surface;
    surface->pixels = pixels;
    surface->x = area.x0;
    surface->y = area.y0;
    surface->width = area.x1 - area.x0;
    surface->height = area.y1 - area.y0;
    surface->stride = (ptrdiff_t)surface->width * surface->pixel_size;

    struct band band;
    band.pass.stream.drain = drain;
    band.pass.stream.area = area;
    band.pass.traits = 0;
    band.pass.take = take;
    band.sender = sender;
    if (cut_to_uncovered(&area, &sender->covers, 0)) {
        morf_surface part = morf_surface_part(surface, area);
        morf_color color = job->panel->background;
        color.a = 128;
        morf_clear(&part, color);
    }
    morf__walk(&band.pass, job, NULL);
}
