#include "walk/placement.h"

#include "morf_draw_math.h"

static const char *const axis_names[] = {"x", "y"};

enum known_part { PART_X, PART_Y, PART_Z, PART_SCALE, PART_OPACITY };

static int64_t part_of(const struct heritage *heritage, enum known_part part)
{
    switch (part) {
    case PART_X:
        return heritage->x;
    case PART_Y:
        return heritage->y;
    case PART_Z:
        return heritage->z;
    case PART_SCALE:
        return heritage->scale;
    case PART_OPACITY:
        break;
    }
    return heritage->opacity;
}

static const int64_t *known_parts(struct batch *b, enum known_part part)
{
    int64_t *numbers = NEW(b->arena, int64_t, b->count);
    for (size_t i = 0; i < b->count; i++)
        numbers[i] = part_of(heritage_above(b->drawing, b->tasks[i].object), part);
    return numbers;
}

struct term *term_inherited(struct batch *b, const struct heritage *heritage, enum inherited kind)
{
    if (!heritage->levels[kind])
        return NULL;
    return term_element(b, term_pointed(b, term_frames(b), INHERITED[kind].name),
                        term_number(b, heritage->levels[kind] - 1, 0));
}

static int64_t known_fade(int64_t a, int64_t b)
{
    return morf__fade((uint16_t)a, (uint16_t)b);
}

static struct term *find_opacity(struct batch *b, const struct heritage *above)
{
    struct term *own = term_channel(b, CHANNEL_OPACITY);
    struct term *inherited = term_inherited(b, above, INHERITED_OPACITY);
    if (!inherited)
        inherited = term_numbers(b, "opacity", known_parts(b, PART_OPACITY), MORF_OPACITY_BITS);
    if (term_is_known(own) && term_is_known(inherited))
        return term_worked_out(b, known_fade, inherited, own, MORF_OPACITY_BITS);
    if (term_is(own, MORF_OPAQUE) || term_is(inherited, MORF_OPAQUE))
        return term_is(own, MORF_OPAQUE) ? inherited : own;
    return CALL(b, "morf__fade", term_as(b, "uint16_t", inherited), term_as(b, "uint16_t", own));
}

static void find_origin(struct placement *at, const struct heritage *above)
{
    struct batch *b = at->batch;
    bool near = heritage_is_near(&b->drawing->heritages[batch_first(b)]);
    at->anchor = term_inherited(b, above, INHERITED_AT);
    for (unsigned axis = 0; axis < 2; axis++) {
        const char *name = axis_names[axis];
        struct term *anchor = term_in(MORF_COORD_BITS, term_member(b, at->anchor, name));
        struct term *known = term_numbers(b, name, known_parts(b, PART_X + axis), MORF_COORD_BITS);
        struct term *own = scaled(b, at->scale, term_channel(b, CHANNEL_X + axis));
        if (near)
            at->from_anchor[axis] = term_add(b, known, own);
        at->origin[axis] = near ? term_add(b, anchor, at->from_anchor[axis])
                                : coord_sum(b, term_add(b, anchor, known), own);
    }
    at->z = term_inherited(b, above, INHERITED_Z);
    if (!at->z)
        at->z = term_numbers(b, "z", known_parts(b, PART_Z), MORF_COORD_BITS);
    if (b->plan->has_lights)
        at->z = coord_sum(b, at->z, scaled(b, at->scale, term_channel(b, CHANNEL_DEPTH)));
}

struct placement place_batch(struct batch *b)
{
    const struct heritage *above = heritage_above(b->drawing, batch_first(b));
    struct placement at = {.batch = b, .parent_space = term_inherited(b, above, INHERITED_SPACE)};
    struct term *scissor = term_inherited(b, above, INHERITED_SCISSOR);
    struct term *shown = term_inherited(b, above, INHERITED_SHOWN);
    at.scissor = scissor ? term_address(b, scissor) : term_name(b, "NULL");
    at.shown = term_channel(b, CHANNEL_VISIBLE);
    if (b->drawing->heritages[batch_first(b)].hidden)
        at.shown = term_number(b, 0, 0);
    else if (shown)
        at.shown = term_and(b, shown, at.shown);
    at.opacity = term_as(b, "uint16_t", find_opacity(b, above));
    if (at.parent_space)
        return at;
    at.scale = term_inherited(b, above, INHERITED_SCALE);
    if (!at.scale)
        at.scale = term_noted(b, "scale", known_parts(b, PART_SCALE), NOTATION_SCALE, 0);
    find_origin(&at, above);
    return at;
}

struct term *with_own_point(const struct placement *at, struct term *call)
{
    static const channel_id channels[] = {CHANNEL_X, CHANNEL_Y, CHANNEL_DEPTH};
    for (size_t i = 0; i < COUNT_OF(channels); i++)
        term_with(at->batch, call, as_fixed(at->batch, term_channel(at->batch, channels[i])));
    return call;
}

void start_space(const struct placement *at, struct block *code, struct term *space)
{
    struct batch *b = at->batch;
    struct term *to = term_address(b, space);
    block_do(b, code,
             at->parent_space
                 ? with_own_point(
                       at, CALL(b, "morf__space_within", to, term_address(b, at->parent_space)))
                 : CALL(b, "morf__space_at", to, at->origin[0], at->origin[1], at->z, at->scale));
}

void turn_space(const struct placement *at, struct block *code, struct term *space)
{
    struct batch *b = at->batch;
    struct term *xangle = term_channel(b, CHANNEL_XANGLE), *angle = term_channel(b, CHANNEL_ANGLE);
    struct term *yangle = term_channel(b, CHANNEL_YANGLE);
    if (!term_is(xangle, 0) || !term_is(yangle, 0) || !term_is(angle, 0))
        block_do(b, code,
                 CALL(b, "morf__space_turn", term_address(b, space), xangle, yangle, angle));
    struct term *wide = term_channel(b, CHANNEL_STRETCH_X),
                *high = term_channel(b, CHANNEL_STRETCH_Y);
    struct term *skew = term_channel(b, CHANNEL_SKEW);
    if (!term_is(wide, MORF_FIXED(1)) || !term_is(high, MORF_FIXED(1)) || !term_is(skew, 0))
        block_do(b, code, CALL(b, "morf__space_stretch", term_address(b, space), wide, high, skew));
}

struct term *way_to(const struct placement *at, enum channel axis, struct term *to)
{
    struct batch *b = at->batch;
    struct term *origin = term_channel(b, axis);
    return term_called(b, axis == CHANNEL_X ? "x1" : "y1",
                       at->parent_space ? as_fixed(b, length_minus(b, to, origin))
                                        : edge(b, at->scale, origin, to, origin));
}

struct term *way_to_second(const struct placement *at, enum channel axis)
{
    return way_to(at, axis, term_channel(at->batch, channel_of_vertex(axis, 1)));
}

static bool has_corners(const struct object *object)
{
    return object->vertex_count == 2 && !is_sized_window(object);
}

/* How far a side is from the origin before the anchor moves it, in the script's units. */
static struct term *side_in_box(struct batch *b, unsigned side)
{
    static const char *const cel_sides[] = {"x0", "y0", "x1", "y1"};
    enum channel axis = CHANNEL_X + side % 2;
    if (batch_object(b)->flipbook != NONE)
        return term_in(MORF_FIXED_BITS, term_member(b, term_name(b, "cel"), cel_sides[side]));
    if (side < 2)
        return fixed_zero(b);
    if (has_corners(batch_object(b)))
        return length_minus(b, term_channel(b, channel_of_vertex(axis, 1)), term_channel(b, axis));
    return term_channel(b, CHANNEL_WIDTH + side % 2);
}

struct term *own_length(const struct placement *at, unsigned axis)
{
    struct batch *b = at->batch;
    return as_fixed(b, length_minus(b, side_in_box(b, axis + 2), side_in_box(b, axis)));
}

struct term *box_side(const struct placement *at, unsigned side, bool in_script_units)
{
    struct batch *b = at->batch;
    unsigned axis = side % 2;
    struct term *anchor = term_channel(b, CHANNEL_ANCHOR_X + axis);
    if (has_corners(batch_object(b)) && term_is(anchor, 0))
        return side < 2 ? term_number(b, 0, 0) : way_to_second(at, CHANNEL_X + axis);
    /* No kind has both an anchor and a `center`. */
    struct term *pin =
        term_is(anchor, 0)
            ? term_channel(b, CHANNEL_CENTER_X + axis)
            : fraction_of(b, anchor,
                          length_minus(b, side_in_box(b, axis + 2), side_in_box(b, axis)));
    if (in_script_units)
        return as_fixed(b, length_minus(b, side_in_box(b, side), pin));
    return edge(b, at->scale, term_channel(b, CHANNEL_X + axis), side_in_box(b, side), pin);
}
