#include "art/edges.h"

#include "art/colors.h"

/* Widens first and last by the margin, within the side. */
static void take_span(uint32_t first, uint32_t last, uint32_t margin, uint32_t side,
                      uint32_t *start, uint32_t *length)
{
    *start = first > margin ? first - margin : 0;
    *length = (last + margin < side ? last + margin + 1 : side) - *start;
}

struct rect visible_part(const struct picture *picture, uint32_t margin)
{
    uint32_t left = UINT32_MAX, top = UINT32_MAX, right = 0, bottom = 0;
    const morf_color *pixel = picture->pixels;
    for (uint32_t y = 0; y < picture->height; y++) {
        for (uint32_t x = 0; x < picture->width; x++, pixel++) {
            if (!pixel->a)
                continue;
            left = x < left ? x : left;
            right = x > right ? x : right;
            top = y < top ? y : top;
            bottom = y;
        }
    }
    struct rect part = {0, 0, 1, 1};
    if (left <= right) {
        take_span(left, right, margin, picture->width, &part.x, &part.width);
        take_span(top, bottom, margin, picture->height, &part.y, &part.height);
    }
    return part;
}

/* The most opaque of the eight neighbours, those at the sides before those at the corners. Copying
 * one, where others take a mean, at most doubles the colours. */
static morf_color strongest_neighbour(const struct picture *picture, size_t pixel)
{
    static const int steps[8][2] = {{-1, 0},  {1, 0},  {0, -1}, {0, 1},
                                    {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    morf_color best = {0};
    for (size_t i = 0; i < COUNT_OF(steps) && !(i == 4 && best.a); i++) {
        size_t x = pixel % picture->width + (size_t)steps[i][0];
        size_t y = pixel / picture->width + (size_t)steps[i][1];
        if (x < picture->width && y < picture->height &&
            picture->pixels[y * picture->width + x].a > best.a)
            best = picture->pixels[y * picture->width + x];
    }
    return best;
}

void settle_colors(struct picture *picture, bool linear, unsigned colors)
{
    struct arena arena = {0};
    size_t area = picture_area(picture), count = 0;
    morf_color *seen = NEW(&arena, morf_color, area + 1);
    bool *is_seen = NEW(&arena, bool, area), has_clear = false, has_fringe = false;
    for (size_t i = 0; i < area; i++) {
        morf_color color = picture->pixels[i];
        bool is_clear = !color.a;
        if (is_clear && linear)
            color = strongest_neighbour(picture, i);
        is_seen[i] = color.a != 0;
        has_clear |= is_clear;
        has_fringe |= is_clear && is_seen[i];
        color.a = picture->pixels[i].a;
        if (is_seen[i])
            seen[count++] = color;
    }
    /* The other pixels take a clear colour that the picture has anyway, or else one more. */
    if (has_clear && !has_fringe)
        count++;
    if (colors)
        reduce_colors(seen, count, colors);
    size_t filler = 0;
    while (filler < count && seen[filler].a)
        filler++;
    for (size_t i = 0, next = 0; i < area; i++)
        picture->pixels[i] = seen[is_seen[i] ? next++ : filler];
    arena_free(&arena);
}
