#ifndef GEN_ART_RESAMPLE_H
#define GEN_ART_RESAMPLE_H

#include "art/picture.h"

/* A part of a picture at another size. A side that shrinks takes the average of what each pixel
 * covers, and one that grows is interpolated. A clear pixel's colour counts for nothing. */
struct picture picture_resample(struct arena *arena, const struct picture *picture,
                                struct rect part, uint32_t width, uint32_t height);

#endif
