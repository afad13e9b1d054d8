/* What the importers share: reading pictures, and listing them as textures. */
#ifndef GEN_ART_PICTURE_H
#define GEN_ART_PICTURE_H

#include "base/input.h"
#include "model/art.h"

enum {
    OPAQUE_ALPHA = 128,
    MAX_ART_FILE_SIZE = 256 << 20,
    MAX_SHEET_SIDE = 65535,   /* of a picture that cels or glyphs are cut from */
    MAX_CEL_AREA = 128 << 20, /* of all the frames of one file */
};

struct rect {
    uint32_t x, y, width, height;
};

static inline size_t picture_area(const struct picture *picture)
{
    return (size_t)picture->width * picture->height;
}

/* From the 0 to 255 of a file to the GS's 0 to 128, to the nearest. */
static inline uint8_t alpha_from_byte(unsigned alpha)
{
    return (uint8_t)((alpha * OPAQUE_ALPHA + 127) / 255);
}

static inline uint32_t little_endian(const uint8_t *bytes, size_t size)
{
    uint32_t number = 0;
    while (size > 0)
        number = number << 8 | bytes[--size];
    return number;
}

/* A picture of clear black pixels. */
struct picture picture_new(struct arena *arena, uint32_t width, uint32_t height);

/* Returns NULL, or what is wrong, worded to follow the file's name. */
const char *picture_from_png(struct arena *arena, struct input_file file, uint32_t max_side,
                             struct picture *picture);

/* Reads a PNG file, or reports at `at`. */
bool picture_read(struct diag *diag, struct location at, const char *path, uint32_t max_side,
                  struct picture *picture);

/* Whether it starts as a PNG, JPEG, GIF or Aseprite file does. */
bool is_picture_file(struct input_file file);

/* As the two above, for any of those kinds. Of several frames, they give the first. */
const char *picture_from_any(struct arena *arena, struct input_file file, uint32_t max_side,
                             struct picture *picture);
bool picture_read_any(struct diag *diag, struct location at, const char *path, uint32_t max_side,
                      struct picture *picture);

/* As `decode`, which is picture_from_png or picture_from_any. A quick run decodes a file only once,
 * and after that gets a picture that has its size and no pixels. */
const char *picture_decode(__typeof__(picture_from_png) *decode, struct diag *diag,
                           struct arena *arena, struct input_file file, uint32_t max_side,
                           struct picture *picture);

bool picture_holds(const struct picture *picture, struct rect part);

/* A copy of a part that the picture holds. */
struct picture picture_crop(struct arena *arena, const struct picture *picture, struct rect part);

/* The same, turned a quarter anticlockwise. */
struct picture picture_turned_back(struct arena *arena, const struct picture *picture,
                                   struct rect part);

/* A copy with its corner at (x, y) on a clear canvas, less what falls outside that. */
struct picture picture_on_canvas(struct arena *arena, const struct picture *picture, int32_t x,
                                 int32_t y, uint32_t width, uint32_t height);

/* Adds a texture that has its name, place and picture; NONE after an error. `owner` names the
 * folder, pack or frame, and goes into the key only if the name is taken. */
size_t texture_add(struct diag *diag, struct art *art, struct texture texture, const char *owner);

#endif
