/* The numbers of a batch in which the same objects come again for each instance of a component.
 * Few things differ between instances, such as a place or a parameter, so small tables give them
 * all:
 *
 *     numbers[instance * length + place] == bases[place] + extras[starts[place] + instance]
 */
#ifndef GEN_WALK_FACTORS_H
#define GEN_WALK_FACTORS_H

#include <stdint.h>

#include "base/arena.h"

enum { FACTOR_SHIFT = 20 };

struct factors {
    size_t length;
    int32_t multiplier; /* an index times this, shifted right by FACTOR_SHIFT, is its instance */
    int32_t *bases, *starts;
    LIST(int32_t) extras;
};

/* NULL if a table of all the numbers is as good. */
const struct factors *find_factors(struct arena *arena, const int64_t *numbers, size_t count,
                                   size_t length);

#endif
