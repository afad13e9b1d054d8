/* A line of the figures that a counting board prints. */
#ifndef TESTS_RASTER_REPORT_H
#define TESTS_RASTER_REPORT_H

#include <stdbool.h>
#include <stddef.h>

#include "counter.h"

/* Returns whether the count is over its ceiling. */
static inline bool report(const char *name, uint32_t count, uint32_t ceiling)
{
    char line[] = "                                        \n";
    for (size_t i = 0; name[i]; i++)
        line[2 + i] = name[i];
    uint32_t rest = count;
    for (char *digit = line + sizeof line - 3; rest; rest /= 10)
        *digit-- = (char)('0' + rest % 10);
    counter_print(line);
    return count > ceiling;
}

#endif
