/* Rotations, spaces and light against the language's formulas in doubles. */
#include "morf_math.h"
#include "pen/sketch.h"

struct matrix {
    double at[3][3];
};

static struct matrix product(struct matrix a, struct matrix b)
{
    struct matrix result = {0};
    for (int i = 0; i < 27; i++)
        result.at[i / 9][i / 3 % 3] += a.at[i / 9][i % 3] * b.at[i % 3][i / 3 % 3];
    return result;
}

static struct matrix rotation(morf_angles by)
{
    double a = -radians(by.xangle), b = -radians(by.yangle), c = radians(by.angle);
    struct matrix x = {{{1, 0, 0}, {0, cos(a), -sin(a)}, {0, sin(a), cos(a)}}};
    struct matrix y = {{{cos(b), 0, sin(b)}, {0, 1, 0}, {-sin(b), 0, cos(b)}}};
    struct matrix z = {{{cos(c), -sin(c), 0}, {sin(c), cos(c), 0}, {0, 0, 1}}};
    return product(product(x, y), z);
}

static morf_angle random_angle(uint32_t *seed)
{
    int kind = random_in(seed, 0, 5);
    morf_angle quarters = angle(1024 * random_in(seed, -4, 4));
    if (kind < 2)
        return quarters + kind * (morf_angle)(random_sign(seed) * random_size(seed, 1, 99999));
    return angle(random_real(seed, -32767, 32767));
}

static morf_angles random_angles(uint32_t *seed)
{
    morf_angles angles;
    angles.xangle = random_angle(seed);
    angles.yangle = random_angle(seed);
    angles.angle = random_angle(seed);
    return angles;
}

static void assert_axes(const morf_axes *axes, struct matrix exact, double tolerance)
{
    const morf_vector *columns[] = {&axes->x, &axes->y, &axes->z};
    for (int i = 0; i < 3; i++) {
        assert_near(ldexp(columns[i]->x, -30), exact.at[0][i], tolerance);
        assert_near(ldexp(columns[i]->y, -30), exact.at[1][i], tolerance);
        assert_near(ldexp(columns[i]->z, -30), exact.at[2][i], tolerance);
    }
}

static void axes_give_angles_that_give_the_same_axes(void **state)
{
    uint32_t seed = 1;
    (void)state;
    for (int round = 0; round < 30000; round++) {
        morf_angles given = random_angles(&seed);
        morf_axes axes;
        morf_axes_from_angles(&axes, given.xangle, given.yangle, given.angle);
        assert_axes(&axes, rotation(given), 1e-7);
        morf_angles found = morf_angles_from_axes(&axes);
        assert_axes(&axes, rotation(found), 1e-6);
        assert_true(abs(found.yangle) <= angle(1024));
    }
}

static morf_angles round_trip(double xangle, double yangle, double zangle)
{
    morf_axes axes;
    morf_axes_from_angles(&axes, angle(xangle), angle(yangle), angle(zangle));
    return morf_angles_from_axes(&axes);
}

static void angles_come_back_as_they_went(void **state)
{
    uint32_t seed = 2;
    (void)state;
    for (int round = 0; round < 10000; round++) {
        double x = random_real(&seed, -2047, 2047), y = random_real(&seed, -1020, 1020);
        double z = random_real(&seed, -2047, 2047);
        morf_angles found = round_trip(x, y, z);
        assert_near(found.xangle, angle(x), 64);
        assert_near(found.yangle, angle(y), 2);
        assert_near(found.angle, angle(z), 64);
    }
    for (int sign = -1; sign <= 1; sign += 2) {
        morf_angles found = round_trip(300, sign * 1024, 500);
        assert_int_equal(found.xangle, 0);
        assert_int_equal(found.yangle, angle(sign * 1024));
        assert_near(found.angle, angle(500 + sign * 300), 2);
    }
}

static void nested_pivots_stay_within_a_sixteenth_of_a_pixel(void **state)
{
    uint32_t seed = 3;
    (void)state;
    for (int round = 0; round < 3000; round++) {
        int depth = round % 10 ? random_in(&seed, 1, 4) : 64;
        double scale = 1, exact[3] = {100, -50, 7};
        struct matrix turned = rotation((morf_angles){0, 0, 0});
        morf__space space;
        morf__space_at(&space, coord(100), coord(-50), coord(7), MORF_SCALE_ONE);
        for (int level = 0; level < depth; level++) {
            morf_angles by = random_angles(&seed);
            morf__space_turn(&space, by.xangle, by.yangle, by.angle);
            turned = product(turned, rotation(by));
            double magni =
                fmin(random_size(&seed, 0.04, 900) / fabs(scale), 64) * random_sign(&seed);
            int32_t bits =
                level % 2 ? (int32_t)ldexp(magni, MORF_MAGNI_BITS) : 1 << MORF_MAGNI_BITS;
            space.scale = morf__magnify(space.scale, bits);
            scale *= ldexp(bits, -MORF_MAGNI_BITS);

            morf_fixed way[3];
            for (int i = 0; i < 3; i++)
                way[i] = fixed(random_real(&seed, -600, 600) / depth / fabs(scale));
            for (int i = 0; i < 9; i++)
                exact[i / 3] += turned.at[i / 3][i % 3] * scale * way[i % 3] / 65536;
            morf_vector point = morf__space_point(&space, way[0], way[1], way[2]);
            assert_near(point.x / 1024.0, exact[0], 1 / 256.0);
            assert_near(point.y / 1024.0, exact[1], 1 / 256.0);
            assert_near(point.z / 1024.0, exact[2], 1 / 256.0);
            morf__space parent = space;
            morf__space_within(&space, level % 2 ? &parent : &space, way[0], way[1], way[2]);
        }
    }
}

static void points_saturate(void **state)
{
    morf__space space;
    (void)state;
    morf__space_at(&space, MORF_COORD_MAX, -MORF_COORD_MAX, 0, (morf_scale)1 << 62);
    morf__space_turn(&space, 0, 0, angle(100));
    for (int round = 0; round < 3; round++)
        morf__space_within(&space, &space, INT32_MAX, -INT32_MAX, INT32_MAX);
    morf_vector point = morf__space_point(&space, INT32_MAX, 0, 1);
    assert_int_equal(point.x, MORF_COORD_MAX);
    assert_int_equal(point.z, MORF_COORD_MAX);
    assert_int_equal(morf__space_point(&space, 0, -INT32_MAX, 0).y, -MORF_COORD_MAX);
}

static bool faces(double yangle)
{
    morf__space space;
    morf__space_at(&space, 0, 0, 0, MORF_SCALE_ONE);
    morf__space_turn(&space, 0, angle(yangle), angle(77));
    return morf__space_faces(&space);
}

static void a_plane_faces_the_viewer_until_it_is_nearly_edge_on(void **state)
{
    (void)state;
    assert_true(faces(0) && faces(1023.3) && faces(-1023.3));
    assert_false(faces(1023.4) || faces(1024) || faces(2048));
}

static void levels_follow_the_formulas(void **state)
{
    uint32_t seed = 4;
    (void)state;
    for (int round = 0; round < 100000; round++) {
        morf_angles by = random_angles(&seed);
        struct matrix turned = rotation(by);
        double n[3] = {-turned.at[0][2], -turned.at[1][2], -turned.at[2][2]};
        double distance = random_size(&seed, 2, 1e9), d[3] = {0, 1, 0};
        bool sun = round % 8 == 0;
        /* Straight along the normal is where an angle is hardest to find from its cosine. */
        for (int i = 0; i < 3 && !sun; i++)
            d[i] = rint(distance *
                        (round % 3 ? random_real(&seed, -1, 1) : n[i] * (round % 2 * 2 - 1)));
        double length = sqrt(d[0] * d[0] + d[1] * d[1] + d[2] * d[2]);
        if (length == 0)
            continue;
        morf__space space;
        morf__space_at(&space, 5000, -7000, 900, MORF_SCALE_ONE);
        morf__space_turn(&space, by.xangle, by.yangle, by.angle);
        morf_vector lamp = {5000 - (int32_t)d[0], -7000 - (int32_t)d[1], 900 - (int32_t)d[2]};
        double along = (d[0] * n[0] + d[1] * n[1] + d[2] * n[2]) / length;
        double gain = random_sign(&seed) * random_size(&seed, 1, 32767);

        double gloss = 128 - gain * (d[2] / length - 2 * along * n[2]);
        assert_near(morf__gloss(&space, sun ? NULL : &lamp, fixed(gain)) / 256.0,
                    fmin(fmax(gloss, 0), 256), 0.02);
        assert_near(morf__diffuse(&space, sun ? NULL : &lamp) / 256.0,
                    256 * (1 - acos(fmin(fmax(-along, -1), 1)) / M_PI), 0.15);
    }
}

static void a_light_at_the_origin_shines_as_the_sun(void **state)
{
    morf__space space;
    (void)state;
    morf__space_at(&space, coord(3), coord(4), 0, MORF_SCALE_ONE);
    morf__space_turn(&space, angle(512), 0, 0);
    morf__space_within(&space, &space, 12345, 6789, 1011);
    morf_vector lamp = morf__space_point(&space, 0, 0, 0);
    assert_int_equal(morf__gloss(&space, &lamp, fixed(64)), 192 * 256);
    assert_int_equal(morf__diffuse(&space, &lamp), 192 * 256);
}

/* Each face hangs from its corner or from its middle, as `centred` says. */
static void put_cube(struct sketch *sketch, const morf__space *cube, morf_fixed half, bool centred,
                     const morf_texture *texture)
{
    static const int turns[6][2] = {{0, 0}, {0, 2}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    for (int i = 0; i < 6; i++) {
        morf__space face = *cube;
        morf_fixed corner = centred && i % 2 ? 0 : -half;
        morf__space_turn(&face, angle(1024 * turns[i][0]), angle(1024 * turns[i][1]), 0);
        morf__space_within(&face, &face, corner, corner, -half);
        if (!morf__space_faces(&face))
            continue;
        visit(sketch, 0, 0)->look.texture = texture;
        morf__put_rect_in(&sketch->pen, &face, -half - corner, -half - corner, half - corner,
                          half - corner);
    }
}

/* How far a ray along z runs inside a cube about the origin; negative if it misses. */
static double depth_through(const struct matrix *turned, double half, double x, double y)
{
    double enters = -INFINITY, leaves = INFINITY;
    for (int i = 0; i < 3; i++) {
        double at = turned->at[0][i] * x + turned->at[1][i] * y, slope = turned->at[2][i];
        double a = (-half - at) / slope, b = (half - at) / slope;
        enters = fmax(enters, fmin(a, b));
        leaves = fmin(leaves, fmax(a, b));
    }
    return leaves - enters;
}

static void check_cubes(uint32_t seed, int rounds, double smallest, double largest)
{
    morf_texture textures[] = {chart(16, 16), chart(1024, 1024)};
    for (int round = 0; round < rounds; round++) {
        morf_angles by = random_angles(&seed);
        by.yangle = round % 3 ? by.yangle : angle(random_real(&seed, -4, 4));
        struct matrix turned = rotation(by);
        double half = random_size(&seed, smallest, largest), scale = random_real(&seed, 0.7, 3);
        /* The view is on a point of one of the edges. */
        double edge[3] = {random_sign(&seed), random_sign(&seed), random_sign(&seed)};
        edge[round % 3] *= random_real(&seed, 0, 1);
        double x = random_real(&seed, 20, 44), y = random_real(&seed, 20, 44);
        for (int i = 0; i < 3; i++) {
            x -= turned.at[0][i] * edge[i] * half;
            y -= turned.at[1][i] * edge[i] * half;
        }
        morf__space cube;
        morf__space_at(&cube, coord(x), coord(y), 0, (morf_scale)ldexp(scale, MORF_SCALE_BITS));
        morf__space_turn(&cube, by.xangle, by.yangle, by.angle);
        struct sketch sketch;
        const morf_texture *texture = round % 4 < 2 ? &textures[round % 4] : NULL;
        begin(&sketch, 0, 0);
        put_cube(&sketch, &cube, fixed(half / scale), round % 5, texture);

        struct view view = view_of(&sketch, 0, 0);
        for (int i = 0; i < VIEW * VIEW; i++) {
            int column = i % VIEW, row = i / VIEW, blue = view.pixels[row][column].b;
            assert_in_range(blue, 0, texture ? 79 : 128);
            /* A face that is culled may still be 1/1024 of its side wide. */
            if (blue == 0)
                assert_false(depth_through(&turned, half * 0.996 - 0.2, column + 0.5 - x,
                                           row + 0.5 - y) > 0);
        }
    }
    free((void *)textures[0].image);
    free((void *)textures[1].image);
}

static void the_faces_of_a_cube_meet_exactly(void **state)
{
    (void)state;
    check_cubes(5, 4000, 8, 200);
}

static void they_do_so_even_where_they_are_cut(void **state)
{
    (void)state;
    check_cubes(6, 2000, 400, 5000);
}

static void a_turned_window_is_its_bounds(void **state)
{
    morf__space space;
    (void)state;
    morf__space_at(&space, coord(100), coord(50), 0, MORF_SCALE_ONE * 2);
    morf__space_turn(&space, 0, 0, angle(512));
    morf_area area =
        morf__window_in(&(morf_area){0, 0, 120, 999}, &space, 0, 0, fixed(20), fixed(10));
    assert_memory_equal(&area, (&(morf_area){86, 50, 120, 92}), sizeof area);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(axes_give_angles_that_give_the_same_axes),
        cmocka_unit_test(angles_come_back_as_they_went),
        cmocka_unit_test(nested_pivots_stay_within_a_sixteenth_of_a_pixel),
        cmocka_unit_test(points_saturate),
        cmocka_unit_test(a_plane_faces_the_viewer_until_it_is_nearly_edge_on),
        cmocka_unit_test(levels_follow_the_formulas),
        cmocka_unit_test(a_light_at_the_origin_shines_as_the_sun),
        cmocka_unit_test(the_faces_of_a_cube_meet_exactly),
        cmocka_unit_test(they_do_so_even_where_they_are_cut),
        cmocka_unit_test(a_turned_window_is_its_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
