#include "text/store.h"

#include <stdlib.h>

#include "morf_text_flow.h"

static void put_byte(struct buffer *bytes, unsigned byte)
{
    buffer_add(bytes, &(uint8_t){(uint8_t)byte}, 1);
}

/* Of 16 bits, signed or not. */
static void put_number(struct buffer *bytes, long number)
{
    if (number >= MORF__SMALL_LOW && number <= MORF__SMALL_HIGH)
        put_byte(bytes, (uint8_t)number);
    else
        buffer_add(bytes, (const uint8_t[]){MORF__LARGE, MORF__BYTES16(number)}, 3);
}

struct buffer store_shaped(const struct font_cut *cut, const struct shaping *shaping)
{
    struct buffer bytes = {.arena = cut->diag->arena};
    put_byte(&bytes,
             shaping->is_right_to_left ? MORF__SHAPED_RIGHT_TO_LEFT : MORF__SHAPED_LEFT_TO_RIGHT);
    EACH (cluster, shaping->clusters) {
        const struct shaped_glyph *first = cluster->glyphs.at;
        bool is_simple = cluster->glyphs.count == 1 && !first->x && !first->y;
        put_byte(&bytes, cluster->kind | cluster->level << MORF__CLUSTER_LEVEL_SHIFT |
                             (is_simple ? MORF__CLUSTER_SIMPLE : 0));
        if (cluster->kind >= MORF__KIND_NUMBER)
            continue;
        put_number(&bytes, cluster->advance);
        if (!is_simple)
            put_number(&bytes, (long)cluster->glyphs.count);
        EACH (glyph, cluster->glyphs) {
            put_number(&bytes, (long)cut->glyphs.at[glyph->glyph].index);
            if (!is_simple) {
                put_number(&bytes, glyph->x);
                put_number(&bytes, glyph->y);
            }
        }
    }
    put_byte(&bytes, MORF__KIND_END);
    return bytes;
}

/* An ink that writes down what it is given, a line at a time. */
struct recorder {
    morf__ink ink;
    const morf__text *text;
    struct placement_report *report;
    bool is_too_large;

    struct buffer glyphs; /* of the line so far */
    long top, bottom, first_y, first_character;
    long x, y, next_character;
};

static void record(struct recorder *recorder, struct buffer *bytes, long number)
{
    recorder->is_too_large |= labs(number) > INT16_MAX;
    put_number(bytes, number);
}

static void end_line(struct recorder *recorder)
{
    if (!recorder->glyphs.size)
        return;
    struct buffer line = {.arena = recorder->glyphs.arena}, *placed = &recorder->report->placed;
    const long head[] = {recorder->top, recorder->bottom, recorder->first_y,
                         recorder->first_character};
    for (size_t i = 0; i < COUNT_OF(head); i++)
        record(recorder, &line, head[i]);
    buffer_add(&line, recorder->glyphs.bytes, recorder->glyphs.size);
    record(recorder, placed, (long)line.size);
    buffer_add(placed, line.bytes, line.size);
    recorder->glyphs.size = 0;
}

static void record_change(struct recorder *recorder, long what, long amount)
{
    if (!amount)
        return;
    put_number(&recorder->glyphs, what);
    record(recorder, &recorder->glyphs, amount);
}

static void record_glyph(morf__ink *ink, const morf__glyph *glyph, int32_t x, int32_t y)
{
    struct recorder *recorder = (struct recorder *)ink;
    const morf__font *font = recorder->text->font;
    if (!morf__glyph_width(glyph))
        return;
    /* An outline reaches further than its glyph. */
    long index = (glyph - morf__glyph_at(font, 0)) / MORF__GLYPH_SIZE;
    if (morf__font_count(font, MORF__FONT_OUTLINED))
        glyph += (size_t)morf__font_count(font, MORF__FONT_GLYPHS) * MORF__GLYPH_SIZE;
    long top = y + morf__glyph_top(glyph), bottom = top + morf__glyph_height(glyph);
    if (labs(y - recorder->first_y) >= labs(morf__text_leading(recorder->text)))
        end_line(recorder);
    if (!recorder->glyphs.size) {
        recorder->top = top;
        recorder->bottom = bottom;
        recorder->y = recorder->first_y = y;
        recorder->next_character = recorder->first_character = ink->character;
        recorder->x = 0;
    }
    recorder->top = top < recorder->top ? top : recorder->top;
    recorder->bottom = bottom > recorder->bottom ? bottom : recorder->bottom;
    record_change(recorder, MORF__PLACED_DOWN, y - recorder->y);
    record_change(recorder, MORF__PLACED_SKIP, (long)ink->character - recorder->next_character);
    put_number(&recorder->glyphs, index);
    record(recorder, &recorder->glyphs, x - recorder->x);
    recorder->x = x;
    recorder->y = y;
    recorder->next_character = (long)ink->character + 1;
    recorder->report->glyph_count++;
}

struct placement_report store_placed(struct arena *arena, const morf__text *text, size_t characters)
{
    struct placement_report report = {.placed = {.arena = arena}};
    struct recorder recorder = {
        .ink = {record_glyph, .view = {INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX}},
        .text = text,
        .report = &report,
        .glyphs = {.arena = arena},
    };
    morf__text_box box;
    text->layout(text, NULL, &box);
    put_byte(&report.placed, MORF__PLACED);
    const long head[] = {box.x0, box.x1, box.y1, (long)characters};
    for (size_t i = 0; i < COUNT_OF(head); i++)
        record(&recorder, &report.placed, head[i]);
    text->layout(text, &recorder.ink, NULL);
    end_line(&recorder);
    put_number(&report.placed, 0);
    report.was_cut = recorder.ink.was_cut;
    report.split_a_word = recorder.ink.split_a_word;
    report.placed.size = recorder.is_too_large ? 0 : report.placed.size;
    return report;
}
