/* The stack that a call needs, from each function's frame and who calls whom. */
#ifndef GEN_SIZE_STACK_H
#define GEN_SIZE_STACK_H

#include "size/units.h"

/* Below the function `entry`, which may also call through any pointer that `lender`, a function or
 * NONE, gives out. The library's functions and the program's callbacks count as nothing. */
size_t deepest_stack(const struct units *units, size_t entry, size_t lender);

#endif
