#include "plan/extent.h"

#include <math.h>

/* In pixels. Beyond this, coordinates may saturate and primitives are cut. */
#define FAR 16000.0

static const struct range EVERYWHERE = {-HUGE_VAL, HUGE_VAL};

struct range range_sum(struct range a, struct range b)
{
    return (struct range){a.low + b.low, a.high + b.high};
}

struct range range_difference(struct range a, struct range b)
{
    return (struct range){a.low - b.high, a.high - b.low};
}

struct range range_hull(struct range a, struct range b)
{
    return (struct range){fmin(a.low, b.low), fmax(a.high, b.high)};
}

struct range range_product(struct range a, struct range b)
{
    if (!isfinite(range_magnitude(a) * range_magnitude(b)))
        return EVERYWHERE;
    struct range result = {a.low * b.low, a.low * b.low};
    range_include(&result, a.low * b.high);
    range_include(&result, a.high * b.low);
    range_include(&result, a.high * b.high);
    return result;
}

struct extent no_extent(void)
{
    return (struct extent){{{HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, -HUGE_VAL}}};
}

struct extent unknown_extent(void)
{
    return (struct extent){{EVERYWHERE, EVERYWHERE}};
}

bool extent_is_empty(struct extent extent)
{
    return extent.along[0].low > extent.along[0].high;
}

bool extent_is_known(struct extent extent)
{
    return range_magnitude(extent.along[0]) < FAR && range_magnitude(extent.along[1]) < FAR;
}

double extent_pixels(struct extent extent)
{
    if (extent_is_empty(extent))
        return 0;
    return (extent.along[0].high - extent.along[0].low + 1) *
           (extent.along[1].high - extent.along[1].low + 1);
}

struct extent extent_union(struct extent a, struct extent b)
{
    return (struct extent){
        {range_hull(a.along[0], b.along[0]), range_hull(a.along[1], b.along[1])}};
}

struct extent extent_common(struct extent a, struct extent b)
{
    for (int axis = 0; axis < 2; axis++) {
        a.along[axis].low = fmax(a.along[axis].low, b.along[axis].low);
        a.along[axis].high = fmin(a.along[axis].high, b.along[axis].high);
        if (a.along[axis].low > a.along[axis].high)
            return no_extent();
    }
    return a;
}

struct extent extent_moved(struct extent extent, struct extent place)
{
    if (extent_is_empty(extent))
        return extent;
    return (struct extent){
        {range_sum(extent.along[0], place.along[0]), range_sum(extent.along[1], place.along[1])}};
}

struct extent extent_widened(struct extent extent, double margin)
{
    return extent_moved(extent, (struct extent){{{-margin, margin}, {-margin, margin}}});
}

/* A pixel is drawn if its centre is inside, and the origin may be anywhere in its own pixel. */
morf_area extent_area(struct extent extent)
{
    if (extent_is_empty(extent))
        return (morf_area){0};
    int16_t first[2], end[2];
    for (int axis = 0; axis < 2; axis++) {
        struct range range = extent.along[axis];
        first[axis] = (int16_t)(fabs(range.low) < FAR ? ceil(range.low - 0.625) : INT16_MIN);
        end[axis] = (int16_t)(fabs(range.high) < FAR ? ceil(range.high + 0.625) : INT16_MAX);
    }
    return (morf_area){first[0], first[1], end[0], end[1]};
}
