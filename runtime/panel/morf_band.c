/* Draws a small part of the screen, from the objects that show there. */
#include "morf_passes.h"

struct band {
    morf__pass pass; /* its view is what the object being drawn can show in */
    const morf__cover_set *covers;
    const morf_surface *surface;
    morf_area whole;
};

static void drain(morf_pen *pen)
{
    const struct band *band = (const struct band *)pen->stream;
    const morf_prim *records = band->pass.job->records, *end = pen->next;
    pen->next = morf__own_records(&band->pass);
    morf_area area = pen->stream->view;
    if (end > pen->next && morf__area_intersect(&area, &pen->clip)) {
        morf_surface part = morf_surface_part(band->surface, area);
        morf__raster(&part, records, (size_t)(end - records), band->pass.job->scene->loops);
    }
}

MORF__INLINE bool touches_any(const morf_area *area, const morf__mark *mark, unsigned count)
{
    for (const morf__mark *end = mark + count; mark < end; mark++) {
        if (mark->box.y1 > area->y0 && mark->box.y0 < area->y1 && mark->box.x1 > area->x0 &&
            mark->box.x0 < area->x1)
            return true;
    }
    return false;
}

static bool admit(morf_pen *pen, unsigned object, unsigned pri)
{
    struct band *band = (struct band *)pen->stream;
    const morf__refresh *job = band->pass.job;
    unsigned mark;
    const morf__item *item = morf__item_of(&band->pass, object, &mark);
    if (item->marks > 0 && !touches_any(&band->whole, &job->marks[mark], item->marks))
        return false;
    morf_area area = band->whole;
    if (!morf__cut_to_reach(&area, pen, item) ||
        !morf__cut_to_uncovered(&area, band->covers, morf__rank(job, object, pri)))
        return false;
    drain(pen);
    pen->stream->view = area;
    return true;
}

void morf__draw_band(const morf__refresh *job, const morf__cover_set *covers,
                     const morf_surface *surface)
{
    morf_area bare = {(int16_t)surface->x, (int16_t)surface->y,
                      (int16_t)(surface->x + surface->width),
                      (int16_t)(surface->y + surface->height)};
    static const morf__pass_kind drawing = {admit, drain, morf__knows_no_text, true};
    struct band band;
    band.pass.stream.view = band.whole = bare;
    band.covers = covers;
    band.surface = surface;
    if (morf__cut_to_uncovered(&bare, covers, 0)) {
        morf_surface part = morf_surface_part(surface, bare);
        morf_color color = job->panel->background;
        color.a = 128;
        morf_clear(&part, color);
    }
    morf__walk(&band.pass, &drawing, job);
}
