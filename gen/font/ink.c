#include "font/ink.h"

#include <math.h>

enum { COVERAGE_STEPS = 15 };

morf_color ink_white(unsigned coverage)
{
    unsigned step = (coverage * COVERAGE_STEPS + 127) / 255;
    return (morf_color){255, 255, 255, alpha_from_byte(step * 255 / COVERAGE_STEPS)};
}

static uint8_t straight(double channel, double alpha)
{
    return alpha > 0 ? (uint8_t)lround(fmin(channel / alpha, 255)) : 0;
}

morf_color ink_from_premultiplied(unsigned red, unsigned green, unsigned blue, unsigned alpha)
{
    double part = alpha / 255.0;
    return (morf_color){straight(red, part), straight(green, part), straight(blue, part),
                        alpha_from_byte(alpha)};
}

/* How much of the pixel that starts at `at` lies between two places. */
static double overlap(int at, double from, double to)
{
    return fmax(fmin(at + 1, to) - fmax(at, from), 0);
}

/* The mean of a square, with colours weighted by their alpha. */
static morf_color mean_of(const struct picture *picture, double x0, double y0, double side)
{
    double red = 0, green = 0, blue = 0, alpha = 0;
    for (int y = (int)fmax(y0, 0); y < fmin(y0 + side, picture->height); y++) {
        for (int x = (int)fmax(x0, 0); x < fmin(x0 + side, picture->width); x++) {
            morf_color color = picture->pixels[(size_t)y * picture->width + (size_t)x];
            double weight = overlap(x, x0, x0 + side) * overlap(y, y0, y0 + side) * color.a;
            red += color.r * weight;
            green += color.g * weight;
            blue += color.b * weight;
            alpha += weight;
        }
    }
    return (morf_color){straight(red, alpha), straight(green, alpha), straight(blue, alpha),
                        (uint8_t)lround(alpha / (side * side))};
}

void ink_scale(struct arena *arena, struct drawn_glyph *glyph, double scale)
{
    struct picture old = glyph->picture;
    double left = floor(glyph->left * scale), top = floor(glyph->top * scale);
    double right = ceil((glyph->left + (double)old.width) * scale);
    double bottom = ceil((glyph->top + (double)old.height) * scale);
    struct picture picture = picture_new(arena, (uint32_t)(right - left), (uint32_t)(bottom - top));
    for (uint32_t y = 0; y < picture.height; y++) {
        for (uint32_t x = 0; x < picture.width; x++)
            picture.pixels[(size_t)y * picture.width + x] = mean_of(
                &old, (left + x) / scale - glyph->left, (top + y) / scale - glyph->top, 1 / scale);
    }
    glyph->picture = picture;
    glyph->left = (int)left;
    glyph->top = (int)top;
}

void ink_harden(struct drawn_glyph *glyph)
{
    for (size_t i = 0; i < picture_area(&glyph->picture); i++) {
        uint8_t *alpha = &glyph->picture.pixels[i].a;
        *alpha = *alpha >= OPAQUE_ALPHA / 2 ? OPAQUE_ALPHA : 0;
    }
}

bool ink_is_hard(const struct drawn_glyph *glyph)
{
    for (size_t i = 0; i < picture_area(&glyph->picture); i++) {
        if (glyph->picture.pixels[i].a % OPAQUE_ALPHA)
            return false;
    }
    return true;
}

/* The more opaque pixel wins, which adds no colours to the atlas. */
static void stamp(struct drawn_glyph *glyph, const struct drawn_glyph *other, int x, int y)
{
    const struct picture *from = &other->picture;
    size_t left = (size_t)(other->left + x - glyph->left),
           top = (size_t)(other->top + y - glyph->top);
    for (size_t i = 0; i < picture_area(from); i++) {
        morf_color *to =
            &glyph->picture
                 .pixels[(top + i / from->width) * glyph->picture.width + left + i % from->width];
        *to = from->pixels[i].a >= to->a ? from->pixels[i] : *to;
    }
}

void ink_add(struct arena *arena, struct drawn_glyph *glyph, const struct drawn_glyph *other, int x,
             int y)
{
    if (!picture_area(&other->picture))
        return;
    struct drawn_glyph old = *glyph;
    int left = other->left + x, right = left + (int)other->picture.width;
    int top = other->top + y, bottom = top + (int)other->picture.height;
    if (picture_area(&old.picture)) {
        right = (int)fmax(right, old.left + (int)old.picture.width);
        bottom = (int)fmax(bottom, old.top + (int)old.picture.height);
        left = old.left < left ? old.left : left;
        top = old.top < top ? old.top : top;
    }
    if (right - left > MAX_GLYPH_SIDE || bottom - top > MAX_GLYPH_SIDE)
        return;
    glyph->picture = picture_new(arena, (uint32_t)(right - left), (uint32_t)(bottom - top));
    glyph->left = left;
    glyph->top = top;
    glyph->has_own_colors |= other->has_own_colors;
    stamp(glyph, &old, 0, 0);
    stamp(glyph, other, x, y);
}

struct drawn_glyph ink_box(struct arena *arena, int ascent)
{
    uint32_t height = (uint32_t)fmin(fmax(ascent * 0.75, 3), MAX_GLYPH_SIDE);
    uint32_t width = height > 4 ? height * 2 / 3 : 3, side = height / 16 + 1;
    struct drawn_glyph box = {picture_new(arena, width, height), (int)side, -(int)height,
                              (int)(width + 2 * side), false};
    for (size_t i = 0; i < picture_area(&box.picture); i++) {
        size_t x = i % width, y = i / width;
        bool is_inside = x >= side && x + side < width && y >= side && y + side < height;
        box.picture.pixels[i] = ink_white(is_inside ? 0 : 255);
    }
    return box;
}

static uint8_t alpha_at(const struct picture *picture, int x, int y)
{
    bool is_within = x >= 0 && y >= 0 && x < (int)picture->width && y < (int)picture->height;
    return is_within ? picture->pixels[(size_t)y * picture->width + (size_t)x].a : 0;
}

static bool is_deep_inside(const struct picture *picture, int x, int y)
{
    return (alpha_at(picture, x - 1, y) & alpha_at(picture, x + 1, y) &
            alpha_at(picture, x, y - 1) & alpha_at(picture, x, y + 1) & OPAQUE_ALPHA) != 0;
}

/* A pixel that is a part C covered has the glyph's edge about C - 1/2 beyond its centre. */
static void spread(double *coverage, size_t stride, int reach, double extent)
{
    for (int y = -reach; y <= reach; y++) {
        double *row = coverage + y * (ptrdiff_t)stride;
        for (int x = -reach; x <= reach; x++)
            row[x] = fmax(row[x], fmin(extent - sqrt(x * x + y * y), 1));
    }
}

struct drawn_glyph ink_outline(struct arena *arena, const struct drawn_glyph *glyph, double width,
                               morf_color color, bool is_hard)
{
    const struct picture *inner = &glyph->picture;
    if (!picture_area(inner))
        return (struct drawn_glyph){0};
    int reach = (int)ceil(width);
    struct picture picture =
        picture_new(arena, inner->width + 2 * (uint32_t)reach, inner->height + 2 * (uint32_t)reach);
    struct arena scratch = {0};
    double *coverage = NEW(&scratch, double, picture_area(&picture));
    for (int y = 0; y < (int)inner->height; y++) {
        for (int x = 0; x < (int)inner->width; x++) {
            if (alpha_at(inner, x, y))
                spread(coverage + (size_t)(y + reach) * picture.width + x + reach, picture.width,
                       is_deep_inside(inner, x, y) ? 0 : reach,
                       width + (double)alpha_at(inner, x, y) / OPAQUE_ALPHA);
        }
    }
    for (size_t i = 0; i < picture_area(&picture); i++) {
        /* Left out under solid ink, where it would show through text that fades. */
        bool is_hidden = alpha_at(inner, (int)(i % picture.width) - reach,
                                  (int)(i / picture.width) - reach) == OPAQUE_ALPHA;
        double part = is_hidden ? 0 : is_hard ? round(coverage[i]) : coverage[i];
        picture.pixels[i] = color;
        picture.pixels[i].a =
            (uint8_t)(ink_white((unsigned)lround(part * 255)).a * color.a / OPAQUE_ALPHA);
    }
    arena_free(&scratch);
    return (struct drawn_glyph){picture, glyph->left - reach, glyph->top - reach, 0, true};
}
