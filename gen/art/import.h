/* What the checker asks of the art importers. Each reports its own errors, at the place given. */
#ifndef GEN_ART_IMPORT_H
#define GEN_ART_IMPORT_H

#include "model/art.h"

/* A folder of PNGs or a .tri pack, as `reftri` names it. */
struct art_source;

/* NULL after an error. */
struct art_source *art_source_open(struct diag *diag, struct location at, const char *path);

/* The index of the source's texture, which is read and added to `art` the first time; NONE after
 * an error, with "did you mean" where the source has names. */
size_t art_source_texture(struct diag *diag, struct location at, struct art_source *source,
                          const char *name, struct art *art);

enum { COLORS_OF_16_BITS = 32768 };

/* Once the uses of every texture are known: reduces, bleeds, trims and stores each as pieces.
 * `colors` is 16, 256 or COLORS_OF_16_BITS, or 0 to lose nothing. */
bool art_pack(struct diag *diag, struct art *art, unsigned colors);
bool art_pack_dithered(struct diag *diag, struct art *art, unsigned colors);

#endif
