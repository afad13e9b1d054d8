/* Draws the same fills and strokes with morf and with Cairo, in turns on one thread, and prints
 * each one's best round in CPU time. Both go from an outline's numbers to blended pixels. An
 * argument picks the works whose names begin with it. */
#include <cairo.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "morf_raster.h"
#include "morf_shape.h"
#include "path/path.h"
#include "support/cpu_time.h"
#include "support/random.h"

enum { WIDTH = 640, HEIGHT = 448, MOST_SHAPES = 512, ROUNDS_MIN = 10 };
#define SECONDS_EACH 0.4
#define TARGET 2

enum form { BLOB, STAR, WAVE, CHART };

struct work {
    const char *name;
    enum form form;
    int shapes, vertices;
    double radius, width; /* a width of 0 is a fill */
    enum morf__cap cap;
    enum morf__join join;
    double dash;
};

static const struct work works[] = {
    {"small curved fills", BLOB, 100, 8, 14, .width = 0},
    {"large curved fills", BLOB, 12, 10, 120, .width = 0},
    {"polygon fills", STAR, 40, 10, 45, .width = 0},
    {"fills of 300 curves", BLOB, 2, 300, 200, .width = 0},
    {"thin curved strokes", BLOB, 30, 8, 40, .width = 1.5},
    {"wide round strokes", WAVE, 20, 5, 70, 10, MORF__CAP_ROUND, MORF__JOIN_ROUND, 0},
    {"mitred strokes", STAR, 20, 10, 45, .width = 4},
    {"dashed strokes", BLOB, 10, 6, 70, 3, MORF__CAP_ROUND, MORF__JOIN_ROUND, 9},
    {"charts of 100 points", CHART, 2, 100, 280, 2, MORF__CAP_BUTT, MORF__JOIN_ROUND, 0},
};

struct shape {
    const struct work *work;
    struct path path;
    const uint16_t *data;
    double x, y;
    morf_color color;
};

struct scene {
    _Alignas(64) uint32_t morf_pixels[WIDTH * HEIGHT], cairo_pixels[WIDTH * HEIGHT];
    struct arena arena;
    LIST(struct shape) shapes;
    morf_prim prims[MOST_SHAPES * MORF__CUT_STROKE_RECORDS];
};

static double any(uint32_t *seed, double low, double high)
{
    return low + (high - low) * random_in(seed, 0, 999) / 999;
}

static struct path_point any_vertex(const struct work *work, int index, uint32_t *seed)
{
    double radius = work->radius, part = (double)index / work->vertices;
    if (work->form == WAVE || work->form == CHART)
        return (struct path_point){radius * (2 * part - 1),
                                   radius * sin(9 * part) / 4 + any(seed, -20, 20)};
    radius *= work->form == STAR && index % 2 ? 0.45 : 1;
    radius *= 1 - any(seed, 0, fmin(0.4, 12.0 / work->vertices));
    return (struct path_point){radius * cos(2 * M_PI * part), radius * sin(2 * M_PI * part)};
}

/* Curves go through the vertices smoothly. */
static struct path any_path(struct arena *arena, const struct work *work, uint32_t *seed)
{
    int count = work->vertices;
    bool closed = work->form == BLOB || work->form == STAR;
    struct path_point *at = NEW(arena, struct path_point, (size_t)count + 3) + 1;
    for (int i = -1; i < count + 2; i++)
        at[i] = closed && i >= count - 1 ? at[i - count] : any_vertex(work, i, seed);
    struct path path = {0};
    path_move(arena, &path, at[0]);
    for (const struct path_point *p = at; p < at + count; p++) {
        struct path_point out = {p->x + (p[1].x - p[-1].x) / 6, p->y + (p[1].y - p[-1].y) / 6};
        struct path_point in = {p[1].x - (p[2].x - p->x) / 6, p[1].y - (p[2].y - p->y) / 6};
        if (work->form == BLOB || work->form == WAVE)
            path_cubic(arena, &path, out, in, p[1]);
        else
            path_line(arena, &path, p[1]);
    }
    if (closed)
        path_close(&path);
    return path;
}

/* Every other shape is translucent. */
static void add_shapes(struct scene *scene, const struct work *work)
{
    uint32_t seed = (uint32_t)(work - works);
    for (int i = 0; i < work->shapes; i++) {
        struct shape *shape = APPEND(&scene->arena, scene->shapes);
        double margin = fmin(work->radius, HEIGHT / 2.0);
        uint32_t bits = random_next(&seed);
        shape->work = work;
        shape->path = any_path(&scene->arena, work, &seed);
        shape->data = path_encode(&scene->arena, &shape->path, 1).at;
        shape->x = any(&seed, work->radius, WIDTH - work->radius);
        shape->y = any(&seed, margin, HEIGHT - margin);
        shape->color = (morf_color){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16),
                                    i % 2 ? 80 : 128};
    }
}

static void draw_with_morf(struct scene *scene, const morf_surface *surface)
{
    morf_pen pen;
    morf__pen_start(&pen, scene->prims, 0, 1);
    morf__pen_pass(&pen);
    EACH (it, scene->shapes) {
        const struct work *work = it->work;
        morf__shape shape;
        morf__visit(&pen, 0, 0, (morf_coord)MORF_PIXELS(it->x), (morf_coord)MORF_PIXELS(it->y));
        morf__shape_at(&shape, &pen, MORF_SCALE_ONE);
        pen.look.color = it->color;
        shape.path.trace = morf__trace_data;
        shape.path.as.data.from = it->data;
        shape.stroke.width = MORF_FIXED(work->width);
        shape.stroke.cap = (uint8_t)work->cap;
        shape.stroke.join = (uint8_t)work->join;
        if (work->dash > 0) {
            shape.stroke.cut = morf__cut_stroke;
            shape.stroke.dash_count = 1;
            shape.stroke.dashes[0] = MORF_FIXED(work->dash);
        }
        (work->width > 0 ? morf__put_path_stroke : morf__put_path_fill)(&pen, &shape);
    }
    morf_raster(surface, scene->prims, (size_t)(pen.next - scene->prims));
}

/* Cairo numbers its caps and joins as morf does. */
static void draw_with_cairo(const struct scene *scene, cairo_t *cairo)
{
    EACH (it, scene->shapes) {
        const struct work *work = it->work;
        cairo_set_matrix(cairo, &(cairo_matrix_t){1, 0, 0, 1, it->x, it->y});
        cairo_set_source_rgba(cairo, it->color.r / 255.0, it->color.g / 255.0, it->color.b / 255.0,
                              it->color.a / 128.0);
        EACH (step, it->path.steps) {
            if (step->verb == MORF__VERB_CUBIC)
                cairo_curve_to(cairo, step->handles[0].x, step->handles[0].y, step->handles[1].x,
                               step->handles[1].y, step->end.x, step->end.y);
            else
                cairo_line_to(cairo, step->end.x, step->end.y);
        }
        if (it->path.steps.at[0].verb == MORF__VERB_CLOSED)
            cairo_close_path(cairo);
        if (work->width == 0) {
            cairo_fill(cairo);
            continue;
        }
        cairo_set_line_width(cairo, work->width);
        cairo_set_line_cap(cairo, (cairo_line_cap_t)work->cap);
        cairo_set_line_join(cairo, (cairo_line_join_t)work->join);
        cairo_set_dash(cairo, &work->dash, work->dash > 0, 0);
        cairo_stroke(cairo);
    }
}

/* Over the channels of the pixels that either drew on. */
static double mean_difference(const struct scene *scene)
{
    double sum = 0, count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        uint32_t ours = scene->morf_pixels[i], theirs = scene->cairo_pixels[i];
        for (int shift = 0; shift < 24 && (ours | theirs) << 8; shift += 8, count++)
            sum += abs((int)(ours >> shift & 255) - (int)(theirs >> shift & 255));
    }
    return sum / count;
}

/* False if the pictures differ too much for their times to be compared. */
static bool race(const char *name, const struct work *first, size_t count)
{
    static struct scene scene;
    memset(&scene, 0, sizeof scene);
    for (size_t i = 0; i < count; i++)
        add_shapes(&scene, first + i);
    morf_surface surface = morf_surface_bgra(scene.morf_pixels, WIDTH, HEIGHT, WIDTH * 4);
    cairo_surface_t *image = cairo_image_surface_create_for_data(
        (uint8_t *)scene.cairo_pixels, CAIRO_FORMAT_RGB24, WIDTH, HEIGHT, WIDTH * 4);
    cairo_t *cairo = cairo_create(image);
    cairo_set_miter_limit(cairo, 4);

    double ours = INFINITY, theirs = INFINITY, difference = 0, begun = cpu_seconds();
    for (int round = 0; round < ROUNDS_MIN || cpu_seconds() - begun < SECONDS_EACH; round++) {
        double start = cpu_seconds();
        draw_with_morf(&scene, &surface);
        double middle = cpu_seconds();
        draw_with_cairo(&scene, cairo);
        theirs = fmin(theirs, cpu_seconds() - middle);
        ours = fmin(ours, middle - start);
        difference = round ? difference : mean_difference(&scene);
    }
    printf("%-22s %8.0f %8.0f %7.2f %11.2f", name, ours * 1e6, theirs * 1e6, theirs / ours,
           difference);
    if (count > 1)
        printf("  %s %d", theirs / ours >= TARGET ? "meets" : "MISSES", TARGET);
    printf("\n");
    cairo_destroy(cairo);
    cairo_surface_destroy(image);
    arena_free(&scene.arena);
    return difference < 6;
}

static bool is_chosen(const char *name, const char *start)
{
    return strncmp(name, start, strlen(start)) == 0;
}

int main(int argc, char **argv)
{
    const char *choice = argc > 1 ? argv[1] : "";
    bool alike = true;
    printf("morf and Cairo %s, in microseconds\n", cairo_version_string());
    printf("%-22s %8s %8s %7s %11s\n", "", "morf", "Cairo", "times", "mean error");
    for (size_t i = 0; i < COUNT_OF(works); i++)
        if (is_chosen(works[i].name, choice))
            alike &= race(works[i].name, works + i, 1);
    if (is_chosen("all together", choice))
        alike &= race("all together", works, COUNT_OF(works));
    if (!alike)
        fprintf(stderr, "the pictures differ too much to compare their times\n");
    return !alike;
}
