#include "path/path.h"

#include <math.h>

static bool is_closed(const struct path *path)
{
    return path->steps.at[path->contour].verb == MORF__VERB_CLOSED;
}

struct path_point path_place(const struct path *path)
{
    if (path->steps.count == 0)
        return (struct path_point){0, 0};
    return path->steps.at[is_closed(path) ? path->contour : path->steps.count - 1].end;
}

void path_move(struct arena *arena, struct path *path, struct path_point to)
{
    path->contour = path->steps.count;
    *APPEND(arena, path->steps) = (struct path_step){.verb = MORF__VERB_OPEN, .end = to};
}

static void add_segment(struct arena *arena, struct path *path, struct path_step step)
{
    if (is_closed(path))
        path_move(arena, path, path_place(path));
    *APPEND(arena, path->steps) = step;
}

void path_line(struct arena *arena, struct path *path, struct path_point to)
{
    add_segment(arena, path, (struct path_step){.verb = MORF__VERB_LINE, .end = to});
}

void path_cubic(struct arena *arena, struct path *path, struct path_point first,
                struct path_point second, struct path_point to)
{
    add_segment(arena, path, (struct path_step){MORF__VERB_CUBIC, {first, second}, to});
}

void path_close(struct path *path)
{
    path->steps.at[path->contour].verb = MORF__VERB_CLOSED;
}

/* The picture of the unit circle under a linear map, which is then moved to `centre`. */
struct ellipse {
    struct path_point centre, x_axis, y_axis;
};

static struct path_point ellipse_point(const struct ellipse *ellipse, double x, double y)
{
    return (struct path_point){ellipse->centre.x + x * ellipse->x_axis.x + y * ellipse->y_axis.x,
                               ellipse->centre.y + x * ellipse->x_axis.y + y * ellipse->y_axis.y};
}

/* One cubic for each quarter turn begun, so that arcs of like sweep can morph; and more where the
 * radius is so large that those would stray by 1/16 pixel. */
static void add_sweep(struct arena *arena, struct path *path, const struct ellipse *ellipse,
                      double start, double sweep, struct path_point to)
{
    const double stray_of_a_quarter = 2.73e-4;
    double radius = fmax(hypot(ellipse->x_axis.x, ellipse->x_axis.y),
                         hypot(ellipse->y_axis.x, ellipse->y_axis.y));
    double fineness = fmax(1, pow(16 * stray_of_a_quarter * radius, 1.0 / 6));
    int count = (int)fmin(fmax(1, ceil(fabs(sweep) / M_PI_2 * fineness - 1e-3)), 64);
    double handle = 4.0 / 3 * tan(sweep / count / 4);
    for (int i = 0; i < count; i++) {
        double a = start + sweep * i / count, b = start + sweep * (i + 1) / count;
        path_cubic(arena, path,
                   ellipse_point(ellipse, cos(a) - handle * sin(a), sin(a) + handle * cos(a)),
                   ellipse_point(ellipse, cos(b) + handle * sin(b), sin(b) - handle * cos(b)),
                   i + 1 < count ? ellipse_point(ellipse, cos(b), sin(b)) : to);
    }
}

void path_arc(struct arena *arena, struct path *path, const struct path_arc *arc)
{
    const double tiny = 1e-9;
    struct path_point from = path_place(path);
    double dx = (arc->to.x - from.x) / 2, dy = (arc->to.y - from.y) / 2;
    double rx = fabs(arc->radii.x), ry = fabs(arc->radii.y);
    if (hypot(dx, dy) < tiny)
        return;
    if (rx < tiny || ry < tiny) {
        path_line(arena, path, arc->to);
        return;
    }

    /* Half of the chord, where the ellipse is the unit circle. Radii that are too small grow. */
    double turn = fmod(arc->degrees, 360) * M_PI / 180, c = cos(turn), s = sin(turn);
    double x = (c * dx + s * dy) / rx, y = (c * dy - s * dx) / ry;
    double growth = fmax(1, hypot(x, y)), half_chord = fmin(1, hypot(x, y));
    rx *= growth;
    ry *= growth;

    double half_sweep = arc->large ? M_PI - asin(half_chord) : asin(half_chord);
    double way = arc->clockwise ? 1 : -1;
    double start = atan2(y, x) - way * (M_PI_2 + half_sweep);
    struct ellipse ellipse = {from, {rx * c, rx * s}, {-ry * s, ry * c}};
    ellipse.centre = ellipse_point(&ellipse, -cos(start), -sin(start));
    add_sweep(arena, path, &ellipse, start, 2 * way * half_sweep, arc->to);
}

static enum morf__verb made_cubic(enum morf__verb verb)
{
    return verb == MORF__VERB_LINE ? MORF__VERB_CUBIC : verb;
}

const char *path_commands(struct arena *arena, const struct path *path)
{
    char *commands = NEW(arena, char, path->steps.count + 1);
    for (size_t i = 0; i < path->steps.count; i++)
        commands[i] = (char)('a' + made_cubic(path->steps.at[i].verb));
    return commands;
}
