/* What the two readers of fonts share with the code that makes atlases. */
#ifndef GEN_ART_FONT_H
#define GEN_ART_FONT_H

#include "art/picture.h"

enum {
    MAX_GLYPH_SIDE = MORF_IMAGE_MAX - 3, /* a page is under the limit, and has a clear border */
    MAX_FONT_METRIC = 16383,
    MAX_FONT_AREA = 64 << 20, /* of all its glyphs */
};

struct cut_glyph {
    uint32_t code;
    bool found;
    struct picture picture; /* may have no area */
    int left, top, advance;
    size_t index; /* among the glyphs that were found */
};

struct cut_kern {
    const struct cut_glyph *first, *second;
    int amount;
};

/* A reader fills in the glyphs that it finds, with metrics within MAX_FONT_METRIC. */
struct font_cut {
    struct diag *diag;
    struct location at;
    struct input_file file;
    double size;
    LIST(struct cut_glyph) glyphs; /* by rising code */
    LIST(struct cut_kern) kerns;   /* in any order */
    int line_height;
    size_t area;
};

bool cut_outline_font(struct font_cut *cut);
bool cut_bitmap_font(struct font_cut *cut);

/* The wanted glyph with this code, or NULL. */
struct cut_glyph *cut_find(const struct font_cut *cut, uint32_t code);

/* Counts a glyph's picture before any memory is taken for it, or reports the limit it passes. */
bool cut_admit(struct font_cut *cut, const struct cut_glyph *glyph, uint32_t width,
               uint32_t height);

/* Lays the glyphs that were found out on pages, which become the font's textures. */
bool atlas_build(const struct font_cut *cut, struct font *font, struct art *art);

#endif
