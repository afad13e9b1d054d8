#include "walk/progression.h"

#include <stdlib.h>

bool find_progression(const int64_t *numbers, size_t count, struct progression *found)
{
    int64_t first = numbers[0], step = numbers[1] - first, jump = 0;
    size_t run = 1;
    while (run < count && !(jump = numbers[run] - first - step * (int64_t)run))
        run++;
    if ((jump && run & (run - 1)) ||
        llabs(first) + (llabs(step) + llabs(jump)) * (int64_t)count > INT32_MAX)
        return false;
    for (size_t i = 0; i < count; i++) {
        if (numbers[i] != first + step * (int64_t)i + jump * (int64_t)(i / run))
            return false;
    }
    *found = (struct progression){first, step, jump, (unsigned)__builtin_ctzll(run)};
    return true;
}
