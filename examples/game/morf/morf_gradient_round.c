/* Radial and conic gradients. */
#include "morf_gradient.h"

#define BITS MORF__RADIAL_BITS
#define ONE (1 << BITS)

static const morf_point square_axes[2] = {{MORF_FIXED(1), 0}, {0, MORF_FIXED(1)}};

enum { CENTRE_X, CENTRE_Y, SLACK }; /* from the focus; and 1 less the square of that distance */

/* A focus outside the circle is brought just inside it, as in SVG 1.1. */
bool morf__start_radial(morf__shader *shader, const morf__gradient_head *head)
{
    const morf_fixed *numbers = head->numbers;
    int32_t radius = numbers[2], dx = numbers[0] / 2 - numbers[3] / 2,
            dy = numbers[1] / 2 - numbers[4] / 2;
    if (radius < 2)
        return false;
    uint32_t reach = (uint32_t)radius / 2;
    for (; (morf__distance(dx, 0) | morf__distance(dy, 0) | reach) >> 15 != 0; reach /= 2) {
        dx /= 2;
        dy /= 2;
    }
    uint32_t away = morf__root((uint32_t)(dx * dx) + (uint32_t)(dy * dy), ONE) + 1;
    away += away / 512;
    reach = reach > away ? reach : away;
    int32_t *own = shader->own;
    own[CENTRE_X] = (int32_t)morf__divide(morf__distance(dx, 0) << BITS, reach) * (dx < 0 ? -1 : 1);
    own[CENTRE_Y] = (int32_t)morf__divide(morf__distance(dy, 0) << BITS, reach) * (dy < 0 ? -1 : 1);
    own[SLACK] = morf__greater(
        ONE - ((own[CENTRE_X] * own[CENTRE_X] + own[CENTRE_Y] * own[CENTRE_Y]) >> BITS), 1);
    return morf__shader_place(
        shader, &head->place,
        morf__fixed_add(numbers[0], -(morf_fixed)(morf__mul(own[CENTRE_X], radius) >> BITS)),
        morf__fixed_add(numbers[1], -(morf_fixed)(morf__mul(own[CENTRE_Y], radius) >> BITS)),
        square_axes, 2, (uint32_t)radius, MORF_FIXED_BITS);
}

/* The circle of place t has its centre t of the way from the focus, and a radius of t. That makes a
 * quadratic, whose root is taken in the form that loses no precision. */
void morf__locate_radial(const morf__shader *shader, int x, int y, int count, uint32_t *places)
{
    const int64_t two = (int64_t)2 << MORF__SPACE_BITS;
    const int32_t *own = shader->own;
    int64_t at_u = morf__shader_at(shader, 0, x, y), step_u = morf__shader_step(shader, 0);
    int64_t at_v = morf__shader_at(shader, 1, x, y), step_v = morf__shader_step(shader, 1);
    uint32_t root = ONE;
    for (int i = 0; i < count; i++, at_u += step_u, at_v += step_v) {
        uint32_t place = ONE;
        if ((uint64_t)((at_u + two) | (at_v + two)) >> (MORF__SPACE_BITS + 2) == 0) {
            int32_t u = (int32_t)(at_u >> (MORF__SPACE_BITS - BITS));
            int32_t v = (int32_t)(at_v >> (MORF__SPACE_BITS - BITS));
            uint32_t square = (uint32_t)(u * u) + (uint32_t)(v * v);
            int32_t along = (u * own[CENTRE_X] + v * own[CENTRE_Y]) >> BITS;
            root = morf__root((uint32_t)along * (uint32_t)along +
                                  (uint32_t)(morf__umul(square, (uint32_t)own[SLACK]) >> BITS),
                              root + 2);
            place = along > 0
                        ? morf__divide(square, root + (uint32_t)along)
                        : morf__divide((root - (uint32_t)along) << BITS, (uint32_t)own[SLACK]);
        }
        places[i] = place < ONE ? place << (16 - BITS) | 1 : MORF__LAST_PLACE;
    }
}

const morf__form morf__radial_form = {morf__put_gradient,
                                      morf__render_gradient,
                                      morf__start_radial,
                                      morf__locate_radial,
                                      NULL,
                                      false};

enum { FROM, SWEEP, DIRECTION };

static bool start_conic(morf__shader *shader, const morf__gradient_head *head)
{
    const morf_fixed *numbers = head->numbers;
    uint32_t sweep = morf__distance(numbers[2], numbers[3]);
    shader->own[FROM] = numbers[2];
    shader->own[SWEEP] = sweep < INT32_MAX ? (int32_t)sweep : INT32_MAX;
    shader->own[DIRECTION] = numbers[3] < numbers[2] ? -1 : 1;
    /* Only directions matter, so the shortest length gives the finest axes. */
    return morf__shader_place(shader, &head->place, numbers[0], numbers[1], square_axes, 2, 1, 32);
}

static void locate_conic(const morf__shader *shader, int x, int y, int count, uint32_t *places)
{
    int64_t at_u = morf__shader_at(shader, 0, x, y), step_u = morf__shader_step(shader, 0);
    int64_t at_v = morf__shader_at(shader, 1, x, y), step_v = morf__shader_step(shader, 1);
    uint32_t sweep = (uint32_t)shader->own[SWEEP], divisor = sweep;
    int bits = 0;
    for (; divisor >> 16 != 0; divisor >>= 1)
        bits++;
    for (int i = 0; i < count; i++, at_u += step_u, at_v += step_v) {
        int64_t u = at_u >> 28, v = at_v >> 28;
        uint32_t angle = (uint32_t)(u == (int32_t)u && v == (int32_t)v
                                        ? morf__bearing((int32_t)u, (int32_t)v)
                                        : morf__bearing((int32_t)(u >> 8), (int32_t)(v >> 8)));
        angle =
            (angle - (uint32_t)shader->own[FROM]) * (uint32_t)shader->own[DIRECTION] % MORF_TURN;
        if (angle < sweep)
            places[i] = morf__divide(angle >> bits << 16, divisor + 1) | 1;
        else
            places[i] = angle - sweep < MORF_TURN - angle ? MORF__LAST_PLACE : 0;
    }
}

const morf__form morf__conic_form = {
    morf__put_gradient, morf__render_gradient, start_conic, locate_conic, NULL, false};
