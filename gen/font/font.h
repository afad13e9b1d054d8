/* Baking a font: it is opened, asked for the glyphs and kerning that the script may show, and then
 * made into a table and an atlas. */
#ifndef GEN_FONT_FONT_H
#define GEN_FONT_FONT_H

#include "font/characters.h"
#include "font/face.h"

enum {
    MAX_FONT_AREA = 64 << 20, /* of all its glyphs */
    MAX_FONT_FEATURES = 64,
};

struct font_request {
    LIST(const char *) paths; /* the font, and then its fallbacks */
    struct face_options options;
    LIST(hb_feature_t) features;
    double outline; /* 0 for none */
    morf_color outline_color;
};

struct cut_glyph {
    uint32_t code; /* 0 if only shaped text shows it */
    size_t face;   /* NONE if it was put together from several, or made up */
    uint32_t id;   /* in that face */
    struct drawn_glyph drawn;
    bool stands_in; /* a '?' that no file has */
    size_t index;   /* in the font, once that is baked */
};

struct cut_kern {
    size_t first, second; /* among the cut's glyphs */
    int amount;
    bool is_live; /* the runtime may need it, and not only the compiler */
};

struct font_cut {
    struct diag *diag;
    struct location at;
    struct font_request request;
    LIST(struct face *) faces;
    LIST(struct cut_glyph) glyphs;
    LIST(struct cut_kern) kerns; /* none is 0 */
    int ink_above, ink_below;    /* how far shaping moves any glyph from the baseline */
    bool has_failed;

    /* Private. */
    struct map by_code, by_id, by_pair;
    composition_list respellings;
    hb_buffer_t *buffer;
    size_t area;
};

/* NULL after an error. Otherwise it must be closed. */
struct font_cut *font_open(struct diag *diag, struct location at, struct font_request request);
void font_close(struct font_cut *cut);

/* These add to the cut, once, and give a place among its glyphs. The first gives NONE if no file
 * has the character; the second gives what the runtime would then show, and NONE if it is
 * invisible. After an error the cut has failed, and they give a blank glyph. */
size_t font_want_character(struct font_cut *cut, uint32_t code);
size_t font_want_shown(struct font_cut *cut, uint32_t code);
size_t font_want_glyph(struct font_cut *cut, size_t face, uint32_t id);

/* Whether a file has this very character; and whether it, or what means the same, can be shown. */
bool font_has(const struct font_cut *cut, uint32_t code);
bool font_can_show(struct font_cut *cut, uint32_t code);

bool font_has_feature(const struct font_cut *cut, hb_tag_t tag);

/* Shapes the buffer with the font's features. Ligatures and alternates that the script has not
 * asked for are on only with LIGATURES_USUAL. */
enum ligatures { LIGATURES_NONE, LIGATURES_ASKED, LIGATURES_USUAL };
void font_shape(const struct font_cut *cut, size_t face, hb_buffer_t *buffer,
                enum ligatures ligatures);

/* kerning.c. The second is for every pair of the characters so far, and they are live. */
void font_want_pair(struct font_cut *cut, size_t first, size_t second, bool is_live);
void font_want_all_pairs(struct font_cut *cut);

/* Gives the glyphs their rows and columns, and the font its kerning; false after an error. */
bool font_classify_kerning(const struct font_cut *cut, bool only_live, struct font *font);

/* table.c. Fills in a font that has its name and place, and adds its atlas to art->textures.
 */
bool font_bake(struct font_cut *cut, struct font *font, struct art *art);

/* Once the compiler has laid out what it can: leaves the font only the live kerning. */
void font_drop_dead_kerning(const struct font_cut *cut, struct font *font);

#endif
