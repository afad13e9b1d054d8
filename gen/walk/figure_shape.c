/* Smooth shapes: their outlines and paints. */
#include "plan/outline.h"
#include "walk/figure.h"
#include "walk/fold.h"

struct shaper {
    struct batch *batch;
    struct shape_facts facts;
    struct term *shape;
    struct term *shift[2]; /* of the outline from the origin, by its anchor */
};

/* A member of the shape, by the names that lead to it. */
#define PART(s, ...) part_of(s, (const char *const[]){__VA_ARGS__, NULL})

static struct term *part_of(const struct shaper *s, const char *const *names)
{
    struct term *part = s->shape;
    for (; *names; names++)
        part = term_member(s->batch, part, *names);
    return part;
}

static struct term *length_of(struct batch *b, channel_id channel)
{
    return as_fixed(b, term_channel(b, channel));
}

static struct term *entry(struct batch *b, struct term *array, size_t index)
{
    return term_element(b, array, term_number(b, (int64_t)index, 0));
}

static void set_unless_default(struct batch *b, struct block *code, struct term *place,
                               channel_id channel)
{
    if (!batch_is_default(b, channel))
        block_assign(b, code, place, length_of(b, channel));
}

/* A list whose items are all constants can lie in flash. */
static struct term *declare_constant_or_not(struct batch *b, struct block *code, const char *type,
                                            const char *name, size_t length, struct term *value)
{
    const char *storage = value->uses ? "const" : "static const";
    block_add(b, code,
              (struct statement){.kind = STATEMENT_DECLARE,
                                 .type = arena_printf(b->arena, "%s %s", storage, type),
                                 .name = name,
                                 .length = length,
                                 .value = value});
    struct term *local = term_name(b, name);
    local->uses = value->uses ? USES_INDEX : 0;
    return local;
}

static struct term *way_from_origin(struct batch *b, enum channel axis, struct term *to)
{
    return term_called(b, axis == CHANNEL_X ? "x1" : "y1",
                       as_fixed(b, length_minus(b, to, term_channel(b, axis))));
}

struct block plan_shape_vertex(struct batch *b)
{
    struct block code = {0};
    for (unsigned axis = 0; axis < 2; axis++) {
        int64_t *places = NEW(b->arena, int64_t, b->count);
        for (size_t i = 0; i < b->count; i++)
            places[i] = 2 * b->tasks[i].vertex + axis;
        block_assign(b, &code,
                     term_element(b, term_name(b, "vertices"), term_numbers(b, "place", places, 0)),
                     way_from_origin(b, CHANNEL_X + axis, term_vertex(b, CHANNEL_X + axis)));
    }
    return code;
}

static struct term *declare_vertices(struct batch *b, struct block *code)
{
    uint32_t count = batch_object(b)->vertex_count;
    struct term *list = term_zeros(b);
    for (uint32_t number = 0; number < 2 * count; number++) {
        enum channel axis = CHANNEL_X + number % 2;
        term_with(b, list,
                  number < 2 ? fixed_zero(b)
                             : way_from_origin(
                                   b, axis, term_channel(b, channel_of_vertex(axis, number / 2))));
    }
    if (count <= SHORT_STRIP_MAX || !list->uses)
        return declare_constant_or_not(b, code, "morf_fixed", "vertices", 2 * count, list);
    struct term *vertices = term_name(b, "vertices");
    block_add(b, code,
              (struct statement){.kind = STATEMENT_DECLARE,
                                 .type = "morf_fixed",
                                 .name = "vertices",
                                 .length = 2 * count});
    for (size_t axis = 0; axis < 2; axis++)
        block_assign(b, code, entry(b, vertices, axis), fixed_zero(b));
    add_vertex_loops(b, code);
    return vertices;
}

static struct term *known_path(struct batch *b, struct term *index)
{
    b->drawing->uses_paths = true;
    return term_element(b, term_global(b, "paths"), index);
}

static void set_data(const struct shaper *s, struct block *code)
{
    struct batch *b = s->batch;
    struct term *data = term_channel(b, CHANNEL_DATA), *from = term_channel(b, CHANNEL_DATA_FROM);
    if (batch_is_default(b, CHANNEL_DATA_PROGRESS)) {
        block_assign(b, code, PART(s, "path", "as", "data", "from"),
                     term_member(b, known_path(b, data), "words"));
        return;
    }
    if (batch_range(b, CHANNEL_DATA_FROM).low < 0)
        from = term_choose(b, term_compare(b, OPERATION_EQUAL, from, term_name(b, "MORF_NONE")),
                           data, from);
    block_do(b, code,
             CALL(b, "morf__shape_morph", term_address(b, s->shape),
                  term_address(b, known_path(b, from)), term_address(b, known_path(b, data)),
                  term_channel(b, CHANNEL_DATA_PROGRESS)));
}

/* Gives the name of the runtime's function that traces the outline as a path. */
static const char *set_outline(const struct shaper *s, struct block *code)
{
    struct batch *b = s->batch;
    enum object_kind kind = batch_object(b)->kind;
    if (kind == KIND_PATH) {
        set_data(s, code);
        return "morf__trace_data";
    }
    if (kind_has(kind, TRAIT_LINE)) {
        block_assign(b, code, PART(s, "path", "as", "polyline", "vertices"),
                     declare_vertices(b, code));
        block_assign(b, code, PART(s, "path", "as", "polyline", "count"),
                     term_number(b, batch_object(b)->vertex_count, 0));
        return "morf__trace_polyline";
    }
    if (kind == KIND_ARC) {
        set_unless_default(b, code, PART(s, "path", "as", "arc", "radius"), CHANNEL_RADIUS);
        set_unless_default(b, code, PART(s, "path", "as", "arc", "from"), CHANNEL_SWEEP_FROM);
        block_assign(b, code, PART(s, "path", "as", "arc", "to"),
                     term_channel(b, CHANNEL_SWEEP_TO));
        return "morf__trace_arc";
    }
    const char *member = KINDS[kind].keyword;
    set_unless_default(b, code, PART(s, "path", "as", member, "width"), CHANNEL_WIDTH);
    set_unless_default(b, code, PART(s, "path", "as", member, "height"), CHANNEL_HEIGHT);
    for (channel_id corner = 0; corner < 4 && kind == KIND_RECT; corner++)
        set_unless_default(b, code, entry(b, PART(s, "path", "as", "rect", "radii"), corner),
                           CHANNEL_RADIUS + corner);
    return kind == KIND_RECT ? "morf__trace_rect" : "morf__trace_ellipse";
}

static struct term *anchor_shift(struct batch *b, unsigned axis)
{
    struct term *anchor = term_channel(b, CHANNEL_ANCHOR_X + axis);
    if (batch_object(b)->kind != KIND_ARC)
        return term_negate(
            b, as_fixed(b, fraction_of(b, anchor, term_channel(b, CHANNEL_WIDTH + axis))));
    /* An arc is drawn about the middle of its box. */
    struct term *radius = term_channel(b, CHANNEL_RADIUS), *half = fraction_of(b, anchor, radius);
    return length_minus(b, length_minus(b, radius, half), half);
}

static struct shaper begin_shape(const struct visit *visit, struct block *code, bool as_mask)
{
    static const char *const starts[] = {[SHAPE_FLAT] = "morf__shape_at",
                                         [SHAPE_TURNED] = "morf__shape_turned",
                                         [SHAPE_IN_SPACE] = "morf__shape_in"};
    struct batch *b = visit->batch;
    struct shaper s = {b,
                       shape_facts(b->plan, batch_first(b)),
                       block_declare(b, code, "morf__shape", "shape", NULL),
                       {fixed_zero(b), fixed_zero(b)}};
    block_do(b, code,
             CALL(b, starts[s.facts.place], term_address(b, s.shape), term_pen(b),
                  visit->space ? term_address(b, visit->space) : visit->at.scale));
    for (unsigned axis = 0; axis < 2 && s.facts.anchored; axis++)
        s.shift[axis] = term_called(b, axis ? "shift_y" : "shift_x", anchor_shift(b, axis));
    if (!term_is(s.shift[0], 0) || !term_is(s.shift[1], 0))
        block_do(b, code,
                 CALL(b, "morf__shape_shift", term_address(b, s.shape), term_pen(b), s.shift[0],
                      s.shift[1]));
    const char *trace = set_outline(&s, code);
    bool fills_a_path = (as_mask || is_painted(s.facts.fill)) && !s.facts.fill.round;
    if (fills_a_path || (!as_mask && is_painted(s.facts.stroke) && !s.facts.stroke.round))
        block_assign(b, code, PART(&s, "path", "trace"), term_name(b, trace));
    if (fills_a_path)
        set_unless_default(b, code, PART(&s, "rule"), CHANNEL_RULE);
    return s;
}

static struct term *paint_call(const struct shaper *s, bool strokes)
{
    struct batch *b = s->batch;
    struct term *pen = term_pen(b), *shape = term_address(b, s->shape);
    enum object_kind kind = batch_object(b)->kind;
    if (!(strokes ? s->facts.stroke : s->facts.fill).round)
        return CALL(b, strokes ? "morf__put_path_stroke" : "morf__put_path_fill", pen, shape);
    if (kind_has(kind, TRAIT_LINE))
        return CALL(
            b, batch_object(b)->vertex_count > 2 ? "morf__put_round_strip" : "morf__put_round_line",
            pen, shape);
    if (strokes && s->facts.dashes)
        return CALL(b, "morf__put_dashed_arc", pen, shape);
    const char *function = kind == KIND_ARC               ? "morf__put_round_arc"
                           : s->facts.is_circle           ? "morf__put_round_circle"
                           : kind == KIND_ELLIPSE         ? "morf__put_round_ellipse"
                           : s->facts.place == SHAPE_FLAT ? "morf__put_round_rect"
                                                          : "morf__put_turned_rect";
    return CALL(b, function, pen, shape, term_name(b, strokes ? "MORF__STROKED" : "MORF__FILLED"));
}

/* One of the things that a morf__gradient starts with: its form, and then five numbers. */
static struct term *gradient_item(const struct shaper *s, enum channel paint,
                                  enum morf__paint_form form, size_t item)
{
    static const char *const forms[] = {"morf__linear_form", "morf__radial_form",
                                        "morf__conic_form"};
    static const enum paint_part parts[][5] = {
        {PAINT_X0, PAINT_Y0, PAINT_X1, PAINT_Y1, PAINT_FORM},
        {PAINT_X0, PAINT_Y0, PAINT_RADIUS, PAINT_X1, PAINT_Y1},
        {PAINT_X0, PAINT_Y0, PAINT_FROM, PAINT_TO, PAINT_FORM}};
    struct batch *b = s->batch;
    if (item == 0 && form == MORF__PAINT_RADIAL && paint == CHANNEL_FILL && s->facts.glows)
        return term_address(b, term_name(b, "morf__glow_form"));
    if (item == 0)
        return term_address(b, term_name(b, forms[form - MORF__PAINT_LINEAR]));
    enum paint_part part = parts[form - MORF__PAINT_LINEAR][item - 1];
    if (part == PAINT_FORM)
        return fixed_zero(b);
    /* A gradient counts from the origin, wherever the anchor puts the outline. */
    struct term *number = term_channel(b, (channel_id)paint + (channel_id)part);
    return part > PAINT_Y1 ? number : length_minus(b, number, s->shift[(part - PAINT_X0) % 2]);
}

static struct term *has_form(struct batch *b, enum channel paint, enum operation how,
                             enum morf__paint_form form)
{
    return term_compare(b, how, term_channel(b, paint + PAINT_FORM),
                        term_name(b, sort_info(SORT_PAINT).words[form]));
}

static struct term *declare_gradient(const struct shaper *s, struct block *code, enum channel paint,
                                     struct paint_facts facts)
{
    struct batch *b = s->batch;
    struct term *stops = term_zeros(b), *gradient = term_new(b, TERM_CALL, "MORF__GRADIENT");
    for (channel_id stop = 0; stop < facts.stops; stop++) {
        channel_id first = paint + PAINT_FIRST_STOP + stop * CHANNELS_PER_STOP;
        struct term *call = CALL(b, "MORF__STOP", term_channel(b, first));
        for (channel_id channel = first + 1; channel < first + CHANNELS_PER_STOP; channel++)
            term_with(b, call, term_byte(b, term_channel(b, channel)));
        term_with(b, stops, call);
    }
    stops = declare_constant_or_not(b, code, "morf__color_stop", "stops", facts.stops, stops);
    for (size_t item = 0; item < 6; item++) {
        struct term *value = NULL;
        for (enum morf__paint_form form = MORF__PAINT_LINEAR; form <= MORF__PAINT_CONIC; form++) {
            struct term *own = facts.forms >> form & 1 ? gradient_item(s, paint, form, item) : NULL;
            if (own)
                value = value
                            ? term_choose(b, has_form(b, paint, OPERATION_EQUAL, form), own, value)
                            : own;
        }
        term_with(b, gradient, value);
    }
    term_with(b, term_with(b, gradient, term_channel(b, paint + PAINT_STOPS)), stops);
    return declare_constant_or_not(b, code, "morf__gradient", "gradient", 0, gradient);
}

static void set_stroke(const struct shaper *s, struct block *code)
{
    static const struct {
        const char *member;
        channel_id channel;
    } parts[] = {{"width", CHANNEL_STROKE_WIDTH},
                 {"cap", CHANNEL_CAP},
                 {"join", CHANNEL_JOIN},
                 {"miter_limit", CHANNEL_MITER_LIMIT},
                 {"trim_from", CHANNEL_TRIM_FROM},
                 {"trim_to", CHANNEL_TRIM_TO},
                 {"trim_offset", CHANNEL_TRIM_OFFSET},
                 {"dash_count", CHANNEL_DASHES},
                 {"dash_offset", CHANNEL_DASH_OFFSET}};
    struct batch *b = s->batch;
    block_assign(b, code, PART(s, "stroke", "width"), term_channel(b, CHANNEL_STROKE_WIDTH));
    for (size_t i = 1; i < COUNT_OF(parts); i++)
        set_unless_default(b, code, PART(s, "stroke", parts[i].member), parts[i].channel);
    for (channel_id dash = 0; dash < s->facts.dashes; dash++)
        block_assign(b, code, entry(b, PART(s, "stroke", "dashes"), dash),
                     term_channel(b, CHANNEL_DASH + dash));
    if ((s->facts.dashes || s->facts.trims) && !s->facts.stroke.round)
        block_assign(b, code, PART(s, "stroke", "cut"), term_name(b, "morf__cut_stroke"));
}

static void put_paint(const struct shaper *s, struct visit *visit, enum channel paint)
{
    struct batch *b = s->batch;
    bool strokes = paint == CHANNEL_STROKE;
    struct paint_facts facts = strokes ? s->facts.stroke : s->facts.fill;
    bool may_be_plain = facts.forms >> MORF__PAINT_COLOR & 1;
    struct block code = {0};
    if (!is_painted(facts))
        return;
    if (strokes)
        set_stroke(s, &code);
    enum channel red = paint_color(paint, s->facts.has_fill);
    if (may_be_plain && red != CHANNEL_RED)
        block_assign(b, &code, term_member(b, visit->look, "color"), term_color_from(b, red));
    struct term *none = term_name(b, "NULL"), *gradient = none;
    if (facts.stops)
        gradient = term_address(b, declare_gradient(s, &code, paint, facts));
    if (facts.stops && may_be_plain)
        gradient =
            term_choose(b, has_form(b, paint, OPERATION_EQUAL, MORF__PAINT_COLOR), none, gradient);
    if (facts.stops || (strokes && s->facts.fill.stops))
        block_assign(b, &code, PART(s, "gradient"), gradient);
    block_do(b, &code, paint_call(s, strokes));
    block_if(b, &visit->code,
             facts.forms >> MORF__PAINT_OFF & 1
                 ? has_form(b, paint, OPERATION_UNEQUAL, MORF__PAINT_OFF)
                 : term_number(b, 1, 0),
             code);
}

static struct term *has_data(struct batch *b)
{
    if (!shape_facts(b->plan, batch_first(b)).has_no_data)
        return term_number(b, 1, 0);
    if (batch_is_default(b, CHANNEL_DATA))
        return term_number(b, 0, 0);
    return term_compare(b, OPERATION_UNEQUAL, term_channel(b, CHANNEL_DATA),
                        term_name(b, "MORF_NONE"));
}

/* Adds code that uses the outline, as long as there is one. */
static void add_if_outlined(struct batch *b, struct block *code, struct block uses)
{
    if (!term_is(has_data(b), 1)) {
        block_if(b, code, has_data(b), uses);
        return;
    }
    EACH (statement, uses.statements)
        block_add(b, code, *statement);
}

void put_shape(struct visit *visit, struct term *lit_space)
{
    struct batch *b = visit->batch;
    struct shape_facts facts = shape_facts(b->plan, batch_first(b));
    if ((!is_painted(facts.fill) && !is_painted(facts.stroke)) || term_is(has_data(b), 0))
        return;
    struct visit own = *visit;
    own.code = (struct block){0};
    struct shaper s = begin_shape(&own, &own.code, false);
    set_look(&own, lit_space);
    put_paint(&s, &own, CHANNEL_FILL);
    put_paint(&s, &own, CHANNEL_STROKE);
    add_if_outlined(b, &visit->code, own.code);
}

void put_mask_outline(struct visit *visit)
{
    struct batch *b = visit->batch;
    struct block code = {0};
    if (term_is(has_data(b), 0))
        return;
    struct shaper s = begin_shape(visit, &code, true);
    block_do(b, &code, paint_call(&s, false));
    add_if_outlined(b, &visit->code, code);
}
