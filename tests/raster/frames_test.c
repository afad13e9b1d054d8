/* Packets against the frames that PCSX2's software renderer draws from them, with every kernel. */
#include <stdlib.h>
#include <string.h>

#include "art/png_file.h"
#include "base/input.h"
#include "replay/replay.h"
#include "support/suite.h"

#define FOLDER "tests/raster/frames/"

struct allowance {
    char name[64];
    long pixels, error;
};

static struct input_file read_file(struct arena *arena, const char *name, const char *extension)
{
    struct diag diag = {.arena = arena, .stream = stderr};
    struct input_file file;
    const char *path = arena_printf(arena, FOLDER "%s.%s", name, extension);
    assert_true(input_read(&diag, (struct location){0}, path, 1 << 20, &file));
    return file;
}

static void keep_picture(struct arena *arena, const char *path, const morf_surface *frame)
{
    struct buffer png = png_file_write(arena, frame->pixels, frame->width, frame->height, true);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fwrite(png.bytes, 1, png.size, file);
    fclose(file);
}

static void compare(struct arena *arena, const struct allowance *allowed, const morf_surface *frame,
                    const uint8_t *expected)
{
    const uint8_t *drawn = frame->pixels;
    long pixels = 0, error = 0;
    for (int i = 0; i < frame->width * frame->height * 4; i++) {
        pixels += i % 4 == 0 && memcmp(drawn + i, expected + i, 4) != 0;
        if (abs(drawn[i] - expected[i]) > error)
            error = abs(drawn[i] - expected[i]);
    }
    if (pixels > allowed->pixels || error > allowed->error) {
        const char *path = arena_printf(arena, BUILD_DIR "/%s.png", allowed->name);
        keep_picture(arena, path, frame);
        fail_msg("%s: %ld pixels differ, by up to %ld", path, pixels, error);
    }
}

static void check_case(const struct allowance *allowed)
{
    struct arena arena = {0};
    struct input_file packet = read_file(&arena, allowed->name, "gifpkt");
    struct input_file picture = read_file(&arena, allowed->name, "png");
    struct png_file png;
    assert_null(png_file_read(&arena, picture.bytes, picture.size, MORF_SCREEN_MAX, &png));
    for (enum morf_kernels kernels = 0; kernels < MORF_KERNELS_COUNT; kernels++) {
        morf_color *pixels = NEW(&arena, morf_color, png.width * png.height);
        morf_surface frame =
            morf_surface_rgba(pixels, (int)png.width, (int)png.height, png.width * 4);
        if (!morf_surface_use(&frame, kernels))
            continue;
        const char *fault = replay_stream(&arena, &frame, packet.bytes, packet.size);
        if (fault)
            fail_msg("%s %s", allowed->name, fault);
        compare(&arena, allowed, &frame, png.pixels);
    }
    arena_free(&arena);
}

static void packets_give_the_emulators_frames(void **state)
{
    (void)state;
    FILE *table = fopen(FOLDER "cases.tsv", "r");
    assert_non_null(table);
    assert_int_equal(fscanf(table, "%*[^\n]"), 0);
    int count = 0;
    for (struct allowance row;
         fscanf(table, "%63s %ld %ld", row.name, &row.pixels, &row.error) == 3; count++)
        check_case(&row);
    fclose(table);
    assert_int_equal(count, 61);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(packets_give_the_emulators_frames)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
