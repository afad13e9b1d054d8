/* Text objects. */
#include <string.h>

#include "walk/figure.h"

static const char *const LAYOUTS[] = {
    [TEXT_PLAIN] = "morf__lay_plain",
    [TEXT_WRAPPED] = "morf__lay_wrapped",
    [TEXT_SHAPED] = "morf__lay_shaped",
    [TEXT_PLACED] = "morf__lay_placed",
};

bool has_only_numbers(const struct script *script)
{
    EACH (object, script->objects) {
        const struct text *text = object->text;
        if (text && text->form != TEXT_PLACED &&
            (text->form != TEXT_PLAIN || text->source != TEXT_OF_NUMBER))
            return false;
    }
    return true;
}

struct term *term_language(struct batch *b)
{
    const struct script *script = b->plan->script;
    const struct input *input = script->inputs.at;
    while (strcmp(input->name, LANGUAGE_INPUT) != 0)
        input++;
    struct term *member = term_pointed(b, term_self(b), "input_" LANGUAGE_INPUT);
    return input->chase ? term_member(b, member, "value") : member;
}

static struct term *term_script_string(struct batch *b)
{
    const struct text *text = batch_object(b)->text;
    struct term *index = term_channel(b, CHANNEL_STRING);
    if (term_is(index, -1))
        return term_name(b, "NULL");
    b->drawing->uses_strings = true;
    struct term *strings = term_global(b, "strings");
    if (b->plan->script->languages.count > 1)
        strings =
            term_element(b, strings, text->is_translated ? term_language(b) : term_number(b, 0, 0));
    if (text->is_by_font)
        strings = term_address(b, term_element(b, strings, term_channel(b, CHANNEL_FONT)));
    return batch_range(b, CHANNEL_STRING).low < 0 ? CALL(b, "morf__string_at", strings, index)
                                                  : term_element(b, strings, index);
}

static struct term *term_string(struct batch *b)
{
    switch (batch_object(b)->text->source) {
    case TEXT_OF_SCRIPT:
    case TEXT_OF_PATTERN:
        return term_script_string(b);
    case TEXT_OF_BOTH:
        return CALL(b, "morf__text_or", term_own_text(b), term_script_string(b));
    case TEXT_OF_PROGRAM:
    case TEXT_OF_NUMBER:
        break;
    }
    return term_own_text(b);
}

static int64_t whole_width(int64_t width, int64_t shift)
{
    return morf__text_width((int32_t)width, (unsigned)shift);
}

static int64_t whole_pixels(int64_t length, int64_t shift)
{
    return morf__text_pixels((int32_t)length, (unsigned)shift);
}

static struct term *in_pixels(struct batch *b, struct term *length, bool is_width)
{
    struct term *shift = term_number(b, length->shift, 0);
    if (term_is_known(length))
        return term_worked_out(b, is_width ? whole_width : whole_pixels, length, shift, 0);
    return CALL(b, is_width ? "morf__text_width" : "morf__text_pixels", length, shift);
}

static struct term *term_pixels(struct batch *b, channel_id channel)
{
    return in_pixels(b, term_channel(b, channel), channel == CHANNEL_WIDTH);
}

/* Unless that is its default. */
static void set_field(struct visit *visit, struct term *text, const char *name, struct term *value)
{
    struct batch *b = visit->batch;
    if (!term_is(value, 0))
        block_assign(b, &visit->code, term_member(b, text, name), value);
}

static void set_align(struct visit *visit, struct term *local)
{
    struct batch *b = visit->batch;
    const struct text *text = batch_object(b)->text;
    struct term *align = term_as(b, "uint32_t", term_channel(b, CHANNEL_ALIGN));
    if (text->is_mirrored) {
        b->drawing->uses_directions = true;
        align = CALL(b, "morf__text_align", align,
                     term_element(b, term_global(b, "right_to_left"), term_language(b)));
    }
    set_field(visit, local, "align", align);
}

static void set_style(struct visit *visit, struct term *local, struct term *width)
{
    struct batch *b = visit->batch;
    set_field(visit, local, "width", in_pixels(b, width, true));
    set_field(visit, local, "lines", term_as(b, "uint32_t", term_channel(b, CHANNEL_LINES)));
    set_field(visit, local, "leading", term_pixels(b, CHANNEL_LEADING));
    set_field(visit, local, "spacing", term_pixels(b, CHANNEL_SPACING));
}

/* One that is not drawn gets only what decides the size of its box. */
static struct term *declare_text(struct visit *visit, struct term *width, bool is_drawn)
{
    struct batch *b = visit->batch;
    const struct text *text = batch_object(b)->text;
    struct term *local = block_declare(b, &visit->code, "morf__text", "text", NULL);
    struct term *font = term_channel(b, CHANNEL_FONT);
    struct term *fonts = b->drawing->art_in_bank
                             ? term_pointed(b, term_pointed(b, term_self(b), "art"), "fonts")
                             : term_global(b, "fonts");
    struct term *first_page = term_element(b, term_global(b, "first_pages"), font);
    block_do(b, &visit->code,
             CALL(b, "morf__start_text", term_address(b, local),
                  term_name(b, text->form == TEXT_PLAIN && b->drawing->has_only_numbers
                                   ? "morf__lay_number"
                                   : LAYOUTS[text->form]),
                  term_element(b, fonts, font),
                  term_address(b, term_element(b, term_textures(b), first_page))));
    set_field(visit, local, "string", term_string(b));
    if (text->source == TEXT_OF_PATTERN)
        set_field(visit, local, "number", term_own_text(b));
    if (text->form != TEXT_PLACED && is_drawn)
        set_align(visit, local);
    if (text->form != TEXT_PLACED)
        set_style(visit, local, width);
    else if (batch_range(b, CHANNEL_STRING).low < 0)
        set_field(visit, local, "width", in_pixels(b, width, true));
    if (is_drawn)
        set_field(visit, local, "concealed",
                  term_subtract(b, term_number(b, MORF_FIXED(1), MORF_FIXED_BITS),
                                term_channel(b, CHANNEL_REVEAL)));
    b->drawing->uses_fonts = true;
    return term_address(b, local);
}

struct term *declare_text_to_measure(struct batch *b, struct block *code, struct term *width)
{
    struct visit visit = {.batch = b, .code = *code};
    struct term *text = declare_text(&visit, width, false);
    *code = visit.code;
    return text;
}

void put_text(struct visit *visit)
{
    struct batch *b = visit->batch;
    struct term *text = declare_text(visit, term_channel(b, CHANNEL_WIDTH), true);
    if (batch_object(b)->text->has_anchor) {
        struct term *down =
            term_choose(b, term_channel(b, CHANNEL_BASELINE), term_name(b, "MORF__BASELINE"),
                        term_channel(b, CHANNEL_ANCHOR_Y));
        block_do(b, &visit->code,
                 CALL(b, "morf__anchor_text", text, term_channel(b, CHANNEL_ANCHOR_X), down));
    }
    block_do(b, &visit->code,
             visit->space
                 ? CALL(b, "morf__put_text_in", term_pen(b), term_address(b, visit->space), text)
                 : CALL(b, "morf__put_text", term_pen(b), text, visit->at.scale));
}
