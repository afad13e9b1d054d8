/* Laying text out with the runtime, and noting where each glyph goes. */
#ifndef TESTS_TEXT_SETTING_H
#define TESTS_TEXT_SETTING_H

#include "morf_text_flow.h"
#include "support/fonts.h"
#include "support/suite.h"

struct set_glyph {
    size_t index; /* in the font */
    int x, y;
    uint32_t character;
};

struct setting_of_text {
    morf__ink ink;
    struct arena *arena;
    const morf__font *font;
    LIST(struct set_glyph) glyphs;
};

static inline void note_glyph(morf__ink *ink, const morf__glyph *glyph, int32_t x, int32_t y)
{
    struct setting_of_text *set = (struct setting_of_text *)ink;
    size_t index = (size_t)(glyph - morf__glyph_at(set->font, 0)) / MORF__GLYPH_SIZE;
    *APPEND(set->arena, set->glyphs) = (struct set_glyph){index, x, y, ink->character};
}

static inline struct setting_of_text set_text(struct studio *studio, const morf__text *text)
{
    struct setting_of_text set = {
        {note_glyph, .view = {-1000000, -1000000, 1000000, 1000000}},
        &studio->arena,
        .font = text->font,
    };
    text->layout(text, &set.ink, NULL);
    return set;
}

static inline bool has_ink(const struct setting_of_text *set, const struct set_glyph *glyph)
{
    return morf__glyph_width(morf__glyph_at(set->font, (uint32_t)glyph->index)) != 0;
}

/* Both draw the same, and have the same box. */
static inline void assert_set_alike(struct studio *studio, const morf__text *one,
                                    const morf__text *other)
{
    struct setting_of_text sets[2] = {set_text(studio, one), set_text(studio, other)};
    size_t counts[2] = {0, 0};
    for (int i = 0; i < 2; i++) {
        EACH (glyph, sets[i].glyphs) {
            if (has_ink(&sets[i], glyph))
                sets[i].glyphs.at[counts[i]++] = *glyph;
        }
    }
    assert_int_equal(counts[0], counts[1]);
    for (size_t i = 0; i < counts[0]; i++) {
        const struct set_glyph *a = &sets[0].glyphs.at[i], *b = &sets[1].glyphs.at[i];
        assert_true(a->index == b->index && a->x == b->x && a->y == b->y);
    }
    morf__text_box boxes[2];
    one->layout(one, NULL, &boxes[0]);
    other->layout(other, NULL, &boxes[1]);
    assert_memory_equal(&boxes[0], &boxes[1], sizeof *boxes);
}

#endif
