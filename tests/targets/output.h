/* All that a test program needs of the machine that runs it. */
#ifndef TESTS_TARGETS_OUTPUT_H
#define TESTS_TARGETS_OUTPUT_H

#include <stddef.h>

void output(const void *bytes, size_t size);

#endif
