/* How little NAME_refresh sends and keeps. That it is right for any script is for agree.c. */
#include <stdio.h>
#include <string.h>

#include "banked_list.h"
#include "gauge.h"
#include "glass.h"
#include "morf_bank_format.h"
#include "support/suite.h"

enum { WIDTH = GAUGE_SCREEN_WIDTH, HEIGHT = GAUGE_SCREEN_HEIGHT, ALL = WIDTH * HEIGHT };

static struct glass glass;
static gauge_layout gauge;
static gauge_display display;

/* Gives the number of pixels sent. */
static size_t refresh_gauge(void)
{
    morf_prim prims[GAUGE_MAX_PRIMS];
    glass_start_frame(&glass);
    gauge_refresh(&gauge, &display, &glass.panel);
    glass_expect(&glass, prims, gauge_draw(&gauge, prims));
    return glass.pixels_sent;
}

static int start(void **state)
{
    (void)state;
    glass_open(&glass, (morf_panel){.width = WIDTH, .height = HEIGHT, .buffer_size = 960}, 0, 1, 0);
    gauge_init(&gauge);
    memset(&display, 0, sizeof display);
    return refresh_gauge() == ALL ? 0 : -1;
}

static int stop(void **state)
{
    (void)state;
    glass_close(&glass);
    return 0;
}

static void one_digit_sends_one_glyph(void **state)
{
    (void)state;
    gauge_set_input(&gauge, GAUGE_INPUT_COUNT, 12845);
    assert_in_range(refresh_gauge(), 1, 12 * 17);
    gauge_set_input(&gauge, GAUGE_INPUT_COUNT, 1284);
    assert_in_range(refresh_gauge(), 1, 12 * 17);
}

static void a_bar_sends_only_its_end(void **state)
{
    (void)state;
    gauge_set_input(&gauge, GAUGE_INPUT_BAR, 53);
    assert_int_equal(refresh_gauge(), 3 * 6);
    gauge_set_input(&gauge, GAUGE_INPUT_BAR, 48);
    assert_int_equal(refresh_gauge(), 5 * 6);
}

static void a_ring_sends_only_its_end(void **state)
{
    (void)state;
    gauge_set_input(&gauge, GAUGE_INPUT_RING, 22);
    assert_in_range(refresh_gauge(), 1, 14 * 14);
}

static void a_window_that_opens_sends_what_it_uncovers(void **state)
{
    (void)state;
    gauge_set_position_blind(&gauge, 1, MORF_FIXED(120), MORF_FIXED(12));
    assert_int_equal(refresh_gauge(), 30 * 2);
}

static void objects_far_apart_are_sent_apart(void **state)
{
    (void)state;
    gauge_set_visible_badge(&gauge, false);
    assert_int_equal(refresh_gauge(), 2 * 4 * 4);
}

static void a_change_that_is_undone_sends_nothing(void **state)
{
    (void)state;
    gauge_layout saved = gauge;
    gauge_set_input(&gauge, GAUGE_INPUT_BAR, 99);
    gauge_place(&gauge, MORF_FIXED(3), 0);
    gauge = saved;
    assert_int_equal(refresh_gauge(), 0);
}

static void a_zeroed_display_or_another_turn_sends_all(void **state)
{
    (void)state;
    memset(&display, 0, sizeof display);
    assert_int_equal(refresh_gauge(), ALL);
    glass.panel.turn = 180;
    assert_int_equal(refresh_gauge(), ALL);
}

static void a_panel_that_makes_no_sense_gets_nothing(void **state)
{
    (void)state;
    morf_panel panels[7];
    for (size_t i = 0; i < sizeof panels / sizeof *panels; i++)
        panels[i] = glass.panel;
    panels[0].pixels = NULL;
    panels[1].width = 0;
    panels[2].height = MORF_SCREEN_MAX + 1;
    panels[3].turn = 45;
    panels[4].buffers[0] = NULL;
    panels[5].buffer_size = 0;
    panels[6].send = NULL;
    gauge_set_input(&gauge, GAUGE_INPUT_BAR, 51);
    for (size_t i = 0; i < sizeof panels / sizeof *panels; i++)
        assert_false(gauge_refresh(&gauge, &display, &panels[i]));
    assert_int_equal(refresh_gauge(), 6);
}

static void still_objects_take_no_memory_and_rows_that_move_together_one_mark(void **state)
{
    (void)state;
    assert_int_equal(sizeof(banked_list_display), sizeof(morf__display) + sizeof(morf__mark));
}

static size_t refresh_list(banked_list_layout *list, banked_list_display *shown)
{
    morf_prim prims[BANKED_LIST_MAX_PRIMS];
    glass_start_frame(&glass);
    banked_list_refresh(list, shown, &glass.panel);
    glass_expect(&glass, prims, banked_list_draw(list, prims));
    return glass.pixels_sent;
}

static unsigned visits;

/* The list is compiled to call this. */
bool counted_visit(morf_pen *pen, unsigned object, unsigned pri, morf_coord x, morf_coord y)
{
    visits++;
    return morf__visit(pen, object, pri, x, y);
}

static void repaint_bank(uint8_t *bytes, size_t size, const morf_texture *texture)
{
    bytes[morf_image_texels(texture->image) - bytes] ^= 0x11;
    uint32_t sum = morf__bank_checksum(bytes + MORF__HEAD_SIGNATURE, size - MORF__HEAD_SIGNATURE);
    morf__store32(bytes + MORF__HEAD_CHECKSUM, morf__little32(sum));
}

static void a_list_visits_few_rows_and_shows_new_art_in_the_same_memory(void **state)
{
    (void)state;
    static _Alignas(MORF_BANK_ALIGNMENT) uint8_t bytes[1 << 14];
    FILE *file = fopen(BUILD_DIR "/tests/panel/banked_list.bank", "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);

    banked_list_layout list;
    banked_list_display shown = {0};
    banked_list_init(&list);
    assert_int_equal(refresh_list(&list, &shown), ALL);
    for (int round = 0; round < 3; round++) {
        static banked_list_art art;
        morf_bank bank;
        assert_int_equal(morf_bank_open(&bank, bytes, size), MORF_BANK_OK);
        assert_true(banked_list_open_art(&art, &bank));
        banked_list_use_art(&list, &art);
        assert_int_equal(refresh_list(&list, &shown), ALL);
        banked_list_set_input(&list, BANKED_LIST_INPUT_SCROLL, 100 * round + 3);
        visits = 0;
        assert_int_equal(refresh_list(&list, &shown), ALL / 2);
        /* Of 130 objects, for the survey, the covers and each piece. */
        assert_in_range(visits, 8, 20 * (2 + glass.areas_sent));
        repaint_bank(bytes, size, &art.textures[0]);
    }
}

#define CASE(test) cmocka_unit_test_setup_teardown(test, start, stop)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(one_digit_sends_one_glyph),
        CASE(a_bar_sends_only_its_end),
        CASE(a_ring_sends_only_its_end),
        CASE(a_window_that_opens_sends_what_it_uncovers),
        CASE(objects_far_apart_are_sent_apart),
        CASE(a_change_that_is_undone_sends_nothing),
        CASE(a_zeroed_display_or_another_turn_sends_all),
        CASE(a_panel_that_makes_no_sense_gets_nothing),
        CASE(still_objects_take_no_memory_and_rows_that_move_together_one_mark),
        CASE(a_list_visits_few_rows_and_shows_new_art_in_the_same_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
