/* The art of a checked script: textures, fonts, flipbooks and chunks. */
#ifndef GEN_MODEL_ART_H
#define GEN_MODEL_ART_H

#include "base/diag.h"
#include "morf_flipbook.h"
#include "morf_mosaic.h"
#include "morf_text.h"

/* A decoded picture, with the GS's alpha. */
struct picture {
    uint32_t width, height;
    morf_color *pixels;
    /* For a file that is indexed, its own indices and palette as well; else NULL. */
    uint8_t *indices;
    morf_color *palette;
    uint32_t palette_count;
    struct picture *hires; /* the same with more pixels, for `--density`; or NULL */
};

/* How many times as wide and as high its hi-res copy is; 0 if it has none. */
static inline unsigned picture_density(const struct picture *picture)
{
    return picture->hires ? picture->hires->width / picture->width : 0;
}

static inline bool picture_is_mosaic(const struct picture *picture)
{
    return morf__is_mosaic(picture->width, picture->height);
}

/* Its width or height if it is a mosaic, else 0. */
static inline unsigned mosaic_side(const struct picture *picture, unsigned axis)
{
    return !picture_is_mosaic(picture) ? 0 : axis ? picture->height : picture->width;
}

/* Bytes that go into the C or the bank: a morf_image, the panes of a mosaic, or a palette. No two
 * are the same. */
struct piece {
    size_t texture; /* the first that uses it, which gives it its name */
    bool is_palette;
    const uint8_t *bytes;
    size_t size;
    size_t later_panes; /* the images after the first */
};

struct texture {
    const char *name; /* as the script and the trace know it */
    const char *key;  /* distinct among the script's textures: the name, unless that is taken */
    struct location at;
    struct picture picture;

    /* How the script uses it. */
    bool named;     /* by a `tex` or `palette` line, or a `cel` line: the program may set it */
    bool blends;    /* an object that starts with it starts with `blend normal` */
    bool linear;    /* it may be drawn with `filter linear` */
    bool trimmable; /* only a cel, and drawn so that trimming its clear borders changes no pixel */
    size_t palette_group; /* NONE, or a number shared by textures that `palette` may pair */

    /* Set by art_pack. */
    size_t image, palette; /* pieces; palette may be NONE */
    uint32_t left, top;    /* of the image, in the picture */
};

/* The arguments of MORF__GLYPH. */
struct glyph {
    uint32_t code; /* 0 for one that only shaped text shows, and for an outline */
    enum morf__kind kind;
    uint32_t page, u, v, width, height;
    int left, top, advance;
    uint32_t row, column;
};

struct font {
    const char *name;
    struct location at;
    size_t first_page, page_count; /* textures, one after another; at least one */
    bool is_dense; /* its glyphs are only ever copied texel for texel, so they touch in the pages */

    /* The three parts of a morf__font, and then its bytes. */
    int header[MORF__FONT_FIELDS];
    LIST(struct glyph) glyphs;
    LIST(int) kerning; /* by rows */
    const morf__font *bytes;
    size_t size;
};

struct cel {
    size_t texture;
    uint32_t ticks;
    double x, y;
};

struct clip {
    const char *name;
    struct location at;
    LIST(struct cel) cels; /* at least one */
    enum morf__ending ending;
    uint32_t loops, loop_from; /* no loops: for ever */
    bool locked;
};

struct flipbook {
    const char *name;
    struct location at;
    LIST(struct clip) clips; /* at least one; 65,535 cels at most in all */
};

struct chunk {
    char tag[4];
    struct location at;
    const uint8_t *bytes;
    size_t size;
};

struct art {
    LIST(struct texture) textures; /* 65,535 at most */
    LIST(struct piece) pieces;
    LIST(struct font) fonts;
    LIST(struct flipbook) flipbooks;
    LIST(struct chunk) chunks;
    unsigned density; /* of the hi-res copies that fonts and SVG get; none if it is under 2 */

    unsigned longest_named_mosaic[2]; /* the greatest width and height; 0 if there is none */
    bool has_mosaic_cels;

    /* Private to the importers: textures by key, and by where they were read from. */
    struct map keys, origins;
};

#endif
