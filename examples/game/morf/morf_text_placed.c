/* Strings that the compiler has laid out, which need no look-up, kerning or wrapping. */
#include "morf_text_flow.h"

static MORF__NOINLINE int32_t take(const uint8_t **bytes)
{
    return morf__take_number(bytes);
}

static void put_line(const morf__font *font, morf__ink *ink, const uint8_t *next,
                     const uint8_t *end, int32_t shown)
{
    int32_t x = 0, y = take(&next), character = take(&next);
    while (next < end) {
        int32_t glyph = morf__take_number(&next), amount = morf__take_number(&next);
        if (glyph == MORF__PLACED_DOWN)
            y += amount;
        else if (glyph == MORF__PLACED_SKIP)
            character += amount;
        else if (character++ < shown)
            ink->put(ink, morf__glyph_at(font, (uint16_t)glyph), x += amount, y);
    }
}

void morf__lay_placed(const morf__text *text, morf__ink *ink, morf__text_box *box)
{
    const uint8_t *next = text->string ? (const uint8_t *)text->string + 1 : NULL;
    int32_t x0 = next ? take(&next) : 0, x1 = next ? take(&next) : text->width;
    int32_t y1 = next ? take(&next) : morf__font_metric(text->font, MORF__FONT_LINE_HEIGHT);
    if (!ink) {
        box->x0 = x0;
        box->y0 = 0;
        box->x1 = x1;
        box->y1 = y1;
    }
    if (!ink || !next)
        return;
    int32_t shown = (int32_t)morf__revealed(text, (uint32_t)take(&next));
    for (uint16_t size; (size = (uint16_t)take(&next)) != 0;) {
        const uint8_t *line = next;
        next += size;
        int32_t top = take(&line), bottom = take(&line);
        if (bottom > ink->view.y0 && top < ink->view.y1)
            put_line(text->font, ink, line, next, shown);
    }
}
