#include "plan/progression.h"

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

bool adds_up_by_runs(const int64_t *numbers, size_t count, size_t length)
{
    enum { SHORTEST = 3 };
    if (length < SHORTEST || count % length || (int64_t)count * run_multiplier(length) > INT32_MAX)
        return false;
    for (size_t i = 0; i < count; i++) {
        size_t place = i % length;
        if (llabs(numbers[i]) > INT32_MAX / 4 ||
            numbers[i] - numbers[i - place] != numbers[place] - numbers[0] ||
            (size_t)((int64_t)i * run_multiplier(length) >> RUN_SHIFT) != i / length)
            return false;
    }
    return true;
}
