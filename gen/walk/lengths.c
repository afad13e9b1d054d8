#include "walk/lengths.h"

#include <math.h>

#include "morf_draw_math.h"

/* In pixels. Three such lengths add up, and scale, without saturating. */
#define MODEST_LENGTH 8000.0

static int64_t known_sum(int64_t a, int64_t b)
{
    return morf__fixed_add((morf_fixed)a, (morf_fixed)b);
}

static int64_t known_coord_sum(int64_t a, int64_t b)
{
    return morf__coord_add((morf_coord)a, (morf_coord)b);
}

static int64_t known_fraction(int64_t fraction, int64_t length)
{
    return morf__fraction_of((morf_fixed)fraction, (morf_fixed)length);
}

static int64_t known_scaled(int64_t scale, int64_t length)
{
    return scale == MORF_SCALE_ONE ? morf__coord_of((morf_fixed)length)
                                   : morf__scaled(scale, (morf_fixed)length);
}

struct term *fixed_zero(struct batch *b)
{
    return term_number(b, 0, MORF_FIXED_BITS);
}

struct term *as_fixed(struct batch *b, struct term *length)
{
    if (length->shift != MORF_COORD_BITS)
        return length;
    return term_in(MORF_FIXED_BITS, CALL(b, "morf__fixed_of", length));
}

/* Whether a shortcut may use plain arithmetic on the batch's lengths. A cel's are not known. */
static bool is_modest(const struct batch *b)
{
    static const channel_id lengths[] = {CHANNEL_WIDTH, CHANNEL_HEIGHT, CHANNEL_CENTER_X,
                                         CHANNEL_CENTER_Y};
    if (!b->inlined || batch_object(b)->flipbook != NONE)
        return false;
    double longest = 0, scale = 1;
    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        longest = fmax(longest, range_magnitude(batch_range(b, lengths[i])));
    longest *= fmax(1, fmax(range_magnitude(batch_range(b, CHANNEL_ANCHOR_X)),
                            range_magnitude(batch_range(b, CHANNEL_ANCHOR_Y))));
    for (uint32_t vertex = 0; vertex < batch_object(b)->vertex_count; vertex++) {
        for (enum channel axis = CHANNEL_X; axis <= CHANNEL_Y; axis++)
            longest =
                fmax(longest, range_magnitude(batch_range(b, channel_of_vertex(axis, vertex))));
    }
    for (size_t i = 0; i < b->count; i++)
        scale = fmax(scale, b->plan->objects[b->tasks[i].object].scale_max);
    return longest * scale <= MODEST_LENGTH;
}

static struct term *length_sum(struct batch *b, struct term *first, struct term *second)
{
    if (term_is(first, 0) || term_is(second, 0))
        return term_is(first, 0) ? second : first;
    if (term_is_known(first) && term_is_known(second))
        return term_worked_out(b, known_sum, first, second, MORF_FIXED_BITS);
    first = as_fixed(b, first);
    second = as_fixed(b, second);
    if (is_modest(b))
        return term_add(b, first, second);
    return term_in(MORF_FIXED_BITS, CALL(b, "morf__fixed_add", first, second));
}

struct term *length_minus(struct batch *b, struct term *first, struct term *second)
{
    return length_sum(b, first, term_negate(b, as_fixed(b, second)));
}

struct term *fraction_of(struct batch *b, struct term *fraction, struct term *length)
{
    if (term_is(fraction, 0) || term_is(length, 0))
        return fixed_zero(b);
    if (term_is(fraction, MORF_FIXED(1)))
        return length;
    if (term_is_known(fraction) && term_is_known(length))
        return term_worked_out(b, known_fraction, fraction, length, MORF_FIXED_BITS);
    return term_in(MORF_FIXED_BITS, CALL(b, "morf__fraction_of", fraction, as_fixed(b, length)));
}

struct term *coord_sum(struct batch *b, struct term *first, struct term *second)
{
    if (term_is(second, 0))
        return first;
    if (term_is_known(first) && term_is_known(second))
        return term_worked_out(b, known_coord_sum, first, second, MORF_COORD_BITS);
    return term_in(MORF_COORD_BITS, CALL(b, "morf__coord_add", first, second));
}

struct term *scaled(struct batch *b, struct term *scale, struct term *length)
{
    if (term_is(length, 0))
        return term_number(b, 0, MORF_COORD_BITS);
    if (term_is_known(scale) && term_is_known(length))
        return term_called(b, length->name,
                           term_worked_out(b, known_scaled, scale, length, MORF_COORD_BITS));
    if (term_is(scale, MORF_SCALE_ONE) && length->shift == MORF_COORD_BITS)
        return length;
    if (term_is(scale, MORF_SCALE_ONE))
        return term_in(MORF_COORD_BITS, CALL(b, "morf__coord_of", length));
    const char *function = is_modest(b) ? "morf__scaled_modestly" : "morf__scaled";
    return term_in(MORF_COORD_BITS, CALL(b, function, scale, as_fixed(b, length)));
}

/* An edge is rounded where it lies, so that it meets the origin of a neighbour exactly. */
struct term *edge(struct batch *b, struct term *scale, struct term *origin, struct term *to,
                  struct term *from)
{
    struct term *length = length_minus(b, to, from);
    bool all_known = term_is_known(scale) && term_is_known(origin) && term_is_known(length);
    if (term_is(length, 0))
        return scaled(b, scale, length);
    if (all_known)
        return coord_sum(b, scaled(b, scale, length_sum(b, origin, length)),
                         term_negate(b, scaled(b, scale, origin)));
    /* Unscaled lengths are far too small to overflow. */
    if (term_is(scale, MORF_SCALE_ONE))
        return term_subtract(b, scaled(b, scale, to), scaled(b, scale, from));
    if (term_is(origin, 0))
        return scaled(b, scale, length);
    if (is_modest(b))
        return term_subtract(b, scaled(b, scale, length_sum(b, origin, length)),
                             scaled(b, scale, origin));
    return term_in(MORF_COORD_BITS,
                   CALL(b, "morf__span", scale, as_fixed(b, origin), as_fixed(b, length)));
}
