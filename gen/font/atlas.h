/* Laying a font's glyphs out on pages. */
#ifndef GEN_FONT_ATLAS_H
#define GEN_FONT_ATLAS_H

#include "art/picture.h"

/* Each sort has its own pages, so that the letters stay at four bits a texel when there are a few
 * emoji. */
enum atlas_sort { ATLAS_INK, ATLAS_OUTLINES, ATLAS_OWN_COLORS, ATLAS_SORTS };

struct atlas_entry {
    const struct picture *picture;
    enum atlas_sort sort;
};

/* Takes an entry for each of the font's glyphs. Gives those their places, and adds the pages to
 * art->textures. */
bool atlas_build(struct diag *diag, const struct atlas_entry *entries, struct font *font,
                 struct art *art);

#endif
