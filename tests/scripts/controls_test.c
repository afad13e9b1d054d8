/* Placing, asking and setting, through the generated API. */
#include "controls.h"
#include "support/suite.h"

/* The `pri` of each object in controls.morf. */
enum { WIRE = 0, ICON = 2, LABEL = 3, GAUGE = 4, GRAPH = 5, LIST = 6 };

static controls_layout layout;
static morf_prim prims[CONTROLS_MAX_PRIMS];

static int start(void **state)
{
    (void)state;
    controls_init(&layout);
    return 0;
}

/* Draws, and gives the primitive of a priority that comes after `skipped` others, or NULL. */
static const morf_prim *drawn(unsigned priority, unsigned skipped)
{
    size_t count = controls_draw(&layout, prims);
    for (const morf_prim *prim = prims; prim < prims + count; prim++) {
        if (prim->kind != MORF_PRIM_SCISSOR && (prim->flags & MORF_PRIM_PRIORITY) == priority &&
            !skipped--)
            return prim;
    }
    return NULL;
}

static int width_of(const morf_prim *prim)
{
    return prim ? (prim->x1 - prim->x0) / 16 : -1;
}

static void assert_place(unsigned object, double x, double y, bool visible)
{
    morf_place place = controls_where(&layout, object);
    assert_int_equal(place.x, MORF_FIXED(x));
    assert_int_equal(place.y, MORF_FIXED(y));
    assert_int_equal(place.visible, visible);
}

static void place_moves_everything_and_saturates(void **state)
{
    (void)state;
    assert_place(CONTROLS_OBJECT_ICON, 12, 22, true);
    int left = drawn(ICON, 0)->x0;
    controls_place(&layout, MORF_FIXED(100.5), MORF_FIXED(-3));
    assert_place(CONTROLS_OBJECT_ICON, 112.5, 19, true);
    assert_place(CONTROLS_OBJECT_WIRE, 100.5, -3, true);
    /* An edge may move a sixteenth, to keep samples off the boundaries between texels. */
    assert_in_range(drawn(ICON, 0)->x0, left + 1607, left + 1609);

    controls_place(&layout, INT32_MAX, INT32_MIN);
    assert_true(controls_where(&layout, CONTROLS_OBJECT_ICON).x > MORF_FIXED(32767));
    assert_null(drawn(ICON, 0));
    assert_place(CONTROLS_OBJECTS, 0, 0, false);
}

static void priorities_that_meet_at_seven_draw_in_order_of_declaration(void **state)
{
    (void)state;
    controls_set_priority(&layout, 4);
    assert_int_equal(drawn(WIRE + 4, 0)->kind, MORF_PRIM_LINE);
    assert_non_null(drawn(ICON + 4, 0)->image);
    assert_int_equal(width_of(drawn(7, 0)), 200);
    assert_non_null(drawn(7, 1)->image);
    assert_int_equal(width_of(drawn(7, 2)), 1);
    controls_set_priority(&layout, 256);
    assert_non_null(drawn(7, 0)->image);
}

static void contains_follows_edges_windows_and_hiding(void **state)
{
    (void)state;
    assert_true(controls_contains(&layout, CONTROLS_OBJECT_LIST, 110, 20));
    assert_true(controls_contains(&layout, CONTROLS_OBJECT_LIST, 129, 39));
    assert_false(controls_contains(&layout, CONTROLS_OBJECT_LIST, 109, 20));
    assert_false(controls_contains(&layout, CONTROLS_OBJECT_LIST, 130, 39));
    assert_true(controls_contains(&layout, CONTROLS_OBJECT_PANE, 129, 39));
    assert_true(controls_contains(&layout, CONTROLS_OBJECT_WIRE, 5, 3));
    assert_false(controls_contains(&layout, CONTROLS_OBJECT_WIRE, 4, 3));
    assert_false(controls_contains(&layout, CONTROLS_OBJECT_GROUP, 10, 20));

    controls_set_visible_group(&layout, false);
    assert_false(controls_contains(&layout, CONTROLS_OBJECT_LIST, 110, 20));
    assert_place(CONTROLS_OBJECT_LIST, 110, 20, false);
    assert_null(drawn(LIST, 0));
}

static void position_and_color_are_set_by_vertex(void **state)
{
    (void)state;
    const morf_color red = {255, 0, 1, 77};
    controls_set_position_group(&layout, MORF_FIXED(-0.25), MORF_FIXED(7));
    assert_place(CONTROLS_OBJECT_ICON, 1.75, 9, true);
    controls_set_color_icon(&layout, red);
    assert_memory_equal(&drawn(ICON, 0)->color, &red, sizeof red);

    controls_set_position_wire(&layout, 2, MORF_FIXED(25), 0);
    controls_set_color_wire(&layout, 2, red);
    controls_set_position_wire(&layout, 3, 0, 0);
    assert_int_equal(width_of(drawn(WIRE, 0)), 5);
    assert_int_equal(width_of(drawn(WIRE, 1)), 20);
    assert_int_equal(drawn(WIRE, 1)->color.r, 128);
    assert_memory_equal(&drawn(WIRE, 1)->with.end_color, &red, sizeof red);
}

static void a_long_strip_is_set_at_any_vertex(void **state)
{
    (void)state;
    const morf_color red = {255, 0, 1, 77};
    for (unsigned vertex = 0; vertex <= 100; vertex++)
        controls_set_position_graph(&layout, vertex, MORF_FIXED(vertex * (vertex + 1) / 10), 0);
    controls_set_color_graph(&layout, 99, red);
    controls_set_color_graph(&layout, 100, (morf_color){0, 0, 0, 0});
    for (unsigned i = 4; i < 99; i++)
        assert_int_equal(drawn(GRAPH, i)->x0 - drawn(GRAPH, 0)->x0, i * (i + 1) / 10 * 16);
    assert_int_equal(drawn(GRAPH, 98)->color.r, 128);
    assert_memory_equal(&drawn(GRAPH, 98)->with.end_color, &red, sizeof red);
}

static void a_texture_is_set_as_a_tex_line_sets_it(void **state)
{
    (void)state;
    const morf_texture *bar = controls_texture(&layout, CONTROLS_TEXTURE_BAR);
    controls_set_texture_icon(&layout, CONTROLS_TEXTURE_BAR);
    controls_set_texture_icon(&layout, CONTROLS_TEXTURES);
    assert_ptr_equal(drawn(ICON, 0)->image, bar->image);
    assert_int_equal(drawn(ICON, 0)->with.uv.u1, bar->width * 16);
    assert_int_equal(width_of(drawn(ICON, 0)), bar->width * 2);

    controls_set_texture_icon(&layout, MORF_NONE);
    assert_null(drawn(ICON, 0)->image);
    assert_int_equal(width_of(drawn(ICON, 0)), bar->width * 2);
}

static void text_is_cut_and_missing_glyphs_are_marked(void **state)
{
    (void)state;
    int one = width_of(drawn(LABEL, 0));
    assert_true(controls_set_text_label(&layout, "\xC3\xA9\xE9\x87\x9D\x31"));
    assert_int_equal(width_of(drawn(LABEL, 0)), one + 2);
    assert_int_equal(width_of(drawn(LABEL, 1)), one + 1);
    assert_int_equal(width_of(drawn(LABEL, 2)), one);
    assert_false(controls_set_text_label(&layout, "1111"));
    assert_non_null(drawn(LABEL, 2));
    assert_null(drawn(LABEL, 3));
}

static void an_input_shows_at_once_and_is_held_beyond_its_stops(void **state)
{
    (void)state;
    static const int32_t widths[][2] = {{40, 41}, {INT32_MAX, 101}, {INT32_MIN, 1}, {100, 101}};
    for (size_t i = 0; i < sizeof widths / sizeof *widths; i++) {
        controls_set_input(&layout, CONTROLS_INPUT_LEVEL, widths[i][0]);
        assert_int_equal(width_of(drawn(GAUGE, 0)), widths[i][1]);
    }
}

static bool changed_and_drawn(void)
{
    bool changed = controls_changed(&layout);
    controls_draw(&layout, prims);
    return changed;
}

static void set_everything(void)
{
    controls_place(&layout, 0, MORF_FIXED(1));
    controls_set_priority(&layout, 1);
    controls_set_position_group(&layout, 5, 5);
    controls_set_visible_group(&layout, true);
    controls_set_color_icon(&layout, (morf_color){1, 2, 3, 4});
    controls_set_texture_icon(&layout, CONTROLS_TEXTURE_BAR);
    controls_set_input(&layout, CONTROLS_INPUT_LEVEL, 9);
    controls_set_text_label(&layout, "11");
}

static void a_program_that_repeats_itself_can_sleep(void **state)
{
    (void)state;
    assert_true(changed_and_drawn());
    set_everything();
    assert_true(changed_and_drawn());
    set_everything();
    controls_advance(&layout, 500);
    assert_false(controls_busy(&layout));
    assert_false(changed_and_drawn());
}

static void a_wait_is_busy_but_changes_nothing(void **state)
{
    (void)state;
    assert_true(changed_and_drawn());
    controls_play(&layout, CONTROLS_ACTION_LEAVE);
    controls_advance(&layout, 9);
    assert_true(controls_busy(&layout));
    assert_false(changed_and_drawn());
    controls_advance(&layout, 11);
    assert_false(controls_busy(&layout));
    assert_true(changed_and_drawn());
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(place_moves_everything_and_saturates, start),
        cmocka_unit_test_setup(priorities_that_meet_at_seven_draw_in_order_of_declaration, start),
        cmocka_unit_test_setup(contains_follows_edges_windows_and_hiding, start),
        cmocka_unit_test_setup(position_and_color_are_set_by_vertex, start),
        cmocka_unit_test_setup(a_long_strip_is_set_at_any_vertex, start),
        cmocka_unit_test_setup(a_texture_is_set_as_a_tex_line_sets_it, start),
        cmocka_unit_test_setup(text_is_cut_and_missing_glyphs_are_marked, start),
        cmocka_unit_test_setup(an_input_shows_at_once_and_is_held_beyond_its_stops, start),
        cmocka_unit_test_setup(a_program_that_repeats_itself_can_sleep, start),
        cmocka_unit_test_setup(a_wait_is_busy_but_changes_nothing, start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
