/* Numbers that a short formula of their index gives, and which so need no table. */
#ifndef GEN_WALK_PROGRESSION_H
#define GEN_WALK_PROGRESSION_H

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

#endif
