/* Outlines as varyings, whose numbers are a row of vertices. */
#ifndef GEN_LOTTIE_OUTLINES_H
#define GEN_LOTTIE_OUTLINES_H

#include "lottie/keys.h"

/* Handles are places, not offsets. `begins` is a double, since it lies among the numbers. */
struct vertex {
    double begins;
    struct xy at, in, out;
};

enum { BEGINS_NOTHING, BEGINS_OPEN, BEGINS_CLOSED };
enum { VERTEX_NUMBERS = sizeof(struct vertex) / sizeof(double) };

struct contour {
    const struct vertex *vertices;
    size_t count;
    bool is_closed;
};

/* Steps through an outline's contours, from one that is zero. False after the last. */
bool next_contour(const struct numbers *outline, struct contour *contour);
size_t contour_segments(struct contour contour);
struct cubic contour_segment(struct contour contour, size_t index);
bool cubic_is_line(const struct cubic *cubic);

struct vertex *add_vertex(struct importer *importer, struct numbers *outline, struct xy at);

/* The property `name` of a path or a mask. */
struct varying *outline_read(const struct clock *clock, const json_t *owner, const char *name);
struct varying *outline_rect(struct varying *center, struct varying *size, struct varying *radius,
                             bool is_reversed);
struct varying *outline_ellipse(struct varying *center, struct varying *size, bool is_reversed);
struct varying *outline_star(const struct clock *clock, const json_t *star);

/* modifiers.c. A varying matrix has the six numbers of a struct matrix. */
struct varying *outline_transformed(struct varying *outline, struct varying *matrix);
struct varying *outline_mapped(struct varying *outline, struct matrix matrix);
struct varying *outline_rounded(struct varying *outline, struct varying *radius);

/* In fractions of the whole length. */
struct trim {
    struct varying *from, *to, *offset;
};

struct varying *outline_trimmed(struct varying *outline, const struct trim *trim);

/* How far the handles of a quarter circle reach, in radii. */
#define QUARTER_HANDLE 0.5519150245

#endif
