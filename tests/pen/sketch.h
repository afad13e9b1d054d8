/* A pen with room for its records, and a view of what they draw. */
#ifndef TESTS_PEN_SKETCH_H
#define TESTS_PEN_SKETCH_H

#include <stdlib.h>
#include <string.h>

#include "morf_raster.h"
#include "morf_tilt.h"
#include "pen/real.h"

#define MAX_RECORDS 64
#define VIEW 64

struct sketch {
    morf_pen pen;
    morf_prim prims[MAX_RECORDS];
};

static inline morf_coord coord(double pixels)
{
    return (morf_coord)lround(pixels * 1024);
}

static inline morf_fixed fixed(double number)
{
    return (morf_fixed)lround(number * 65536);
}

static inline morf_angle angle(double units)
{
    return (morf_angle)lround(units * 16384);
}

static inline double radians(morf_angle turned)
{
    return turned * 2 * M_PI / MORF_TURN;
}

/* Begins another object. It adds its colour to the picture, so a pixel drawn twice shows. */
static inline morf_pen *visit(struct sketch *sketch, double x, double y)
{
    assert_true(morf__visit(&sketch->pen, 0, 0, coord(x), coord(y)));
    sketch->pen.look.blend = MORF_BLEND_ADD;
    return &sketch->pen;
}

/* Starts afresh, in memory that is not zero, with a first object. */
static inline morf_pen *begin(struct sketch *sketch, double x, double y)
{
    memset(sketch, 0xA5, sizeof *sketch);
    morf__pen_start(&sketch->pen, sketch->prims, 0, 1);
    assert_true(morf__pen_pass(&sketch->pen));
    return visit(sketch, x, y);
}

static inline size_t records(const struct sketch *sketch)
{
    return (size_t)(sketch->pen.next - sketch->prims);
}

struct view {
    morf_color pixels[VIEW][VIEW];
};

/* The part of the screen from (x, y) on. */
static inline struct view view_of(const struct sketch *sketch, int x, int y)
{
    static morf_surface surface;
    struct view view = {0};
    if (!surface.paint)
        surface = morf_surface_rgba(NULL, VIEW, VIEW, sizeof view.pixels[0]);
    surface.pixels = view.pixels;
    surface.x = x;
    surface.y = y;
    morf_raster(&surface, sketch->prims, records(sketch));
    return view;
}

/* A texture in which each texel tells where it is. Its blue is 64 to 79. Free its image. */
static inline morf_texture chart(int width, int height)
{
    const morf_image header[] = {MORF_IMAGE_HEADER(width, height, MORF_PSMCT32, 0, 0)};
    morf_image *image = malloc(sizeof header + sizeof(morf_color) * width * height);
    assert_non_null(image);
    memcpy(image, header, sizeof header);
    morf_color *texel = (morf_color *)(image + sizeof header);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            *texel++ = (morf_color){x & 255, y & 255, 64 | x >> 8 << 2 | y >> 8, 128};
    return (morf_texture){.image = image, .width = width, .height = height};
}

static inline int chart_x(morf_color texel)
{
    return (texel.b >> 2 & 3) << 8 | texel.r;
}

static inline int chart_y(morf_color texel)
{
    return (texel.b & 3) << 8 | texel.g;
}

/* A watcher that keeps what it is shown of one object. */
struct notes {
    morf_watcher watcher;
    morf_pen pen;
    morf_point corners[8];
    morf_color colors[8];
    int count, visits;
    bool shown;
};

static inline bool note_visit(morf_watcher *watcher, unsigned object, bool shown, morf_point origin)
{
    struct notes *notes = (struct notes *)watcher;
    (void)origin;
    notes->visits++;
    notes->shown = shown;
    return object == 0;
}

static inline void note_corner(morf_watcher *watcher, const morf_pen *pen, morf_point at,
                               morf_color color)
{
    struct notes *notes = (struct notes *)watcher;
    assert_ptr_equal(pen, &notes->pen);
    assert_in_range(notes->count, 0, 7);
    notes->corners[notes->count] = at;
    notes->colors[notes->count++] = color;
}

static inline morf_pen *watch(struct notes *notes, double x, double y)
{
    *notes = (struct notes){.watcher = {note_visit, note_corner}};
    morf__pen_watch(&notes->pen, &notes->watcher, 0);
    assert_true(morf__visit(&notes->pen, 0, 0, coord(x), coord(y)));
    return &notes->pen;
}

static inline void assert_corner(const struct notes *notes, int index, double x, double y)
{
    assert_in_range(index, 0, notes->count - 1);
    assert_near(notes->corners[index].x / 1024.0, x, 1 / 256.0);
    assert_near(notes->corners[index].y / 1024.0, y, 1 / 256.0);
}

#endif
