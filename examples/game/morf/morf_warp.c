/* Nodes that are magnified, turned or stretched. Their frames come from the spaces that draw them.
 */
#include "morf_shape.h"
#include "morf_toucher.h"

enum { AXIS_BITS = 10 + MORF_COORD_BITS }; /* of the length for which a frame gives its axes */

static void find_frame(const morf__toucher *t, unsigned node, morf__frame *frame)
{
    uint16_t chain[MORF__NODE_DEPTH];
    unsigned depth = 0;
    for (; node; node = morf__parent_of(t, node))
        chain[depth++] = (uint16_t)node;
    morf__space space;
    morf__space_at(&space, t->seen->x, t->seen->y, 0, MORF_SCALE_ONE);
    while (depth--) {
        unsigned flags = morf__form_of(t, chain[depth])->flags;
        morf__facts facts;
        const int32_t *of = facts.of;
        facts.of[MORF__FACT_DEPTH] = 0;
        morf__read_facts(t, chain[depth], &facts);
        morf__space_within(&space, &space, of[MORF__FACT_X], of[MORF__FACT_Y],
                           of[MORF__FACT_DEPTH]);
        if (flags & MORF__TURNS) {
            morf__space_turn(&space, of[MORF__FACT_XANGLE], of[MORF__FACT_YANGLE],
                             of[MORF__FACT_ANGLE]);
            morf__space_stretch(&space, of[MORF__FACT_STRETCH_X], of[MORF__FACT_STRETCH_Y],
                                of[MORF__FACT_SKEW]);
        }
        if (!depth)
            break;
        if (flags & MORF__MAGNIFIES)
            space.scale = morf__magnify(space.scale, of[MORF__FACT_MAGNI]);
        morf__space_within(&space, &space, -of[MORF__FACT_SCROLL_X], -of[MORF__FACT_SCROLL_Y], 0);
    }
    frame->origin = morf__space_origin(&space);
    space.x = space.y = 0;
    for (unsigned axis = 0; axis < 2; axis++) {
        const morf_fixed length = morf__fixed_of(1 << AXIS_BITS);
        morf_vector end = morf__space_point(&space, axis ? 0 : length, axis ? length : 0, 0);
        frame->axes[axis].x = end.x;
        frame->axes[axis].y = end.y;
    }
}

static int64_t cross(morf_point a, morf_point b)
{
    return morf__mul(a.x, b.y) - morf__mul(a.y, b.x);
}

/* A node that is seen edge on, or shrunk to nothing, has every point far away. */
static morf_coord share_of(int64_t part, int64_t area)
{
    const int64_t unit = (int64_t)1 << AXIS_BITS;
    if (morf__magnitude(area) < (uint64_t)unit)
        return MORF_COORD_MAX / 2;
    int64_t share = morf__muldiv(area < 0 ? -part : part, unit, (int64_t)morf__magnitude(area));
    return (morf_coord)morf__saturate(share, MORF_COORD_MAX / 2);
}

static morf_point to_node(const morf__toucher *t, unsigned node, morf_point point)
{
    morf__frame frame;
    find_frame(t, node, &frame);
    morf_point way = {morf__coord_add(point.x, -frame.origin.x),
                      morf__coord_add(point.y, -frame.origin.y)};
    int64_t area = cross(frame.axes[0], frame.axes[1]);
    point.x = share_of(cross(way, frame.axes[1]), area);
    point.y = share_of(cross(frame.axes[0], way), area);
    return point;
}

static morf_coord placed(const morf__frame *frame, morf_point point, unsigned axis)
{
    int64_t way = morf__mul(point.x, morf__along(frame->axes[0], axis)) +
                  morf__mul(point.y, morf__along(frame->axes[1], axis));
    return (morf_coord)morf__saturate(morf__along(frame->origin, axis) + (way >> AXIS_BITS),
                                      MORF_COORD_MAX);
}

static morf_point to_screen(const morf__toucher *t, unsigned node, morf_point point)
{
    morf__frame frame;
    find_frame(t, node, &frame);
    morf_point result = {placed(&frame, point, 0), placed(&frame, point, 1)};
    return result;
}

static morf_coord shrunk(morf_coord length, int32_t magni)
{
    return share_of(morf__mul(length, 1 << MORF_MAGNI_BITS), morf__mul(magni, 1 << AXIS_BITS));
}

const struct morf__warping morf__warping = {to_node, to_screen, shrunk};
