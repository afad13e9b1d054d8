/* A file of frames while it is read: an Aseprite file or sheet, a GIF, or a TexturePacker atlas. */
#ifndef GEN_SHEET_SHEET_H
#define GEN_SHEET_SHEET_H

#include <jansson.h>

#include "art/picture.h"

struct sheet_frame {
    const char *name;
    const json_t *fields;
    const struct picture
        *page;        /* that it is cut from; NULL for one that is empty or not yet drawn */
    struct rect part; /* of the page */
    bool is_turned;   /* it lies there a quarter turn clockwise */
    int32_t x, y;     /* where it lies on the canvas */
    uint32_t milliseconds;
    size_t texture; /* NONE until a clip shows it */
};

struct tag {
    const char *name;
    size_t from, count; /* in the sprite's frames, which need not be the sheet's */
    bool backwards, bounces;
    uint32_t repeat; /* 0: for ever */
    size_t *frames;  /* `count` of the sheet's; NULL for a tag that was not exported */
};

struct sheet {
    struct diag *diag;
    struct location at;
    const char *path;
    const char *name;    /* of the flipbook, or of whatever else nameless frames are called after */
    const char *subject; /* the frame or tag being read, for messages */
    bool failed;

    LIST(struct sheet_frame) frames;
    LIST(struct tag) tags;
    size_t tagged_frames, cels;
    struct aseprite *sprite; /* which draws the frames, if the file is Aseprite's own */
    bool blends;             /* as struct texture has it */
    size_t cel_area, page_area;
};

/* sheet.c. The first reports the first fault of a sheet, and sets `failed`. */
PRINTF_LIKE(2, 3) void sheet_fail(struct sheet *sheet, const char *format, ...);
PRINTF_LIKE(2, 3) void sheet_warn(struct sheet *sheet, const char *format, ...);

/* With no name, the frame is called after its number. */
struct sheet_frame *sheet_add_frame(struct sheet *sheet, const char *name);

/* A tag over the frames with these numbers; NULL after an error. */
struct tag *sheet_add_tag(struct sheet *sheet, const char *name, size_t from, size_t count);

/* A frame's own pixels, upright. False after an error. */
bool sheet_cut(struct sheet *sheet, const struct sheet_frame *frame, struct picture *picture);

/* json.c. NULL after an error; else release the root once `fields` are not needed. */
json_t *sheet_parse(struct sheet *sheet, struct input_file file);

/* A whole number, which may be written as a string; `low` after an error. */
int32_t sheet_number(struct sheet *sheet, const json_t *object, const char *key, int32_t low,
                     int32_t high);

/* Gives the frames, with their pages. */
void sheet_read_frames(struct sheet *sheet, json_t *root);

/* Gives those, and the tags or animations. */
void sheet_read_json(struct sheet *sheet, struct input_file file);

/* places.c: finds the frames of an exported sheet's tags. */
void sheet_place_tags(struct sheet *sheet, const json_t *root);

/* clips.c */
void sheet_make_clips(struct sheet *sheet, struct flipbook *book, struct art *art);

#endif
