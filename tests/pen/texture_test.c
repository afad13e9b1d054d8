/* Rectangles and quads through the rasterizer, against exact geometry. */
#include "morf_put.h"
#include "pen/sketch.h"

enum { TEXTURES = 6 };
static morf_texture charts[TEXTURES];

static int make_charts(void **state)
{
    static const int sizes[TEXTURES][2] = {{3, 5},    {16, 16},  {2, 2},
                                           {200, 77}, {1024, 9}, {1024, 1024}};
    (void)state;
    for (int i = 0; i < TEXTURES; i++)
        charts[i] = chart(sizes[i][0], sizes[i][1]);
    return 0;
}

static int free_charts(void **state)
{
    (void)state;
    for (int i = 0; i < TEXTURES; i++)
        free((void *)charts[i].image);
    return 0;
}

/* One axis of a parallelogram. */
struct side {
    double x, y;     /* from its first corner to the next */
    double from, to; /* in texels */
    int size;        /* of the texture */
    int pieces;      /* the most that it may take */
    double anchor;   /* the part of the way along it that lies in the view */
};

/* Chooses `uv` and `uvsize`, and a length that magnifies by `most` at most. */
static struct side random_side(uint32_t *seed, int size, bool flipped, morf_fixed *start,
                               morf_fixed *part, double heading, double most)
{
    if (random_in(seed, 0, 2) == 0) {
        *start = fixed(random_real(seed, -1, 1));
        *part = fixed(random_sign(seed) * random_size(seed, 0.3, 4));
    }
    double first = floor(*start / 4096.0 * size + 0.5) / 16;
    double last = floor((*start + *part) / 4096.0 * size + 0.5) / 16;
    double length = random_size(seed, 2, fmin(most * fabs(last - first), 400000));
    struct side side = {length * cos(heading),
                        length * sin(heading),
                        flipped ? last : first,
                        flipped ? first : last,
                        size,
                        0,
                        0};
    side.pieces = 1 + (fmin(first, last) < 0) + (fmax(first, last) >= 1024);
    /* On a texel's boundary or an edge, where any distortion shows. */
    double texel = round(random_real(seed, fmin(first, last) - 1, fmax(first, last) + 1));
    side.anchor = fmin(fmax((texel - side.from) / (side.to - side.from), 0), 1);
    return side;
}

static void assert_texel(int texel, const struct side *side, double part, double slack,
                         bool slanted)
{
    double at = side->from + (side->to - side->from) * part;
    slack *= fabs(side->to - side->from);
    slack += slanted && fmax(side->from, side->to) == 1024 ? 1 / 16.0 : 0;
    assert_in_range(texel, (int)fmin(fmax(at - slack, 0), side->size - 1),
                    (int)fmin(fmax(at + slack, 0), side->size - 1));
}

/* Every pixel must be what the exact shape has within 1/16 pixel of its centre. (x, y) is the first
 * corner, in the view. Returns how many are inside. */
static int assert_exact(const struct view *view, double x, double y, const struct side *a,
                        const struct side *b, bool textured, bool slanted)
{
    double area = a->x * b->y - a->y * b->x;
    double s_slack = (fabs(b->x) + fabs(b->y)) / fabs(area) / 15.5;
    double t_slack = (fabs(a->x) + fabs(a->y)) / fabs(area) / 15.5;
    int inside = 0;
    for (int row = 0; row < VIEW; row++) {
        for (int column = 0; column < VIEW; column++) {
            double dx = column + 0.5 - x, dy = row + 0.5 - y;
            double s = (dx * b->y - dy * b->x) / area, t = (dy * a->x - dx * a->y) / area;
            morf_color pixel = view->pixels[row][column];
            bool on_outline = fabs(s - 0.5) > 0.5 - s_slack || fabs(t - 0.5) > 0.5 - t_slack;
            if (pixel.b == 0) {
                assert_true(on_outline);
                continue;
            }
            inside++;
            assert_true(fabs(s - 0.5) < 0.5 + s_slack && fabs(t - 0.5) < 0.5 + t_slack);
            if (!textured) {
                assert_int_equal(pixel.b, 128);
                continue;
            }
            /* A piece that is thinner than the rounding may overlap the next, on the outline. */
            if (pixel.b > 79 && slanted && on_outline && a->pieces * b->pieces > 1)
                continue;
            assert_in_range(pixel.b, 64, 79);
            /* To keep samples off boundaries, an upright edge may move by two more sixteenths. */
            double sixteenths = slanted ? 1 : 3;
            assert_texel(chart_x(pixel), a, s, s_slack * sixteenths, slanted);
            assert_texel(chart_y(pixel), b, t, t_slack * sixteenths, slanted);
        }
    }
    return inside;
}

static void check_random_shapes(uint32_t seed, int rounds, bool slanted)
{
    int seen = 0;
    for (int round = 0; round < rounds; round++) {
        struct sketch sketch;
        morf_pen *pen = begin(&sketch, 0, 0);
        morf_look *look = &pen->look;
        const morf_texture *texture = &charts[round % TEXTURES];
        look->texture = round % 7 ? texture : NULL;
        look->flip = random_in(&seed, 0, 3);
        double heading = slanted ? random_real(&seed, 0, 2 * M_PI) : M_PI * random_in(&seed, 0, 1);
        double corner = random_sign(&seed) * (slanted ? random_real(&seed, 0.02, 3.12) : M_PI / 2);
        double most = slanted ? 4000 : 16000;
        struct side a = random_side(&seed, texture->width, look->flip & MORF_FLIP_X, &look->u,
                                    &look->u_size, heading, most);
        struct side b = random_side(&seed, texture->height, look->flip & MORF_FLIP_Y, &look->v,
                                    &look->v_size, heading + corner, most);
        int left = random_in(&seed, 0, 2) * (MORF_SCREEN_MAX - VIEW) / 2;
        int top = random_in(&seed, 0, 2) * (MORF_SCREEN_MAX - VIEW) / 2;
        double x = left + random_real(&seed, 0, VIEW) - a.x * a.anchor - b.x * b.anchor;
        double y = top + random_real(&seed, 0, VIEW) - a.y * a.anchor - b.y * b.anchor;
        morf_point corners[4] = {{coord(x), coord(y)},
                                 {coord(x + a.x), coord(y + a.y)},
                                 {coord(x + a.x + b.x), coord(y + a.y + b.y)},
                                 {coord(x + b.x), coord(y + b.y)}};
        bool small = fmax(fabs(a.x) + fabs(b.x), fabs(a.y) + fabs(b.y)) <= MORF__SMALL_QUAD;
        if (slanted)
            morf__put_quad_at(pen, corners);
        else
            morf__put_rect(pen, corners[0].x, corners[0].y, corners[2].x, corners[2].y);

        int pieces = look->texture ? a.pieces * b.pieces : 1;
        assert_in_range(records(&sketch), 0, pieces * (!slanted ? 1 : small ? 2 : 6));
        struct view view = view_of(&sketch, left, top);
        seen += assert_exact(&view, x - left, y - top, &a, &b, look->texture, slanted) > 0;
    }
    assert_true(seen > rounds * 3 / 4);
}

static void rectangles_of_any_size_are_clipped_without_distortion(void **state)
{
    (void)state;
    check_random_shapes(1, 5000, false);
}

static void quads_of_any_size_are_clipped_without_distortion(void **state)
{
    (void)state;
    check_random_shapes(2, 8000, true);
}

/* At each pixel on screen, the exact u lies inside the right texel and off its boundaries. */
static int assert_whole_texels(int x0, int x1, int u0, int u1, int first, int scale, int size,
                               bool mirrored)
{
    int pixels = 0;
    for (int pixel = 0; pixel < MORF_SCREEN_MAX; pixel++) {
        int sample = pixel * 16 + MORF_PRIM_ORIGIN;
        if ((sample < x0) == (sample < x1))
            continue;
        int texel = (pixel - first) / scale;
        texel = mirrored ? size - 1 - texel : texel;
        double u = u0 + (double)(sample - x0) * (u1 - u0) / (x1 - x0);
        assert_true(u > texel * 16 && u < texel * 16 + 16);
        pixels++;
    }
    return pixels;
}

static void whole_positions_and_scales_never_sample_a_texel_boundary(void **state)
{
    uint32_t seed = 3;
    (void)state;
    for (int round = 0; round < 6000; round++) {
        struct sketch sketch;
        const morf_texture *texture = &charts[round % TEXTURES];
        int scale = (int)random_size(&seed, 1, 200), width = texture->width * scale;
        int x = random_in(&seed, 0, 2047) - width * random_in(&seed, 0, 2) / 2;
        bool flipped = random_in(&seed, 0, 1), swapped = random_in(&seed, 0, 1);
        morf_pen *pen = begin(&sketch, x, 0);
        pen->look.texture = texture;
        pen->look.flip = flipped ? MORF_FLIP_X : 0;
        morf__put_rect(pen, coord(swapped ? width : 0), 0, coord(swapped ? 0 : width),
                       coord(texture->height));
        int pixels = 0;
        for (const morf_prim *prim = sketch.prims; prim < pen->next; prim++) {
            pixels += assert_whole_texels(prim->x0, prim->x1, prim->with.uv.u0, prim->with.uv.u1, x,
                                          scale, texture->width, flipped != swapped);
            assert_int_equal(assert_whole_texels(prim->y0, prim->y1, prim->with.uv.v0,
                                                 prim->with.uv.v1, 0, 1, texture->height, false),
                             texture->height);
        }
        assert_int_equal(pixels, fmin(x + width, MORF_SCREEN_MAX) - fmax(x, 0));
    }
}

static void a_texture_of_1024_shows_each_texel_once_at_every_quarter_turn(void **state)
{
    (void)state;
    for (int round = 0; round < 8; round++) {
        struct sketch sketch;
        int quarters = round / 2;
        morf_pen *pen = begin(&sketch, 32, 32);
        pen->look.texture = &charts[TEXTURES - 1];
        pen->look.linear = round % 2;
        morf__put_spin(pen, coord(-1000), coord(-1000), coord(24), coord(24),
                       angle(1024 * quarters));
        for (const morf_prim *prim = sketch.prims; prim < pen->next; prim++)
            assert_in_range(prim->with.uv.u0 | prim->with.uv.v0 | prim->with.uv.u1 |
                                prim->with.uv.v1,
                            0, 16383);
        struct view view = view_of(&sketch, 0, 0);
        for (int i = 0; i < VIEW * VIEW; i++) {
            int x = i % VIEW, y = i / VIEW;
            morf_color pixel = view.pixels[y][x];
            for (int turn = 0; turn < quarters; turn++) {
                int old_x = x;
                x = y;
                y = VIEW - 1 - old_x;
            }
            bool inside = x < 32 + 24 && y < 32 + 24;
            assert_int_equal(pixel.b != 0, inside);
            assert_int_equal(chart_x(pixel), inside ? x - 32 + 1000 : 0);
            assert_int_equal(chart_y(pixel), inside ? y - 32 + 1000 : 0);
        }
    }
}

static void an_unturned_spin_is_a_sprite(void **state)
{
    uint32_t seed = 4;
    (void)state;
    for (int round = 0; round < 5000; round++) {
        struct sketch sketches[3];
        double x = random_real(&seed, -50, 50), y = random_real(&seed, -50, 50);
        morf_coord width = coord(random_size(&seed, 1, 16000)),
                   height = coord(random_size(&seed, 1, 99));
        for (int i = 0; i < 3; i++)
            begin(&sketches[i], x, y)->look.texture = round % 7 ? &charts[round % TEXTURES] : NULL;
        morf__space space;
        morf__space_at(&space, coord(x), coord(y), 0, MORF_SCALE_ONE);
        morf__put_rect(&sketches[0].pen, -5, 7, width, height);
        morf__put_spin(&sketches[1].pen, -5, 7, width, height, MORF_TURN * random_in(&seed, -2, 2));
        morf__put_rect_in(&sketches[2].pen, &space, -5 * 64, 7 * 64, width * 64, height * 64);
        assert_true(records(&sketches[0]) > 0 || x < 0 || y < 0);
        for (int i = 1; i < 3; i++)
            assert_memory_equal(sketches[i].prims, sketches[0].prims, sizeof sketches[0].prims);
    }
}

static void touching_sprites_have_no_gap_and_no_overlap(void **state)
{
    uint32_t seed = 5;
    (void)state;
    for (int round = 0; round < 3000; round++) {
        struct sketch sketch;
        double seam_x = random_in(&seed, 1024, 60 * 1024) / 1024.0;
        double seam_y = random_in(&seed, 1024, 60 * 1024) / 1024.0;
        begin(&sketch, 0, 0);
        for (int i = 0; i < 4; i++) {
            double width = round % 2 ? 70 : 9000.25, height = 64.5;
            morf_pen *pen =
                visit(&sketch, seam_x - (i & 1) * width, seam_y - (i >> 1 & 1) * height);
            pen->look.texture = &charts[random_in(&seed, 0, TEXTURES - 1)];
            pen->look.flip = random_in(&seed, 0, 3);
            morf__put_rect(pen, 0, 0, coord(width), coord(height));
        }
        struct view view = view_of(&sketch, 0, 0);
        for (int i = 0; i < VIEW * VIEW; i++)
            assert_in_range(view.pixels[i / VIEW][i % VIEW].b, 64, 79);
    }
}

static void a_trimmed_cel_draws_as_the_whole_one(void **state)
{
    morf_texture whole = chart(12, 10), trimmed = chart(5, 6);
    morf_color *texels = (morf_color *)morf_image_texels(whole.image);
    uint32_t seed = 6;
    (void)state;
    trimmed.width = whole.width;
    trimmed.height = whole.height;
    for (int round = 0; round < 3000; round++) {
        trimmed.left = random_in(&seed, 0, 12 - 5);
        trimmed.top = random_in(&seed, 0, 10 - 6);
        memset(texels, 0, sizeof *texels * 12 * 10);
        for (int y = 0; y < 6; y++)
            memcpy(&texels[(trimmed.top + y) * 12 + trimmed.left],
                   morf_image_texels(trimmed.image) + y * 5 * sizeof *texels, 5 * sizeof *texels);

        /* Eighths and a sixteenth more keep every sample off the texels' boundaries. */
        double x = random_in(&seed, 160, 320) / 8.0 + 0.0625,
               y = random_in(&seed, 160, 320) / 8.0 + 0.0625;
        int scale = random_in(&seed, 1, 3), flip = random_in(&seed, 0, 3);
        struct view views[2];
        for (int i = 0; i < 2; i++) {
            struct sketch sketch;
            morf_pen *pen = begin(&sketch, x, y);
            pen->look.texture = i ? &trimmed : &whole;
            pen->look.flip = flip;
            morf__put_spin(pen, coord(-6 * scale), coord(-5 * scale), coord(6 * scale),
                           coord(5 * scale), angle(1024 * (round % 4)));
            assert_int_equal(records(&sketch), 1 + round % 2);
            views[i] = view_of(&sketch, 0, 0);
        }
        assert_memory_equal(&views[0], &views[1], sizeof *views);
    }
    free((void *)whole.image);
    free((void *)trimmed.image);
}

static void no_uvsize_fills_the_shape_with_one_texel(void **state)
{
    struct sketch sketch;
    morf_pen *pen = begin(&sketch, 0, 0);
    (void)state;
    pen->look.texture = &charts[1];
    pen->look.u = fixed(0.3);
    pen->look.v = fixed(5000);
    pen->look.u_size = pen->look.v_size = 0;
    morf__put_rect(pen, coord(-9000), coord(-9000), coord(9000), coord(9000));
    morf_color pixel = view_of(&sketch, 0, 0).pixels[5][5];
    assert_int_equal(chart_x(pixel), 4);
    assert_int_equal(chart_y(pixel), 15);
}

static int32_t random_extreme(uint32_t *seed, int32_t most)
{
    return (int32_t)(random_sign(seed) * fmin(random_size(seed, 0.5, most * 20.0), most));
}

/* The sanitizers do most of the checking here. */
static void extreme_numbers_stay_within_the_promised_records(void **state)
{
    uint32_t seed = 7;
    (void)state;
    for (int round = 0; round < 100000; round++) {
        struct sketch sketch;
        morf_coord at[6];
        for (int i = 0; i < 6; i++)
            at[i] = random_extreme(&seed, MORF_COORD_MAX);
        morf_pen *pen = begin(&sketch, at[4] / 1024.0, at[5] / 1024.0);
        morf_fixed *parts[] = {&pen->look.u, &pen->look.v, &pen->look.u_size, &pen->look.v_size};
        for (int i = 0; i < 4; i++)
            *parts[i] = random_extreme(&seed, INT32_MAX);
        pen->look.texture = round % 7 ? &charts[round % TEXTURES] : NULL;
        int pieces = pen->look.texture ? 9 : 1;
        morf__put_rect(pen, at[0], at[1], at[2], at[3]);
        size_t flat = records(&sketch);
        assert_in_range(flat, 0, pieces);
        morf__put_spin(pen, at[0], at[1], at[2], at[3], random_extreme(&seed, INT32_MAX));
        assert_in_range(records(&sketch) - flat, 0, pieces * 6);
        for (const morf_prim *prim = sketch.prims; prim < pen->next; prim++)
            assert_in_range(prim->with.uv.u0 | prim->with.uv.v0 | prim->with.uv.u1 |
                                prim->with.uv.v1,
                            0, 16383);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rectangles_of_any_size_are_clipped_without_distortion),
        cmocka_unit_test(quads_of_any_size_are_clipped_without_distortion),
        cmocka_unit_test(whole_positions_and_scales_never_sample_a_texel_boundary),
        cmocka_unit_test(a_texture_of_1024_shows_each_texel_once_at_every_quarter_turn),
        cmocka_unit_test(an_unturned_spin_is_a_sprite),
        cmocka_unit_test(touching_sprites_have_no_gap_and_no_overlap),
        cmocka_unit_test(a_trimmed_cel_draws_as_the_whole_one),
        cmocka_unit_test(no_uvsize_fills_the_shape_with_one_texel),
        cmocka_unit_test(extreme_numbers_stay_within_the_promised_records),
    };
    return cmocka_run_group_tests(tests, make_charts, free_charts);
}
