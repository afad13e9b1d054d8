/* The picture of a `texture` declaration, from a PNG, JPEG, SVG, GIF or Aseprite file. */
#ifndef GEN_ART_NAMED_H
#define GEN_ART_NAMED_H

#include "art/folder.h"
#include "art/picture.h"

struct picture_request {
    struct location at;
    const char *path;
    struct rect part;       /* with no width: all of it */
    uint32_t width, height; /* or 0: the part's own */
    bool is_sheet;          /* it will be cut up, so it may be larger than a texture */
};

/* Zero is a start. It keeps the latest file of pixels, from which a script may cut many parts. */
struct picture_reader {
    unsigned density; /* of the hi-res copy that an SVG gets */
    struct folders folders;
    const char *path;
    struct picture whole;
    struct arena memory; /* for the caller to free */
    size_t work;         /* pixels decoded and sampled so far */
};

/* False after an error. */
bool picture_fetch(struct diag *diag, struct picture_reader *reader, struct picture_request request,
                   struct picture *picture);

#endif
