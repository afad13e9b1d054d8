#include "lottie/paints.h"

#include <stdlib.h>
#include <string.h>

enum { STOPS_MAX = 16, STOPS_READ_MAX = 256 };

#define FOCUS_MAX 0.99

static bool swap_color(struct importer *importer, double *color)
{
    const struct lottie_request *request = importer->request;
    EACH (swap, request->swaps) {
        /* Exporters round to as few as two decimals. */
        size_t near = 0;
        while (near < COLOR_ALPHA && fabs(color[near] - swap->from[near]) < 1.3)
            near++;
        if (near == COLOR_ALPHA) {
            memcpy(color, swap->to, sizeof swap->to);
            importer->swaps_used[swap - request->swaps.at] = true;
            return true;
        }
    }
    return false;
}

static double number_in(const json_t *list, size_t index)
{
    return lottie_number(json_array_get(list, index), 0);
}

/* Old exporters count to 255, and later ones to 1. */
static double channel_unit(const json_t *list, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (number_in(list, i) >= 2)
            return 1;
    }
    return 255;
}

/* Players ignore a colour's fourth number. */
static void read_channels(const json_t *list, size_t first, double unit, double *color)
{
    for (size_t i = 0; i < COLOR_ALPHA; i++)
        color[i] = held_within(number_in(list, first + i) * unit, 0, 255);
    color[COLOR_ALPHA] = 255;
}

static void read_color(struct importer *importer, const json_t *value, const json_t *owner,
                       struct numbers *out)
{
    (void)owner;
    double *color = numbers_extend(importer, out, COLOR_NUMBERS);
    /* Some later files have an alpha of 255 beside channels that count to 1. */
    read_channels(value, 0, channel_unit(value, importer->is_old ? COLOR_NUMBERS : COLOR_ALPHA),
                  color);
    swap_color(importer, color);
}

struct stop {
    double offset, color[COLOR_NUMBERS];
};

static bool is_halfway(const struct stop *stop)
{
    for (size_t i = 0; i < COLOR_ALPHA; i++) {
        if (fabs(stop[-1].color[i] + stop[1].color[i] - 2 * stop->color[i]) > 2)
            return false;
    }
    return true;
}

/* After Effects puts a stop of the mean colour between each two of the designer's. */
static void swap_stops(struct importer *importer, struct stop *stops, size_t count)
{
    bool follows[STOPS_READ_MAX] = {0};
    for (size_t i = 1; i + 1 < count; i += 2)
        follows[i] = is_halfway(&stops[i]);
    for (size_t i = 0; i < count; i++)
        follows[i] &= !swap_color(importer, stops[i].color);
    for (size_t i = 1; i + 1 < count && importer->request->swaps.count; i++) {
        for (size_t k = 0; follows[i] && k < COLOR_NUMBERS; k++)
            stops[i].color[k] = (stops[i - 1].color[k] + stops[i + 1].color[k]) / 2;
    }
}

/* Gives the number of colour stops, those, and then the opacity stops. */
static void read_ramps(struct importer *importer, const json_t *value, const json_t *owner,
                       struct numbers *out)
{
    size_t size = json_array_size(value), room = size / 4;
    size_t colors = (size_t)held_within(lottie_field(owner, "p", (double)room), 0, (double)room);
    size_t count = colors + (size - 4 * colors) / 2;
    if (count > STOPS_READ_MAX) {
        importer_fail(importer, "has a gradient with more than the limit of %d stops",
                      STOPS_READ_MAX);
        count = colors = 0;
    }
    *numbers_extend(importer, out, 1) = (double)colors;
    struct stop *stops = (struct stop *)numbers_extend(importer, out, count * STOP_NUMBERS);
    double unit = channel_unit(value, 4 * colors);
    for (size_t i = 0; i < count; i++) {
        size_t at = i < colors ? 4 * i : 2 * colors + 2 * i;
        double least = i && i != colors ? stops[i - 1].offset : 0;
        stops[i] = (struct stop){held_within(number_in(value, at), least, 1), {0}};
        if (i < colors)
            read_channels(value, at + 1, unit, stops[i].color);
        else
            stops[i].color[COLOR_ALPHA] = held_within(number_in(value, at + 1) * 255, 0, 255);
    }
    swap_stops(importer, stops, colors);
}

struct ramp {
    const struct stop *stops;
    size_t count, next;
};

static double next_offset(const struct ramp *ramp)
{
    return ramp->next < ramp->count ? ramp->stops[ramp->next].offset : HUGE_VAL;
}

static struct stop stop_between(const struct stop *from, const struct stop *to, double offset)
{
    struct stop stop = {offset, {0}};
    double share = held_within((offset - from->offset) / (to->offset - from->offset), 0, 1);
    for (size_t i = 0; i < COLOR_NUMBERS; i++)
        stop.color[i] = from->color[i] + (to->color[i] - from->color[i]) * share;
    return stop;
}

/* The ramp at an offset that is not past its next stop. */
static struct stop advance_ramp(struct ramp *ramp, double offset)
{
    if (!ramp->count)
        return (struct stop){offset, {0, 0, 0, 255}};
    if (next_offset(ramp) <= offset)
        return ramp->stops[ramp->next++];
    return stop_between(&ramp->stops[ramp->next ? ramp->next - 1 : 0],
                        &ramp->stops[ramp->next - (ramp->next == ramp->count)], offset);
}

/* How far the colour at a stop would change without it. */
static double importance(const struct stop *stop)
{
    struct stop without = stop_between(stop - 1, stop + 1, stop->offset);
    double most = 0;
    for (size_t i = 0; i < COLOR_NUMBERS; i++)
        most = fmax(most, fabs(without.color[i] - stop->color[i]));
    return most;
}

static size_t thin_out(struct stop *stops, size_t count, double negligible)
{
    while (count > 2) {
        size_t least = 1;
        for (size_t i = 2; i + 1 < count; i++)
            least = importance(&stops[i]) < importance(&stops[least]) ? i : least;
        if (count <= STOPS_MAX && importance(&stops[least]) >= negligible)
            break;
        memmove(stops + least, stops + least + 1, (--count - least) * sizeof *stops);
    }
    return count;
}

/* Lottie has a ramp for colour and one for opacity; a script has one for both. */
static void merge_ramps(struct varying *self, struct moment moment, struct numbers *out)
{
    const struct numbers *in = varying_at(self->inputs[0], moment);
    const struct stop *given = (const struct stop *)(in->at + 1);
    size_t all = in->count / STOP_NUMBERS, count = 0;
    struct ramp colors = {given, (size_t)held_within(round(in->at[0]), 0, (double)all), 0};
    struct ramp alphas = {given + colors.count, all - colors.count, 0};
    struct stop stops[STOPS_READ_MAX + 2];
    while (count < 2 ||
           (count < all && (colors.next < colors.count || alphas.next < alphas.count))) {
        double offset = fmin(fmin(next_offset(&colors), next_offset(&alphas)), 1);
        stops[count] = advance_ramp(&colors, offset);
        stops[count++].color[COLOR_ALPHA] *= advance_ramp(&alphas, offset).color[COLOR_ALPHA] / 255;
    }
    /* Paints morph only while they keep their number of stops. */
    count = thin_out(stops, count, varying_moves(self->inputs[0]) ? 0 : 0.6);
    importer_spend(self->importer, 8 * all * all);
    memcpy(numbers_extend(self->importer, out, count * STOP_NUMBERS), stops, count * sizeof *stops);
}

struct gradient_form {
    struct matrix matrix;
    bool is_radial;
};

static void place_gradient(struct varying *self, struct moment moment, struct numbers *out)
{
    const struct gradient_form *form = self->detail;
    struct xy start = input_point(self, 0, moment), end = input_point(self, 1, moment);
    struct xy origin = input_point(self, 4, moment);
    double radius = xy_distance(start, end) * matrix_size(form->matrix);
    if (form->is_radial) {
        struct xy way = matrix_apply(matrix_turn(input_number(self, 3, moment)),
                                     (struct xy){end.x - start.x, end.y - start.y});
        end = xy_mix(start, xy_add(start, way),
                     held_within(input_number(self, 2, moment), -FOCUS_MAX, FOCUS_MAX));
    }
    struct matrix matrix = matrix_times(matrix_move(-origin.x, -origin.y), form->matrix);
    start = matrix_apply(matrix, start);
    end = matrix_apply(matrix, end);
    const double numbers[] = {start.x, start.y, end.x, end.y, form->is_radial ? radius : -1};
    memcpy(numbers_extend(self->importer, out, GRADIENT_STOPS), numbers, sizeof numbers);
}

bool style_has_gradient(const json_t *style)
{
    return lottie_is(style, "gf") || lottie_is(style, "gs");
}

struct varying *paint_read(const struct clock *clock, const json_t *style, struct matrix matrix,
                           struct varying *origin)
{
    if (!style_has_gradient(style))
        return read_property(clock, style, "c", read_color);
    struct gradient_form form = {matrix, lottie_field(style, "t", 1) == 2};
    struct varying *place = varying_derive(
        place_gradient,
        INPUTS(read_point(clock, style, "s", 0), read_point(clock, style, "e", 0),
               read_percent(clock, style, "h", 0), read_scalar(clock, style, "a", 0), origin),
        &form, sizeof form);
    struct varying *ramps = read_property(clock, json_object_get(style, "g"), "k", read_ramps);
    return varying_joined(INPUTS(place, DERIVE(merge_ramps, ramps)));
}

struct varying *paint_of_solid(struct importer *importer, const json_t *layer)
{
    const char *text = lottie_text(layer, "sc");
    text += *text == '#';
    size_t digits = strspn(text, "0123456789abcdefABCDEF"), each = digits < 6 ? 1 : 2;
    double color[] = {0, 0, 0, 255};
    for (size_t i = 0; i < COLOR_ALPHA && digits >= COLOR_ALPHA; i++) {
        const char pair[] = {text[i * each], text[i * each + each - 1], 0};
        color[i] = (double)strtoul(pair, NULL, 16);
    }
    swap_color(importer, color);
    return varying_constant(importer, color, COLOR_NUMBERS);
}

static void fade(struct varying *self, struct moment moment, struct numbers *out)
{
    const struct numbers *in = varying_at(self->inputs[0], moment);
    double *paint =
        memcpy(numbers_extend(self->importer, out, in->count), in->at, in->count * sizeof(double));
    size_t alpha = in->count == COLOR_NUMBERS ? COLOR_ALPHA : GRADIENT_STOPS + 1 + COLOR_ALPHA;
    for (; alpha < in->count; alpha += STOP_NUMBERS)
        paint[alpha] *= *(const double *)self->detail;
}

struct varying *paint_faded(struct varying *paint, double opacity)
{
    opacity = held_within(opacity, 0, 1);
    return varying_derive(fade, INPUTS(paint), &opacity, sizeof opacity);
}
