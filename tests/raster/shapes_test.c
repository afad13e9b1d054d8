/* Coverage and texture coordinates against the GS's formulas, worked out for each pixel alone. */
#include "morf_loops.h"
#include "morf_paint.h"
#include "raster/fixture.h"

enum { SIDE = 1024 };

static morf_color frame[SCENE_HEIGHT][SCENE_WIDTH];

/* Each texel holds its own place. */
static morf_color place_color(int64_t x, int64_t y)
{
    return (morf_color){(uint8_t)x, (uint8_t)y, (uint8_t)(x / 256 + y / 256 * 16), 128};
}

static int make_map(void **state)
{
    const morf_image header[] = {MORF_IMAGE_HEADER(SIDE, SIDE, MORF_PSMCT32, 0, 0)};
    morf_image *image = *state = malloc(sizeof header + SIDE * SIDE * sizeof(morf_color));
    morf_color *texels =
        (morf_color *)((uint8_t *)memcpy(image, header, sizeof header) + sizeof header);
    for (int i = 0; i < SIDE * SIDE; i++)
        texels[i] = place_color(i % SIDE, i / SIDE);
    return 0;
}

static int free_map(void **state)
{
    free(*state);
    return 0;
}

static int64_t floor_of(int64_t dividend, int64_t divisor)
{
    return dividend / divisor - (dividend % divisor != 0 && (dividend < 0) != (divisor < 0));
}

static int64_t cross(const morf__vertex *a, const morf__vertex *b, int64_t x, int64_t y)
{
    return (b->x - a->x) * (y - a->y) - (b->y - a->y) * (x - a->x);
}

static morf_color triangle_pixel(const morf__vertex corners[3], int64_t x, int64_t y)
{
    int64_t area = cross(&corners[0], &corners[1], corners[2].x, corners[2].y), u = 0, v = 0;
    int sign = area < 0 ? -1 : 1;
    for (int i = 0; i < 3; i++) {
        const morf__vertex *a = &corners[(i + 1) % 3], *b = &corners[(i + 2) % 3];
        int64_t share = cross(a, b, x, y) * sign;
        bool left_or_top = (b->y - a->y) * sign < 0 || (a->y == b->y && (b->x - a->x) * sign > 0);
        if (area == 0 || share < 0 || (share == 0 && !left_or_top))
            return (morf_color){0};
        u += share * corners[i].u;
        v += share * corners[i].v;
    }
    return place_color(u / (area * sign) / 16, v / (area * sign) / 16);
}

static morf_color sprite_pixel(const morf__vertex corners[3], int64_t x, int64_t y)
{
    const morf__vertex *a = &corners[0], *b = &corners[1];
    if ((x < a->x) == (x < b->x) || (y < a->y) == (y < b->y))
        return (morf_color){0};
    return place_color((a->u + floor_of((x - a->x) * (b->u - a->u), b->x - a->x)) / 16,
                       (a->v + floor_of((y - a->y) * (b->v - a->v), b->y - a->y)) / 16);
}

/* Small, on whole pixels so that ties are many, or as large as the GS allows. */
static int32_t make_position(uint32_t *seed, int round, int32_t side)
{
    if (round % 4 == 0)
        return random_in(seed, 0, 1) * 65000 + random_in(seed, 0, 535) - MORF_PRIM_ORIGIN;
    if (round % 4 == 1)
        return random_in(seed, -MORF_PRIM_ORIGIN, MORF_PRIM_ORIGIN);
    return round % 4 == 2 ? random_in(seed, -4, side + 4) * 16
                          : random_in(seed, -64, side * 16 + 64);
}

static void check_shapes(const morf_image *map,
                         void (*draw)(const morf_surface *, const morf__brush *,
                                      const morf__vertex *),
                         morf_color (*model)(const morf__vertex *, int64_t, int64_t))
{
    morf_surface surface = morf_surface_rgba(frame, SCENE_WIDTH, SCENE_HEIGHT, sizeof *frame);
    const morf__brush brush = {
        .color = MORF__NEUTRAL, .blend = MORF_BLEND_OFF, .image = map, .loops = &morf__all_loops};
    uint32_t seed = 11;
    for (int round = 0; round < 4000; round++) {
        morf__vertex corners[3];
        for (morf__vertex *it = corners; it < corners + 3; it++) {
            it->x = make_position(&seed, round, SCENE_WIDTH);
            it->y = make_position(&seed, round, SCENE_HEIGHT);
            it->u = random_in(&seed, 0, SIDE * 16 - 1);
            it->v = random_in(&seed, 0, SIDE * 16 - 1);
        }
        memset(frame, 0, sizeof frame);
        draw(&surface, &brush, corners);
        for (int i = 0; i < SCENE_WIDTH * SCENE_HEIGHT; i++) {
            int x = i % SCENE_WIDTH, y = i / SCENE_WIDTH;
            morf_color expected = model(corners, x * 16, y * 16);
            if (memcmp(&frame[y][x], &expected, sizeof expected) != 0)
                fail_msg("round %d is wrong at (%d, %d)", round, x, y);
        }
    }
}

static void triangles_follow_their_plane_exactly(void **state)
{
    check_shapes(*state, morf__scan_triangle, triangle_pixel);
}

static void sprites_follow_their_ramps_exactly(void **state)
{
    check_shapes(*state, morf__scan_sprite, sprite_pixel);
}

static void a_quad_without_its_second_record_draws_nothing(void **state)
{
    (void)state;
    morf_color pixel = {0};
    morf_surface surface = morf_surface_rgba(&pixel, 1, 1, sizeof pixel);
    morf_prim half = box(-5, -5, 10, 10);
    half.kind = MORF_PRIM_QUAD;
    morf_raster(&surface, &half, 1);
    assert_int_equal(pixel.a, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(triangles_follow_their_plane_exactly),
        cmocka_unit_test(sprites_follow_their_ramps_exactly),
        cmocka_unit_test(a_quad_without_its_second_record_draws_nothing),
    };
    return cmocka_run_group_tests(tests, make_map, free_map);
}
