#include "lottie/outlines.h"

enum { STAR_POINTS_MAX = 1000 };

bool next_contour(const struct numbers *outline, struct contour *contour)
{
    const struct vertex *all = (const struct vertex *)outline->at;
    const struct vertex *end = all + outline->count / VERTEX_NUMBERS;
    const struct vertex *first = contour->vertices ? contour->vertices + contour->count : all;
    if (first == end)
        return false;
    *contour = (struct contour){first, 1, first->begins >= BEGINS_CLOSED};
    while (first + contour->count < end && first[contour->count].begins == BEGINS_NOTHING)
        contour->count++;
    return true;
}

size_t contour_segments(struct contour contour)
{
    return contour.count - !contour.is_closed;
}

struct cubic contour_segment(struct contour contour, size_t index)
{
    const struct vertex *from = &contour.vertices[index];
    const struct vertex *to = &contour.vertices[(index + 1) % contour.count];
    return (struct cubic){{from->at, from->out, to->in, to->at}};
}

bool cubic_is_line(const struct cubic *cubic)
{
    return xy_distance(cubic->points[0], cubic->points[1]) < 1e-6 &&
           xy_distance(cubic->points[2], cubic->points[3]) < 1e-6;
}

struct vertex *add_vertex(struct importer *importer, struct numbers *outline, struct xy at)
{
    struct vertex *vertex = (struct vertex *)numbers_extend(importer, outline, VERTEX_NUMBERS);
    *vertex = (struct vertex){BEGINS_NOTHING, at, at, at};
    return vertex;
}

static struct xy point_in(const json_t *path, const char *list, size_t index)
{
    const json_t *point = json_array_get(json_object_get(path, list), index);
    return (struct xy){lottie_number(json_array_get(point, 0), 0),
                       lottie_number(json_array_get(point, 1), 0)};
}

static void read_vertices(struct importer *importer, const json_t *value, const json_t *owner,
                          struct numbers *out)
{
    const json_t *path = json_is_array(value) ? json_array_get(value, 0) : value;
    /* Old exporters say this beside the property. */
    bool is_closed =
        lottie_field(path, "c", lottie_flag(owner, "closed") || lottie_flag(owner, "cl")) != 0;
    for (size_t i = 0; i < json_array_size(json_object_get(path, "v")) && !importer->failed; i++) {
        struct vertex *vertex = add_vertex(importer, out, point_in(path, "v", i));
        vertex->begins = i ? BEGINS_NOTHING : is_closed ? BEGINS_CLOSED : BEGINS_OPEN;
        vertex->in = xy_add(vertex->at, point_in(path, "i", i));
        vertex->out = xy_add(vertex->at, point_in(path, "o", i));
    }
}

struct varying *outline_read(const struct clock *clock, const json_t *owner, const char *name)
{
    return read_property(clock, owner, name, read_vertices);
}

/* Makes one closed contour of the vertices. Reversed, it still starts at the same one. */
static void finish(struct numbers *outline, bool is_reversed)
{
    struct vertex *vertices = (struct vertex *)outline->at;
    size_t count = outline->count / VERTEX_NUMBERS;
    for (size_t i = 0; is_reversed && count && 2 * i <= count; i++) {
        size_t other = (count - i) % count;
        struct vertex a = vertices[i], b = vertices[other];
        vertices[i] = (struct vertex){BEGINS_NOTHING, b.at, b.out, b.in};
        vertices[other] = (struct vertex){BEGINS_NOTHING, a.at, a.out, a.in};
    }
    if (count)
        vertices->begins = BEGINS_CLOSED;
}

struct rect_form {
    bool is_reversed, is_round;
};

static void trace_rect(struct varying *self, struct moment moment, struct numbers *out)
{
    static const struct xy corners[] = {{1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    const struct rect_form *form = self->detail;
    struct xy center = input_point(self, 0, moment), size = input_point(self, 1, moment);
    struct xy half = {fabs(size.x) / 2, fabs(size.y) / 2};
    double radius = held_within(input_number(self, 2, moment), 0, fmin(half.x, half.y));
    /* A round corner has two vertices, and the outline starts at the top right one's second. */
    for (size_t i = 1; i <= 2 * COUNT_OF(corners); i += form->is_round ? 1 : 2) {
        struct xy side = corners[i / 2 % COUNT_OF(corners)];
        struct xy corner = {center.x + side.x * half.x, center.y + side.y * half.y}, at = corner;
        if ((i + 1) / 2 % 2)
            at.y -= side.y * radius;
        else
            at.x -= side.x * radius;
        struct vertex *vertex = add_vertex(self->importer, out, at);
        *(i % 2 ? &vertex->in : &vertex->out) = xy_mix(at, corner, QUARTER_HANDLE);
    }
    finish(out, form->is_reversed);
}

struct varying *outline_rect(struct varying *center, struct varying *size, struct varying *radius,
                             bool is_reversed)
{
    struct rect_form form = {is_reversed, !varying_is(radius, 0)};
    return varying_derive(trace_rect, INPUTS(center, size, radius), &form, sizeof form);
}

static void trace_ellipse(struct varying *self, struct moment moment, struct numbers *out)
{
    static const struct xy ways[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    struct xy center = input_point(self, 0, moment), size = input_point(self, 1, moment);
    struct matrix place = {size.x / 2, 0, 0, size.y / 2, center.x, center.y};
    for (const struct xy *way = ways; way < ways + COUNT_OF(ways); way++) {
        struct xy along = {-way->y * QUARTER_HANDLE, way->x * QUARTER_HANDLE};
        struct vertex *vertex = add_vertex(self->importer, out, matrix_apply(place, *way));
        vertex->out = matrix_apply(place, xy_add(*way, along));
        vertex->in = xy_mix(vertex->at, vertex->out, -1);
    }
    finish(out, *(const bool *)self->detail);
}

struct varying *outline_ellipse(struct varying *center, struct varying *size, bool is_reversed)
{
    return varying_derive(trace_ellipse, INPUTS(center, size), &is_reversed, sizeof is_reversed);
}

/* Each radius is followed by its roundness. */
enum { STAR_CENTER, STAR_POINTS, STAR_ANGLE, STAR_OUTER, STAR_INNER = STAR_OUTER + 2 };

struct star_form {
    bool is_reversed, is_polygon;
};

static void trace_star(struct varying *self, struct moment moment, struct numbers *out)
{
    const struct star_form *form = self->detail;
    struct xy center = input_point(self, STAR_CENTER, moment);
    double points = round(held_within(input_number(self, STAR_POINTS, moment), 0, STAR_POINTS_MAX));
    size_t count = (size_t)points * (form->is_polygon ? 1 : 2);
    for (size_t i = 0; i < count; i++) {
        size_t ring = !form->is_polygon && i % 2 ? STAR_INNER : STAR_OUTER;
        double radius = input_number(self, ring, moment);
        double handle = M_PI / 2 * radius / points * input_number(self, ring + 1, moment);
        double degrees = input_number(self, STAR_ANGLE, moment) + 360.0 * (double)i / (double)count;
        struct matrix place = matrix_times(matrix_move(center.x, center.y), matrix_turn(degrees));
        struct vertex *vertex =
            add_vertex(self->importer, out, matrix_apply(place, (struct xy){0, -radius}));
        vertex->in = matrix_apply(place, (struct xy){-handle, -radius});
        vertex->out = matrix_apply(place, (struct xy){handle, -radius});
    }
    finish(out, form->is_reversed);
}

struct varying *outline_star(const struct clock *clock, const json_t *star)
{
    struct star_form form = {lottie_field(star, "d", 1) == 3, lottie_field(star, "sy", 1) == 2};
    struct varying *points = read_scalar(clock, star, "pt", 5);
    if (varying_peak(points) > STAR_POINTS_MAX)
        importer_fail(clock->importer, "has a star with more than the limit of 1,000 points");
    return varying_derive(
        trace_star,
        INPUTS(read_point(clock, star, "p", 0), points, read_scalar(clock, star, "r", 0),
               read_scalar(clock, star, "or", 0), read_percent(clock, star, "os", 0),
               read_scalar(clock, star, "ir", 0), read_percent(clock, star, "is", 0)),
        &form, sizeof form);
}
