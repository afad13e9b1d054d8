/* Pixel formats, strides, bands and parts. */
#include "raster/fixture.h"

enum { RGBA, BGRA, RGB565_LE, RGB565_BE };
enum { STRIDE = SCENE_WIDTH * 4 };

static const morf_color background = {200, 100, 50, 128};

static void draw(const morf_surface *surface, const morf_prim *prims, size_t count)
{
    morf_clear(surface, background);
    morf_raster(surface, prims, count);
}

static void each_format_has_its_bytes(void **state)
{
    (void)state;
    static const uint8_t expected[SCENE_FORMATS][4] = {
        {0xFF, 0x87, 0x0F, 0x33}, {0x0F, 0x87, 0xFF, 0x33}, {0x21, 0xFC}, {0xFC, 0x21}};
    for (int format = 0; format < SCENE_FORMATS; format++) {
        uint8_t pixel[4] = {0};
        morf_surface surface = scene_surface(format, pixel, 1, 1, 0);
        morf_clear(&surface, (morf_color){0xFF, 0x87, 0x0F, 0x33});
        assert_memory_equal(pixel, expected[format], 4);
    }
}

static void rgb565_reads_back_as_full_white_and_opaque(void **state)
{
    (void)state;
    uint8_t pixel[] = {0xFF, 0xFF};
    morf_surface surface = morf_surface_rgb565_be(pixel, 1, 1, 2);
    morf_prim darken = box(0, 0, 1, 1);
    darken.color = (morf_color){7, 4, 8, 0};
    darken.blend = MORF_BLEND(MORF_ZERO, MORF_CS, MORF_AD, MORF_CD);
    morf_raster(&surface, &darken, 1);
    assert_int_equal(pixel[0] << 8 | pixel[1], 248 / 8 << 11 | 251 / 4 << 5 | 247 / 8);
}

/* One primitive on a colour that RGB565 holds, so that nothing is rounded twice. */
static void all_formats_show_the_same_picture(void **state)
{
    static uint8_t frames[SCENE_FORMATS][SCENE_HEIGHT * STRIDE];
    for (uint32_t round = 0, seed = 2; round < 1000; round++) {
        morf_prim prims[2];
        size_t count = scene_make_prim(prims, *state, &seed);
        for (int format = 0; format < SCENE_FORMATS; format++) {
            morf_surface surface = scene_surface(format, frames[format], SCENE_WIDTH, SCENE_HEIGHT,
                                                 SCENE_WIDTH * scene_pixel_size(format));
            morf_clear(&surface, (morf_color){0x84, 0x41, 0xC6, 128});
            /* A quad's two triangles may overlap. */
            if (count == 2) {
                prims[1].x1 = prims[1].x0;
                prims[1].y1 = prims[1].y0;
            }
            morf_raster(&surface, prims, count);
        }
        for (size_t i = 0; i < SCENE_WIDTH * SCENE_HEIGHT; i++) {
            const uint8_t *it = frames[RGBA] + i * 4, swapped[] = {it[2], it[1], it[0], it[3]};
            int bits = it[0] / 8 << 11 | it[1] / 4 << 5 | it[2] / 8;
            if (memcmp(frames[BGRA] + i * 4, swapped, 4) != 0 ||
                frames[RGB565_LE][i * 2] + frames[RGB565_LE][i * 2 + 1] * 256 != bits ||
                frames[RGB565_BE][i * 2] * 256 + frames[RGB565_BE][i * 2 + 1] != bits)
                fail_msg("round %u differs at pixel %zu", round, i);
        }
    }
}

/* Draws tiles into a buffer of just their size, and compares each with the whole frame. */
static void assert_tiles_match(const morf_surface *whole, int width, int height,
                               const morf_prim *prims, size_t count)
{
    morf_surface tile = *whole;
    size_t size = whole->pixel_size;
    for (tile.y = 0; tile.y < whole->height; tile.y += height) {
        for (tile.x = 0; tile.x < whole->width; tile.x += width) {
            tile.width = width < whole->width - tile.x ? width : whole->width - tile.x;
            tile.height = height < whole->height - tile.y ? height : whole->height - tile.y;
            tile.stride = (ptrdiff_t)(tile.width * size);
            uint8_t *pixels = tile.pixels = malloc(tile.width * size * tile.height);
            draw(&tile, prims, count);
            for (int y = 0; y < tile.height; y++)
                assert_memory_equal(
                    pixels + y * tile.stride,
                    (uint8_t *)whole->pixels + (tile.y + y) * STRIDE + tile.x * size, tile.stride);
            free(pixels);
        }
    }
}

static void bands_and_tiles_give_the_pixels_of_one_go(void **state)
{
    static uint8_t frame[SCENE_HEIGHT * STRIDE];
    for (uint32_t round = 0, seed = 3; round < 2000; round++) {
        morf_prim prims[SCENE_PRIMS];
        size_t count = scene_make_list(prims, *state, &seed);
        morf_surface whole =
            scene_surface((int)round % SCENE_FORMATS, frame, SCENE_WIDTH, SCENE_HEIGHT, STRIDE);
        morf_surface_use(&whole, random_in(&seed, 0, MORF_KERNELS_COUNT - 1));
        draw(&whole, prims, count);
        assert_tiles_match(&whole, SCENE_WIDTH, random_in(&seed, 1, 9), prims, count);
        assert_tiles_match(&whole, random_in(&seed, 1, 40), 17, prims, count);
    }
}

static void a_part_draws_only_inside_itself(void **state)
{
    (void)state;
    uint8_t frame[4][3][2] = {0};
    const uint8_t expected[4][3][2] = {{{0}}, {{0}, {255, 255}, {255, 255}}, {{0}}, {{0}}};
    /* The rows go upwards, and the surface is not at the screen's corner. */
    morf_surface surface = morf_surface_rgb565_le(frame[3], 3, 4, -6);
    surface.x = 10;
    surface.y = 20;
    morf_prim white = box(0, 0, 100, 100);
    white.color = (morf_color){255, 255, 255, 128};
    const morf_area areas[] = {
        {11, 22, 500, 23}, {0, 0, 10, 50}, {12, 23, 11, 21}, {0, 24, 50, 50}};
    for (size_t i = 0; i < sizeof areas / sizeof *areas; i++) {
        morf_surface part = morf_surface_part(&surface, areas[i]);
        morf_raster(&part, &white, 1);
    }
    assert_memory_equal(frame, expected, sizeof expected);
}

static void a_clip_lasts_until_the_next(void **state)
{
    (void)state;
    morf_color row[4] = {0};
    morf_surface surface = morf_surface_rgba(row, 4, 1, sizeof row);
    morf_prim add = box(0, 0, 4, 1);
    add.blend = MORF_BLEND_ADD;
    add.color.r = 10;
    const morf_prim prims[] = {
        {.kind = MORF_PRIM_SCISSOR, .with.scissor = {1, 0, 3, 1}},
        add,
        {.kind = MORF_PRIM_SCISSOR, .with.scissor = {2, 0, 4, 1}},
        add,
        {.kind = MORF_PRIM_SCISSOR, .with.scissor = {0, 0, MORF_SCREEN_MAX, MORF_SCREEN_MAX}},
        add};
    morf_raster(&surface, prims, 6);
    const uint8_t reds[] = {row[0].r, row[1].r, row[2].r, row[3].r}, expected[] = {10, 20, 30, 20};
    assert_memory_equal(reds, expected, 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_has_its_bytes),
        cmocka_unit_test(rgb565_reads_back_as_full_white_and_opaque),
        cmocka_unit_test(all_formats_show_the_same_picture),
        cmocka_unit_test(bands_and_tiles_give_the_pixels_of_one_go),
        cmocka_unit_test(a_part_draws_only_inside_itself),
        cmocka_unit_test(a_clip_lasts_until_the_next),
    };
    return cmocka_run_group_tests(tests, make_art, free_art);
}
