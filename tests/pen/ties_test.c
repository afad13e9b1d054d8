/* With the nearest filter, no sample lies on the boundary between two texels. */
#include "support/suite.h"

#include "morf_put.h"
#include "pen/sketch.h"
#include "support/random.h"

static uint32_t ties_by_trying(int32_t length, int32_t u0, int32_t u1)
{
    uint32_t places = 0;
    for (int32_t along = 0; along < length && u0 != u1; along++) {
        if (((int64_t)u0 * length + (int64_t)along * (u1 - u0)) % (16 * length) == 0)
            places |= 1U << (-along & 15);
    }
    return places;
}

static void tie_places_are_those_that_trying_finds(void **state)
{
    (void)state;
    uint32_t seed = 1;
    for (int round = 0; round < 20000; round++) {
        int32_t unit = 1 << random_in(&seed, 0, 4), length = random_in(&seed, 1, 60) * unit;
        unit = 1 << random_in(&seed, 0, 4);
        int32_t u0 = random_in(&seed, 0, 40) * unit, u1 = random_in(&seed, 0, 40) * unit;
        assert_int_equal(morf__tie_places(length, u0, u1), ties_by_trying(length, u0, u1));
    }
}

/* One side of a record, whose edges are truly at `from` and `to`. */
static void check_side(int32_t x0, int32_t x1, int32_t u0, int32_t u1, morf_coord from,
                       morf_coord to)
{
    assert_int_equal((x0 + 15) >> 4, (morf__edge(from) + 15) >> 4);
    assert_int_equal((x1 + 15) >> 4, (morf__edge(to) + 15) >> 4);
    assert_in_range(morf__distance(x0, morf__edge(from)), 0, 2);
    uint32_t places = x0 < x1 ? ties_by_trying(x1 - x0, u0, u1) : ties_by_trying(x0 - x1, u1, u0);
    assert_false(places >> ((x0 < x1 ? x0 : x1) & 15) & 1);
}

static void sprites_keep_their_pixels_and_lose_their_ties(void **state)
{
    (void)state;
    uint32_t seed = 2;
    for (int round = 0; round < 20000; round++) {
        uint16_t texels = (uint16_t)random_in(&seed, 1, 64);
        const morf_image image[] = {MORF_IMAGE_HEADER(texels, texels, MORF_PSMCT32, 0, 0)};
        const morf_texture texture = {.image = image, .width = texels, .height = texels};
        struct sketch sketch;
        morf_pen *pen =
            begin(&sketch, random_in(&seed, 0, 64) / 16.0, random_in(&seed, 0, 8) / 2.0);
        morf_coord width = coord(random_in(&seed, 2, 200) / 2.0) * (round % 5 ? 1 : -1);
        morf_coord height = coord(texels * random_in(&seed, 1, 6) / 2.0);
        const morf_point at = pen->origin;
        pen->look.texture = &texture;
        pen->look.flip = (uint8_t)random_in(&seed, 0, 3);
        const morf_prim *top = sketch.prims, *bottom = top + 1;
        if (round % 2) {
            morf__put_rect(pen, 0, 0, width, height);
            check_side(top->x0, top->x1, top->with.uv.u0, top->with.uv.u1, at.x, at.x + width);
            check_side(top->y0, top->y1, top->with.uv.v0, top->with.uv.v1, at.y, at.y + height);
        } else {
            morf__put_spin(pen, 0, 0, width, height, MORF_TURN / 4);
            check_side(top->y0, top->y1, top->with.uv.u0, top->with.uv.u1, at.y, at.y + width);
            check_side(top->x0, bottom->x0, top->with.uv.v0, bottom->with.uv.v0, at.x,
                       at.x - height);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tie_places_are_those_that_trying_finds),
        cmocka_unit_test(sprites_keep_their_pixels_and_lose_their_ties),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
