/* Flipbooks and sets of textures from files of frames. Each reports its own errors. */
#ifndef GEN_SHEET_IMPORT_H
#define GEN_SHEET_IMPORT_H

#include "model/art.h"

/* Fills in a flipbook that has its name and place, and adds its cels to art->textures. */
bool art_read_sheet(struct diag *diag, const char *path, struct flipbook *book, struct art *art);

typedef LIST(struct texture) texture_list;

/* Lists the frames of a TexturePacker atlas, each with its name, place and picture. */
bool art_read_atlas(struct diag *diag, struct location at, const char *path,
                    texture_list *textures);

#endif
