/* Points on and around an arc. */
#include "morf_paints.h"
#include "morf_shape.h"
#include "morf_shape_math.h"
#include "morf_toucher.h"

static morf_point from_centre(const morf__facts *arc, morf_point point)
{
    morf__rect box = morf__box_of(arc);
    point.x -= (box.low[0] + box.high[0]) / 2;
    point.y -= (box.low[1] + box.high[1]) / 2;
    return point;
}

static int32_t sweep_of(const morf__facts *arc)
{
    uint32_t sweep = morf__distance(arc->of[MORF__FACT_SWEEP_FROM], arc->of[MORF__FACT_SWEEP_TO]);
    return sweep < (uint32_t)MORF_TURN ? (int32_t)sweep : MORF_TURN;
}

/* From the start of the sweep, the way that it goes: 0 to just under a turn. */
static int32_t angle_to(const morf__facts *arc, morf_point way)
{
    morf_angle from = arc->of[MORF__FACT_SWEEP_FROM];
    uint32_t angle = (uint32_t)morf__bearing(way.x, way.y) - (uint32_t)from;
    return (int32_t)((arc->of[MORF__FACT_SWEEP_TO] < from ? 0 - angle : angle) & (MORF_TURN - 1));
}

static bool is_nearer(morf_coord x, morf_coord y, morf_coord distance)
{
    return distance > 0 && morf__mul(x, x) + morf__mul(y, y) < morf__mul(distance, distance);
}

static bool contains(const morf__facts *arc, morf_point point, morf_coord margin)
{
    morf_point way = from_centre(arc, point);
    morf_coord radius = morf__coord_of(arc->of[MORF__FACT_WIDTH]) / 2;
    morf_coord spread = morf__coord_of(arc->of[MORF__FACT_STROKE_WIDTH]) / 2 + margin;
    if (!is_nearer(way.x, way.y, radius + spread) ||
        (arc->of[MORF__FACT_FILL] == MORF__PAINT_OFF && is_nearer(way.x, way.y, radius - spread)))
        return false;
    if (angle_to(arc, way) < sweep_of(arc))
        return true;
    if (!margin && (arc->of[MORF__FACT_CAP] == MORF__CAP_BUTT || !sweep_of(arc)))
        return false;
    for (unsigned end = 0; end < 2; end++) {
        morf_angle angle = arc->of[MORF__FACT_SWEEP_FROM + end];
        if (is_nearer(way.x - morf__times(radius, morf__sin(angle)),
                      way.y + morf__times(radius, morf__cos(angle)), spread))
            return true;
    }
    return false;
}

/* In the gap between the ends, the nearer one counts. */
static int32_t progress(const morf__facts *arc, morf_point point, int32_t *part)
{
    int32_t sweep = sweep_of(arc), angle = angle_to(arc, from_centre(arc, point));
    *part = angle <= sweep ? angle : angle - sweep < MORF_TURN - angle ? sweep : 0;
    return sweep;
}

const struct morf__arcs morf__arcs = {contains, progress};
