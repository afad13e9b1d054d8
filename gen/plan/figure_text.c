/* Text objects. */
#include "plan/figure.h"

static struct term *term_string(struct batch *b)
{
    if (!plan_slot(b->plan, batch_first(b), CHANNEL_STRING)->written)
        return term_own_text(b);
    b->drawing->uses_strings = true;
    return CALL(b, "morf__string_at", term_global(b, "strings"), term_channel(b, CHANNEL_STRING));
}

void put_text(struct visit *visit)
{
    static const char *const fields[] = {"string", "font", "pages", "align"};
    struct batch *b = visit->batch;
    if (!b->plan->script->art.fonts.count)
        return;
    b->drawing->uses_fonts = true;
    struct term *font = term_channel(b, CHANNEL_FONT);
    struct term *first_page = term_element(b, term_global(b, "first_pages"), font);
    struct term *parts = term_record(
        b, fields,
        TERMS(term_string(b), term_address(b, term_element(b, term_global(b, "fonts"), font)),
              term_address(b, term_element(b, term_textures(b), first_page)),
              term_channel(b, CHANNEL_ALIGN)));
    struct term *text =
        term_address(b, block_declare(b, &visit->code, "morf__text", "text", parts));
    block_do(b, &visit->code,
             visit->space
                 ? CALL(b, "morf__put_text_in", term_pen(b), term_address(b, visit->space), text)
                 : CALL(b, "morf__put_text", term_pen(b), text, visit->at.scale));
}
