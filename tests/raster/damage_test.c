#include "morf_damage.h"
#include "raster/fixture.h"

enum { AREAS_MAX = 6, LONG_LIST = 200 };

static const morf_area wide_screen = {0, 0, 2000, 2000};

static void redraw(const morf_surface *frame, morf_area area, const morf_prim *prims, size_t count)
{
    morf_surface part = morf_surface_part(frame, area);
    morf_clear(&part, (morf_color){20, 90, 160, 128});
    morf_raster(&part, prims, count);
}

static void nudge(morf_prim *prim, uint32_t *seed)
{
    uint16_t *fields[] = {&prim->x0, &prim->y0, &prim->x1, &prim->y1, &prim->with.uv.u1};
    *fields[random_in(seed, 0, 4)] ^= (uint16_t)random_in(seed, 1, 63);
}

/* Copies a list with some of its primitives dropped, changed, or with new ones before them. */
static size_t edit(morf_prim *after, const morf_prim *before, size_t count,
                   const struct scene_art *art, uint32_t *seed)
{
    size_t made = 0;
    for (size_t i = 0, records; i < count; i += records) {
        int32_t choice = random_in(seed, 0, 15);
        records = before[i].kind == MORF_PRIM_QUAD ? 2 : 1;
        if (choice == 0)
            continue;
        if (choice == 1)
            made += scene_make_prim(after + made, art, seed);
        if (choice == 2 && before[0].kind != MORF_PRIM_QUAD)
            after[made++] = before[0];
        memcpy(after + made, before + i, records * sizeof *after);
        made += records;
        if (choice == 3)
            nudge(&after[made - 1], seed);
        if (choice == 4)
            after[made - records].color.g ^= 0x40;
    }
    return made;
}

static void assert_apart_and_inside(const morf_area *areas, size_t count, morf_area screen)
{
    for (const morf_area *a = areas; a < areas + count; a++) {
        assert_true(screen.x0 <= a->x0 && a->x0 < a->x1 && a->x1 <= screen.x1);
        assert_true(screen.y0 <= a->y0 && a->y0 < a->y1 && a->y1 <= screen.y1);
        for (const morf_area *b = areas; b < a; b++)
            assert_true(a->x1 <= b->x0 || b->x1 <= a->x0 || a->y1 <= b->y0 || b->y1 <= a->y0);
    }
}

static void redrawing_the_damage_gives_the_full_frame(void **state)
{
    static morf_color patched[SCENE_HEIGHT][SCENE_WIDTH], whole[SCENE_HEIGHT][SCENE_WIDTH];
    const morf_area screen = {0, 0, SCENE_WIDTH, SCENE_HEIGHT};
    morf_surface frame = morf_surface_rgba(patched, SCENE_WIDTH, SCENE_HEIGHT, sizeof *patched);
    morf_surface expected = frame;
    expected.pixels = whole;
    for (uint32_t round = 0; round < 6000; round++) {
        uint32_t seed = round * 7919;
        morf_prim before[SCENE_PRIMS], after[SCENE_PRIMS * 3];
        size_t before_count = scene_make_list(before, *state, &seed);
        size_t after_count = edit(after, before, before_count, *state, &seed);
        morf_area areas[AREAS_MAX];
        size_t capacity = (size_t)random_in(&seed, 1, AREAS_MAX);
        size_t count =
            morf_damage(before, before_count, after, after_count, screen, areas, capacity);
        assert_in_range(count, 0, capacity);
        assert_apart_and_inside(areas, count, screen);

        redraw(&frame, screen, before, before_count);
        for (size_t i = 0; i < count; i++)
            redraw(&frame, areas[i], after, after_count);
        redraw(&expected, screen, after, after_count);
        if (memcmp(patched, whole, sizeof whole) != 0)
            fail_msg("round %u leaves a stale pixel", round);
    }
}

static bool is_covered(const morf_area *areas, size_t count, int x, int y)
{
    for (const morf_area *area = areas; area < areas + count; area++) {
        if (area->x0 <= x && x < area->x1 && area->y0 <= y && y < area->y1)
            return true;
    }
    return false;
}

static void many_small_changes_stay_covered_by_few_areas(void **state)
{
    (void)state;
    for (uint32_t round = 0, seed = 5; round < 500; round++) {
        morf_prim dots[40];
        int places[40][2];
        for (size_t i = 0; i < 40; i++) {
            places[i][0] = random_in(&seed, 0, 1990);
            places[i][1] = random_in(&seed, 0, 1990);
            dots[i] = box(places[i][0], places[i][1], 5, 5);
        }
        morf_area areas[AREAS_MAX];
        size_t count = morf_damage(NULL, 0, dots, 40, wide_screen, areas, round % AREAS_MAX + 1);
        assert_apart_and_inside(areas, count, wide_screen);
        for (size_t i = 0; i < 40; i++)
            assert_true(is_covered(areas, count, places[i][0] + 4, places[i][1]));
    }
}

static void assert_damage(const morf_prim *before, size_t before_count, const morf_prim *after,
                          size_t after_count, morf_area expected)
{
    morf_area areas[AREAS_MAX];
    assert_int_equal(
        morf_damage(before, before_count, after, after_count, wide_screen, areas, AREAS_MAX), 1);
    assert_memory_equal(areas, &expected, sizeof expected);
    assert_int_equal(
        morf_damage(after, after_count, before, before_count, wide_screen, areas, AREAS_MAX), 1);
    assert_memory_equal(areas, &expected, sizeof expected);
}

static void make_diagonal(morf_prim *prims)
{
    for (int i = 0; i < LONG_LIST; i++)
        prims[i] = box(i * 10, i * 10, 4, 4);
}

static void a_still_frame_has_no_damage(void **state)
{
    for (uint32_t seed = 0, round = 0; round < 200; round++) {
        morf_prim prims[SCENE_PRIMS];
        morf_area area;
        size_t count = scene_make_list(prims, *state, &seed);
        assert_int_equal(morf_damage(prims, count, prims, count, wide_screen, &area, 1), 0);
    }
}

static void a_move_damages_the_old_and_the_new_place(void **state)
{
    (void)state;
    morf_prim before[] = {box(0, 0, 900, 900), box(10, 20, 8, 8)};
    morf_prim after[] = {box(0, 0, 900, 900), box(13, 21, 8, 8)};
    assert_damage(before, 2, after, 2, (morf_area){10, 20, 21, 29});
}

static void what_follows_an_insertion_is_not_damaged(void **state)
{
    (void)state;
    morf_prim before[LONG_LIST], after[LONG_LIST * 2];
    make_diagonal(before);
    for (int added = 1; added < LONG_LIST; added += 33) {
        for (int i = 0; i < added; i++)
            after[i] = box(500 + i * 6, 0, 6, 8);
        make_diagonal(after + added);
        assert_damage(before, LONG_LIST, after, LONG_LIST + (size_t)added,
                      (morf_area){500, 0, (int16_t)(500 + added * 6), 8});
    }
}

static void a_change_of_order_damages_only_what_moved(void **state)
{
    (void)state;
    morf_prim before[LONG_LIST], after[LONG_LIST];
    make_diagonal(before);
    memcpy(after, before + 1, (LONG_LIST - 1) * sizeof *after);
    after[LONG_LIST - 1] = before[0];
    assert_damage(before, LONG_LIST, after, LONG_LIST, (morf_area){0, 0, 4, 4});
}

static void scrolling_damages_only_the_window(void **state)
{
    (void)state;
    morf_prim clip = {.kind = MORF_PRIM_SCISSOR, .with.scissor = {10, 10, 50, 30}};
    morf_prim before[] = {clip, box(0, 0, 100, 100)}, after[] = {clip, box(0, -3, 100, 100)};
    assert_damage(before, 2, after, 2, clip.with.scissor);
}

static void the_nearest_areas_unite_when_room_runs_out(void **state)
{
    (void)state;
    morf_prim boxes[] = {box(0, 0, 10, 10), box(40, 0, 10, 10), box(900, 900, 10, 10)};
    const morf_area expected[] = {{900, 900, 910, 910}, {0, 0, 50, 10}};
    morf_area areas[2];
    assert_int_equal(morf_damage(boxes, 3, NULL, 0, wide_screen, areas, 2), 2);
    assert_memory_equal(areas, expected, sizeof expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(redrawing_the_damage_gives_the_full_frame),
        cmocka_unit_test(many_small_changes_stay_covered_by_few_areas),
        cmocka_unit_test(a_still_frame_has_no_damage),
        cmocka_unit_test(a_move_damages_the_old_and_the_new_place),
        cmocka_unit_test(what_follows_an_insertion_is_not_damaged),
        cmocka_unit_test(a_change_of_order_damages_only_what_moved),
        cmocka_unit_test(scrolling_damages_only_the_window),
        cmocka_unit_test(the_nearest_areas_unite_when_room_runs_out),
    };
    return cmocka_run_group_tests(tests, make_art, free_art);
}
