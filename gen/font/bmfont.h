/* What a BMFont file says, in whichever of its three forms. */
#ifndef GEN_FONT_BMFONT_H
#define GEN_FONT_BMFONT_H

#include "font/face.h"

enum { BMFONT_MAX_PAGES = 256, BMFONT_MAX_CODE = 0x10FFFF };

/* In the order of the bits of a character's `chnl`. */
enum bmfont_channel { BMFONT_BLUE, BMFONT_GREEN, BMFONT_RED, BMFONT_ALPHA, BMFONT_CHANNELS };

/* What a channel holds: the values of `alphaChnl` and the like. */
enum bmfont_content { BMFONT_GLYPH, BMFONT_OUTLINE, BMFONT_BOTH, BMFONT_ZERO, BMFONT_ONE };

struct bmfont_char {
    uint32_t code;
    struct rect part;
    int left, top, advance;
    unsigned page, channels;
    size_t line;       /* 0 in a binary file */
    const char *fault; /* reported only if the script wants the character */
};

struct bmfont_kern {
    uint32_t first, second;
    int amount;
};

struct bmfont {
    bool has_common, is_packed, has_outline, is_distance_field;
    const char *charset; /* iconv's name, or NULL if the codes are Unicode */
    int size, line_height, base;
    enum bmfont_content contents[BMFONT_CHANNELS];
    const char *pages[BMFONT_MAX_PAGES];
    size_t chars_claimed;
    LIST(struct bmfont_char) chars;
    LIST(struct bmfont_kern) kerns;
};

/* Each reports its own errors. The first reads XML too. */
bool bmfont_read_text(const struct face *face, struct bmfont *font);
bool bmfont_read_binary(const struct face *face, struct bmfont *font);

/* iconv's name for a Windows character set, given its name or else its number; or NULL. */
const char *bmfont_charset(const char *name, unsigned number);

#endif
