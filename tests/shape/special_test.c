/* The code for dashed arcs, thin strips and glows, against the general code that it stands for. */
#include <stdlib.h>
#include <string.h>

#include "morf_records.h"
#include "shape/figures.h"
#include "support/random.h"
#include "support/suite.h"

enum { PRIMS = 64, VERTICES = 12, ROUNDS = 150 };

typedef uint8_t picture[FIGURE_HEIGHT][FIGURE_WIDTH][4];
typedef void paint(morf_pen *pen, const morf__shape *shape);

struct sitting {
    morf_prim prims[PRIMS];
    morf_pen pen;
    morf__shape shape;
};

static void begin(struct sitting *it, bool turns, uint32_t *seed)
{
    morf_coord x = random_in(seed, 0, MORF_PIXELS(FIGURE_WIDTH));
    morf_coord y = random_in(seed, 0, MORF_PIXELS(FIGURE_HEIGHT));
    figure_start_pen(&it->pen, it->prims);
    morf__visit(&it->pen, 0, 0, x, y);
    morf__space space;
    morf__space_at(&space, x, y, 0, MORF_SCALE_ONE);
    morf__space_turn(&space, 0, 0, random_in(seed, 0, MORF_TURN));
    if (turns)
        morf__shape_turned(&it->shape, &it->pen, &space);
    else
        morf__shape_at(&it->shape, &it->pen, MORF_SCALE_ONE);
}

/* In tiles of this size, each of which is a surface of its own. */
static void draw(struct sitting *it, paint *put, picture pixels, int tile, morf_surface whole)
{
    it->pen.next = it->prims;
    put(&it->pen, &it->shape);
    memset(pixels, 0, sizeof(picture));
    for (int y = 0; y < FIGURE_HEIGHT; y += tile) {
        for (int x = 0; x < FIGURE_WIDTH; x += tile) {
            morf_surface part = whole;
            part.pixels = (uint8_t *)pixels + y * whole.stride + (ptrdiff_t)x * whole.pixel_size;
            part.x = x;
            part.y = y;
            part.width = morf__lesser(tile, FIGURE_WIDTH - x);
            part.height = morf__lesser(tile, FIGURE_HEIGHT - y);
            morf_raster(&part, it->prims, (size_t)(it->pen.next - it->prims));
        }
    }
}

/* Of 128. The general code has errors of its own, and at a corner the two may differ more. */
static void assert_same_coverage(struct sitting *it, paint *put, int most, uint32_t round)
{
    static picture wanted, whole, tiled;
    morf_surface surface = morf_surface_rgba(NULL, FIGURE_WIDTH, FIGURE_HEIGHT, FIGURE_WIDTH * 4);
    draw(it, morf__put_path_stroke, wanted, FIGURE_WIDTH, surface);
    draw(it, put, whole, FIGURE_WIDTH, surface);
    draw(it, put, tiled, 7, surface);
    assert_memory_equal(whole, tiled, sizeof whole);
    int error = 0, edges = 4;
    for (int y = 0; y < FIGURE_HEIGHT; y++) {
        for (int x = 0; x < FIGURE_WIDTH; x++) {
            int off = abs(whole[y][x][0] - wanted[y][x][0]);
            if (off > most)
                fail_msg("round %u: (%d, %d) has %d, not %d", round, x, y, whole[y][x][0],
                         wanted[y][x][0]);
            error += off;
            edges += wanted[y][x][0] % 128 != 0;
        }
    }
    assert_in_range(error, 0, 5 * edges);
}

static void dashed_arcs_cover_what_their_paths_do(void **state)
{
    (void)state;
    for (uint32_t round = 1, seed = 1; round <= ROUNDS; round++) {
        struct sitting it;
        begin(&it, round % 3 == 0, &seed);
        morf__stroke *stroke = &it.shape.stroke;
        morf_fixed radius = random_in(&seed, MORF_FIXED(15), MORF_FIXED(70));
        it.shape.path.trace = morf__trace_arc;
        it.shape.path.as.arc.radius = radius;
        it.shape.path.as.arc.from = random_in(&seed, -MORF_TURN, MORF_TURN);
        it.shape.path.as.arc.to = random_in(&seed, -MORF_TURN, MORF_TURN);
        stroke->width = random_in(&seed, MORF_FIXED(1) / 2, MORF_FIXED(14));
        stroke->cut = morf__cut_stroke;
        stroke->dash_count = (uint8_t)random_in(&seed, 1, 2);
        stroke->dashes[0] = random_in(&seed, MORF_FIXED(1), MORF_FIXED(round % 2 ? 3 : 30));
        stroke->dashes[1] = random_in(&seed, MORF_FIXED(1), MORF_FIXED(30));
        stroke->dash_offset = random_in(&seed, MORF_FIXED(-99), MORF_FIXED(99));
        assert_same_coverage(&it, morf__put_dashed_arc, 24, round);
    }
}

static void thin_strips_cover_what_their_paths_do(void **state)
{
    (void)state;
    for (uint32_t round = 1, seed = 1; round <= ROUNDS; round++) {
        struct sitting it;
        morf_fixed vertices[2 * VERTICES];
        morf_fixed reach = MORF_FIXED(round % 5 == 0 ? 900 : round % 5 == 1 ? 4 : 40);
        begin(&it, round % 3 == 0, &seed);
        for (int i = 0; i < 2 * VERTICES; i++)
            vertices[i] = i >= 2 && random_in(&seed, 0, 3) == 0 ? vertices[i - 2]
                                                                : random_in(&seed, -reach, reach);
        it.shape.path.trace = morf__trace_polyline;
        it.shape.path.as.polyline.vertices = vertices;
        it.shape.path.as.polyline.count = (uint16_t)random_in(&seed, 3, VERTICES);
        it.shape.stroke.width = random_in(&seed, 9999, MORF_FIXED(MORF__STRIP_WIDTH_MAX));
        it.shape.stroke.join = MORF__JOIN_ROUND;
        it.shape.stroke.cap = MORF__CAP_ROUND;
        assert_same_coverage(&it, morf__put_round_strip, 12, round);
    }
}

static void put_fill(morf_pen *pen, const morf__shape *shape)
{
    morf__put_round_rect(pen, shape, MORF__FILLED);
}

static void a_glow_has_the_pixels_of_its_radial_gradient(void **state)
{
    (void)state;
    for (uint32_t round = 1, seed = 1; round <= ROUNDS; round++) {
        static _Alignas(4) picture wanted, got;
        struct sitting it;
        morf__color_stop stops[2];
        begin(&it, false, &seed);
        for (int i = 0; i < 2; i++) {
            uint32_t bits = random_next(&seed);
            stops[i].offset = round % 2 ? MORF_FIXED(i) : random_in(&seed, 0, MORF_FIXED(1));
            stops[i].color = (morf_color){(uint8_t)bits, (uint8_t)(bits >> 8),
                                          (uint8_t)(bits >> 16), round % 9 ? 128 : 99};
        }
        morf_fixed x = random_in(&seed, 0, MORF_FIXED(50)), y = random_in(&seed, 0, MORF_FIXED(50));
        morf__gradient gradient = {
            &morf__radial_form, {x, y, random_in(&seed, 0, MORF_FIXED(90)), x, y}, 2, stops};
        it.shape.gradient = &gradient;
        it.shape.path.as.rect.width = it.shape.path.as.rect.height = MORF_FIXED(80);
        it.shape.path.as.rect.radii[0] = MORF_FIXED(9);
        morf_surface surface = (round % 4 ? morf_surface_rgb565_le : morf_surface_rgb565_be)(
            NULL, FIGURE_WIDTH, FIGURE_HEIGHT, FIGURE_WIDTH * 2);
        draw(&it, put_fill, wanted, FIGURE_WIDTH, surface);
        gradient.form = &morf__glow_form;
        draw(&it, put_fill, got, round % 3 ? FIGURE_WIDTH : 13, surface);
        assert_memory_equal(wanted, got, sizeof got);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dashed_arcs_cover_what_their_paths_do),
        cmocka_unit_test(thin_strips_cover_what_their_paths_do),
        cmocka_unit_test(a_glow_has_the_pixels_of_its_radial_gradient),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
