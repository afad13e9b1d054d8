/* `fill` and `stroke`: colours and gradients. */
#include "check/shapes.h"
#include "model/shape.h"

static enum morf__paint_form form_of(const struct node *paint)
{
    return paint->kind == TOK_OFF      ? MORF__PAINT_OFF
           : paint->kind == TOK_LINEAR ? MORF__PAINT_LINEAR
           : paint->kind == TOK_RADIAL ? MORF__PAINT_RADIAL
           : paint->kind == TOK_CONIC  ? MORF__PAINT_CONIC
                                       : MORF__PAINT_COLOR;
}

/* Of a `fill` or `stroke` line, or a gradient in one. */
static bool has_see_through_color(const struct node *node)
{
    for (const struct node *part = node->children; part; part = part->next) {
        bool is_gradient = form_of(part) > MORF__PAINT_COLOR;
        if (is_gradient ? has_see_through_color(part) : is_see_through(part))
            return true;
    }
    return false;
}

void survey_shape_line(struct object *object, struct object_facts *facts, const struct node *line)
{
    object->has_fill |= line->kind == TOK_FILL;
    object->has_stroke |= line->kind == TOK_STROKE;
    if (line->kind == TOK_FILL || line->kind == TOK_STROKE) {
        object->is_shape = true;
        facts->sees_through |= has_see_through_color(line);
    }
    object->starts_blending |= object->is_shape;
    object->may_mask |= line->kind == TOK_MASK && line->children->kind != TOK_OFF;
}

static void set_color(struct draft *draft, channel_id red, const struct node *color)
{
    double rgba[4];
    read_color(draft->checker->diag, color, COLOR_PLAIN, rgba);
    for (unsigned i = 0; i < COUNT_OF(rgba); i++)
        draft_set(draft, red + i, rgba[i]);
}

/* Gives the node after the point. */
static const struct node *set_point(struct draft *draft, channel_id x, const struct node *point)
{
    draft_set(draft, x, read_number(draft->checker->diag, point->children, COORDINATE));
    draft_set(draft, x + 1, read_number(draft->checker->diag, point->children->next, COORDINATE));
    return point->next;
}

/* Gives the first stop. */
static const struct node *set_geometry(struct draft *draft, enum channel paint,
                                       const struct node *gradient)
{
    struct diag *diag = draft->checker->diag;
    const struct node *center = gradient->children,
                      *next = set_point(draft, paint + PAINT_X0, center);
    if (gradient->kind == TOK_LINEAR)
        return set_point(draft, paint + PAINT_X1, next);
    if (gradient->kind == TOK_CONIC) {
        draft_set(draft, paint + PAINT_FROM, read_angle(diag, next, ANGLE));
        draft_set(draft, paint + PAINT_TO, read_angle(diag, next->next, ANGLE));
        return next->next->next;
    }
    draft_set(draft, paint + PAINT_RADIUS,
              read_number(diag, next, (struct limits){"a radius", 0, MAX_LENGTH}));
    if (next->next->kind == TOK_FOCUS) {
        set_point(draft, paint + PAINT_X1, next->next->children);
        return next->next->next;
    }
    draft_set(draft, paint + PAINT_X1, draft->values[paint + PAINT_X0]);
    draft_set(draft, paint + PAINT_Y1, draft->values[paint + PAINT_Y0]);
    return next->next;
}

static unsigned set_stops(struct draft *draft, enum channel paint, const struct node *gradient,
                          const struct node *stop)
{
    struct diag *diag = draft->checker->diag;
    unsigned count = 0;
    for (double last = 0; stop && count < STOPS_MAX; stop = stop->next->next, count++) {
        channel_id channel = paint + PAINT_FIRST_STOP + count * CHANNELS_PER_STOP;
        double offset = read_number(diag, stop, (struct limits){"a stop's offset", 0, 1});
        if (offset < last)
            diag_warning(diag, node_location(stop),
                         "this offset is less than the one before, and counts as %g", last);
        last = offset > last ? offset : last;
        draft_set(draft, channel, last);
        set_color(draft, channel + 1, stop->next);
    }
    if (stop || count < 2)
        diag_error(diag, node_location(stop ? stop : gradient),
                   "a gradient has 2 to %d stops, each an offset and a colour", STOPS_MAX);
    return count;
}

/* Every paint sets the plain colour, so that the two always have one owner. */
static void set_paint(struct draft *draft, enum channel paint, const struct node *node)
{
    enum morf__paint_form form = form_of(node);
    enum channel red = paint_color(paint, draft->object->has_fill);
    bool is_gradient = form > MORF__PAINT_COLOR;
    draft_set(draft, paint + PAINT_FORM, form);
    draft_set(draft, paint + PAINT_STOPS,
              is_gradient ? set_stops(draft, paint, node, set_geometry(draft, paint, node)) : 0);
    if (form == MORF__PAINT_COLOR)
        set_color(draft, red, node);
    for (channel_id part = 0; part < 4 && form != MORF__PAINT_COLOR; part++)
        draft_set(draft, red + part, CHANNELS[red + part].initial);
}

void set_shape_color(struct draft *draft, const struct node *color)
{
    set_paint(draft, colored_paint(draft->object), color);
}

void read_fill(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    set_paint(draft, rule->channel, line->children);
}

void read_stroke(struct draft *draft, const struct node *line, const struct line_rule *rule)
{
    const struct node *width = line->children, *paint = width->next ? width->next : width;
    warn_if_all_is_left(draft, line);
    if (width != paint && width->kind != TOK_AS_IT_IS)
        draft_set(draft, CHANNEL_STROKE_WIDTH,
                  read_number(draft->checker->diag, width, rule->limits));
    if (paint->kind != TOK_AS_IT_IS)
        set_paint(draft, rule->channel, paint);
}
