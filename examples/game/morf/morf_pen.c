/* The pen's passes, its visits to objects, and windows. */
#include "morf_put.h"

#define TOP_PRIORITY MORF_PRIM_PRIORITY

static uint8_t capped(unsigned priority)
{
    return (uint8_t)(priority < TOP_PRIORITY ? priority : TOP_PRIORITY);
}

static morf_area whole_screen(void)
{
    morf_area area;
    area.x0 = area.y0 = 0;
    area.x1 = area.y1 = MORF_SCREEN_MAX;
    return area;
}

void morf__pen_start(morf_pen *pen, morf_prim *prims, unsigned base_priority, unsigned pris)
{
    pen->next = prims;
    pen->watcher = NULL;
    pen->stream = NULL;
    pen->admit = NULL;
    pen->masks = 0;
    pen->pass = 0;
    pen->waiting = (uint8_t)pris;
    pen->priority = pen->base_priority = capped(base_priority);
    pen->clip = whole_screen();
}

bool morf__pen_pass(morf_pen *pen)
{
    unsigned waiting = pen->waiting, priority = pen->base_priority, bit = 1;
    for (; priority < TOP_PRIORITY && !(waiting & bit); bit <<= 1)
        priority++;
    pen->priority = (uint8_t)priority;
    pen->pass = (uint16_t)(priority < TOP_PRIORITY ? bit : waiting);
    pen->waiting = (uint8_t)(waiting ^ pen->pass);
    return waiting != 0;
}

void morf__show(morf_pen *pen, enum morf_figure figure, const morf_point *corners, size_t count)
{
    pen->figure = (uint8_t)figure;
    pen->look.blend = morf__final_blend(&pen->look);
    for (; count > 0; count--)
        pen->watcher->corner(pen->watcher, pen, *corners++, morf__final_color(&pen->look));
}

static void show_rect(morf_pen *pen, enum morf_figure figure, const morf_coord rect[4])
{
    morf_point first = morf__from_origin(pen, rect[0], rect[1]);
    morf_point last = morf__from_origin(pen, rect[2], rect[3]);
    morf_point corners[4] = {first, {last.x, first.y}, last, {first.x, last.y}};
    morf__show(pen, figure, corners, 4);
}

static bool ask_watcher(morf_pen *pen, unsigned object, unsigned pri)
{
    bool shown = pri != MORF__HIDDEN;
    pen->priority = capped(pen->base_priority + pri);
    pen->text = NULL;
    pen->font = NULL;
    pen->shown_text = NULL;
    pen->pixel_shift.x = pen->pixel_shift.y = 0;
    return pen->watcher->visit(pen->watcher, object, shown, pen->origin) &&
           (shown || (pen->probe && pen->probe->sees_hidden));
}

void morf__pen_watch(morf_pen *pen, morf_watcher *watcher, unsigned base_priority)
{
    morf__pen_start(pen, NULL, base_priority, 0);
    pen->probe = watcher->visit ? NULL : (morf__probe *)watcher;
    pen->watcher = pen->probe ? pen->probe->watcher : watcher;
    pen->admit = ask_watcher;
    pen->show_rect = show_rect;
    pen->show = morf__show;
    pen->pass = UINT16_MAX;
}

bool morf__visit(morf_pen *pen, unsigned object, unsigned pri, morf_coord x, morf_coord y)
{
    if (!morf__in_pass(pen, pri))
        return false;
    morf__reset_look(&pen->look);
    pen->origin.x = x;
    pen->origin.y = y;
    return !pen->admit || pen->admit(pen, object, pri);
}

/* The first pixel whose centre is at or past a coordinate. */
static int16_t first_pixel(morf_coord coord, int16_t low, int16_t high)
{
    return (int16_t)morf__clamp((morf__edge(coord) - MORF_PRIM_ORIGIN + 15) >> 4, low, high);
}

morf_area morf__window(const morf_area *outer, morf_coord x0, morf_coord y0, morf_coord x1,
                       morf_coord y1)
{
    morf_area limit = outer ? *outer : whole_screen(), area;
    area.x0 = first_pixel(x0 < x1 ? x0 : x1, limit.x0, limit.x1);
    area.y0 = first_pixel(y0 < y1 ? y0 : y1, limit.y0, limit.y1);
    area.x1 = first_pixel(x0 < x1 ? x1 : x0, limit.x0, limit.x1);
    area.y1 = first_pixel(y0 < y1 ? y1 : y0, limit.y0, limit.y1);
    return area;
}

bool morf__has_scissor(const morf_pen *pen, const morf_area *area)
{
    morf_area old = pen->clip, clip = area ? *area : whole_screen();
    return clip.x0 == old.x0 && clip.y0 == old.y0 && clip.x1 == old.x1 && clip.y1 == old.y1;
}

void morf__scissor(morf_pen *pen, const morf_area *area)
{
    if (morf__has_scissor(pen, area))
        return;
    morf__pause(pen);
    pen->clip = area ? *area : whole_screen();
    if (pen->admit)
        return;
    morf_prim *prim = pen->next++;
    *prim = (morf_prim){.kind = MORF_PRIM_SCISSOR, .flags = pen->priority};
    prim->with.scissor = pen->clip;
}
