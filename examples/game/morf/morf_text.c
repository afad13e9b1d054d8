/* Drawing the glyphs that a layout puts. */
#include "morf_areas.h"
#include "morf_put.h"
#include "morf_text_flow.h"

#define FAR (1 << 30)
#define NO_PAGE UINT32_MAX

struct painter {
    morf__ink ink;
    morf_pen *pen;
    const morf__text *text;
    size_t layer;  /* from a glyph to its outline, while those are drawn; else 0 */
    uint32_t page; /* that the pen's look is set for */
    morf_color color;

    /* For text that is scaled or in a space. */
    const morf__text_frame *frame;

    /* For the rest: the text's origin, and a record with all that the page's glyphs share. */
    int32_t x, y;
    morf_prim like;
};

int32_t morf__run_plain(morf__reader *reader, morf__ink *ink, uint32_t count, int32_t x, int32_t y)
{
    for (; count > 0; count--) {
        const morf__glyph *glyph;
        int32_t advance;
        if (MORF__LIKELY(morf__is_in_run(reader, *reader->at.next))) {
            glyph = morf__run_glyph(reader, *reader->at.next++);
            x += (int8_t)reader->row[morf__glyph_column(glyph)];
            reader->row = morf__row_after(reader, glyph);
            advance = morf__glyph_advance(glyph) + reader->spacing;
        } else {
            morf__read_character(reader);
            if (reader->kind >= MORF__KIND_NEWLINE)
                break;
            glyph = reader->glyph;
            x += reader->kern;
            advance = reader->advance;
        }
        if (ink) {
            if (glyph)
                ink->put(ink, glyph, x, y);
            ink->character++;
        }
        x += advance;
    }
    return x;
}

/* Field by field, since a small C library's memset takes several times as long. */
void morf__start_text(morf__text *text, morf__text_layout *layout, const morf__font *font,
                      const morf_texture *pages)
{
    text->layout = layout;
    text->font = font;
    text->pages = pages;
    text->string = text->number = NULL;
    text->x = text->y = text->width = text->leading = text->spacing = text->concealed = 0;
    text->lines = text->align = 0;
}

static void use_page(struct painter *painter, uint32_t page)
{
    const morf__text *text = painter->text;
    morf_look *look = &painter->pen->look;
    painter->page = page;
    look->texture = &text->pages[page];
    look->color = painter->color;
    if (page >= morf__font_count(text->font, MORF__FONT_TINTED_PAGES))
        look->color.r = look->color.g = look->color.b = 128;
}

/* All the outlines go first, so that none covers a neighbour. */
static void paint(struct painter *painter, morf_pen *pen, const morf__text *text)
{
    const morf__font *font = text->font;
    painter->pen = pen;
    painter->text = text;
    painter->page = NO_PAGE;
    painter->ink.character = 0;
    painter->color = pen->look.color;
    if (morf__font_count(font, MORF__FONT_OUTLINED)) {
        painter->layer = (size_t)morf__font_count(font, MORF__FONT_GLYPHS) * MORF__GLYPH_SIZE;
        text->layout(text, &painter->ink, NULL);
    }
    painter->layer = 0;
    text->layout(text, &painter->ink, NULL);
    pen->look.color = painter->color;
}

static MORF__NOINLINE void start_page(struct painter *painter, uint32_t page)
{
    static const int32_t nowhere[4] = {0};
    morf_pen *pen = painter->pen;
    morf_prim *next = pen->next;
    use_page(painter, page);
    pen->next = &painter->like;
    morf__put_texture(&pen->look, morf__put_record(pen, MORF_PRIM_SPRITE, nowhere), nowhere);
    pen->next = next;
}

/* A glyph that touches the view is wholly within a primitive's range, so none needs cutting. */
static void put_unscaled(morf__ink *ink, const morf__glyph *glyph, int32_t x, int32_t y)
{
    struct painter *painter = (struct painter *)ink;
    glyph += painter->layer;
    int32_t width = (int32_t)morf__glyph_width(glyph), height = (int32_t)morf__glyph_height(glyph);
    x += morf__glyph_left(glyph);
    y += morf__glyph_top(glyph);
    if (!width || y >= ink->view.y1 || y + height <= ink->view.y0 || x >= ink->view.x1 ||
        x + width <= ink->view.x0)
        return;
    if (morf__glyph_page(glyph) != painter->page)
        start_page(painter, morf__glyph_page(glyph));

    morf_pen *pen = painter->pen;
    morf_prim *prim = pen->next++;
    uint32_t size = morf__word_of_halves((uint32_t)width, (uint32_t)height) * 16;
    uint32_t xy =
        morf__word_of_halves((uint32_t)(painter->x + x * 16), (uint32_t)(painter->y + y * 16));
    uint32_t uv = morf__word_of_halves(morf__glyph_u(glyph), morf__glyph_v(glyph)) * 16;
    morf__store32(&prim->kind, morf__load32(&painter->like.kind));
    morf__store32(&prim->color, morf__load32(&painter->like.color));
    morf__store32(&prim->x0, xy);
    morf__store32(&prim->x1, xy + size);
    morf__store32(&prim->with.uv.u0, uv);
    morf__store32(&prim->with.uv.u1, uv + size);
    prim->image = painter->like.image;
    prim->palette = painter->like.palette;
    if (pen->stream)
        morf__pause(pen);
}

/* The text's pixels, along one axis, that lie in a span of the screen. */
MORF__INLINE void view_along(int32_t *low, int32_t *high, int32_t first, int32_t end,
                             morf_coord origin, int32_t shift)
{
    *low = first + (-origin >> MORF_COORD_BITS) - shift;
    *high = end - (origin >> MORF_COORD_BITS) - shift;
}

void morf__put_text_unscaled(morf_pen *pen, const morf__text *text)
{
    if (pen->watcher) {
        pen->show_text(pen, text, NULL);
        return;
    }
    if (pen->stream && pen->stream->knows_text(pen, text, MORF_SCALE_ONE))
        return;
    struct painter painter;
    morf__text_box *box = &painter.ink.view;
    morf_area view = pen->clip;
    if (!morf__area_intersect(&view, pen->stream ? &pen->stream->view : &pen->clip))
        return;
    view_along(&box->x0, &box->x1, view.x0, view.x1, pen->origin.x, text->x);
    view_along(&box->y0, &box->y1, view.y0, view.y1, pen->origin.y, text->y);
    painter.ink.put = put_unscaled;
    painter.x = morf__edge(pen->origin.x) + text->x * 16;
    painter.y = morf__edge(pen->origin.y) + text->y * 16;
    paint(&painter, pen, text);
}

static void put_framed(morf__ink *ink, const morf__glyph *glyph, int32_t x, int32_t y)
{
    struct painter *painter = (struct painter *)ink;
    glyph += painter->layer;
    int32_t width = (int32_t)morf__glyph_width(glyph), height = (int32_t)morf__glyph_height(glyph);
    if (!width)
        return;
    int32_t u = (int32_t)morf__glyph_u(glyph), v = (int32_t)morf__glyph_v(glyph);
    x += painter->text->x + morf__glyph_left(glyph);
    y += painter->text->y + morf__glyph_top(glyph);
    morf__text_box box = {x, y, x + width, y + height};
    morf__mapping mapping = {{
        {{u * 16, (u + width) * 16}, INT32_MIN, INT32_MAX},
        {{v * 16, (v + height) * 16}, INT32_MIN, INT32_MAX},
    }};
    use_page(painter, morf__glyph_page(glyph));
    painter->frame->put(painter->pen, painter->frame->data, &box, &mapping);
    morf__pause(painter->pen);
}

static void put_in_frame(morf_pen *pen, const morf__text *text, const morf__text_frame *frame)
{
    if (pen->watcher) {
        pen->show_text(pen, text, frame);
        return;
    }
    struct painter painter;
    painter.ink.put = put_framed;
    painter.ink.view.x0 = painter.ink.view.y0 = -FAR;
    painter.ink.view.x1 = painter.ink.view.y1 = FAR;
    painter.frame = frame;
    paint(&painter, pen, text);
}

static void put_scaled(morf_pen *pen, const void *frame, const morf__text_box *box,
                       const morf__mapping *mapping)
{
    morf_scale scale = *(const morf_scale *)frame;
    morf_coord rect[4] = {morf__scaled(scale, morf__text_fixed(box->x0)),
                          morf__scaled(scale, morf__text_fixed(box->y0)),
                          morf__scaled(scale, morf__text_fixed(box->x1)),
                          morf__scaled(scale, morf__text_fixed(box->y1))};
    morf__put_mapped(pen, mapping, rect);
}

void morf__put_text_scaled(morf_pen *pen, const morf__text *text, morf_scale scale)
{
    if (!pen->stream || !pen->stream->knows_text(pen, text, scale))
        put_in_frame(pen, text, &(morf__text_frame){put_scaled, &scale});
}

static void put_in_space(morf_pen *pen, const void *frame, const morf__text_box *box,
                         const morf__mapping *mapping)
{
    morf_point corners[4];
    morf__space_corners(corners, frame, morf__text_fixed(box->x0), morf__text_fixed(box->y0),
                        morf__text_fixed(box->x1), morf__text_fixed(box->y1));
    morf__put_mapped_quad(pen, mapping, corners);
}

void morf__put_text_in(morf_pen *pen, const morf__space *space, const morf__text *text)
{
    put_in_frame(pen, text, &(morf__text_frame){put_in_space, space});
}

/* Rounded down. A fraction such as 0.1 may have been rounded down itself, which must not cost a
 * pixel. */
static int32_t anchor_shift(int32_t from, int32_t to, morf_fixed fraction)
{
    int64_t part = morf__mul(to - from, fraction + 1) >> MORF_FIXED_BITS;
    return (int32_t)morf__saturate(-from - part, 1 << 24);
}

void morf__anchor_text(morf__text *text, morf_fixed across, morf_fixed down)
{
    morf__text_box box;
    text->layout(text, NULL, &box);
    text->x = anchor_shift(box.x0, box.x1, across);
    text->y = down == MORF__BASELINE ? -morf__font_metric(text->font, MORF__FONT_ASCENT)
                                     : anchor_shift(box.y0, box.y1, down);
}
