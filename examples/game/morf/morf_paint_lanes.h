/* The vector kernels are written once, for any instruction set. The file of each set
 *   1. defines LANES, the pixels in a vector; TARGET, the attribute that its functions need; and
 *      KERNEL32 and KERNEL16, the names of its two kernels;
 *   2. includes this header;
 *   3. defines the operations that are declared here;
 *   4. includes morf_paint_vector.h. */
#ifndef MORF_PAINT_LANES_H
#define MORF_PAINT_LANES_H

#include "morf_vectors.h"

/* Half of the bytes each, widened; narrow() puts them back, limited to 0..255. */
VECTOR halves widen_low(vec bytes);
VECTOR halves widen_high(vec bytes);
VECTOR vec narrow(halves low, halves high);

VECTOR halves least(halves a, halves b);
VECTOR halves most(halves a, halves b);

/* difference * factor >> 7, for -255..255 and 0..255. */
VECTOR halves scale(halves difference, halves factor);

/* The sum of the products of each lane's two halves, none of which is negative. */
VECTOR vec dot(halves a, halves b);

/* texels * color >> 7 in every channel, limited to 255. */
VECTOR vec modulate(vec texels, vec color);

VECTOR vec swap_red_blue_if(bool swapped, vec pixels);
VECTOR bool any_alpha_over_128(vec pixels);

/* `blended` with the alpha of `source`, which is 128 at most, except where that is 0. */
VECTOR vec take_alpha(vec blended, vec source);

/* A weight from 0 to 1 << bits for each pixel, in whatever form suits mix(). */
typedef struct weights {
    vec first, second;
} weights;

/* Takes them from byte 0, 2 or 3 of each lane. */
VECTOR weights weights_in(vec lanes, int byte, int bits);

/* a + ((b - a) * weight >> bits) in every channel, for 7 bits at most. */
VECTOR vec mix(vec a, vec b, weights weight, int bits);

/* The two neighbouring pixels at each of LANES offsets, in bytes. */
VECTOR void gather_pairs(const uint8_t *base, const uint32_t *offsets, vec *left, vec *right);

/* A set that has a quick way to do one of these defines the macro, and the function.
 *   OWN_PICK     vec pick(vec window, vec indices): lanes of `window`
 *   OWN_NIBBLES  vec look_up_nibbles(const morf_color palette[16], vec indices): by the low 4 bits
 *   EACH_LANE    a macro: the vector of value(0), value(1) and so on
 *   OWN_PARTS    load_part() and store_part(): fewer pixels than LANES */

#endif
