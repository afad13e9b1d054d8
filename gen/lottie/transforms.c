/* The transforms of layers, groups and repeaters. Only their parts that change get elements. */
#include <string.h>

#include "lottie/scene.h"

#define EXACT 1e-4
#define SKEW_MAX 85
/* Beyond this, a scale's peak goes into the numbers below it, which are then precise enough. */
#define SCALE_PEAK_MAX 8

/* The direction of travel. Before and after its keys, a layer faces as it does at their ends. */
static void find_heading(struct varying *self, struct moment moment, struct numbers *out)
{
    const double step = 0.05, *moving = self->detail;
    double tick = held_within(moment.tick - (moment.is_before ? step : 0), moving[0],
                              fmax(moving[0], moving[1] - step));
    struct xy from = input_point(self, 0, (struct moment){tick, false});
    struct xy to = input_point(self, 0, (struct moment){tick + step, true});
    double heading = xy_distance(from, to) > 0 ? atan2(to.y - from.y, to.x - from.x) : 0;
    *numbers_extend(self->importer, out, 1) =
        input_number(self, 1, moment) + heading / RADIANS_PER_DEGREE;
}

static struct varying *oriented(struct varying *position, struct varying *angle)
{
    struct key_ticks timeline = varying_timeline(position);
    double moving[] = {HUGE_VAL, 0};
    for (size_t i = 1; i < timeline.ticks.count; i++) {
        double start = timeline.ticks.at[i - 1];
        EACH (keys, timeline.sources) {
            if (key_in_force(*keys, start + 0.5)) {
                moving[0] = fmin(moving[0], start);
                moving[1] = timeline.ticks.at[i];
            }
        }
    }
    return moving[1] > 0
               ? varying_derive(find_heading, INPUTS(position, angle), moving, sizeof moving)
               : angle;
}

static void hold_skew(struct varying *self, struct moment moment, struct numbers *out)
{
    *numbers_extend(self->importer, out, 1) =
        held_within(-input_number(self, 0, moment), -SKEW_MAX, SKEW_MAX);
}

struct transform transform_read(const struct clock *clock, const json_t *json, bool orients)
{
    struct transform transform = {
        .position = read_point(clock, json, "p", 0),
        .angle = read_scalar(clock, json, json_object_get(json, "r") ? "r" : "rz", 0),
        .skew = DERIVE(hold_skew, read_scalar(clock, json, "sk", 0)),
        .skew_axis = read_scalar(clock, json, "sa", 0),
        .scale = varying_scaled(read_point(clock, json, "s", 100), 0.01, 0),
        .anchor = read_point(clock, json, "a", 0)};
    if (orients)
        transform.angle = oriented(transform.position, transform.angle);
    return transform;
}

static void place_copy(struct varying *self, struct moment moment, struct numbers *out)
{
    struct xy step = input_point(self, 0, moment), anchor = input_point(self, 1, moment);
    double steps = input_number(self, 2, moment), *place = numbers_extend(self->importer, out, 2);
    place[0] = anchor.x + step.x * steps;
    place[1] = anchor.y + step.y * steps;
}

/* A negative scale mirrors every other copy. */
static double power(double base, double exponent)
{
    double size = held_within(pow(fabs(base), exponent), 0, 1e4);
    return base < 0 && fmod(round(exponent), 2) != 0 ? -size : size;
}

static void scale_copy(struct varying *self, struct moment moment, struct numbers *out)
{
    struct xy step = input_point(self, 0, moment);
    double steps = input_number(self, 1, moment), *scale = numbers_extend(self->importer, out, 2);
    scale[0] = power(step.x, steps);
    scale[1] = power(step.y, steps);
}

struct transform transform_of_copy(const struct transform *step, struct varying *steps)
{
    struct varying *zero = CONSTANT(steps->importer, 0);
    return (struct transform){.position = DERIVE(place_copy, step->position, step->anchor, steps),
                              .angle = varying_product(step->angle, steps),
                              .skew = zero,
                              .skew_axis = zero,
                              .scale = DERIVE(scale_copy, step->scale, steps),
                              .anchor = step->anchor};
}

static void multiply_out(struct varying *self, struct moment moment, struct numbers *out)
{
    struct xy position = input_point(self, 0, moment), scale = input_point(self, 4, moment);
    struct xy anchor = input_point(self, 5, moment);
    double axis = input_number(self, 3, moment);
    const struct matrix factors[] = {matrix_turn(input_number(self, 1, moment) - axis),
                                     matrix_skew(input_number(self, 2, moment)), matrix_turn(axis),
                                     matrix_scale(scale.x, scale.y),
                                     matrix_move(-anchor.x, -anchor.y)};
    struct matrix matrix = matrix_move(position.x, position.y);
    for (size_t i = 0; i < COUNT_OF(factors); i++)
        matrix = matrix_times(matrix, factors[i]);
    memcpy(numbers_extend(self->importer, out, 6), &matrix, sizeof matrix);
}

struct varying *transform_matrix(const struct transform *transform)
{
    return DERIVE(multiply_out, transform->position, transform->angle, transform->skew,
                  transform->skew_axis, transform->scale, transform->anchor);
}

static void apply(struct site *site, struct matrix matrix)
{
    site->matrix = matrix_times(site->matrix, matrix);
}

/* Enters a group at the site's origin, which has this aspect. */
static void enter_with(struct site *site, enum aspect aspect, struct varying *varying)
{
    struct element *group = enter_group(varying->importer, site);
    if (site->matrix.x != 0 || site->matrix.y != 0)
        group->aspects[ASPECT_AT] = CONSTANT(varying->importer, site->matrix.x, site->matrix.y);
    group->aspects[aspect] = varying;
    site->matrix = matrix_unmoved(site->matrix);
}

static void translate(struct site *site, struct varying *by)
{
    if (varying_moves(by))
        enter_with(site, ASPECT_AT, varying_mapped(by, site->matrix));
    else
        apply(site, matrix_move(by->value.at[0], by->value.at[1]));
}

static void rotate(struct site *site, struct varying *degrees)
{
    if (!varying_moves(degrees)) {
        apply(site, matrix_turn(degrees->value.at[0]));
        return;
    }
    if (!matrix_keeps_shape(site->matrix, EXACT))
        site_settle(degrees->importer, site);
    double so_far = atan2(site->matrix.yx, site->matrix.xx) / RADIANS_PER_DEGREE;
    double way = matrix_determinant(site->matrix) < 0 ? -1 : 1;
    enter_with(site, ASPECT_ANGLE, varying_scaled(degrees, way, so_far));
    site->matrix = matrix_times(matrix_turn(-so_far), site->matrix);
}

static void skew(struct site *site, struct varying *degrees, struct varying *axis)
{
    if (varying_is(degrees, 0))
        return;
    rotate(site, varying_scaled(axis, -1, 0));
    if (varying_moves(degrees)) {
        site_settle(degrees->importer, site);
        enter_with(site, ASPECT_SKEW, degrees);
    } else {
        apply(site, matrix_skew(degrees->value.at[0]));
    }
    rotate(site, axis);
}

static void scale(struct site *site, struct varying *by)
{
    if (!varying_moves(by)) {
        apply(site, matrix_scale(by->value.at[0], by->value.at[1]));
        return;
    }
    double peak = varying_peak(by), moved = peak > SCALE_PEAK_MAX ? peak : 1;
    by = varying_scaled(by, 1 / moved, 0);
    if (varying_peak(varying_mapped(by, (struct matrix){.xx = 1, .xy = -1})) < EXACT) {
        enter_with(site, ASPECT_MAGNI, varying_part(by, 0));
    } else {
        if (!matrix_is_upright(site->matrix))
            site_settle(by->importer, site);
        enter_with(site, ASPECT_STRETCH, by);
    }
    apply(site, matrix_scale(moved, moved));
    site->zoom *= peak / moved;
}

void site_transform(struct site *site, const struct transform *transform)
{
    translate(site, transform->position);
    rotate(site, transform->angle);
    skew(site, transform->skew, transform->skew_axis);
    scale(site, transform->scale);
    translate(site, varying_mapped(transform->anchor, matrix_scale(-1, -1)));
}
