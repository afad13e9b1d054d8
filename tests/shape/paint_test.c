/* Gradients against floating point, the dither, blends, and a pivot's stretch and skew. */
#include <math.h>
#include <string.h>

#include "morf_paint.h"
#include "shape/figures.h"
#include "support/suite.h"

enum { PRIMS = MORF__FILL_RECORDS + MORF__GRADIENT_RECORDS(MORF__STOPS_MAX) };

static double number(morf_fixed fixed)
{
    return fixed / 65536.0;
}

/* Where a point of the shape is along its gradient; NAN where that has no clear answer. */
static double place_at(const morf__gradient *gradient, double u, double v)
{
    const morf_fixed *n = gradient->numbers;
    double x = u - number(n[0]), y = v - number(n[1]);
    if (gradient->form == &morf__linear_form) {
        double dx = number(n[2] - n[0]), dy = number(n[3] - n[1]);
        return hypot(dx, dy) > 4    ? (x * dx + y * dy) / (dx * dx + dy * dy)
               : dx == 0 && dy == 0 ? 2
                                    : NAN;
    }
    if (gradient->form == &morf__radial_form) {
        double radius = number(n[2]), fx = number(n[3] - n[0]), fy = number(n[4] - n[1]);
        double a = radius * radius - fx * fx - fy * fy, b = -(x - fx) * fx - (y - fy) * fy;
        double c = (x - fx) * (x - fx) + (y - fy) * (y - fy);
        return radius > 4 && a > radius * radius / 10 ? (sqrt(b * b + a * c) - b) / a : NAN;
    }
    double from = (double)n[2] / MORF_TURN, to = (double)n[3] / MORF_TURN, sweep = fabs(to - from);
    double turn = (atan2(x, -y) / (2 * M_PI) - from) * (to < from ? -1 : 1);
    turn -= floor(turn);
    if (hypot(x, y) < 1 || sweep < 0.02 || fabs(turn - (1 + sweep) / 2) < 0.001 ||
        fabs(turn - 0.5) > 0.499)
        return NAN;
    return turn < (1 + sweep) / 2 ? turn / sweep : -1;
}

static double channel_at(const morf__gradient *gradient, double place, int channel)
{
    double last = 0, value = (&gradient->stops[0].color.r)[channel];
    for (unsigned i = 0; i < gradient->count && place > 0; i++) {
        double offset = fmin(number(gradient->stops[i].offset), 1);
        double next = (&gradient->stops[i].color.r)[channel];
        if (place < offset)
            return value + (next - value) * (place - last) / (offset - last);
        last = offset;
        value = next;
    }
    return value;
}

/* Fills all the screen, whatever the shape's place. */
static size_t put_everywhere(morf_pen *pen, morf__shape *shape)
{
    static const morf_fixed far = MORF_FIXED(9000);
    const morf_fixed square[] = {-far, -far, far, -far, far, far, -far, far};
    const morf_prim *first = pen->next;
    memset(&shape->path.as, 0, sizeof shape->path.as);
    shape->path.trace = morf__trace_polyline;
    shape->path.as.polyline.vertices = square;
    shape->path.as.polyline.count = 4;
    morf__put_path_fill(pen, shape);
    return (size_t)(pen->next - first);
}

static void gradients_have_their_true_colours_under_any_pivot(void **state)
{
    (void)state;
    size_t compared = 0;
    for (uint32_t first = 1; first <= 200; first++) {
        uint8_t pixels[FIGURE_HEIGHT][FIGURE_WIDTH][4] = {0};
        morf_surface surface =
            morf_surface_rgba(pixels, FIGURE_WIDTH, FIGURE_HEIGHT, sizeof *pixels);
        morf_prim prims[PRIMS + MORF__POLYLINE_RECORDS(4)];
        morf_pen pen;
        struct figure figure;
        uint32_t seed = first;
        figure_start_pen(&pen, prims);
        figure_make(&figure, &pen, FIGURE_PATH, false, &seed);
        figure_add_gradient(&figure, false, &seed);
        for (int i = 3; i < 5 && figure.gradient.form == &morf__radial_form; i++)
            figure.gradient.numbers[i] =
                figure.gradient.numbers[i - 3] +
                (int32_t)(first % 2) * random_in(&seed, -MORF_FIXED(20), MORF_FIXED(20));
        pen.look.blend = MORF_BLEND(MORF_CS, MORF_CS, MORF_AS, MORF_CS); /* stores all four */
        size_t count = put_everywhere(&pen, &figure.shape);
        assert_int_equal(count, MORF__FILL_RECORDS + MORF__POLYLINE_RECORDS(4) +
                                    MORF__GRADIENT_RECORDS(figure.gradient.count));
        morf_raster(&surface, prims, count);

        const morf__affine *at = &figure.shape.path.place;
        double area = number(at->xx) * number(at->yy) - number(at->xy) * number(at->yx);
        for (int i = 0; i < FIGURE_WIDTH * FIGURE_HEIGHT; i += 5) {
            int column = i % FIGURE_WIDTH, row = i / FIGURE_WIDTH;
            double x = column + 0.5 - at->x / 1024.0, y = row + 0.5 - at->y / 1024.0;
            double place =
                place_at(&figure.gradient, (x * number(at->yy) - y * number(at->xy)) / area,
                         (y * number(at->xx) - x * number(at->yx)) / area);
            for (int channel = 3; channel >= 0 && !isnan(place); channel--, compared++) {
                double low = 255, high = 0, got = pixels[row][column][channel];
                for (int step = -20; step <= 20; step++) {
                    low = fmin(low, channel_at(&figure.gradient, place + step / 10000.0, channel));
                    high =
                        fmax(high, channel_at(&figure.gradient, place + step / 10000.0, channel));
                }
                if (got < low - 1.5 || got > high + 1.5)
                    fail_msg("seed %u: (%d, %d), at %g, has %g, not %g to %g", first, column, row,
                             place, got, low, high);
                if (got == 0 && channel == 3)
                    break;
            }
        }
    }
    assert_true(compared > 400000);
}

/* Each square of 4 by 4 pixels, as the panel shows it, has the colour that was asked for. */
static void rgb565_gradients_are_dithered_to_the_true_colour(void **state)
{
    (void)state;
    for (int round = 0; round < 3 * 256; round++) {
        const uint8_t grey = (uint8_t)round, alpha = round < 512 ? 128 : 64;
        const morf__color_stop stops[] = {{0, {grey, grey, grey, alpha}},
                                          {MORF_FIXED(1), {grey, grey, grey, alpha}}};
        const morf__gradient gradient = {
            &morf__linear_form, {0, 0, round / 256 % 2 * MORF_FIXED(9), MORF_FIXED(9)}, 2, stops};
        uint8_t pixels[4][40][2] = {0};
        morf_surface surface = morf_surface_rgb565_le(pixels, 40, 4, sizeof *pixels);
        morf_prim prims[PRIMS];
        morf_pen pen;
        morf__shape shape;
        figure_start_pen(&pen, prims);
        morf__visit(&pen, 0, 0, 0, 0);
        morf__shape_at(&shape, &pen, MORF_SCALE_ONE);
        shape.path.as.rect.width = shape.path.as.rect.height = MORF_FIXED(50);
        shape.gradient = &gradient;
        morf__put_round_rect(&pen, &shape, MORF__FILLED);
        morf_raster(&surface, prims, (size_t)(pen.next - prims));
        double red = 0, green = 0, wanted = grey * alpha / 128.0;
        for (int i = 0; i < 16; i++) {
            const uint8_t *pixel = pixels[i / 4][round % 36 + i % 4];
            red += (pixel[1] >> 3) * 255.0 / 31 / 16;
            green += ((pixel[0] | pixel[1] << 8) >> 5 & 63) * 255.0 / 63 / 16;
        }
        assert_true(fabs(red - wanted) < 1.6 && fabs(green - wanted) < 1.6);
    }
}

/* The inside is what a sprite gives, and a pixel that is half covered is half way to that. */
static void blends_are_taken_in_proportion(void **state)
{
    (void)state;
    static const uint8_t blends[] = {MORF_BLEND_OFF,
                                     MORF_BLEND_NORMAL,
                                     MORF_BLEND_ADD,
                                     MORF_BLEND_SUB,
                                     MORF_BLEND(MORF_CS, MORF_CD, MORF_FIX, MORF_CD),
                                     MORF_BLEND(MORF_CD, MORF_ZERO, MORF_FIX, MORF_CS)};
    const morf_color ground = {100, 120, 140, 128};
    for (size_t i = 0; i < sizeof blends; i++) {
        uint8_t pixels[3][4];
        morf_surface surface = morf_surface_rgba(pixels, 3, 1, sizeof pixels);
        morf_prim prims[PRIMS];
        morf_pen pen;
        morf__shape shape;
        figure_start_pen(&pen, prims);
        morf__visit(&pen, 0, 0, 0, 0);
        morf__shape_at(&shape, &pen, MORF_SCALE_ONE);
        pen.look.color = (morf_color){90, 10, 60, 80};
        pen.look.blend = blends[i];
        pen.look.fix = 48;
        shape.path.as.rect.width = MORF_FIXED(1.5);
        shape.path.as.rect.height = MORF_FIXED(1);
        morf__put_round_rect(&pen, &shape, MORF__FILLED);
        morf__put_fill(&pen, MORF_PIXELS(2), 0, MORF_PIXELS(3), MORF_PIXELS(1));
        morf_clear(&surface, ground);
        morf_raster(&surface, prims, (size_t)(pen.next - prims));
        assert_memory_equal(pixels[0], pixels[2], 3);
        for (int channel = 0; channel < 3; channel++) {
            int twice = pixels[2][channel] + (&ground.r)[channel];
            assert_in_range(2 * pixels[1][channel], twice - 3, twice + 3);
        }
    }
}

static void a_pivot_stretches_then_skews_then_turns(void **state)
{
    (void)state;
    for (uint32_t seed = 0, round = 0; round < 2000; round++) {
        morf__space space;
        double m[2][2] = {{1, 0}, {0, 1}};
        morf__space_at(&space, 0, 0, 0, MORF_SCALE_ONE);
        for (int level = 0; level < 3; level++) {
            morf_angle angle = random_in(&seed, 0, MORF_TURN),
                       skew = random_in(&seed, -MORF_TURN / 6, MORF_TURN / 6);
            morf_fixed x = random_in(&seed, -MORF_FIXED(4), MORF_FIXED(4)),
                       y = random_in(&seed, -MORF_FIXED(4), MORF_FIXED(4));
            morf__space_turn(&space, 0, 0, angle);
            morf__space_stretch(&space, x, y, skew);
            double c = cos(2 * M_PI * angle / MORF_TURN), s = sin(2 * M_PI * angle / MORF_TURN);
            for (int row = 0; row < 2; row++) {
                double across = m[row][0] * c + m[row][1] * s, down = m[row][1] * c - m[row][0] * s;
                m[row][0] = across * number(x);
                m[row][1] = (down + across * tan(2 * M_PI * skew / MORF_TURN)) * number(y);
            }
        }
        morf_vector point = morf__space_point(&space, MORF_FIXED(10), MORF_FIXED(-7), 0);
        assert_true(fabs(point.x / 1024.0 - (m[0][0] * 10 - m[0][1] * 7)) < 1.0 / 32);
        assert_true(fabs(point.y / 1024.0 - (m[1][0] * 10 - m[1][1] * 7)) < 1.0 / 32);
        assert_true(morf__space_faces(&space));
    }
}

static void a_stretch_leaves_the_light_as_it_was(void **state)
{
    (void)state;
    morf__space space;
    morf__space_at(&space, 0, 0, 0, MORF_SCALE_ONE);
    morf__space_turn(&space, MORF_TURN / 10, MORF_TURN / 20, 0);
    int32_t diffuse = morf__diffuse(&space, NULL),
            gloss = morf__gloss(&space, NULL, MORF_FIXED(100));
    morf__space_stretch(&space, MORF_FIXED(5), MORF_FIXED(0.5), MORF_TURN / 12);
    assert_in_range(morf__diffuse(&space, NULL), diffuse - 64, diffuse + 64);
    assert_in_range(morf__gloss(&space, NULL, MORF_FIXED(100)), gloss - 64, gloss + 64);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gradients_have_their_true_colours_under_any_pivot),
        cmocka_unit_test(rgb565_gradients_are_dithered_to_the_true_colour),
        cmocka_unit_test(blends_are_taken_in_proportion),
        cmocka_unit_test(a_pivot_stretches_then_skews_then_turns),
        cmocka_unit_test(a_stretch_leaves_the_light_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
