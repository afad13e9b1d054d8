/* Showing a text to a watcher, and measuring one by that means. */
#include "morf_text_flow.h"

static void show_unscaled(morf_pen *pen, const morf__text_box *box)
{
    enum { SHIFT = MORF_FIXED_BITS - MORF_COORD_BITS };
    const morf_coord rect[4] = {
        morf__text_fixed(box->x0) >> SHIFT, morf__text_fixed(box->y0) >> SHIFT,
        morf__text_fixed(box->x1) >> SHIFT, morf__text_fixed(box->y1) >> SHIFT};
    pen->show_rect(pen, MORF_FIGURE_AREA, rect);
}

void morf__show_text(morf_pen *pen, const morf__text *text, const struct morf__text_frame *frame)
{
    morf__text_box box;
    text->layout(text, NULL, &box);
    if (pen->probe) {
        pen->probe->text_width = box.x1 - box.x0;
        pen->probe->text_height = box.y1 - box.y0;
    }
    box.x0 += text->x;
    box.x1 += text->x;
    box.y0 += text->y;
    box.y1 += text->y;
    const char *string = text->string ? text->string : "";
    const morf_font font = {.line_height =
                                (int16_t)morf__font_metric(text->font, MORF__FONT_LINE_HEIGHT)};
    pen->text = (uint8_t)*string < MORF__PLACED ? string : NULL;
    pen->font = &font;
    pen->shown_text = text;
    if (frame)
        frame->put(pen, frame->data, &box, NULL);
    else
        show_unscaled(pen, &box);
    pen->font = NULL;
}

struct ruler {
    morf_watcher watcher;
    unsigned object;
};

static bool pick(morf_watcher *watcher, unsigned object, bool shown, morf_point origin)
{
    (void)shown;
    (void)origin;
    return object == ((struct ruler *)watcher)->object;
}

static void ignore(morf_watcher *watcher, const morf_pen *pen, morf_point at, morf_color color)
{
    (void)watcher;
    (void)pen;
    (void)at;
    (void)color;
}

morf_size morf__measure(morf__inspector *inspect, const void *layout, unsigned object)
{
    struct ruler ruler = {{pick, ignore}, object};
    morf__probe probe = {.watcher = &ruler.watcher, .sees_hidden = true};
    inspect(layout, &probe.mark);
    morf_size size = {probe.text_width, probe.text_height};
    return size;
}
