/* The LVGL widget. It knows LVGL only by lvgl.h and the rig. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "badge.h"
#include "desk.h"
#include "lvgl_rig.h"
#include "morf_lvgl.h"

MORF_LVGL_WIDGET(desk, DESK)
MORF_LVGL_WIDGET(badge, BADGE)

enum { LEFT = 11, TOP = 7, FRAME = 40 };

static const uint8_t slate[4] = {0x60, 0x40, 0x20, 255}, nothing[4] = {0};

static struct scene {
    desk_layout desk;
    lv_obj_t *obj;
    morf_area box; /* of the widget */
    int signals[DESK_SIGNALS];
    bool signals_delete;
} scene;

/* What the display should show: blue, green, red and a spare byte. */
static uint8_t wanted[RIG_HEIGHT][RIG_WIDTH][4];

static void on_event(void *data, const morf_event *event)
{
    (void)data;
    if (event->kind != MORF_EVENT_SIGNAL)
        return;
    scene.signals[event->id]++;
    if (scene.signals_delete)
        lv_obj_delete(scene.obj);
}

static void place(int x, int y, int width, int height)
{
    scene.box = (morf_area){(int16_t)x, (int16_t)y, (int16_t)(x + width), (int16_t)(y + height)};
    lv_obj_set_pos(scene.obj, x, y);
}

static void start(lv_color_format_t format, const uint8_t *ground, int bits)
{
    memset(&scene, 0, sizeof scene);
    rig_start(format, ground, bits);
    desk_init(&scene.desk);
    desk_listen(&scene.desk, on_event, NULL);
    scene.obj = desk_lvgl_create(lv_screen_active(), &scene.desk);
    place(LEFT, TOP, DESK_SCREEN_WIDTH, DESK_SCREEN_HEIGHT);
}

static int set_up(void **state)
{
    (void)state;
    start(LV_COLOR_FORMAT_XRGB8888, slate, 32);
    rig_run(FRAME);
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    rig_stop();
    return 0;
}

/* Draws a copy of the layout, moved to the widget's place. */
static void draw_layout(const morf_surface *display)
{
    static morf_prim prims[DESK_MAX_PRIMS];
    desk_layout copy = scene.desk;
    morf_surface part = morf_surface_part(display, scene.box);
    part.x -= scene.box.x0;
    part.y -= scene.box.y0;
    morf_raster(&part, prims, desk_draw(&copy, prims));
}

static void want_over(const uint8_t *ground)
{
    const morf_surface display = morf_surface_bgra(wanted, RIG_WIDTH, RIG_HEIGHT, sizeof *wanted);
    morf_clear(&display, (morf_color){ground[2], ground[1], ground[0], 128});
    draw_layout(&display);
}

#define EACH_PIXEL                                                                                 \
    for (int y = 0; y < RIG_HEIGHT; y++)                                                           \
        for (int x = 0; x < RIG_WIDTH; x++)

static void assert_shown(int pixel_size)
{
    want_over(slate);
    EACH_PIXEL
    {
        wanted[y][x][3] = 255;
        assert_memory_equal(rig_row(y) + x * pixel_size, wanted[y][x], (size_t)pixel_size);
    }
}

static void check_565(lv_color_format_t format, morf_surface (*make)(void *, int, int, ptrdiff_t))
{
    static uint8_t pixels[RIG_HEIGHT][RIG_WIDTH * 2];
    const morf_surface display = make(pixels, RIG_WIDTH, RIG_HEIGHT, sizeof *pixels);
    for (int is_faded = 0; is_faded < 2; is_faded++) {
        morf_clear(&display, (morf_color){slate[2], slate[1], slate[0], 128});
        start(format, pixels[0], 16);
        lv_obj_set_style_opa(scene.obj, is_faded ? 128 : 255, 0);
        rig_run(FRAME);
        if (is_faded) {
            /* Half way from the ground to the white floor. */
            morf_clear(&display, (morf_color){144, 160, 177, 128});
            assert_memory_equal(rig_row(TOP + 39) + 2 * LEFT, pixels[0], 2);
        } else {
            draw_layout(&display);
            for (int y = 0; y < RIG_HEIGHT; y++)
                assert_memory_equal(rig_row(y), pixels[y], sizeof *pixels);
        }
        rig_stop();
    }
}

static void colour_formats_have_the_rasterizers_pixels(void **state)
{
    (void)state;
    check_565(LV_COLOR_FORMAT_RGB565, morf_surface_rgb565_le);
#if LVGL_VERSION_MINOR >= 3
    check_565(LV_COLOR_FORMAT_RGB565_SWAPPED, morf_surface_rgb565_be);
#endif
    const lv_color_format_t formats[] = {LV_COLOR_FORMAT_RGB888, LV_COLOR_FORMAT_XRGB8888,
                                         LV_COLOR_FORMAT_ARGB8888};
    for (int i = 0; i < 3; i++) {
        start(formats[i], slate, i ? 32 : 24);
        rig_run(FRAME);
        assert_shown(i ? 4 : 3);
        rig_stop();
    }
}

static void grey_formats_have_their_brightness(void **state)
{
    (void)state;
    for (int bits = 1; bits <= 8; bits += 7) {
        const uint8_t level = bits == 1 ? 0 : 90, ground[] = {level, level, level};
        start(bits == 1 ? LV_COLOR_FORMAT_I1 : LV_COLOR_FORMAT_L8, ground, bits);
        rig_run(FRAME);
        want_over(ground);
        EACH_PIXEL
        {
            const uint8_t *color = wanted[y][x];
            int grey = (77 * color[2] + 150 * color[1] + 29 * color[0] + 128) >> 8;
            assert_int_equal(bits == 1 ? rig_row(y)[x / 8] >> (7 - x % 8) & 1 : rig_row(y)[x],
                             grey >> (8 - bits));
        }
        rig_stop();
    }
}

static void check_clear_layer(lv_color_format_t format)
{
    start(format, nothing, 32);
    rig_run(FRAME);
    want_over(slate);
    EACH_PIXEL
    {
        const uint8_t *pixel = rig_row(y) + 4 * x;
        const int alpha = pixel[3], weight = format == LV_COLOR_FORMAT_ARGB8888 ? alpha : 255;
        for (int i = 0; i < 3; i++)
            assert_in_range(
                abs((pixel[i] * weight + slate[i] * (255 - alpha) + 127) / 255 - wanted[y][x][i]),
                0, 2);
    }
    assert_int_equal(rig_row(TOP)[4 * LEFT + 3], 0);
    assert_in_range(rig_row(TOP + 22)[4 * (LEFT + 9) + 3], 127, 129);
    rig_stop();
}

static void a_clear_layer_gets_coverage(void **state)
{
    (void)state;
    check_clear_layer(LV_COLOR_FORMAT_ARGB8888);
#if LVGL_VERSION_MINOR >= 3
    check_clear_layer(LV_COLOR_FORMAT_ARGB8888_PREMULTIPLIED);
#endif
}

static void time_is_lvgls_and_only_changes_are_redrawn(void **state)
{
    (void)state;
    assert_int_equal(rig_run(FRAME), 0);
    desk_play(&scene.desk, DESK_ACTION_ROLL);
    for (int time = 0; time < 1000; time += FRAME) {
        assert_int_equal(scene.signals[DESK_SIGNAL_THERE], 0);
        assert_in_range(rig_run(FRAME), 8 * 8, 12 * 10);
        assert_shown(4);
    }
    assert_int_equal(scene.signals[DESK_SIGNAL_THERE], 1);
    assert_int_equal(rig_run(FRAME), 0);
}

static void it_may_lie_partly_off_the_display_and_be_resized(void **state)
{
    (void)state;
    place(-9, -5, 90, 50);
    lv_obj_set_size(scene.obj, 90, 50);
    rig_run(FRAME);
    assert_shown(4);
    assert_int_equal(rig_row(39 - 5)[4 * (89 - 9)], 255);
}

static void it_runs_on_while_hidden(void **state)
{
    (void)state;
    lv_obj_add_flag(scene.obj, LV_OBJ_FLAG_HIDDEN);
    rig_run(FRAME);
    desk_play(&scene.desk, DESK_ACTION_ROLL);
    assert_int_equal(rig_run(1000), 0);
    assert_int_equal(scene.signals[DESK_SIGNAL_THERE], 1);
    lv_obj_remove_flag(scene.obj, LV_OBJ_FLAG_HIDDEN);
    rig_run(0);
    assert_shown(4);
}

static void a_fixed_screen_clips(void **state)
{
    static badge_layout badge;
    (void)state;
    lv_obj_delete(scene.obj);
    badge_init(&badge);
    lv_obj_set_size(badge_lvgl_create(lv_screen_active(), &badge), 50, 20);
    rig_point(1, 1, true);
    rig_run(FRAME);
    assert_int_equal(rig_row(0)[4 * (BADGE_SCREEN_WIDTH - 1)], 255);
    assert_int_equal(rig_row(0)[4 * BADGE_SCREEN_WIDTH], slate[0]);
}

/* Returns the green of the button afterwards. */
static int point(int x, int y, bool down)
{
    rig_point(LEFT + x, TOP + y, down);
    rig_run(FRAME);
    return rig_row(TOP + 9)[4 * (LEFT + 14) + 1];
}

enum { PLAIN = 0x40, HELD = 0xE0, HOVERED = 0xF0 };

static void the_pointer_taps_hovers_drags_and_scrolls(void **state)
{
    (void)state;
    assert_int_equal(point(3, 9, true), HELD);
    assert_int_equal(point(3, 9, false), PLAIN);
    assert_int_equal(scene.signals[DESK_SIGNAL_TAPPED], 1);
    assert_int_equal(point(5, 9, false), HOVERED);
    assert_int_equal(point(30, 9, false), PLAIN);

    point(14, 22, true);
    assert_int_equal(desk_input(&scene.desk, DESK_INPUT_LEVEL), 3);
    point(80, 45, true);
    point(80, 45, false);
    assert_int_equal(desk_input(&scene.desk, DESK_INPUT_LEVEL), 10);

    point(50, 9, true);
    point(50, 9, false);
    rig_wheel(-2);
    assert_int_equal(desk_input(&scene.desk, DESK_INPUT_ROWS), 48);
}

static void a_press_that_is_cut_short_is_no_tap(void **state)
{
    (void)state;
    point(3, 9, true);
    lv_obj_add_state(scene.obj, LV_STATE_DISABLED);
    assert_int_equal(point(3, 9, true), PLAIN);
    point(3, 9, false);
    assert_int_equal(scene.signals[DESK_SIGNAL_TAPPED], 0);
}

static void keys_and_an_encoder_move_the_focus(void **state)
{
    (void)state;
    rig_key(LV_KEY_DOWN);
    rig_key(LV_KEY_ENTER);
    rig_key(LV_KEY_ESC);
    assert_int_equal(scene.signals[DESK_SIGNAL_TAPPED], 1);
    assert_int_equal(scene.signals[DESK_SIGNAL_LEFT], 1);
    rig_turn(1);
    assert_int_equal(desk_focus(&scene.desk), DESK_OBJECT_SLIDER);
    rig_key(LV_KEY_ENTER);
    rig_turn(4);
    rig_turn(-1);
    assert_int_equal(desk_input(&scene.desk, DESK_INPUT_LEVEL), 3);
}

static void a_handler_may_delete_the_widget(void **state)
{
    (void)state;
    for (int signal = 0; signal < DESK_SIGNALS; signal++) {
        set_up(NULL);
        scene.signals_delete = true;
        if (signal == DESK_SIGNAL_TAPPED) {
            point(3, 9, true);
            point(3, 9, false);
        } else if (signal == DESK_SIGNAL_LEFT) {
            rig_key(LV_KEY_ESC);
        } else {
            desk_play(&scene.desk, DESK_ACTION_ROLL);
        }
        rig_run(1000);
        assert_int_equal(scene.signals[signal], 1);
        assert_memory_equal(rig_row(TOP + 39) + 4 * LEFT, slate, 3);
        rig_stop();
    }
}

static void a_full_heap_is_survived(void **state)
{
    (void)state;
    desk_play(&scene.desk, DESK_ACTION_ROLL);
    rig_limit_allocations(0);
    assert_int_equal(rig_run(500), DESK_SCREEN_WIDTH * DESK_SCREEN_HEIGHT);
    assert_shown(4);
    lv_obj_delete(scene.obj);
    for (int count = 0; count < 3; count++) {
        rig_limit_allocations(count);
        assert_null(desk_lvgl_create(lv_screen_active(), &scene.desk));
    }
}

#define ON_DESK(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colour_formats_have_the_rasterizers_pixels),
        cmocka_unit_test(grey_formats_have_their_brightness),
        cmocka_unit_test(a_clear_layer_gets_coverage),
        cmocka_unit_test(a_handler_may_delete_the_widget),
        ON_DESK(time_is_lvgls_and_only_changes_are_redrawn),
        ON_DESK(it_may_lie_partly_off_the_display_and_be_resized),
        ON_DESK(it_runs_on_while_hidden),
        ON_DESK(a_fixed_screen_clips),
        ON_DESK(the_pointer_taps_hovers_drags_and_scrolls),
        ON_DESK(a_press_that_is_cut_short_is_no_tap),
        ON_DESK(keys_and_an_encoder_move_the_focus),
        ON_DESK(a_full_heap_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
