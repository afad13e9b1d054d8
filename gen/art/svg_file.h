/* SVG files in memory, drawn by librsvg. A file can reach no other file, and no address. */
#ifndef GEN_ART_SVG_FILE_H
#define GEN_ART_SVG_FILE_H

#include "art/picture.h"

struct svg_file;

/* NULL after an error. */
struct svg_file *svg_file_open(struct diag *diag, struct location at, struct input_file file);
void svg_file_close(struct svg_file *svg);

/* In pixels: its `width` and `height`, or else those of its `viewBox`. False if it has neither. */
bool svg_file_size(const struct svg_file *svg, double size[2]);

/* Draws onto a clear picture. A part, in the file's own pixels, is stretched to fill it. With none,
 * the whole is fitted as the file's `preserveAspectRatio` says. False after an error. */
bool svg_file_draw(struct svg_file *svg, const struct rect *part, struct picture *picture);

#endif
