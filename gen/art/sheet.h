/* An Aseprite sheet while it is read: first its frames, then its tags. */
#ifndef GEN_ART_SHEET_H
#define GEN_ART_SHEET_H

#include <jansson.h>

#include "art/picture.h"

struct frame {
    const char *name;
    const json_t *fields;
    struct rect part; /* of the sheet's picture */
    int32_t x, y;     /* where that lies on the canvas */
    uint32_t milliseconds;
    size_t texture; /* NONE until a clip shows it */
};

struct sheet {
    struct diag *diag;
    const char *path;
    struct flipbook *book;
    struct art *art;
    const char *subject; /* the frame or tag being read, for messages */
    bool failed;

    struct picture picture;
    LIST(struct frame) frames;
    size_t cel_area;
};

/* Reports the first fault of a sheet, and sets `failed`. */
PRINTF_LIKE(2, 3) void sheet_fail(struct sheet *sheet, const char *format, ...);

/* A whole number, which may be written as a string; `low` after an error. */
int32_t sheet_number(struct sheet *sheet, const json_t *object, const char *key, int32_t low,
                     int32_t high);

/* The texture of a frame, which is cut out the first time; NONE after an error. */
size_t sheet_texture(struct sheet *sheet, struct frame *frame);

void sheet_read_tags(struct sheet *sheet, const json_t *tags);

#endif
