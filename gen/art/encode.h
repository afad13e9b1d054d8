/* A picture as the bytes of a morf_image. */
#ifndef GEN_ART_ENCODE_H
#define GEN_ART_ENCODE_H

#include "model/art.h"

/* Two at most, which is what MORF_PSMCT16 can hold. */
bool has_two_alphas(const struct picture *picture);

/* MORF_PSMCT16 if that holds the pixels exactly, else MORF_PSMCT32. */
unsigned direct_format(const struct picture *picture);

/* The format for a palette of 16 or 256 colours, or with 0 the direct one. */
unsigned stored_format(const struct picture *picture, unsigned palette_size);

size_t image_size(const struct picture *picture, unsigned format);

/* That image, or for a larger picture the panes of a mosaic. */
struct piece piece_encode(struct arena *arena, const struct picture *picture, unsigned format);

#endif
