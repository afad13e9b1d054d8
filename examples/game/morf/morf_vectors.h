/* Private: vector types, for a file that has defined LANES and TARGET as morf_paint_lanes.h
 * says. */
#ifndef MORF_VECTORS_H
#define MORF_VECTORS_H

#include "morf_paint.h"

/* gcc's x86 intrinsics bring in <stdlib.h>, for a function that is not needed here. */
#if !__STDC_HOSTED__ && !defined(_MM_MALLOC_H_INCLUDED)
#define _MM_MALLOC_H_INCLUDED
#endif

/* These begin a function for the file's instruction set: one that is always inlined, and one that
 * never is. */
#define VECTOR TARGET MORF__INLINE
#define OUT_OF_LINE TARGET static __attribute__((noinline))
#define VECTOR_SIZE (LANES * 4)

typedef uint32_t vec __attribute__((vector_size(VECTOR_SIZE))); /* a pixel to a lane */
typedef int32_t signed_vec __attribute__((vector_size(VECTOR_SIZE)));
typedef int16_t halves __attribute__((vector_size(VECTOR_SIZE)));
typedef uint16_t unsigned_halves __attribute__((vector_size(VECTOR_SIZE)));
typedef uint16_t short_vec __attribute__((vector_size(VECTOR_SIZE / 2))); /* 16-bit pixels */

/* The same, at any address. */
typedef vec loose_vec __attribute__((aligned(1), may_alias));
typedef short_vec loose_short_vec __attribute__((aligned(1), may_alias));
typedef uint32_t loose_word __attribute__((aligned(1), may_alias));
typedef uint64_t loose_pair __attribute__((aligned(1), may_alias));

VECTOR vec load(const void *address)
{
    return *(const loose_vec *)address;
}

VECTOR void store(void *address, vec value)
{
    *(loose_vec *)address = value;
}

VECTOR vec splat(uint32_t value)
{
    return (vec){0} + value;
}

VECTOR vec choose(signed_vec mask, vec if_set, vec if_clear)
{
    return (if_set & (vec)mask) | (if_clear & ~(vec)mask);
}

#endif
