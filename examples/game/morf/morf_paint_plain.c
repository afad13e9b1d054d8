/* The reference kernel: the GS's rules, a pixel and a channel at a time. */
#include "morf_paint.h"

static int32_t channel(morf__rgba color, int shift)
{
    return (int32_t)(color >> shift & 0xFF);
}

static morf__rgba texel(const morf__brush *brush, int32_t x, int32_t y)
{
    morf__sampler sampler;
    morf__sampler_start(&sampler, brush);
    return morf__texel(&sampler, sampler.format, morf__sampler_row(&sampler, y),
                       (size_t)morf__clamp(x, sampler.first_x, sampler.last_x));
}

static morf__rgba mix(morf__rgba a, morf__rgba b, int32_t weight)
{
    morf__rgba result = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        int32_t from = channel(a, shift), to = channel(b, shift);
        result |= (morf__rgba)(from + ((to - from) * weight >> 4)) << shift;
    }
    return result;
}

static morf__rgba sample(const morf__brush *brush, int32_t u, int32_t v)
{
    if (!brush->linear)
        return texel(brush, u >> 4, v >> 4);
    u -= 8;
    v -= 8;
    int32_t x = u >> 4, y = v >> 4;
    morf__rgba upper = mix(texel(brush, x, y), texel(brush, x + 1, y), u & 15);
    morf__rgba lower = mix(texel(brush, x, y + 1), texel(brush, x + 1, y + 1), u & 15);
    return mix(upper, lower, v & 15);
}

static morf__rgba modulate(morf__rgba texel, morf__rgba color)
{
    morf__rgba result = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        int32_t product = channel(texel, shift) * channel(color, shift) >> 7;
        result |= (morf__rgba)(product > 255 ? 255 : product) << shift;
    }
    return result;
}

static morf__rgba operand(unsigned selector, morf__rgba source, morf__rgba frame, morf__rgba other)
{
    return selector % 4 == 0 ? source : selector % 4 == 1 ? frame : other;
}

morf__rgba morf__blend(const morf__brush *brush, morf__rgba source, morf__rgba frame)
{
    unsigned blend = brush->blend;
    morf__rgba a = operand(blend, source, frame, 0), b = operand(blend >> 2, source, frame, 0);
    int32_t c = (int32_t)operand(blend >> 4, source >> 24, frame >> 24, brush->fix);
    morf__rgba d = operand(blend >> 6, source, frame, 0);
    morf__rgba result = source & 0xFF000000U;
    for (int shift = 0; shift < 24; shift += 8) {
        int32_t value = ((channel(a, shift) - channel(b, shift)) * c >> 7) + channel(d, shift);
        result |= (morf__rgba)morf__clamp(value, 0, 255) << shift;
    }
    return result;
}

static morf__rgba read_pixel(const uint8_t *pixel, int size, bool swapped)
{
    if (size == 4)
        return swapped ? morf__swap_red_blue(morf__rgba_at(pixel)) : morf__rgba_at(pixel);
    uint32_t bits = pixel[swapped] | (uint32_t)pixel[!swapped] << 8;
    uint32_t r = bits >> 11, g = bits >> 5 & 63, b = bits & 31;
    return (r << 3 | r >> 2) | (g << 2 | g >> 4) << 8 | (b << 3 | b >> 2) << 16 | 0x80000000U;
}

static void write_pixel(uint8_t *pixel, int size, bool swapped, morf__rgba color)
{
    if (size == 4) {
        morf__put_rgba(pixel, swapped ? morf__swap_red_blue(color) : color);
    } else {
        int32_t bits =
            channel(color, 0) >> 3 << 11 | channel(color, 8) >> 2 << 5 | channel(color, 16) >> 3;
        pixel[swapped] = (uint8_t)bits;
        pixel[!swapped] = (uint8_t)(bits >> 8);
    }
}

static void paint_pixel(const morf__brush *brush, uint8_t *pixel, int size, bool swapped,
                        morf__rgba color)
{
    if (color >> 24 == brush->skipped_alpha)
        return;
    if (brush->blend != MORF_BLEND_OFF)
        color = morf__blend(brush, color, read_pixel(pixel, size, swapped));
    write_pixel(pixel, size, swapped, color);
}

static void paint_textured_row(const morf__brush *brush, morf__patch *patch, int size)
{
    morf__ramp u = patch->u, v = patch->v;
    for (int x = 0; x < patch->width; x++) {
        int32_t down = patch->outline ? morf__ramp_next(&v) : (int32_t)v.at.whole;
        morf__rgba color = modulate(sample(brush, morf__ramp_next(&u), down), brush->color);
        paint_pixel(brush, patch->pixels + x * size, size, patch->swapped, color);
    }
    if (!patch->outline)
        morf__ramp_next(&patch->v);
}

static void paint(const morf__brush *brush, morf__patch *patch, int size)
{
    do {
        if (brush->image)
            paint_textured_row(brush, patch, size);
        else
            for (int x = 0; x < patch->width; x++)
                paint_pixel(brush, patch->pixels + x * size, size, patch->swapped, brush->color);
    } while (morf__patch_down(patch));
}

void morf__paint32_plain(const morf__brush *brush, morf__patch *patch)
{
    paint(brush, patch, 4);
}

void morf__paint16_plain(const morf__brush *brush, morf__patch *patch)
{
    paint(brush, patch, 2);
}
