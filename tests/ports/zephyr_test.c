/* The Zephyr port, on a model of a display device. */
#include <errno.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>
#include <zephyr/drivers/display.h>
#include <zephyr/kernel.h>

#include "desk.h"
#include "morf_zephyr.h"

enum { WIDTH = DESK_SCREEN_WIDTH, HEIGHT = DESK_SCREEN_HEIGHT };

static struct device {
    struct display_capabilities about;
    int bytes; /* to a pixel; 0 for a bit */
    bool is_broken;
    int error, writes;
    uint8_t pixels[HEIGHT][WIDTH][4];
} lcd;

static uint32_t uptime;
static uint8_t band[600];
static morf_zephyr screen;
static desk_layout desk;
static desk_display shown;

uint32_t k_uptime_get_32(void)
{
    return uptime;
}

bool device_is_ready(const struct device *device)
{
    return !device->is_broken;
}

void display_get_capabilities(const struct device *device, struct display_capabilities *out)
{
    *out = device->about;
}

int display_write(const struct device *device, uint16_t x, uint16_t y,
                  const struct display_buffer_descriptor *shape, const void *pixels)
{
    const uint32_t info = device->about.screen_info;
    const bool is_paged = info & SCREEN_INFO_MONO_VTILED;
    const uint8_t *bytes = pixels;
    assert_int_equal(shape->buf_size * 8,
                     shape->pitch * shape->height * (lcd.bytes ? lcd.bytes * 8 : 1));
    assert_true(x + shape->width <= WIDTH && y + shape->height <= HEIGHT);
    assert_true(!(info & SCREEN_INFO_X_ALIGNMENT_WIDTH) || shape->width == WIDTH);
    for (int row = 0; row < shape->height; row++) {
        for (int column = 0; column < shape->width; column++) {
            const int index = row * shape->pitch + column, bit = (is_paged ? row : column) % 8;
            uint8_t *pixel = lcd.pixels[y + row][x + column];
            memcpy(pixel, bytes + index * lcd.bytes, (size_t)lcd.bytes);
            if (lcd.bytes == 0)
                *pixel = bytes[is_paged ? row / 8 * shape->pitch + column : index / 8] >>
                             (info & SCREEN_INFO_MONO_MSB_FIRST ? 7 - bit : bit) &
                         1;
        }
    }
    lcd.writes++;
    return device->error;
}

static void start(enum display_pixel_format format, uint32_t info, int bytes)
{
    lcd = (struct device){.about = {WIDTH, HEIGHT, format, info}, .bytes = bytes};
    memset(&shown, 0, sizeof shown);
    desk_init(&desk);
    assert_int_equal(morf_zephyr_open(&screen, &lcd, band, sizeof band), 0);
    assert_true(desk_refresh(&desk, &shown, &screen.panel));
}

static void colours_have_the_devices_byte_order(void **state)
{
    /* The button is #e04020. */
    static const struct {
        enum display_pixel_format format;
        int size;
        uint8_t bytes[4];
    } cases[] = {
#ifdef OLD_ZEPHYR
        {PIXEL_FORMAT_RGB_565, 2, {0xE2, 0x04}},
        {PIXEL_FORMAT_BGR_565, 2, {0x04, 0xE2}},
        {PIXEL_FORMAT_RGB_888, 3, {0xE0, 0x40, 0x20}},
#else
        {PIXEL_FORMAT_RGB_565, 2, {0x04, 0xE2}},
        {PIXEL_FORMAT_RGB_565X, 2, {0xE2, 0x04}},
        {PIXEL_FORMAT_RGB_888, 3, {0x20, 0x40, 0xE0}},
        {PIXEL_FORMAT_BGR_888, 3, {0xE0, 0x40, 0x20}},
        {PIXEL_FORMAT_XRGB_8888, 4, {0x20, 0x40, 0xE0, 255}},
#endif
        {PIXEL_FORMAT_ARGB_8888, 4, {0x20, 0x40, 0xE0, 255}},
        {PIXEL_FORMAT_L_8, 1, {109}},
    };
    (void)state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        start(cases[i].format, 0, cases[i].size);
        assert_memory_equal(lcd.pixels[9][14], cases[i].bytes, 4);
    }
}

static void one_bit_devices_get_every_arrangement(void **state)
{
    static struct device grey;
    (void)state;
    start(PIXEL_FORMAT_L_8, 0, 1);
    desk_seek(&desk, DESK_ACTION_ROLL, 110);
    desk_refresh(&desk, &shown, &screen.panel);
    grey = lcd;
    for (uint32_t info = 0; info < 32; info++) {
        const bool is_inverted = info >= 16;
        start(is_inverted ? PIXEL_FORMAT_MONO10 : PIXEL_FORMAT_MONO01, info % 16, 0);
        desk_seek(&desk, DESK_ACTION_ROLL, 110);
        assert_true(desk_refresh(&desk, &shown, &screen.panel));
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++)
                assert_int_equal(*lcd.pixels[y][x], (*grey.pixels[y][x] >= 128) != is_inverted);
        }
    }
}

static void a_device_with_two_memories_gets_each_area_twice(void **state)
{
    (void)state;
    start(PIXEL_FORMAT_L_8, 0, 1);
    const int once = lcd.writes;
    start(PIXEL_FORMAT_L_8, SCREEN_INFO_DOUBLE_BUFFER, 1);
    assert_int_equal(lcd.writes, 2 * once);
}

static void no_time_is_lost_when_the_uptime_wraps(void **state)
{
    morf_ticks ticks = 0;
    (void)state;
    uptime = UINT32_MAX - 500;
    start(PIXEL_FORMAT_L_8, 0, 1);
    for (int i = 0; i < 1000; i++) {
        uptime++;
        ticks += morf_zephyr_ticks(&screen);
    }
    assert_int_equal(ticks, MORF_TICKS_PER_SECOND);
}

static void failures_are_told(void **state)
{
    (void)state;
    start(PIXEL_FORMAT_RGB_565, SCREEN_INFO_X_ALIGNMENT_WIDTH, 2);
    for (int i = 0; i < 2; i++) {
        lcd.error = i ? 0 : -EIO;
        screen.panel.background.r++;
        desk_refresh(&desk, &shown, &screen.panel);
        assert_int_equal(screen.error, -EIO);
    }
    assert_int_equal(morf_zephyr_open(&screen, &lcd, band, 511), -ENOMEM);
    lcd.about.x_resolution = sizeof band / 2 + 1;
    assert_int_equal(morf_zephyr_open(&screen, &lcd, band, sizeof band), -ENOMEM);
    lcd.about.current_pixel_format = PIXEL_FORMAT_AL_88;
    assert_int_equal(morf_zephyr_open(&screen, &lcd, band, sizeof band), -ENOTSUP);
    lcd.is_broken = true;
    assert_int_equal(morf_zephyr_open(&screen, &lcd, band, sizeof band), -ENODEV);
    assert_false(desk_refresh(&desk, &shown, &screen.panel));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colours_have_the_devices_byte_order),
        cmocka_unit_test(one_bit_devices_get_every_arrangement),
        cmocka_unit_test(a_device_with_two_memories_gets_each_area_twice),
        cmocka_unit_test(no_time_is_lost_when_the_uptime_wraps),
        cmocka_unit_test(failures_are_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
