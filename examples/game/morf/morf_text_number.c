/* A bound number. It is one line of ASCII, so it needs little of the reader. */
#include "morf_text_flow.h"

/* Gives the x of the end. */
static int32_t run(const morf__text *text, morf__ink *ink, int32_t x)
{
    const morf__font *font = text->font;
    const uint8_t *kerning = morf__font_kerning(font), *row = kerning;
    for (const uint8_t *next = text->string; *next; next++) {
        const morf__glyph *glyph = morf__find_glyph(font, *next);
        if (!glyph && (glyph = morf__find_glyph(font, '?')) == NULL)
            continue;
        const uint8_t *kern = row + morf__glyph_column(glyph);
        x += morf__font_count(font, MORF__FONT_KERN_SIZE) > 1 ? morf__font_length(kern)
                                                              : (int8_t)*kern;
        if (ink)
            ink->put(ink, glyph, x, 0);
        x += morf__glyph_advance(glyph) ? morf__glyph_advance(glyph) + text->spacing : 0;
        row =
            kerning + (size_t)morf__glyph_row(glyph) * morf__font_count(font, MORF__FONT_ROW_SIZE);
    }
    return x;
}

void morf__lay_number(const morf__text *text, morf__ink *ink, morf__text_box *box)
{
    int32_t width = run(text, NULL, 0), start = morf__line_start(text, width);
    if (ink) {
        run(text, ink, start);
        return;
    }
    width = morf__greater(width, 0);
    box->x0 = morf__line_start(text, width);
    box->x1 = box->x0 + width;
    box->y0 = 0;
    box->y1 = morf__font_metric(text->font, MORF__FONT_LINE_HEIGHT);
}
