#include "host/box.h"

#include <math.h>

static double scale_of(struct session *session, size_t index)
{
    double scale = 1;
    while ((index = session->script->objects.at[index].parent) != NONE)
        scale *= session_number(session, index, CHANNEL_MAGNI);
    return fabs(scale);
}

/* The corners go clockwise from the top left. */
static bool measure_drawn(struct session *session, size_t index, double size[2])
{
    double scale = scale_of(session, index);
    const struct object_view *view = &session_view(session).objects[index];
    for (size_t side = 0; side < 2 && view->corners.count == 4; side++) {
        morf_point from = view->corners.at[side].at, to = view->corners.at[side + 1].at;
        size[side] =
            ldexp(hypot((double)to.x - from.x, (double)to.y - from.y), -MORF_COORD_BITS) / scale;
    }
    return view->visible && scale > 0;
}

bool measure_box(struct session *session, size_t index, double size[2])
{
    const struct object *object = &session->script->objects.at[index];
    size[0] = size[1] = 0;
    if (object->kind == KIND_TEXT || object->flipbook != NONE)
        return measure_drawn(session, index, size);
    for (channel_id axis = 0; axis < 2; axis++) {
        if (object->kind == KIND_WINDOW && !is_sized_window(object))
            size[axis] =
                fabs(session_number(session, index, channel_of_vertex(CHANNEL_X, 1) + axis) -
                     session_number(session, index, CHANNEL_X + axis));
        else if (object->kind == KIND_ARC)
            size[axis] = 2 * session_number(session, index, CHANNEL_RADIUS);
        else if (kind_has(object->kind, TRAIT_SIZED))
            size[axis] = session_number(session, index, CHANNEL_WIDTH + axis);
    }
    return true;
}

/* The way from an object's origin to the middle of its box, in its own lengths. */
static void way_to_middle(struct session *session, size_t index, double way[2])
{
    measure_box(session, index, way);
    for (channel_id axis = 0; axis < 2; axis++)
        way[axis] *= 0.5 - session_number(session, index, CHANNEL_ANCHOR_X + axis);
}

static void turn_by_pivot(struct session *session, size_t pivot, double way[2])
{
    const double per_unit = 2 * M_PI / (MORF_TURN >> MORF_ANGLE_BITS);
    double angle = per_unit * session_number(session, pivot, CHANNEL_ANGLE);
    double y = way[1] * session_number(session, pivot, CHANNEL_STRETCH_Y);
    double x = way[0] * session_number(session, pivot, CHANNEL_STRETCH_X) +
               y * tan(per_unit * session_number(session, pivot, CHANNEL_SKEW));
    way[0] = x * cos(angle) - y * sin(angle);
    way[1] = x * sin(angle) + y * cos(angle);
}

void find_middle(struct session *session, size_t index, double middle[2])
{
    const struct object *objects = session->script->objects.at;
    double way[2];
    way_to_middle(session, index, way);
    if (objects[index].kind == KIND_PIVOT)
        turn_by_pivot(session, index, way);
    for (size_t above = objects[index].parent; above != NONE; above = objects[above].parent) {
        for (size_t axis = 0; axis < 2; axis++)
            way[axis] *= session_number(session, above, CHANNEL_MAGNI);
        if (objects[above].kind == KIND_PIVOT)
            turn_by_pivot(session, above, way);
    }
    const struct object_view *view = &session_view(session).objects[index];
    middle[0] = ldexp(view->origin.x, -MORF_COORD_BITS) + way[0];
    middle[1] = ldexp(view->origin.y, -MORF_COORD_BITS) + way[1];
    if (!view->corners.count || objects[index].kind == KIND_ARC)
        return;
    middle[0] = middle[1] = 0;
    EACH (corner, view->corners) {
        middle[0] += corner->at.x;
        middle[1] += corner->at.y;
    }
    for (size_t axis = 0; axis < 2; axis++)
        middle[axis] = ldexp(middle[axis] / (double)view->corners.count, -MORF_COORD_BITS);
}
