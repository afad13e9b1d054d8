#include "lottie/fit.h"

#include <string.h>

#include "lottie/paints.h"

enum { PROBES = 14, HINTS_MAX = 8 };

/* In pixels on screen. */
#define PIXEL_TOLERANCE 0.04
/* These two are of the distance travelled. */
#define USUAL_EASE_ERROR 0.001
#define TRAVEL_TOLERANCE 0.0003
/* A script's angles go to 8 turns either way. */
#define DEGREES_MAX 2870
#define DEGREES_AT_ONCE 2500

struct fitter {
    const struct fit_request *request;
    struct importer *importer;
    struct key_ticks timeline;
    size_t bends_passed;
    struct strides strides;
    struct numbers pose;  /* as the strides leave it */
    double turned_back;   /* degrees that have been taken off an angle */
    struct numbers start; /* of the span in hand, as are the rest */
    struct numbers end;
    struct period span;
};

static double tolerance(const struct fitter *fitter, size_t index, size_t count)
{
    double length = PIXEL_TOLERANCE / fmax(fitter->request->zoom, 0.1);
    /* What turns or grows is taken to reach half across the picture. */
    double fraction = 2 * PIXEL_TOLERANCE / fmax(fitter->importer->width, fitter->importer->height);
    switch (fitter->request->aspect) {
    case ASPECT_ANGLE:
    case ASPECT_SKEW:
        return fraction / RADIANS_PER_DEGREE;
    case ASPECT_STRETCH:
    case ASPECT_MAGNI:
        return fraction;
    case ASPECT_TRIM_FROM:
    case ASPECT_TRIM_TO:
    case ASPECT_TRIM_OFFSET:
        return fraction / 2;
    case ASPECT_OPACITY:
    case ASPECT_VISIBLE:
        return 0.004;
    case ASPECT_FILL:
    case ASPECT_STROKE:
        if (count != COLOR_NUMBERS && index < GRADIENT_STOPS)
            return 4 * length;
        return count != COLOR_NUMBERS && (index - GRADIENT_STOPS) % STOP_NUMBERS == 0 ? 0.002 : 1;
    case ASPECT_DATA:
        return index % VERTEX_NUMBERS ? 2 * length : 1e-9;
    default:
        return length;
    }
}

/* Whether a value is near the point at `share` of the way between two others. */
static bool is_on_the_way(const struct fitter *fitter, const struct numbers *value,
                          const struct numbers *from, const struct numbers *to, double share)
{
    if (value->count != from->count || value->count != to->count)
        return false;
    importer_spend(fitter->importer, value->count);
    for (size_t i = 0; i < value->count; i++) {
        double travel = to->at[i] - from->at[i];
        double error = fabs(from->at[i] + travel * share - value->at[i]);
        if (error > 1e-9 &&
            error > tolerance(fitter, i, value->count) + fabs(travel) * TRAVEL_TOLERANCE)
            return false;
    }
    return true;
}

static bool are_near(const struct fitter *fitter, const struct numbers *a, const struct numbers *b)
{
    return is_on_the_way(fitter, a, b, b, 0);
}

static void sample(struct fitter *fitter, struct moment moment, struct numbers *into)
{
    const struct numbers *value = varying_at(fitter->request->varying, moment);
    into->count = 0;
    memcpy(numbers_extend(fitter->importer, into, value->count), value->at,
           value->count * sizeof(double));
}

static bool can_morph(const struct fitter *fitter)
{
    const struct numbers *start = &fitter->start, *end = &fitter->end;
    enum aspect aspect = fitter->request->aspect;
    if (start->count != end->count)
        return false;
    for (size_t i = 0; aspect == ASPECT_DATA && i < start->count; i += VERTEX_NUMBERS) {
        if (start->at[i] != end->at[i])
            return false;
    }
    if (aspect == ASPECT_VISIBLE)
        return start->at[0] == end->at[0];
    return aspect != ASPECT_ANGLE || fabs(end->at[0] - start->at[0]) <= DEGREES_AT_ONCE;
}

static struct xy point_of(const struct numbers *value)
{
    return (struct xy){value->at[0], value->at[1]};
}

/* Whether a morph over the span stays near the varying. */
static bool fits(struct fitter *fitter, const struct stride *morf)
{
    uint32_t ticks = fitter->span.to - fitter->span.from;
    struct xy from = point_of(&fitter->start), to = point_of(&fitter->end);
    struct ruler route;
    if (!can_morph(fitter))
        return false;
    if (morf->has_via)
        ruler_measure(&route, (struct cubic){{from, xy_add(from, morf->via[0]),
                                              xy_add(to, morf->via[1]), to}});
    double last = 0;
    for (int probe = 1; probe <= PROBES; probe++) {
        /* Closer together towards the ends, and so never in step with anything that repeats. */
        double tick = round(ticks * (1 - cos(M_PI * probe / (PROBES + 1))) / 2);
        if (tick == last || tick == ticks)
            continue;
        last = tick;
        double share = easing_at(morf->easing, tick / ticks);
        const struct numbers *value =
            varying_at(fitter->request->varying, (struct moment){fitter->span.from + tick, false});
        bool is_near =
            morf->has_via
                ? xy_distance(ruler_point(&route, held_within(share, 0, 1)), point_of(value)) <=
                      tolerance(fitter, 0, 2) + route.lengths[RULER_CHORDS] * TRAVEL_TOLERANCE
                : is_on_the_way(fitter, value, &fitter->start, &fitter->end, share);
        if (!is_near)
            return false;
    }
    return true;
}

static void add_stride(struct fitter *fitter, struct stride stride, const struct numbers *pose)
{
    importer_hold(fitter->importer, 3 * sizeof stride);
    fitter->pose = numbers_copy(fitter->importer, pose);
    stride.pose = fitter->pose;
    if (fitter->turned_back != 0)
        stride.pose = CONSTANT(fitter->importer, point_of(pose).x - fitter->turned_back)->value;
    *APPEND(fitter->importer->arena, fitter->strides.list) = stride;
}

static struct stride *last_stride(const struct fitter *fitter)
{
    return &fitter->strides.list.at[fitter->strides.list.count - 1];
}

static void add_wait(struct fitter *fitter, uint32_t ticks)
{
    if (ticks && last_stride(fitter)->kind != STRIDE_WAIT)
        *APPEND(fitter->importer->arena, fitter->strides.list) =
            (struct stride){.kind = STRIDE_WAIT, .pose = fitter->pose};
    last_stride(fitter)->ticks += ticks;
}

static bool is_out_of_turns(const struct fitter *fitter, const struct numbers *pose)
{
    return fitter->request->aspect == ASPECT_ANGLE &&
           fabs(pose->at[0] - fitter->turned_back) > DEGREES_MAX;
}

static void add_set(struct fitter *fitter, const struct numbers *pose, bool unwinds)
{
    if (unwinds || is_out_of_turns(fitter, pose))
        fitter->turned_back = 360 * trunc(pose->at[0] / 360);
    if (fitter->strides.list.count && last_stride(fitter)->kind == STRIDE_SET)
        fitter->strides.list.count--;
    add_stride(fitter, (struct stride){.kind = STRIDE_SET}, pose);
}

static void arrive_at(struct fitter *fitter, const struct numbers *pose)
{
    if (!are_near(fitter, pose, &fitter->pose))
        add_set(fitter, pose, false);
}

static bool needs_fine_ease(const struct fitter *fitter)
{
    enum aspect aspect = fitter->request->aspect;
    for (size_t i = 0; aspect <= ASPECT_DATA && i < fitter->end.count; i++) {
        double travel = fabs(fitter->end.at[i] - fitter->start.at[i]);
        if (travel * USUAL_EASE_ERROR > 2 * tolerance(fitter, i, fitter->end.count))
            return true;
    }
    return false;
}

static void add_morf(struct fitter *fitter, struct stride morf)
{
    morf.kind = STRIDE_MORF;
    morf.is_fine = needs_fine_ease(fitter);
    morf.ticks = fitter->span.to - fitter->span.from;
    if (!morf.has_via && are_near(fitter, &fitter->end, &fitter->pose)) {
        add_wait(fitter, morf.ticks);
        return;
    }
    if (is_out_of_turns(fitter, &fitter->end))
        add_set(fitter, &fitter->start, true);
    add_stride(fitter, morf, &fitter->end);
}

static bool try_morf(struct fitter *fitter, struct stride morf)
{
    if (!fits(fitter, &morf))
        return false;
    add_morf(fitter, morf);
    return true;
}

/* The whole of an ease comes first, since that is more likely to be shared. */
static bool try_easing(struct fitter *fitter, struct stride morf, struct easing easing, double from,
                       double to)
{
    morf.easing = easing;
    if ((to - from > 0.98 || easing_is_linear(easing)) && easing_is_writable(easing) &&
        try_morf(fitter, morf))
        return true;
    morf.easing = easing_part(easing, from, to);
    return !easing_is_linear(easing) && easing_is_writable(morf.easing) && try_morf(fitter, morf);
}

static struct stride route_part(const struct key *key, struct matrix matrix, double from, double to)
{
    const struct ruler *route = key->route;
    double length = route->lengths[RULER_CHORDS];
    struct cubic part =
        cubic_part(&route->cubic, ruler_find(route, length * easing_at(key->easings[0], from)),
                   ruler_find(route, length * easing_at(key->easings[0], to)));
    struct stride morf = {.has_via = true};
    for (size_t end = 0; end < 2; end++) {
        struct xy handle = part.points[1 + end], point = part.points[3 * end];
        morf.via[end] = matrix_apply(matrix, (struct xy){handle.x - point.x, handle.y - point.y});
    }
    return morf;
}

/* Tries the part of a key's ease and curve that the span covers. */
static bool try_key(struct fitter *fitter, const struct keyframes *keys, const struct key *key)
{
    double from = key_progress(keys, key, (struct moment){fitter->span.from, false});
    double to = key_progress(keys, key, (struct moment){fitter->span.to, true});
    for (size_t axis = 0; axis < (keys->is_point ? EASED_AXES : 1); axis++) {
        if (try_easing(fitter, (struct stride){0}, key->easings[axis], from, to))
            return true;
    }
    const struct varying *varying = fitter->request->varying;
    return key->route && varying->route == keys && fitter->request->aspect == ASPECT_AT &&
           try_easing(fitter, route_part(key, varying->route_matrix, from, to), key->easings[0],
                      from, to);
}

static bool is_straight_to(struct fitter *fitter, uint32_t tick)
{
    fitter->span.to = tick;
    sample(fitter, (struct moment){tick, true}, &fitter->end);
    return fits(fitter, &(struct stride){0});
}

static void begin_span(struct fitter *fitter, uint32_t tick)
{
    fitter->span.from = tick;
    sample(fitter, (struct moment){tick, false}, &fitter->start);
    arrive_at(fitter, &fitter->start);
}

/* Each morph is about as long as it can be: the search starts from the length of the last. */
static void approximate(struct fitter *fitter, struct period span)
{
    fitter->strides.is_approximate = true;
    for (uint32_t length = 8; span.from < span.to && !fitter->importer->failed;
         span.from += length) {
        begin_span(fitter, span.from);
        uint32_t good = 0, bad = span.to - span.from + 1;
        while (bad - good > 1 + good / 8) {
            length = length > good && length < bad ? length : (good + bad) / 2;
            *(is_straight_to(fitter, span.from + length) ? &good : &bad) = length;
            length = 2 * good;
        }
        length = good ? good : 1;
        if (is_straight_to(fitter, span.from + length))
            add_morf(fitter, (struct stride){0});
        else
            add_wait(fitter, length);
    }
}

static bool try_one_morf(struct fitter *fitter, struct period span)
{
    begin_span(fitter, span.from);
    if (is_straight_to(fitter, span.to)) {
        add_morf(fitter, (struct stride){0});
        return true;
    }
    size_t tried = 0;
    EACH (keys, fitter->timeline.sources) {
        if (!importer_spend(fitter->importer, 16) || tried == HINTS_MAX)
            break;
        const struct key *key = key_in_force(*keys, (span.from + span.to) / 2.0);
        tried += key != NULL;
        if (key && try_key(fitter, *keys, key))
            return true;
    }
    return false;
}

static uint32_t next_bend(struct fitter *fitter, uint32_t tick)
{
    const tick_list *bends = &fitter->timeline.bends;
    uint32_t change = next_change_of_pace(fitter->importer, tick);
    while (fitter->bends_passed < bends->count && bends->at[fitter->bends_passed] <= tick)
        fitter->bends_passed++;
    return fitter->bends_passed < bends->count && bends->at[fitter->bends_passed] < change
               ? bends->at[fitter->bends_passed]
               : change;
}

/* Slow motion passes over a bend unharmed, so the span is cut there only if it must be. */
static void fit_span(struct fitter *fitter, struct period span)
{
    if (try_one_morf(fitter, span))
        return;
    for (struct period part = {0, span.from}; part.to < span.to && !fitter->importer->failed;) {
        uint32_t bend = next_bend(fitter, part.to);
        part = (struct period){part.to, bend < span.to ? bend : span.to};
        if ((part.from == span.from && part.to == span.to) || !try_one_morf(fitter, part))
            approximate(fitter, part);
    }
}

static uint32_t tick_within(uint32_t tick, struct period period)
{
    return tick < period.from ? period.from : tick > period.to ? period.to : tick;
}

struct strides fit_strides(const struct fit_request *request, struct period period)
{
    struct fitter fitter = {.request = request,
                            .importer = request->varying->importer,
                            .timeline = varying_timeline(request->varying)};
    const uint32_t *ticks = fitter.timeline.ticks.at;
    /* Spans that are only partly shown stay whole, and so keep their eases. */
    size_t first = 0, last = fitter.timeline.ticks.count - 1;
    while (first + 1 < last && ticks[first + 1] <= request->shown.from)
        first++;
    while (last > first + 1 && ticks[last - 1] >= request->shown.to)
        last--;
    uint32_t start = tick_within(ticks[first], period);
    sample(&fitter, (struct moment){start, start == fitter.importer->duration}, &fitter.start);
    add_set(&fitter, &fitter.start, false);
    add_wait(&fitter, start - period.from);
    for (size_t i = first; i < last && !fitter.importer->failed; i++) {
        struct period span = {tick_within(ticks[i], period), tick_within(ticks[i + 1], period)};
        if (span.from < span.to)
            fit_span(&fitter, span);
    }
    fitter.strides.list.count -= last_stride(&fitter)->kind == STRIDE_WAIT;
    return fitter.strides;
}
