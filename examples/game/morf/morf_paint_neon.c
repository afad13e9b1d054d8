/* The vector kernels in NEON, for 64-bit ARM, and for 32-bit ARM when the build turns it on. */
#include "morf_paint.h"

#ifdef MORF__HAS_NEON
#define LANES 4
#define TARGET
#define KERNEL32 morf__paint32_neon
#define KERNEL16 morf__paint16_neon
#include "morf_paint_lanes.h"

#include <arm_neon.h>

VECTOR uint8x8_t low_bytes(vec bytes)
{
    return vget_low_u8((uint8x16_t)bytes);
}

VECTOR uint8x8_t high_bytes(vec bytes)
{
    return vget_high_u8((uint8x16_t)bytes);
}

VECTOR halves widen_low(vec bytes)
{
    return (halves)vmovl_u8(low_bytes(bytes));
}

VECTOR halves widen_high(vec bytes)
{
    return (halves)vmovl_u8(high_bytes(bytes));
}

VECTOR vec narrow(halves low, halves high)
{
    return (vec)vcombine_u8(vqmovun_s16((int16x8_t)low), vqmovun_s16((int16x8_t)high));
}

VECTOR halves least(halves a, halves b)
{
    return (halves)vminq_s16((int16x8_t)a, (int16x8_t)b);
}

VECTOR halves most(halves a, halves b)
{
    return (halves)vmaxq_s16((int16x8_t)a, (int16x8_t)b);
}

VECTOR halves scale(halves difference, halves factor)
{
    return (halves)vqdmulhq_s16((int16x8_t)(difference * 128), (int16x8_t)(factor * 2));
}

VECTOR vec dot(halves a, halves b)
{
    return ((vec)a & 0xFFFF) * ((vec)b & 0xFFFF) + ((vec)a >> 16) * ((vec)b >> 16);
}

VECTOR vec modulate(vec texels, vec color)
{
    return (vec)vcombine_u8(vqshrn_n_u16(vmull_u8(low_bytes(texels), low_bytes(color)), 7),
                            vqshrn_n_u16(vmull_u8(high_bytes(texels), high_bytes(color)), 7));
}

VECTOR vec swap_red_blue_if(bool swapped, vec pixels)
{
    return choose((signed_vec)splat(swapped ? 0x00FF00FFU : 0),
                  (vec)vrev32q_u16((uint16x8_t)pixels), pixels);
}

VECTOR bool any_alpha_over_128(vec pixels)
{
    return vget_lane_u64((uint64x1_t)vmovn_u32((uint32x4_t)(pixels > 0x80FFFFFFU)), 0) != 0;
}

VECTOR vec take_alpha(vec blended, vec source)
{
    vec alphas = (vec)vtstq_u8((uint8x16_t)source, (uint8x16_t)splat(0xFF000000U));
    return choose((signed_vec)alphas, source, blended);
}

/* The factors of a and of b, in every byte of a lane. */
VECTOR weights weights_in(vec lanes, int byte, int bits)
{
    vec second = (lanes >> byte * 8 & 0xFF) * 0x01010101U;
    return (weights){(0x01010101U << bits) - second, second};
}

VECTOR vec mix(vec a, vec b, weights weight, int bits)
{
    uint16x8_t low = vmull_u8(low_bytes(a), low_bytes(weight.first));
    uint16x8_t high = vmull_u8(high_bytes(a), high_bytes(weight.first));
    low = vmlal_u8(low, low_bytes(b), low_bytes(weight.second));
    high = vmlal_u8(high, high_bytes(b), high_bytes(weight.second));
    return (vec)vcombine_u8(vmovn_u16((uint16x8_t)((unsigned_halves)low >> bits)),
                            vmovn_u16((uint16x8_t)((unsigned_halves)high >> bits)));
}

VECTOR uint32x4_t two_pairs(const uint8_t *base, const uint32_t *offsets)
{
    return (uint32x4_t)vcombine_u8(vld1_u8(base + offsets[0]), vld1_u8(base + offsets[1]));
}

VECTOR void gather_pairs(const uint8_t *base, const uint32_t *offsets, vec *left, vec *right)
{
    uint32x4x2_t sides = vuzpq_u32(two_pairs(base, offsets), two_pairs(base, offsets + 2));
    *left = (vec)sides.val[0];
    *right = (vec)sides.val[1];
}

#ifdef __aarch64__
VECTOR uint8x16_t bytes_of_words(vec indices)
{
    return (uint8x16_t)(indices * 0x04040404U + 0x03020100U);
}

#define OWN_PICK
VECTOR vec pick(vec window, vec indices)
{
    return (vec)vqtbl1q_u8((uint8x16_t)window, bytes_of_words(indices));
}

#define OWN_NIBBLES
VECTOR vec look_up_nibbles(const morf_color *palette, vec nibbles)
{
    return (vec)vqtbl4q_u8(vld1q_u8_x4((const uint8_t *)palette), bytes_of_words(nibbles & 15));
}
#endif

#include "morf_paint_vector.h"
#endif
