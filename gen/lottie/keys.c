#include "lottie/keys.h"

#include <string.h>

/* In ticks: how far to either side of a moment its key is looked for. */
#define LEAN 1e-3

enum { WORK_PER_EASE = 40, WORK_PER_ROUTE = 200 };

/* For the key that ends a hold. At 29.97 frames a second, exporters put keys a hair after their
 * frames; players, which keep times as floats, then still show the old value on that frame. */
static double snap_jump(const struct clock *clock, double frame)
{
    double snapped = clock_snap(clock, frame), late = frame - clock->start;
    late -= round(late);
    bool is_late = late > 1e-9 && late < 1e-4 && (float)frame > round(frame);
    return is_late && !clock->remap && clock->pace > 0 ? clock_snap(clock, snapped + clock->pace)
                                                       : snapped;
}

const struct clock *clock_within(const struct clock *clock, const json_t *layer)
{
    struct importer *importer = clock->importer;
    struct clock *inner = NEW(importer->arena, struct clock, 1);
    double stretch = lottie_field(layer, "sr", 1);
    stretch = fabs(stretch) < 1e-6 ? 1 : stretch;
    if (json_is_object(json_object_get(layer, "tm")))
        *inner = (struct clock){importer, 0, importer->rate, read_scalar(clock, layer, "tm", 0),
                                clock->depth + 1};
    else
        *inner = (struct clock){importer, (clock->start - lottie_field(layer, "st", 0)) / stretch,
                                clock->pace / stretch, clock->remap, clock->depth + 1};
    return inner;
}

/* How many keys have been reached on this very moment. */
static size_t count_reached(const struct keyframes *keys, struct moment moment)
{
    double frame = clock_frame(keys->clock, moment) + 1e-9;
    size_t low = 0, high = keys->list.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (keys->list.at[middle].frame <= frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* How many just before or after it, which also holds where time runs backwards. */
static size_t count_passed(const struct keyframes *keys, struct moment moment)
{
    moment.tick += moment.is_before ? -LEAN : LEAN;
    return count_reached(keys, moment);
}

static const struct key *key_after(const struct keyframes *keys, size_t passed)
{
    bool is_still = passed == 0 || passed == keys->list.count || keys->list.at[passed - 1].holds;
    return is_still ? NULL : &keys->list.at[passed - 1];
}

const struct key *key_in_force(const struct keyframes *keys, double tick)
{
    return key_after(keys, count_passed(keys, (struct moment){tick, false}));
}

double key_progress(const struct keyframes *keys, const struct key *key, struct moment moment)
{
    double frame = clock_frame(keys->clock, moment);
    return held_within((frame - key->frame) / (key[1].frame - key->frame), 0, 1);
}

static void interpolate(struct varying *self, struct moment moment, struct numbers *out)
{
    const struct keyframes *keys = self->keys;
    size_t passed = keys->clock->remap && !moment.is_before ? count_reached(keys, moment)
                                                            : count_passed(keys, moment);
    const struct key *key = key_after(keys, passed);
    const struct numbers *from = &keys->list.at[passed ? passed - 1 : 0].value;
    double *values = numbers_extend(self->importer, out, from->count);
    if (!key) {
        memcpy(values, from->at, from->count * sizeof(double));
        return;
    }
    importer_spend(self->importer, key->route ? WORK_PER_ROUTE : WORK_PER_EASE);
    double progress = key_progress(keys, key, moment), share = easing_at(key->easings[0], progress);
    for (size_t i = 0; i < from->count; i++)
        values[i] = from->at[i] + (key[1].value.at[i] - from->at[i]) * share;
    if (key->route) {
        struct xy point = ruler_point(key->route, share);
        values[0] = point.x;
        values[1] = point.y;
    } else if (keys->is_point) {
        values[1] =
            from->at[1] + (key[1].value.at[1] - from->at[1]) * easing_at(key->easings[1], progress);
    }
}

static void find_ticks(struct keyframes *keys)
{
    const struct clock *clock = keys->clock;
    struct importer *importer = clock->importer;
    if (!clock->remap) {
        EACH (key, keys->list) {
            double exact = clock_tick(clock, key->frame), tick = round(exact);
            if (!(exact > LEAN && exact < importer->duration - LEAN))
                continue;
            *APPEND(importer->arena, keys->ticks) = (uint32_t)tick;
            if (fabs(exact - tick) > LEAN)
                *APPEND(importer->arena, keys->bends) =
                    (uint32_t)(exact > tick ? tick + 1 : tick - 1);
        }
        return;
    }
    size_t last = count_passed(keys, (struct moment){0});
    for (uint32_t tick = 1; tick < importer->duration && importer_spend(importer, 8); tick++) {
        size_t passed = count_passed(keys, (struct moment){tick, false});
        size_t reached = count_reached(keys, (struct moment){tick, false});
        /* A remap may touch a jump for one tick, and turn back. */
        bool touches = reached > passed && reached > 1 && keys->list.at[reached - 2].holds;
        if (passed != last || touches)
            *APPEND(importer->arena, keys->ticks) = tick;
        if (touches)
            *APPEND(importer->arena, keys->ticks) = tick + 1;
        last = passed;
    }
}

static bool are_equal(const struct numbers *a, const struct numbers *b)
{
    return a->count == b->count && memcmp(a->at, b->at, a->count * sizeof(double)) == 0;
}

static struct varying *varying_of(struct keyframes *keys)
{
    struct importer *importer = keys->clock->importer;
    struct varying *varying = varying_constant(importer, NULL, 0);
    varying->formula = interpolate;
    varying->keys = keys;
    if (keys->clock->remap) {
        varying->inputs = NEW(importer->arena, struct varying *, 1);
        varying->inputs[varying->input_count++] = keys->clock->remap;
    }
    if (keys->is_point) {
        varying->route = keys;
        varying->route_matrix = matrix_scale(1, 1);
    }
    bool changes = false;
    EACH (key, keys->list)
        changes |= key->route || !are_equal(&key->value, &keys->list.at->value);
    if (changes)
        find_ticks(keys);
    if (changes && (keys->ticks.count || key_in_force(keys, 0)))
        return varying;
    const struct numbers *value = varying_at(varying, (struct moment){0});
    return varying_constant(importer, value->at, value->count);
}

static double axis_of(const json_t *value, size_t axis, double otherwise)
{
    return lottie_number(json_array_size(value) > axis ? json_array_get(value, axis) : value,
                         otherwise);
}

static struct xy read_handle(const json_t *handle, size_t axis, double otherwise)
{
    return (struct xy){held_within(axis_of(json_object_get(handle, "x"), axis, otherwise), 0, 1),
                       axis_of(json_object_get(handle, "y"), axis, otherwise)};
}

static const struct ruler *read_route(struct importer *importer, const json_t *json,
                                      const struct key *key)
{
    const json_t *out = json_object_get(json, "to"), *in = json_object_get(json, "ti");
    struct xy from = {key->value.at[0], key->value.at[1]};
    struct xy to = {key[1].value.at[0], key[1].value.at[1]};
    struct xy first = xy_add(from, (struct xy){axis_of(out, 0, 0), axis_of(out, 1, 0)});
    struct xy second = xy_add(to, (struct xy){axis_of(in, 0, 0), axis_of(in, 1, 0)});
    /* Exporters leave handles on keys that stay in place, and players pass over those. */
    if (xy_distance(from, first) + xy_distance(to, second) == 0 || xy_distance(from, to) == 0 ||
        !importer_hold(importer, sizeof(struct ruler)))
        return NULL;
    struct ruler *route = NEW(importer->arena, struct ruler, 1);
    ruler_measure(route, (struct cubic){{from, first, second, to}});
    return route;
}

struct reading {
    const json_t *owner;
    value_reader *read; /* or NULL, for plain numbers */
    size_t count;       /* of those */
    double otherwise;
};

static struct numbers read_value(struct importer *importer, const struct reading *reading,
                                 const json_t *value)
{
    struct numbers numbers = {0};
    double *plain = numbers_extend(importer, &numbers, reading->count);
    for (size_t i = 0; i < reading->count; i++)
        plain[i] = axis_of(value, i, reading->otherwise);
    if (reading->read)
        reading->read(importer, value, reading->owner, &numbers);
    return numbers;
}

static void read_keys(struct keyframes *keys, const json_t *list, const struct reading *reading)
{
    struct importer *importer = keys->clock->importer;
    const json_t *value = NULL;
    double frame = -HUGE_VAL;
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!importer_hold(importer, 3 * sizeof(struct key)) && i)
            break;
        const json_t *json = json_array_get(list, i);
        const json_t *earlier = i ? json_array_get(list, i - 1) : NULL;
        /* Old exporters give a key's value as the end of the one before. */
        const json_t *start = json_object_get(json, "s"), *end = json_object_get(earlier, "e");
        value = start ? start : end ? end : value;
        frame = fmax(frame, (lottie_flag(earlier, "h") ? snap_jump : clock_snap_whole)(
                                keys->clock, lottie_field(json, "t", 0)));
        struct key *key = APPEND(importer->arena, keys->list);
        *key = (struct key){.frame = frame,
                            .value = read_value(importer, reading, value),
                            .holds = lottie_flag(json, "h")};
        for (size_t axis = 0; axis < EASED_AXES; axis++)
            key->easings[axis] = (struct easing){read_handle(json_object_get(json, "o"), axis, 0),
                                                 read_handle(json_object_get(json, "i"), axis, 1)};
        if (earlier)
            key[-1].holds |= key[-1].value.count != key->value.count;
        if (earlier && keys->is_point && !key[-1].holds)
            key[-1].route = read_route(importer, earlier, key - 1);
    }
}

/* A slot of the file replaces the property that names it. */
static const json_t *find_property(const struct importer *importer, const json_t *owner,
                                   const char *name)
{
    const json_t *property = json_object_get(owner, name);
    const json_t *slot =
        json_object_get(json_object_get(importer->root, "slots"), lottie_text(property, "sid"));
    return json_object_get(slot, "p") ? json_object_get(slot, "p") : property;
}

static struct varying *read_any(const struct clock *clock, const char *name, struct reading reading)
{
    struct importer *importer = clock->importer;
    const json_t *value = find_property(importer, reading.owner, name);
    value = json_is_object(value) ? json_object_get(value, "k") : value;
    const json_t *first = json_array_get(value, 0);
    if (!json_object_get(first, "t") && !json_object_get(first, "s")) {
        struct varying *constant = varying_constant(importer, NULL, 0);
        constant->value = read_value(importer, &reading, value);
        return constant;
    }
    struct keyframes *keys = NEW(importer->arena, struct keyframes, 1);
    *keys = (struct keyframes){.clock = clock, .is_point = reading.count == 2};
    read_keys(keys, value, &reading);
    return varying_of(keys);
}

struct varying *read_property(const struct clock *clock, const json_t *owner, const char *name,
                              value_reader *read)
{
    return read_any(clock, name, (struct reading){owner, read, 0, 0});
}

struct varying *read_scalar(const struct clock *clock, const json_t *owner, const char *name,
                            double otherwise)
{
    return read_any(clock, name, (struct reading){owner, NULL, 1, otherwise});
}

struct varying *read_percent(const struct clock *clock, const json_t *owner, const char *name,
                             double otherwise)
{
    return varying_scaled(read_scalar(clock, owner, name, otherwise), 0.01, 0);
}

struct varying *read_point(const struct clock *clock, const json_t *owner, const char *name,
                           double otherwise)
{
    const json_t *property = json_object_get(owner, name);
    if (json_is_object(json_object_get(property, "x")) && !json_object_get(property, "k"))
        return varying_joined(INPUTS(read_scalar(clock, property, "x", otherwise),
                                     read_scalar(clock, property, "y", otherwise)));
    return read_any(clock, name, (struct reading){owner, NULL, 2, otherwise});
}

struct varying *read_lifetime(const struct clock *clock, const json_t *layer)
{
    struct importer *importer = clock->importer;
    double in = lottie_field(layer, "ip", -1e9), out = lottie_field(layer, "op", 1e9);
    /* A layer that plays backwards has them the other way round. */
    const double frames[] = {-HUGE_VAL, clock_snap(clock, fmin(in, out)),
                             clock_snap(clock, fmax(in, out))};
    struct keyframes *keys = NEW(importer->arena, struct keyframes, 1);
    keys->clock = clock;
    importer_hold(importer, 8 * sizeof(struct key));
    for (size_t i = 0; i < COUNT_OF(frames); i++)
        *APPEND(importer->arena, keys->list) = (struct key){
            .frame = frames[i], .value = CONSTANT(importer, i == 1)->value, .holds = true};
    return varying_of(keys);
}
