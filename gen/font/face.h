/* One font file at one size, whatever its format. Glyphs go by the file's own numbers, and 0 is the
 * one for a character that it lacks. */
#ifndef GEN_FONT_FACE_H
#define GEN_FONT_FACE_H

#include <hb.h>
#include <iconv.h>

#include "art/picture.h"

enum {
    MAX_GLYPH_SIDE = MORF_IMAGE_MAX - 3, /* a page is under the limit, and has a clear border */
    MAX_FONT_METRIC = 16383,
};

struct face_options {
    double size;   /* in pixels; 0 if the script gives none */
    double weight; /* likewise */
    unsigned index;
    bool mono;
    bool is_fallback; /* so the options were not chosen for it, and may not suit it */
};

/* With metrics within MAX_FONT_METRIC. */
struct drawn_glyph {
    struct picture picture; /* may have no area */
    int left, top;          /* from the pen's place on the baseline, downwards */
    int advance;
    bool has_own_colors; /* an emoji, which the text's colour must not tint */
};

struct face {
    struct diag *diag;
    struct location at;
    struct input_file file;
    struct face_options options;

    /* The rest is set by the format's reader. */
    void *reader;
    double size;
    int ascent, line_height;
    bool has_colors;
    bool has_pixel_advances; /* which shaping must use in place of the tables' */
    hb_font_t *tables;       /* in the font's units; it has none unless it is OpenType */
    uint32_t (*glyph_for)(struct face *face, uint32_t code);
    bool (*draw)(struct face *face, uint32_t glyph, struct drawn_glyph *drawn); /* or reports */
    int (*advance)(struct face *face, uint32_t glyph);
    double (*kern)(struct face *face, uint32_t first, uint32_t second); /* NULL: in the tables */
    void (*close)(struct face *face);

    hb_font_t *shaper; /* the tables, with `glyph_for` and `advance` */
    double pixels_per_unit;
};

/* NULL after an error. */
struct face *face_open(struct diag *diag, struct location at, const char *path,
                       struct face_options options);
void face_close(struct face *face);

/* For the readers. A face that is refused needs no closing. */
bool face_read_freetype(struct face *face);
bool face_read_bmfont(struct face *face);
bool is_bmfont(const struct input_file *file);

/* Reports "FILE" and then the fault; returns false. */
PRINTF_LIKE(2, 3) bool face_fail(const struct face *face, const char *format, ...);

/* Whether a glyph of this size may be drawn; else reports the limit. */
bool face_admits(const struct face *face, uint32_t width, uint32_t height);

/* For a file whose glyphs have one size. */
void face_warn_of_size(const struct face *face, const char *what, long size);

/* From Unicode to an older character set, by iconv's name for it. */
struct charset {
    bool is_open;
    iconv_t converter;
};
struct charset charset_open(const char *name);
uint32_t charset_code(struct charset charset, uint32_t code); /* high byte first; 0 if none */
void charset_close(struct charset charset);

#endif
