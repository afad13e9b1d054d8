/* Colours, written as {r, g, b, a} or as "#rrggbb". */
#ifndef GEN_PARSE_COLORS_H
#define GEN_PARSE_COLORS_H

#include "parse/tree.h"

/* What "#..." is converted for. A colour in braces is taken as it stands. */
enum color_use {
    COLOR_PLAIN, /* it is drawn as it is */
    COLOR_TINT   /* it multiplies a texture or a glyph, where 128 changes nothing */
};

/* R, G and B from 0 to 255, and an alpha that is opaque at 128. Grey after an error. */
void read_color(struct diag *diag, const struct node *node, enum color_use use, double rgba[4]);

/* Whether the node is a "#..." with an alpha below ff. */
bool is_see_through(const struct node *node);

#endif
