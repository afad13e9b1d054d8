#include "plan/reach.h"

#include <math.h>

#include "plan/outline.h"

/* How far a line's pixels, or a turned rectangle's, may stray from the true outline. */
#define LINE_MARGIN 2.0
#define TURNED_MARGIN 0.25

/* What the ancestors do to an object's own lengths. */
struct transform {
    struct range scale, angle;
    bool tilted, unknown;
};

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
    struct range sides = range_hull(range_product(size, range_difference(only(0), anchor)),
                                    range_product(size, range_difference(only(1), anchor)));
    return range_difference(sides, range_of(plan, object, CHANNEL_CENTER_X + axis));
}

static struct range vertices_along(const struct plan *plan, size_t object, uint32_t axis)
{
    struct range first = range_of(plan, object, CHANNEL_X + axis), all = only(0);
    for (uint32_t vertex = 1; vertex < plan->script->objects.at[object].vertex_count; vertex++) {
        struct range other = range_of(plan, object, channel_of_vertex(CHANNEL_X, vertex) + axis);
        all = range_hull(all, range_difference(other, first));
    }
    return all;
}

/* In the object's own lengths. */
static struct extent outline(const struct plan *plan, size_t index)
{
    const struct object *object = &plan->script->objects.at[index];
    if (object->flipbook != NONE)
        return unknown_extent();
    if (object->is_shape)
        return (struct extent){{shape_span(plan, index, 0), shape_span(plan, index, 1)}};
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
    if (extent_is_empty(extent))
        return extent;
    struct range x = range_product(extent.along[0], above->scale);
    struct range y = range_product(extent.along[1], above->scale);
    if (is_upright(above))
        return (struct extent){{x, y}};
    if (above->unknown)
        return unknown_extent();
    if (above->tilted || above->angle.low < above->angle.high) {
        double z = above->tilted ? range_magnitude(range_product(only(depth), above->scale)) : 0;
        double radius = hypot(hypot(range_magnitude(x), range_magnitude(y)), z) + TURNED_MARGIN;
        return (struct extent){{{-radius, radius}, {-radius, radius}}};
    }
    double radians = above->angle.low * 2 * M_PI / (MORF_TURN >> MORF_ANGLE_BITS);
    struct range sine = only(sin(radians)), cosine = only(cos(radians));
    struct extent turned = {{range_difference(range_product(x, cosine), range_product(y, sine)),
                             range_sum(range_product(x, sine), range_product(y, cosine))}};
    return extent_widened(turned, TURNED_MARGIN);
}

static struct transform turned_by(struct transform above, const struct plan *plan, size_t object)
{
    above.angle = range_sum(above.angle, range_of(plan, object, CHANNEL_ANGLE));
    above.tilted |= plan_tilts(plan, object);
    return above;
}

static struct reach reach_of(const struct plan *plan, size_t index, const struct transform *above,
                             const struct font_reach *fonts)
{
    enum object_kind kind = plan->script->objects.at[index].kind;
    struct extent place = {{range_of(plan, index, CHANNEL_X), range_of(plan, index, CHANNEL_Y)}};
    struct transform turned = turned_by(*above, plan, index);
    struct reach reach = {
        .place = on_screen(place, range_magnitude(range_of(plan, index, CHANNEL_DEPTH)), above),
        .own = no_extent(),
        .window = unknown_extent(),
        .scrolls = plan->script->objects.at[index].touch.scroll,
        .upright = is_upright(&turned)};
    if (kind == KIND_WINDOW && reach.upright)
        reach.window = extent_widened(on_screen(outline(plan, index), 0, above), 1);
    if (kind == KIND_TEXT)
        reach.own = fonts
                        ? extent_widened(on_screen(text_outline(plan, index, fonts), 0, &turned), 1)
                        : unknown_extent();
    else if (kind_draws(kind))
        reach.own = extent_widened(on_screen(outline(plan, index), 0, &turned),
                                   kind_has(kind, TRAIT_TEXTURED) ? 0 : LINE_MARGIN);
    return reach;
}

const struct reach *find_reaches(const struct plan *plan, bool art_in_bank)
{
    const struct script *script = plan->script;
    const struct transform root = {.scale = {1, 1}};
    struct transform *gives = NEW(plan->arena, struct transform, script->objects.count);
    /* Another bank may have other fonts. */
    const struct font_reach *fonts = art_in_bank ? NULL : find_font_reaches(plan);
    struct reach *reaches = NEW(plan->arena, struct reach, script->objects.count);
    for (size_t i = 0; i < script->objects.count; i++) {
        const struct object *object = &script->objects.at[i];
        const struct transform *above = object->parent == NONE ? &root : &gives[object->parent];
        reaches[i] = reach_of(plan, i, above, fonts);
        gives[i] = object->kind == KIND_PIVOT ? turned_by(*above, plan, i) : *above;
        gives[i].scale = rounded_outwards(
            range_product(above->scale, range_of(plan, i, CHANNEL_MAGNI)), MORF_SCALE_BITS);
        gives[i].unknown |= plan_stretches(plan, i);
    }
    return reaches;
}
