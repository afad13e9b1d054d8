/* Rounding a picture to fewer colours, and spreading the error of that over its neighbours. */
#ifndef GEN_ART_DITHER_H
#define GEN_ART_DITHER_H

#include "model/art.h"

/* Gives red, green and blue the five bits that PSMCT16 has. Alpha stays. */
void round_to_16_bits(struct picture *picture, bool dither);

/* Chooses anew among the colours of a reduced picture, so that areas have the mean of `original`.
 * Clear pixels stay as they are, opaque ones opaque and the others in between. */
void dither_reduced(struct picture *picture, const morf_color *original);

#endif
