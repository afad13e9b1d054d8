#include "plan/outline.h"

#include <math.h>

#include "plan/passes.h"

/* A miter this long still reaches the corner of a right angle. */
#define SQUARE_MITER 1.42

static bool is_default(const struct plan *plan, size_t object, channel_id channel)
{
    return slot_is_always(plan_slot(plan, object, channel), channel_info(channel)->initial);
}

/* A bit for each value of a channel that switches among a few. */
static unsigned choices_of(const struct plan *plan, size_t object, channel_id channel)
{
    const struct slot *slot = plan_slot(plan, object, channel);
    /* The program gives only values at the ends of the range. */
    unsigned choices = 1U << (unsigned)slot->initial | 1U << (unsigned)slot->range.low |
                       1U << (unsigned)slot->range.high;
    EACH (mode, plan->script->objects.at[object].modes) {
        const struct setting *setting = slot->varies ? mode_setting(mode, channel) : NULL;
        choices |= setting ? 1U << (unsigned)setting->value : 0;
    }
    return choices;
}

static enum shape_place place_of(const struct plan *plan, size_t object)
{
    const struct object *objects = plan->script->objects.at;
    if (!plan->objects[object].under_pivot)
        return SHAPE_FLAT;
    for (size_t above = objects[object].parent; above != NONE; above = objects[above].parent) {
        if (objects[above].kind == KIND_PIVOT &&
            (plan_tilts(plan, above) || plan_stretches(plan, above)))
            return SHAPE_IN_SPACE;
    }
    return SHAPE_TURNED;
}

static bool is_round_rect(const struct plan *plan, size_t object, enum shape_place place,
                          bool strokes)
{
    bool may_be_square = false, is_square = true;
    for (channel_id corner = CHANNEL_RADIUS; corner < CHANNEL_RADIUS + 4; corner++) {
        may_be_square |= slot_range(plan, object, corner).low <= 0;
        is_square &= is_default(plan, object, corner);
    }
    if (place == SHAPE_IN_SPACE)
        return !strokes && is_square;
    bool may_bevel = choices_of(plan, object, CHANNEL_JOIN) >> MORF__JOIN_BEVEL & 1 ||
                     slot_range(plan, object, CHANNEL_MITER_LIMIT).low < SQUARE_MITER;
    return !strokes || !may_be_square || !may_bevel;
}

/* Whatever changes one side then changes the other alike. */
static bool is_circle(const struct object *object)
{
    EACH (mode, object->modes) {
        const struct setting *width = mode_setting(mode, CHANNEL_WIDTH);
        const struct setting *height = mode_setting(mode, CHANNEL_HEIGHT);
        if (!width != !height || (width && width->value != height->value))
            return false;
    }
    return !(object->exposed & EXPOSE_SIZE) && !object->has_size_forms[0] &&
           !object->has_size_forms[1] && !some_mode_sets(object, CHANNEL_GROW);
}

static bool has_choices_within(const struct plan *plan, size_t index, channel_id channel,
                               unsigned allowed)
{
    return (choices_of(plan, index, channel) & ~allowed) == 0;
}

static bool is_thin_round_strip(const struct plan *plan, size_t index)
{
    const struct object *object = &plan->script->objects.at[index];
    return object->kind == KIND_STRIP && object->vertex_count <= MORF__STRIP_VERTICES_MAX &&
           plan->objects[index].unscaled &&
           slot_range(plan, index, CHANNEL_STROKE_WIDTH).high <= MORF__STRIP_WIDTH_MAX &&
           has_choices_within(plan, index, CHANNEL_JOIN, 1U << MORF__JOIN_ROUND) &&
           has_choices_within(plan, index, CHANNEL_CAP,
                              1U << MORF__CAP_ROUND | 1U << MORF__CAP_BUTT);
}

static bool is_round(const struct plan *plan, size_t index, enum shape_place place, bool strokes)
{
    const struct object *object = &plan->script->objects.at[index];
    /* A turned rectangle, an oval and a strip are quicker as paths, if that code is there anyway.
     */
    bool has_paths = plan->strokes_paths || (plan->fills_paths && !strokes);
    if (object->kind == KIND_RECT)
        return (place == SHAPE_FLAT || !has_paths) && is_round_rect(plan, index, place, strokes);
    if (place == SHAPE_IN_SPACE)
        return false;
    if (object->kind == KIND_ELLIPSE)
        return (place == SHAPE_FLAT && !has_paths) || is_circle(object);
    if (strokes && object->vertex_count > 2)
        return !has_paths && is_thin_round_strip(plan, index);
    return object->kind == KIND_ARC || (strokes && object->vertex_count == 2);
}

static bool has_plain_dashes(const struct plan *plan, size_t index)
{
    struct range count = slot_range(plan, index, CHANNEL_DASHES);
    if (plan->script->objects.at[index].kind != KIND_ARC || !plan->objects[index].unscaled ||
        count.low != count.high || count.high > 2)
        return false;
    struct range radius = slot_range(plan, index, CHANNEL_RADIUS);
    struct range on = slot_range(plan, index, CHANNEL_DASH);
    struct range off = slot_range(plan, index, CHANNEL_DASH + (count.high == 2));
    double half_width = slot_range(plan, index, CHANNEL_STROKE_WIDTH).high / 2;
    return is_default(plan, index, CHANNEL_CAP) && radius.high <= MORF__DASHED_RADIUS_MAX &&
           radius.low - half_width >= MORF__DASHED_HOLE_MIN && on.low >= 0 && off.low >= 0 &&
           on.low + off.low >= 2 && on.high + off.high <= 8 * radius.low;
}

/* Its table takes a kilobyte of stack, which only a large shape that needs no other is given. */
static bool is_glow(const struct plan *plan, size_t index, const struct shape_facts *facts)
{
    enum { LEAST_RADIUS = 32 };
    bool is_centred = true;
    for (channel_id axis = 0; axis < 2; axis++) {
        struct range centre = slot_range(plan, index, CHANNEL_FILL + PAINT_X0 + axis);
        is_centred &=
            centre.low == centre.high &&
            slot_is_always(plan_slot(plan, index, CHANNEL_FILL + PAINT_X1 + axis), centre.low);
    }
    return is_centred && facts->fill.round && facts->fill.stops == 2 &&
           facts->place == SHAPE_FLAT &&
           slot_range(plan, index, CHANNEL_FILL + PAINT_RADIUS).high >= LEAST_RADIUS;
}

static struct paint_facts paint_facts(const struct plan *plan, size_t object, enum channel paint)
{
    return (struct paint_facts){choices_of(plan, object, paint + PAINT_FORM),
                                (unsigned)slot_range(plan, object, paint + PAINT_STOPS).high,
                                false};
}

struct shape_facts shape_facts(const struct plan *plan, size_t index)
{
    const struct object *object = &plan->script->objects.at[index];
    struct shape_facts facts = {.place = place_of(plan, index),
                                .fill = paint_facts(plan, index, CHANNEL_FILL),
                                .stroke = paint_facts(plan, index, CHANNEL_STROKE),
                                .dashes = (unsigned)slot_range(plan, index, CHANNEL_DASHES).high,
                                .trims = !is_default(plan, index, CHANNEL_TRIM_FROM) ||
                                         !is_default(plan, index, CHANNEL_TRIM_TO) ||
                                         !is_default(plan, index, CHANNEL_TRIM_OFFSET),
                                .anchored = some_mode_sets(object, CHANNEL_ANCHOR_X) ||
                                            !is_default(plan, index, CHANNEL_ANCHOR_X),
                                .has_fill = object->has_fill,
                                .has_no_data = object->kind == KIND_PATH &&
                                               slot_range(plan, index, CHANNEL_DATA).low < 0};
    facts.fill.round = is_round(plan, index, facts.place, false);
    facts.stroke.round = is_round(plan, index, facts.place, true) && !facts.trims &&
                         (!facts.dashes || has_plain_dashes(plan, index));
    facts.glows = is_glow(plan, index, &facts);
    facts.is_circle = object->kind == KIND_ELLIPSE && is_circle(object);
    return facts;
}

void find_path_code(struct plan *plan)
{
    bool fills = false, strokes = false;
    for (size_t index = 0; index < plan->script->objects.count; index++) {
        if (!plan->script->objects.at[index].is_shape)
            continue;
        struct shape_facts facts = shape_facts(plan, index);
        fills |= is_painted(facts.fill) && !facts.fill.round;
        strokes |= is_painted(facts.stroke) && !facts.stroke.round;
    }
    plan->fills_paths = fills;
    plan->strokes_paths = strokes;
}

static size_t outline_records(const struct object *object, struct paint_facts paint,
                              size_t as_a_path)
{
    if (paint.round && object->vertex_count > 2)
        return MORF__ROUND_RECORDS + MORF__POLYLINE_RECORDS(object->vertex_count);
    if (paint.round)
        return object->kind == KIND_RECT || as_a_path == MORF__CUT_STROKE_RECORDS
                   ? MORF__RECT_RECORDS
                   : MORF__ROUND_RECORDS;
    return as_a_path +
           (kind_has(object->kind, TRAIT_LINE) ? MORF__POLYLINE_RECORDS(object->vertex_count) : 0);
}

static size_t paint_records(const struct object *object, struct paint_facts paint, size_t as_a_path)
{
    if (!is_painted(paint))
        return 0;
    return outline_records(object, paint, as_a_path) +
           (paint.stops ? MORF__GRADIENT_RECORDS(paint.stops) : 0);
}

size_t shape_records(const struct plan *plan, size_t index)
{
    const struct object *object = &plan->script->objects.at[index];
    struct shape_facts facts = shape_facts(plan, index);
    return paint_records(object, facts.fill, MORF__FILL_RECORDS) +
           paint_records(object, facts.stroke,
                         facts.dashes || facts.trims ? MORF__CUT_STROKE_RECORDS
                                                     : MORF__STROKE_RECORDS);
}

size_t mask_records(const struct plan *plan, size_t index)
{
    return MORF__MASK_RECORDS + outline_records(&plan->script->objects.at[index],
                                                shape_facts(plan, index).fill, MORF__FILL_RECORDS);
}

static double along(struct path_point point, uint32_t axis)
{
    return axis ? point.y : point.x;
}

/* A curve lies among its handles. One that overshoots a morph lies so much further out. */
static struct range data_span(const struct plan *plan, size_t index, uint32_t axis)
{
    struct range all = {HUGE_VAL, -HUGE_VAL};
    EACH (mode, plan->script->objects.at[index].modes) {
        const struct setting *data = mode_setting(mode, CHANNEL_DATA);
        if (!data || data->value < 0)
            continue;
        EACH (step, plan->script->paths.at[(size_t)data->value].path.steps) {
            range_include(&all, along(step->end, axis));
            for (size_t i = 0; i < COUNT_OF(step->handles) && step->verb == MORF__VERB_CUBIC; i++)
                range_include(&all, along(step->handles[i], axis));
        }
    }
    if (all.low > all.high)
        return (struct range){0, 0};
    struct range progress = slot_range(plan, index, CHANNEL_DATA_PROGRESS);
    double margin = (all.high - all.low) * fmax(0, fmax(-progress.low, progress.high - 1));
    return (struct range){all.low - margin, all.high + margin};
}

static struct range outline_span(const struct plan *plan, size_t index, uint32_t axis)
{
    const struct object *object = &plan->script->objects.at[index];
    struct range all = {0, 0}, origin = slot_range(plan, index, CHANNEL_X + axis);
    if (object->kind == KIND_PATH)
        return data_span(plan, index, axis);
    for (uint32_t vertex = 1; vertex < object->vertex_count; vertex++) {
        struct range other = slot_range(plan, index, channel_of_vertex(CHANNEL_X, vertex) + axis);
        range_include(&all, other.low - origin.high);
        range_include(&all, other.high - origin.low);
    }
    struct range size = slot_range(plan, index, CHANNEL_WIDTH + axis);
    struct range anchor = slot_range(plan, index, CHANNEL_ANCHOR_X + axis);
    if (object->kind == KIND_ARC) {
        size.low = size.high = 2 * range_magnitude(slot_range(plan, index, CHANNEL_RADIUS));
        if (!some_mode_sets(object, CHANNEL_ANCHOR_X))
            anchor.low = anchor.high = channel_default(KIND_ARC, CHANNEL_ANCHOR_X);
    }
    const double sides[] = {-anchor.low, -anchor.high, 1 - anchor.low, 1 - anchor.high};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        range_include(&all, sides[i] * size.low);
        range_include(&all, sides[i] * size.high);
    }
    return all;
}

struct range shape_span(const struct plan *plan, size_t index, uint32_t axis)
{
    struct range span = outline_span(plan, index, axis);
    struct shape_facts facts = shape_facts(plan, index);
    if (!is_painted(facts.stroke))
        return span;
    /* In half widths: a square cap's corner, and the tip of a miter. */
    double most = is_default(plan, index, CHANNEL_CAP) ? 1 : M_SQRT2;
    bool has_corners = plan->script->objects.at[index].kind == KIND_PATH ||
                       plan->script->objects.at[index].vertex_count > 2;
    if (has_corners && choices_of(plan, index, CHANNEL_JOIN) >> MORF__JOIN_MITER & 1)
        most = fmax(most, slot_range(plan, index, CHANNEL_MITER_LIMIT).high);
    double margin = most * range_magnitude(slot_range(plan, index, CHANNEL_STROKE_WIDTH)) / 2;
    return (struct range){span.low - margin, span.high + margin};
}
