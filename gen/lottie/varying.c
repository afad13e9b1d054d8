#include "lottie/varying.h"

#include <stdlib.h>
#include <string.h>

#include "lottie/keys.h"

/* What asking for a value costs, beside its numbers. */
enum { WORK_PER_VALUE = 24 };

enum { DEPTH_MAX = 400 };

double *numbers_extend(struct importer *importer, struct numbers *numbers, size_t count)
{
    if (!numbers->at || numbers->count + count > numbers->capacity) {
        numbers->capacity = 2 * numbers->count + count;
        importer_hold(importer, numbers->capacity * sizeof(double));
        /* Two more, so that a point can be read from any value. */
        double *moved = NEW(importer->arena, double, numbers->capacity + 2);
        if (numbers->at)
            memcpy(moved, numbers->at, numbers->count * sizeof(double));
        numbers->at = moved;
    }
    numbers->count += count;
    return numbers->at + numbers->count - count;
}

static void append(struct importer *importer, struct numbers *to, const double *values,
                   size_t count)
{
    double *room = numbers_extend(importer, to, count);
    if (count)
        memcpy(room, values, count * sizeof(double));
}

struct numbers numbers_copy(struct importer *importer, const struct numbers *numbers)
{
    struct numbers copy = {0};
    append(importer, &copy, numbers->at, numbers->count);
    return copy;
}

struct varying *varying_constant(struct importer *importer, const double *values, size_t count)
{
    struct varying *varying = NEW(importer->arena, struct varying, 1);
    importer_hold(importer, sizeof *varying);
    varying->importer = importer;
    varying->moment.tick = NAN;
    append(importer, &varying->value, values, count);
    return varying;
}

struct varying *varying_derive(varying_formula *formula, struct varying *const *inputs,
                               size_t input_count, const void *detail, size_t detail_size)
{
    struct importer *importer = inputs[0]->importer;
    struct varying *varying = varying_constant(importer, NULL, 0);
    size_t inputs_size = input_count * sizeof(struct varying *);
    importer_hold(importer, inputs_size + detail_size);
    varying->formula = formula;
    varying->inputs = memcpy(arena_alloc(importer->arena, 1, inputs_size), inputs, inputs_size);
    varying->input_count = input_count;
    if (detail)
        varying->detail = memcpy(arena_alloc(importer->arena, 1, detail_size), detail, detail_size);
    for (size_t i = 0; i < input_count; i++) {
        if (varying_moves(inputs[i]) && inputs[i]->depth >= varying->depth)
            varying->depth = inputs[i]->depth + 1;
    }
    if (varying->depth > DEPTH_MAX)
        importer_fail(importer, "has too many modifiers on one path");
    if (varying->depth && !importer->failed)
        return varying;
    varying_at(varying, (struct moment){0});
    varying->formula = NULL;
    varying->input_count = 0;
    return varying;
}

const struct numbers *varying_at(struct varying *varying, struct moment moment)
{
    /* After a fault any value will do, and the sooner the better. */
    bool is_moot = varying->importer->failed && !isnan(varying->moment.tick);
    if (varying->formula && !is_moot &&
        (varying->moment.tick != moment.tick || varying->moment.is_before != moment.is_before)) {
        varying->value.count = 0;
        varying->formula(varying, moment, &varying->value);
        varying->moment = moment;
        importer_spend(varying->importer, WORK_PER_VALUE + varying->value.count);
    }
    return &varying->value;
}

double input_number(struct varying *self, size_t input, struct moment moment)
{
    return varying_at(self->inputs[input], moment)->at[0];
}

struct xy input_point(struct varying *self, size_t input, struct moment moment)
{
    const double *values = varying_at(self->inputs[input], moment)->at;
    return (struct xy){values[0], values[1]};
}

static void scale(struct varying *self, struct moment moment, struct numbers *out)
{
    const double *offset = self->detail;
    double factor = input_number(self, 1, moment);
    const struct numbers *in = varying_at(self->inputs[0], moment);
    double *values = numbers_extend(self->importer, out, in->count);
    for (size_t i = 0; i < in->count; i++)
        values[i] = in->at[i] * factor + (offset ? *offset : 0);
}

struct varying *varying_scaled(struct varying *varying, double factor, double offset)
{
    if (factor == 1 && offset == 0)
        return varying;
    return varying_derive(scale, INPUTS(varying, CONSTANT(varying->importer, factor)), &offset,
                          sizeof offset);
}

struct varying *varying_product(struct varying *varying, struct varying *factor)
{
    return DERIVE(scale, varying, factor);
}

static void map_point(struct varying *self, struct moment moment, struct numbers *out)
{
    const struct matrix *matrix = self->detail;
    struct xy point = matrix_apply(*matrix, input_point(self, 0, moment));
    append(self->importer, out, (const double[]){point.x, point.y}, 2);
}

struct varying *varying_mapped(struct varying *point, struct matrix matrix)
{
    struct varying *mapped = varying_derive(map_point, INPUTS(point), &matrix, sizeof matrix);
    mapped->route = point->route;
    mapped->route_matrix = matrix_times(matrix_unmoved(matrix), point->route_matrix);
    return mapped;
}

static void pick(struct varying *self, struct moment moment, struct numbers *out)
{
    const size_t *index = self->detail;
    append(self->importer, out, varying_at(self->inputs[0], moment)->at + *index, 1);
}

struct varying *varying_part(struct varying *varying, size_t index)
{
    return varying_derive(pick, INPUTS(varying), &index, sizeof index);
}

static void join(struct varying *self, struct moment moment, struct numbers *out)
{
    for (size_t i = 0; i < self->input_count && (i < 16 || !self->importer->failed); i++) {
        const struct numbers *part = varying_at(self->inputs[i], moment);
        append(self->importer, out, part->at, part->count);
    }
}

struct varying *varying_joined(struct varying *const *parts, size_t count)
{
    return count == 1 ? parts[0] : varying_derive(join, parts, count, NULL, 0);
}

static void gather(struct varying *varying, struct key_ticks *timeline)
{
    struct importer *importer = varying->importer;
    if (varying->visit == importer->visit)
        return;
    varying->visit = importer->visit;
    importer_spend(importer, WORK_PER_VALUE);
    if (varying->keys && importer_hold(importer, 32 * varying->keys->ticks.count)) {
        *APPEND(importer->arena, timeline->sources) = varying->keys;
        EACH (tick, varying->keys->ticks)
            *APPEND(importer->arena, timeline->ticks) = *tick;
        EACH (tick, varying->keys->bends)
            *APPEND(importer->arena, timeline->bends) = *tick;
    }
    for (size_t i = 0; i < varying->input_count; i++)
        gather(varying->inputs[i], timeline);
}

static int compare_ticks(const void *a, const void *b)
{
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

/* Drops repeats, too. */
static void sort_ticks(tick_list *ticks)
{
    if (!ticks->count)
        return;
    qsort(ticks->at, ticks->count, sizeof(uint32_t), compare_ticks);
    size_t kept = 1;
    EACH (tick, *ticks) {
        if (*tick != ticks->at[kept - 1])
            ticks->at[kept++] = *tick;
    }
    ticks->count = kept;
}

struct key_ticks varying_timeline(struct varying *varying)
{
    struct importer *importer = varying->importer;
    struct key_ticks timeline = {0};
    importer->visit++;
    *APPEND(importer->arena, timeline.ticks) = 0;
    *APPEND(importer->arena, timeline.ticks) = importer->duration;
    gather(varying, &timeline);
    sort_ticks(&timeline.ticks);
    sort_ticks(&timeline.bends);
    return timeline;
}

static double largest(const struct numbers *numbers, double peak)
{
    for (size_t i = 0; i < numbers->count; i++)
        peak = fmax(peak, fabs(numbers->at[i]));
    return peak;
}

double varying_peak(struct varying *varying)
{
    enum { PARTS = 4 };
    if (!varying_moves(varying))
        return largest(&varying->value, 0);
    struct key_ticks timeline = varying_timeline(varying);
    double peak = 0;
    for (size_t i = 1; i < timeline.ticks.count && !varying->importer->failed; i++) {
        double from = timeline.ticks.at[i - 1], span = timeline.ticks.at[i] - from;
        for (int part = 0; part <= PARTS; part++) {
            struct moment moment = {from + span * part / PARTS, part == PARTS};
            peak = largest(varying_at(varying, moment), peak);
        }
    }
    return peak;
}

bool varying_is(const struct varying *varying, double value)
{
    for (size_t i = 0; i < varying->value.count; i++) {
        if (fabs(varying->value.at[i] - value) > 1e-5)
            return false;
    }
    return !varying_moves(varying);
}
