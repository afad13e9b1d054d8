/* Textures that `palette` may pair, whose indices must therefore go on meaning the same. */
#ifndef GEN_ART_PALETTE_GROUP_H
#define GEN_ART_PALETTE_GROUP_H

#include "model/art.h"

/* A texture on its way to being stored. */
struct texture_draft {
    struct texture *texture;
    struct picture picture; /* a copy to change */
    bool linear;            /* this texture, or another that shares the draft */
    /* 16 or 256 once `picture` has the indices and the palette, of that size, to store; else 0. */
    unsigned palette_size;
};

/* Gives the members palettes of one size, at most `colors` unless that is 0, and leaves visible in
 * `picture.pixels` whatever any of those palettes shows. One with too many colours gets none. */
void draft_palette_group(struct diag *diag, struct arena *scratch, struct texture_draft **members,
                         size_t count, unsigned colors);

/* Gives the picture the indices of its pixels in the set, and that as its palette. */
struct color_set;
void draft_index(struct arena *scratch, struct texture_draft *draft, const struct color_set *set);

/* Pads or cuts the picture's palette to a size that the GS has. */
void draft_size_palette(struct arena *scratch, struct texture_draft *draft, unsigned size);

#endif
