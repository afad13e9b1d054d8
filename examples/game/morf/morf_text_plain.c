/* Text whose lines end only at newlines. */
#include "morf_text_flow.h"

static void skip_line(morf__reader *reader)
{
    const uint8_t *next = reader->at.next;
    while (*next && *next != '\n')
        next++;
    reader->kind = *next ? MORF__KIND_NEWLINE : MORF__KIND_END;
    reader->at.next = next + 1;
}

void morf__lay_plain(const morf__text *text, morf__ink *ink, morf__text_box *box)
{
    morf__reader reader;
    morf__read_from(&reader, text->font, text->string ? text->string : "", text->number,
                    text->spacing);
    int32_t y = 0, widest = 0;
    for (;; y += morf__text_leading(text)) {
        morf__spot_in_text start = reader.at;
        morf__read_line_at(&reader, start);
        if (ink && !morf__line_shows(ink, text->font, y)) {
            skip_line(&reader);
        } else {
            bool needs_width = !ink || text->align != MORF__ALIGN_LEFT;
            int32_t width = needs_width ? morf__run_plain(&reader, NULL, MORF__ALL, 0, 0) : 0;
            widest = width > widest ? width : widest;
            if (ink) {
                morf__read_line_at(&reader, start);
                morf__run_plain(&reader, ink, MORF__ALL, morf__line_start(text, width), y);
            }
        }
        if (reader.kind == MORF__KIND_END)
            break;
    }
    if (!ink) {
        box->x0 = morf__line_start(text, widest);
        box->x1 = box->x0 + widest;
        box->y0 = 0;
        box->y1 = y + morf__font_metric(text->font, MORF__FONT_LINE_HEIGHT);
    }
}
