/* Private: how generated code writes the numbers of a script. Each is a constant expression. */
#ifndef MORF_NUMBERS_H
#define MORF_NUMBERS_H

#include "morf_base.h"

/* above / below, with so many bits of fraction; to the nearest. */
#define MORF__RATIO(above, below, bits)                                                            \
    ((int32_t)(((int64_t)(above) * (2 << (bits)) + ((above) < 0 ? -(below) : (below))) /           \
               ((int64_t)2 * (below))))

#define MORF__PIXELS_OF(above, below) MORF__RATIO(above, below, MORF_COORD_BITS)
#define MORF__FIXED_OF(above, below) MORF__RATIO(above, below, MORF_FIXED_BITS)
#define MORF__ANGLE_OF(above, below) MORF__RATIO(above, below, MORF_ANGLE_BITS)
#define MORF__MAGNI_OF(above, below) MORF__RATIO(above, below, MORF_MAGNI_BITS)
#define MORF__OPACITY_OF(above, below) MORF__RATIO(above, below, MORF_OPACITY_BITS)

#define MORF__SHIFTED(number, bits) ((number) * (1 << (bits)))

/* A byte, or the S of `addalpha`, that is kept with eight bits of fraction. */
#define MORF__FINE(number) ((number)*256)

/* A product of `magni` values: its whole part, and the rest in 1/2^32. */
#define MORF__SCALE(whole, fraction) ((whole)*MORF_SCALE_ONE + (fraction))

/* A colour as an entry of a palette, and as a value. */
#define MORF__ENTRY(red, green, blue, alpha)                                                       \
    {                                                                                              \
        .r = (red), .g = (green), .b = (blue), .a = (alpha)                                        \
    }
#define MORF__COLOR(red, green, blue, alpha) ((morf_color)MORF__ENTRY(red, green, blue, alpha))

/* The member of a layout that lies so many bytes into it. */
#define MORF__AT(type, layout, offset)                                                             \
    (*(const type *)(const void *)((const char *)(layout) + (offset)))

#endif
