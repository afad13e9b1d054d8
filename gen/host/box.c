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
