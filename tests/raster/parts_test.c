/* A part of a texture shows nothing from beside it, and spans give what sprites give. */
#include "morf_paint.h"
#include "raster/fixture.h"

enum { SIDE = 48, SIZE = 16 };

/* Green inside `part`, and red around it. */
static void make_cells(morf_image *image, unsigned format, morf_area part)
{
    const morf_image header[] = {MORF_IMAGE_HEADER(SIZE, SIZE, (uint8_t)format, 128, 128)};
    uint8_t *texels = (uint8_t *)memcpy(image, header, sizeof header) + sizeof header;
    memset(texels, 0, SIZE * SIZE * 4);
    for (int i = 0; i < SIZE * SIZE; i++) {
        int x = i % SIZE, y = i / SIZE;
        bool inside = x >= part.x0 && x < part.x1 && y >= part.y0 && y < part.y1;
        if (format == MORF_PSMCT32)
            morf__put_rgba(texels + i * 4, inside ? 0x8000F800U : 0x800000F8U);
        else if (format == MORF_PSMCT16)
            memcpy(texels + i * 2, inside ? (uint8_t[]){0xE0, 0x03} : (uint8_t[]){0x1F, 0}, 2);
        else if (format == MORF_PSMT8)
            texels[i] = inside;
        else
            texels[i / 2] |= (uint8_t)(inside << i % 2 * 4);
    }
}

static uint16_t anywhere(uint32_t *seed)
{
    return (uint16_t)(MORF_PRIM_ORIGIN + random_in(seed, 0, SIDE * 2) * 8);
}

/* A sprite or a quad, flipped or not. Returns how many records. */
static size_t show_part(morf_prim prims[2], morf_area part, uint32_t *seed)
{
    bool flips_x = random_in(seed, 0, 1), flips_y = random_in(seed, 0, 1);
    prims[0].flags = MORF_PRIM_PART | (random_in(seed, 0, 1) ? MORF_PRIM_LINEAR : 0);
    prims[0].with.uv.u0 = (uint16_t)((flips_x ? part.x1 : part.x0) * 16);
    prims[0].with.uv.u1 = (uint16_t)((flips_x ? part.x0 : part.x1) * 16);
    prims[0].with.uv.v0 = (uint16_t)((flips_y ? part.y1 : part.y0) * 16);
    prims[0].with.uv.v1 = (uint16_t)((flips_y ? part.y0 : part.y1) * 16);
    prims[1] = prims[0];
    for (morf_prim *it = prims; it < prims + 2; it++) {
        it->x0 = anywhere(seed);
        it->y0 = anywhere(seed);
        it->x1 = anywhere(seed);
        it->y1 = anywhere(seed);
    }
    if (random_in(seed, 0, 1))
        return 1;
    prims[0].kind = MORF_PRIM_QUAD;
    prims[1].kind = MORF_PRIM_REST;
    prims[0].with.uv.v1 = prims[0].with.uv.v0;
    prims[1].with.uv.v0 = prims[1].with.uv.v1;
    return 2;
}

static void a_part_shows_only_its_own_texels(void **state)
{
    (void)state;
    static const uint8_t formats[] = {MORF_PSMCT32, MORF_PSMCT16, MORF_PSMT8, MORF_PSMT4};
    static const morf_color palette[256] = {{248, 0, 0, 128}, {0, 248, 0, 128}};
    static morf_image image[MORF_IMAGE_HEADER_SIZE + SIZE * SIZE * 4];
    static morf_color frame[SIDE * SIDE];
    size_t shown = 0;
    for (enum morf_kernels kernels = 0; kernels < MORF_KERNELS_COUNT; kernels++) {
        morf_surface surface = morf_surface_rgba(frame, SIDE, SIDE, SIDE * 4);
        for (uint32_t round = 0, rounds = morf_surface_use(&surface, kernels) ? 400 : 0, seed = 1;
             round < rounds; round++) {
            morf_area part = {.x0 = (int16_t)random_in(&seed, 0, SIZE - 1),
                              .y0 = (int16_t)random_in(&seed, 0, SIZE - 1)};
            part.x1 = (int16_t)random_in(&seed, part.x0 + 1, SIZE);
            part.y1 = (int16_t)random_in(&seed, part.y0 + 1, SIZE);
            make_cells(image, formats[round % 4], part);
            morf_prim prims[2] = {box(0, 0, 1, 1)};
            prims[0].image = image;
            prims[0].palette = palette;
            size_t count = show_part(prims, part, &seed);
            morf_clear(&surface, (morf_color){0, 0, 0, 0});
            morf_raster(&surface, prims, count);
            for (const morf_color *it = frame; it < frame + SIDE * SIDE; it++) {
                if (it->r != 0 || it->g != (it->a ? 248 : 0))
                    fail_msg("kernels %d: red shows in round %u", kernels, round);
                shown += it->a != 0;
            }
        }
    }
    assert_true(shown > 100000);
}

static void spans_give_what_a_sprite_of_their_colours_gives(void **state)
{
    (void)state;
    enum { WIDTH = 300 };
    static const uint8_t blends[] = {MORF_BLEND_NORMAL, MORF_BLEND_OFF, MORF_BLEND_ADD};
    static morf_image image[MORF_IMAGE_HEADER_SIZE + WIDTH * 4] = {
        MORF_IMAGE_HEADER(WIDTH, 1, MORF_PSMCT32, 0, 0)};
    for (uint32_t round = 0, seed = 1; round < 600; round++) {
        int count = random_in(&seed, 1, round % 5 ? 20 : WIDTH),
            format = (int)round % SCENE_FORMATS;
        morf_prim sprite = box(0, 0, count, 1);
        sprite.blend = blends[round % 3];
        scene_fill(&sprite.color.r, 4, &seed);
        morf__brush brush;
        morf__brush_start(&brush, &sprite);
        sprite.image = image;
        sprite.with.uv.u1 = (uint16_t)(count * 16);

        uint8_t coverage[WIDTH], rows[3][WIDTH * 4 + 1];
        morf__rgba colors[WIDTH];
        for (int x = 0; x < count; x++) {
            coverage[x] = (uint8_t)morf__clamp(random_in(&seed, -40, 168), 0, 128);
            colors[x] = (brush.color & 0xFFFFFF) | sprite.color.a * coverage[x] / 128U << 24;
            morf__put_rgba(image + MORF_IMAGE_HEADER_SIZE + x * 4,
                           0x808080U | (uint32_t)coverage[x] << 24);
        }
        morf_surface surfaces[3];
        enum morf_kernels kernels = random_in(&seed, 0, MORF_KERNELS_COUNT - 1);
        for (int i = 0; i < 3; i++) {
            scene_fill(rows[i], sizeof *rows, &(uint32_t){seed});
            surfaces[i] = scene_surface(format, rows[i] + round % 7 / 6, WIDTH, 1, WIDTH * 4);
            morf_surface_use(&surfaces[i], i ? kernels : MORF_KERNELS_PLAIN);
        }
        morf_raster(&surfaces[0], &sprite, 1);
        morf__paint_coverage(&surfaces[1], &brush, 0, 0, coverage, count);
        morf__paint_colors(&surfaces[2], &brush, 0, 0, colors, count);
        assert_memory_equal(rows[0], rows[1], sizeof *rows);
        assert_memory_equal(rows[0], rows[2], sizeof *rows);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_part_shows_only_its_own_texels),
        cmocka_unit_test(spans_give_what_a_sprite_of_their_colours_gives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
