/* Numbers that a short formula of their index gives, and which so need no table. */
#ifndef GEN_PLAN_PROGRESSION_H
#define GEN_PLAN_PROGRESSION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* first + step * index + jump * (index >> run_bits). Runs of other lengths would need a division,
 * which is a library call on some CPUs. */
struct progression {
    int64_t first, step, jump;
    unsigned run_bits;
};

/* For two or more numbers. False if no progression gives them within 32 bits. */
bool find_progression(const int64_t *numbers, size_t count, struct progression *found);

/* For runs of `length` numbers, an index times this and shifted right by RUN_SHIFT is its run's. */
enum { RUN_SHIFT = 16 };

static inline int64_t run_multiplier(size_t length)
{
    return (int64_t)((((size_t)1 << RUN_SHIFT) + length - 1) / length);
}

/* Whether each run is the first one plus a number, and that multiplier finds every index's run. */
bool adds_up_by_runs(const int64_t *numbers, size_t count, size_t length);

#endif
