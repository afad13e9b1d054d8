/* Shaping a string when compiling: FriBidi gives each character its level, HarfBuzz chooses and
 * places the glyphs, and libthai finds Thai's words. */
#ifndef GEN_TEXT_SHAPE_H
#define GEN_TEXT_SHAPE_H

#include "font/font.h"

struct shaped_glyph {
    size_t glyph; /* among the cut's */
    int x, y;     /* from the cluster's left side, on the baseline */
};

/* What is never split: a letter with its marks, a ligature, or a syllable. */
struct cluster {
    enum morf__kind kind;
    unsigned level; /* odd for right to left */
    int advance;
    LIST(struct shaped_glyph) glyphs;
};

struct shaping {
    bool is_right_to_left;
    LIST(struct cluster) clusters; /* in reading order */
    bool has_joins;                /* which any `spacing` would break */
    uint32_t unformed; /* a letter whose file has no rules for its script's forms, or 0 */
};

/* For a tag such as "ar", "pt_BR" or "pa-Arab". */
bool is_right_to_left(const char *language);

/* Whether a character comes out wrong when text is set one at a time, from left to right. */
bool needs_shaping(uint32_t code);

/* Adds the glyphs that it uses to the cut. MORF__CODE_NUMBER is a cluster of its own. */
struct shaping shape_text(struct font_cut *cut, code_list codes, const char *language);

/* Whether setting the characters one at a time would show the same glyphs in the same order, and
 * break at the same places. */
bool is_shaping_idle(struct font_cut *cut, code_list codes, const struct shaping *shaping);

#endif
