#include "walk/factors.h"

#include <stdbool.h>
#include <stdlib.h>

#include "base/map.h"

/* With one place, factors save only where several numbers of the batches have the same extras. That
 * takes this many instances to pay for the longer code. */
enum { LONE_PLACE_MIN = 8 };

/* A product takes the place of a division, which is a library call on some CPUs. */
static bool finds_instances(int64_t multiplier, size_t count, size_t length)
{
    for (size_t i = 0; length > 1 && i < count; i++) {
        int64_t product = (int64_t)i * multiplier;
        if (product > INT32_MAX || (size_t)(product >> FACTOR_SHIFT) != i / length)
            return false;
    }
    return true;
}

static void add_place(struct arena *arena, struct factors *factors, struct map *known,
                      const int64_t *numbers, size_t instances, size_t place)
{
    int64_t base = numbers[place];
    for (size_t i = 1; i < instances; i++)
        base = numbers[i * factors->length + place] < base ? numbers[i * factors->length + place]
                                                           : base;
    int32_t *extras = NEW(arena, int32_t, instances);
    for (size_t i = 0; i < instances; i++)
        extras[i] = (int32_t)(numbers[i * factors->length + place] - base);
    size_t start =
        map_intern(arena, known, extras, instances * sizeof *extras, factors->extras.count);
    bool is_new = start == factors->extras.count;
    for (size_t i = 0; is_new && i < instances; i++)
        *APPEND(arena, factors->extras) = extras[i];
    factors->bases[place] = (int32_t)base;
    factors->starts[place] = (int32_t)start;
}

const struct factors *find_factors(struct arena *arena, const int64_t *numbers, size_t count,
                                   size_t length)
{
    if (!length || count % length || (length == 1 && count < LONE_PLACE_MIN))
        return NULL;
    int64_t multiplier = (int64_t)((((size_t)1 << FACTOR_SHIFT) + length - 1) / length);
    if (!finds_instances(multiplier, count, length))
        return NULL;
    for (size_t i = 0; i < count; i++) {
        if (llabs(numbers[i]) > INT32_MAX / 4)
            return NULL;
    }
    struct factors *factors = NEW(arena, struct factors, 1);
    *factors = (struct factors){length, (int32_t)multiplier, NEW(arena, int32_t, length),
                                .starts = NEW(arena, int32_t, length)};
    struct map known = {0};
    for (size_t place = 0; place < length; place++)
        add_place(arena, factors, &known, numbers, count / length, place);
    /* Each table also costs the code that reads it. */
    enum { READING_COST = 16 };
    return length == 1 || factors->extras.count + 2 * length + READING_COST < count ? factors
                                                                                    : NULL;
}
