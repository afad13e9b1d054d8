/* Outlines in the compiler: built or parsed, compared, and encoded for the runtime. */
#ifndef GEN_PATH_PATH_H
#define GEN_PATH_PATH_H

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"
#include "morf_path_data.h"

/* No coordinate is further from zero. */
#define PATH_COORDINATE_MAX (INT32_MAX / 65536.0)

struct path_point {
    double x, y;
};

struct path_step {
    enum morf__verb verb;
    struct path_point handles[2]; /* of a cubic */
    struct path_point end;
};

/* Zero is an empty path, which draws nothing. The first step begins a contour. */
struct path {
    LIST(struct path_step) steps;
    size_t contour; /* the step that began the last one */
};

/* Where the next line or curve would start: after a close, that is the contour's own start. */
struct path_point path_place(const struct path *path);

/* The first of these must be a move. */
void path_move(struct arena *arena, struct path *path, struct path_point to);
void path_line(struct arena *arena, struct path *path, struct path_point to);
void path_cubic(struct arena *arena, struct path *path, struct path_point first,
                struct path_point second, struct path_point to);
void path_close(struct path *path);

/* Part of an ellipse, as SVG gives it. */
struct path_arc {
    struct path_point radii;
    double degrees; /* by which the ellipse is turned */
    bool large, clockwise;
    struct path_point to;
};

void path_arc(struct arena *arena, struct path *path, const struct path_arc *arc);

struct path_error {
    size_t offset, length; /* the bytes at fault; the length is 0 at the end of the text */
    const char *message;
};

/* Reads SVG path data, in UTF-8, into an empty path that can then be encoded. */
bool path_parse(struct arena *arena, const char *text, size_t size, struct path *path,
                struct path_error *error);

/* A letter for each command, with lines counted as cubics. Paths with the same letters can morph.
 */
const char *path_commands(struct arena *arena, const struct path *path);

/* The runtime's form; see morf_path_data.h. */
struct path_words {
    const uint16_t *at;
    size_t count;
};

/* For at most MORF__VERBS_MAX steps, within PATH_COORDINATE_MAX. `scale` is the most by which the
 * path may be enlarged: numbers take 16 bits if that moves no point by 1/64 pixel, or else 32. */
struct path_words path_encode(struct arena *arena, const struct path *path, double scale);

/* The braces and their contents, for an array of uint16_t. Each contour begins a line. */
const char *path_initializer(struct arena *arena, struct path_words words);

#endif
