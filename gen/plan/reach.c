#include "plan/reach.h"

#include <math.h>

#include "plan/passes.h"

/* In pixels. Beyond this, coordinates may saturate and primitives are cut. */
#define FAR 16000.0

/* How far a line's pixels, or a turned rectangle's, may stray from the true outline. */
#define LINE_MARGIN 2.0
#define TURNED_MARGIN 0.25

static const struct range EVERYWHERE = {-HUGE_VAL, HUGE_VAL};

/* What the ancestors do to an object's own lengths. */
struct transform {
    struct range scale, angle;
    bool tilted, unknown;
};

static struct range sum(struct range a, struct range b)
{
    return (struct range){a.low + b.low, a.high + b.high};
}

static struct range difference(struct range a, struct range b)
{
    return (struct range){a.low - b.high, a.high - b.low};
}

static struct range hull(struct range a, struct range b)
{
    return (struct range){fmin(a.low, b.low), fmax(a.high, b.high)};
}

static struct range product(struct range a, struct range b)
{
    if (!isfinite(range_magnitude(a) * range_magnitude(b)))
        return EVERYWHERE;
    struct range result = {a.low * b.low, a.low * b.low};
    range_include(&result, a.low * b.high);
    range_include(&result, a.high * b.low);
    range_include(&result, a.high * b.high);
    return result;
}

static struct range only(double value)
{
    return (struct range){value, value};
}

struct extent no_extent(void)
{
    return (struct extent){{{HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, -HUGE_VAL}}};
}

struct extent unknown_extent(void)
{
    return (struct extent){{EVERYWHERE, EVERYWHERE}};
}

bool extent_is_empty(struct extent extent)
{
    return extent.along[0].low > extent.along[0].high;
}

bool extent_is_known(struct extent extent)
{
    return range_magnitude(extent.along[0]) < FAR && range_magnitude(extent.along[1]) < FAR;
}

double extent_pixels(struct extent extent)
{
    if (extent_is_empty(extent))
        return 0;
    return (extent.along[0].high - extent.along[0].low + 1) *
           (extent.along[1].high - extent.along[1].low + 1);
}

struct extent extent_union(struct extent a, struct extent b)
{
    return (struct extent){{hull(a.along[0], b.along[0]), hull(a.along[1], b.along[1])}};
}

struct extent extent_common(struct extent a, struct extent b)
{
    for (int axis = 0; axis < 2; axis++) {
        a.along[axis].low = fmax(a.along[axis].low, b.along[axis].low);
        a.along[axis].high = fmin(a.along[axis].high, b.along[axis].high);
        if (a.along[axis].low > a.along[axis].high)
            return no_extent();
    }
    return a;
}

struct extent extent_moved(struct extent extent, struct extent place)
{
    if (extent_is_empty(extent))
        return extent;
    return (struct extent){
        {sum(extent.along[0], place.along[0]), sum(extent.along[1], place.along[1])}};
}

static struct extent widened(struct extent extent, double margin)
{
    return extent_moved(extent, (struct extent){{{-margin, margin}, {-margin, margin}}});
}

/* A pixel is drawn if its centre is inside, and the origin may be anywhere in its own pixel. */
morf_area extent_area(struct extent extent)
{
    if (extent_is_empty(extent))
        return (morf_area){0};
    int16_t first[2], end[2];
    for (int axis = 0; axis < 2; axis++) {
        struct range range = extent.along[axis];
        first[axis] = (int16_t)(fabs(range.low) < FAR ? ceil(range.low - 0.625) : INT16_MIN);
        end[axis] = (int16_t)(fabs(range.high) < FAR ? ceil(range.high + 0.625) : INT16_MAX);
    }
    return (morf_area){first[0], first[1], end[0], end[1]};
}

/* The runtime rounds to so many bits of fraction, and a large `magni` would bring that out. */
static struct range rounded_outwards(struct range range, int bits)
{
    return (struct range){ldexp(floor(ldexp(range.low, bits)), -bits),
                          ldexp(ceil(ldexp(range.high, bits)), -bits)};
}

static struct range range_of(const struct plan *plan, size_t object, channel_id channel)
{
    struct range range = plan_slot(plan, object, channel)->range;
    if (channel_is_angle(channel))
        return range;
    return rounded_outwards(range, channel == CHANNEL_MAGNI ? MORF_MAGNI_BITS : MORF_FIXED_BITS);
}

static struct range rectangle_along(const struct plan *plan, size_t object, uint32_t axis)
{
    struct range size = range_of(plan, object, CHANNEL_WIDTH + axis);
    struct range anchor = range_of(plan, object, CHANNEL_ANCHOR_X + axis);
    struct range sides = hull(product(size, difference(only(0), anchor)),
                              product(size, difference(only(1), anchor)));
    return difference(sides, range_of(plan, object, CHANNEL_CENTER_X + axis));
}

static struct range vertices_along(const struct plan *plan, size_t object, uint32_t axis)
{
    struct range first = range_of(plan, object, CHANNEL_X + axis), all = only(0);
    for (uint32_t vertex = 1; vertex < plan->script->objects.at[object].vertex_count; vertex++) {
        struct range other = range_of(plan, object, channel_of_vertex(CHANNEL_X, vertex) + axis);
        all = hull(all, difference(other, first));
    }
    return all;
}

/* Whether a line of the script gives the object a channel that the sums here do not allow for. */
static bool has_other_geometry(const struct plan *plan, size_t object)
{
    for (channel_id channel = CHANNEL_FIRST_RARE; channel_is_rare(channel); channel++) {
        if (channel != CHANNEL_ANCHOR_X && channel != CHANNEL_ANCHOR_Y &&
            !slot_is_always(plan_slot(plan, object, channel), channel_info(channel)->initial))
            return true;
    }
    return false;
}

/* In the object's own lengths. */
static struct extent outline(const struct plan *plan, size_t index)
{
    const struct object *object = &plan->script->objects.at[index];
    if (object->flipbook != NONE || object->kind == KIND_TEXT || has_other_geometry(plan, index))
        return unknown_extent();
    if (object->kind == KIND_WINDOW ? is_sized_window(object) : kind_has(object->kind, TRAIT_SIZED))
        return (struct extent){{rectangle_along(plan, index, 0), rectangle_along(plan, index, 1)}};
    return (struct extent){{vertices_along(plan, index, 0), vertices_along(plan, index, 1)}};
}

static bool is_upright(const struct transform *above)
{
    return !above->tilted && !above->unknown && range_magnitude(above->angle) == 0;
}

/* `depth` counts only where a tilt brings it into the screen's plane. */
static struct extent on_screen(struct extent extent, double depth, const struct transform *above)
{
    struct range x = product(extent.along[0], above->scale);
    struct range y = product(extent.along[1], above->scale);
    if (is_upright(above))
        return (struct extent){{x, y}};
    if (above->unknown)
        return unknown_extent();
    if (above->tilted || above->angle.low < above->angle.high) {
        double z = above->tilted ? range_magnitude(product(only(depth), above->scale)) : 0;
        double radius = hypot(hypot(range_magnitude(x), range_magnitude(y)), z) + TURNED_MARGIN;
        return (struct extent){{{-radius, radius}, {-radius, radius}}};
    }
    double radians = above->angle.low * 2 * M_PI / (MORF_TURN >> MORF_ANGLE_BITS);
    struct range sine = only(sin(radians)), cosine = only(cos(radians));
    struct extent turned = {{difference(product(x, cosine), product(y, sine)),
                             sum(product(x, sine), product(y, cosine))}};
    return widened(turned, TURNED_MARGIN);
}

static struct transform turned_by(struct transform above, const struct plan *plan, size_t object)
{
    above.angle = sum(above.angle, range_of(plan, object, CHANNEL_ANGLE));
    above.tilted |= plan_tilts(plan, object);
    return above;
}

static struct reach reach_of(const struct plan *plan, size_t index, const struct transform *above)
{
    enum object_kind kind = plan->script->objects.at[index].kind;
    struct extent place = {{range_of(plan, index, CHANNEL_X), range_of(plan, index, CHANNEL_Y)}};
    struct transform turned = turned_by(*above, plan, index);
    struct reach reach = {
        .place = on_screen(place, range_magnitude(range_of(plan, index, CHANNEL_DEPTH)), above),
        .own = no_extent(),
        .window = unknown_extent(),
        .upright = is_upright(&turned)};
    if (kind == KIND_WINDOW && reach.upright)
        reach.window = widened(on_screen(outline(plan, index), 0, above), 1);
    if (kind_draws(kind))
        reach.own = widened(on_screen(outline(plan, index), 0, &turned),
                            kind_has(kind, TRAIT_TEXTURED) ? 0 : LINE_MARGIN);
    return reach;
}

const struct reach *find_reaches(const struct plan *plan)
{
    const struct script *script = plan->script;
    const struct transform root = {.scale = {1, 1}};
    struct transform *gives = NEW(plan->arena, struct transform, script->objects.count);
    struct reach *reaches = NEW(plan->arena, struct reach, script->objects.count);
    for (size_t i = 0; i < script->objects.count; i++) {
        const struct object *object = &script->objects.at[i];
        const struct transform *above = object->parent == NONE ? &root : &gives[object->parent];
        reaches[i] = reach_of(plan, i, above);
        gives[i] = object->kind == KIND_PIVOT ? turned_by(*above, plan, i) : *above;
        gives[i].scale = rounded_outwards(product(above->scale, range_of(plan, i, CHANNEL_MAGNI)),
                                          MORF_SCALE_BITS);
        gives[i].unknown |= object->kind == KIND_PIVOT && has_other_geometry(plan, i);
    }
    return reaches;
}
