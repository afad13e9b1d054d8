/* The units that every part of the runtime shares. */
#ifndef MORF_BASE_H
#define MORF_BASE_H

#include "morf_compiler.h"

/* Generated code states the format it was made for, and does not compile against another. */
#define MORF_FORMAT 2

#ifdef __cplusplus
#define MORF_BEGIN_DECLS extern "C" {
#define MORF_END_DECLS }
#else
#define MORF_BEGIN_DECLS
#define MORF_END_DECLS
#endif

/* Time, in 1/300 s. */
typedef uint32_t morf_ticks;
#define MORF_TICKS_PER_SECOND 300
#define MORF_NEVER ((morf_ticks)0xFFFFFFFFU)

/* A number as a script or a program gives it, in 1/65536: pixels, or parts of a texture. */
typedef int32_t morf_fixed;
#define MORF_FIXED_BITS 16
#define MORF_FIXED(number) ((morf_fixed)((number)*65536))

/* A position or length on screen, in 1/1024 pixel. It saturates at MORF_COORD_MAX either way,
 * so that the sum of two never overflows. */
typedef int32_t morf_coord;
#define MORF_COORD_BITS 10
#define MORF_COORD_MAX 0x3FFFFFFF
#define MORF_PIXELS(number) ((number) * (1 << MORF_COORD_BITS))

/* A clockwise angle, in 1/16384 of the script's unit, of which 4096 make a turn. */
typedef int32_t morf_angle;
#define MORF_ANGLE_BITS 14
#define MORF_ANGLE(number) ((number) * (1 << MORF_ANGLE_BITS))
#define MORF_TURN ((morf_angle)1 << (12 + MORF_ANGLE_BITS))

/* A product of `magni` values, in 1/2^32. */
typedef int64_t morf_scale;
#define MORF_SCALE_BITS 32
#define MORF_SCALE_ONE ((morf_scale)1 << MORF_SCALE_BITS)
#define MORF_MAGNI_BITS 24 /* one object's own `magni` */

/* The GS's colour: alpha 128 is opaque, and on a texture 128 leaves a channel unchanged. */
typedef struct morf_color {
    uint8_t r, g, b, a;
} morf_color;

/* Whole pixels: x0 and y0 are inside, x1 and y1 are not. Empty unless x0 < x1 and y0 < y1. */
typedef struct morf_area {
    int16_t x0, y0, x1, y1;
} morf_area;

/* The longest side of a surface: the GS's scissor has 11 bits. */
#define MORF_SCREEN_MAX 2048

#endif
