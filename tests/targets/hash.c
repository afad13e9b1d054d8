/* Drives layouts with seeded random calls, and prints hashes of their states, packets and pixels,
 * which must be the same on every CPU. It has no C library. */
#include "crowd.h"
#include "everything.h"
#include "ragged.h"
#include "raster/scenes.h"
#include "shape/figures.h"
#include "support/random.h"
#include "targets/output.h"

int main(void);

/* tcc needs this spelling, since glibc defines __attribute__ away for it. */
static const uint8_t bank_bytes[] __attribute((aligned(16))) = {
#include "parts.bytes"
};

enum { WIDTH = EVERYTHING_SCREEN_WIDTH, HEIGHT = EVERYTHING_SCREEN_HEIGHT, BAND = 8 };
enum {
    CROWDS_PRIMS = CROWD_MAX_PRIMS + RAGGED_MAX_PRIMS,
    OTHER_PRIMS = EVERYTHING_MAX_PRIMS + FIGURE_PRIMS
};
enum { PRIMS = CROWDS_PRIMS > OTHER_PRIMS ? CROWDS_PRIMS : OTHER_PRIMS };

static uint32_t seed, states, packets, pixels;
static morf_gs gs;

/* FNV-1a. */
static void add_bytes(uint32_t *hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        *hash = (*hash ^ ((const uint8_t *)bytes)[i]) * 16777619U;
}

/* By value, since the bytes of a layout depend on the CPU. */
static void add_state(int64_t value)
{
    states = (states ^ (uint32_t)value) * 16777619U + (states >> 15);
}

static void add_event(void *data, const morf_event *event)
{
    (void)data;
    add_state(event->tick);
    add_state(event->kind << 16 | event->id);
}

static bool add_object(morf_watcher *watcher, unsigned object, bool shown, morf_point origin)
{
    (void)watcher;
    add_state(2 * object + shown);
    add_state(origin.x);
    add_state(origin.y);
    return shown;
}

static void add_corner(morf_watcher *watcher, const morf_pen *pen, morf_point at, morf_color color)
{
    (void)watcher, (void)pen;
    add_state(at.x);
    add_state(at.y);
    add_bytes(&states, &color, sizeof color);
}

static morf_watcher watcher = {add_object, add_corner};

static void add_pixels(int format, morf_area area, const morf_prim *prims, size_t count)
{
    static uint8_t bytes[WIDTH * BAND * 4];
    int width = area.x1 - area.x0, stride = width * scene_pixel_size(format);
    morf_surface band = scene_surface(format, bytes, width, BAND, stride);
    band.x = area.x0;
    for (band.y = area.y0; band.y < area.y1; band.y += BAND) {
        morf_clear(&band, (morf_color){10, 20, 30, 128});
        morf_raster(&band, prims, count);
        add_bytes(&pixels, bytes, (size_t)stride * BAND);
    }
}

static morf_prim lists[2][PRIMS], *next_list = lists[0];

static void add_frame(size_t count)
{
    static size_t last_count;
    morf_prim *prims = next_list;
    next_list = lists[prims == lists[0]];

    morf_qword buffer[48];
    morf_gs_begin_frame(&gs, prims, count, 0, (morf_color){1, 2, 3, 128});
    for (size_t size; (size = morf_gs_write(&gs, buffer, 48)) != 0;)
        add_bytes(&packets, buffer, size * sizeof *buffer);

    morf_area areas[4];
    size_t changed = morf_damage(next_list, last_count, prims, count,
                                 (morf_area){0, 0, WIDTH, HEIGHT}, areas, 4);
    for (size_t i = 0; i < changed; i++)
        add_pixels(random_in(&seed, 0, SCENE_FORMATS - 1), areas[i], prims, count);
    last_count = count;
}

static bool answer(void *data, unsigned call)
{
    (void)data, (void)call;
    return random_in(&seed, 0, 60) == 0;
}

static void make_a_call(everything_layout *layout, const morf_bank *bank)
{
    /* Drawn beforehand, since the order of a call's arguments is the compiler's to choose. */
    unsigned action = random_next(&seed) % EVERYTHING_ACTIONS, clip = random_next(&seed) % 5;
    unsigned player = random_next(&seed) % 2 ? EVERYTHING_OBJECT_HERO : EVERYTHING_OBJECT_TWIN;
    morf_fixed x = random_in(&seed, MORF_FIXED(-9), MORF_FIXED(30));
    morf_fixed y = random_in(&seed, MORF_FIXED(-9), MORF_FIXED(20));
    switch (random_in(&seed, 0, 11)) {
    case 0:
        everything_play(layout, action);
        break;
    case 1:
        everything_stop(layout, action);
        break;
    case 2:
        everything_seek(layout, action, (morf_ticks)x % 500);
        break;
    case 3:
        everything_set_input(layout, EVERYTHING_INPUT_LIFE, x / (clip ? 16384 : 1));
        break;
    case 4:
        add_state(everything_force_clip(layout, player, clip));
        break;
    case 5:
        add_state(everything_request_clip(layout, player, clip));
        break;
    case 6:
        add_state(everything_set_flipbook(layout, player, morf_bank_flipbook(bank, "hero")));
        break;
    case 7:
        everything_place(layout, y / 4, x / 4);
        everything_set_priority(layout, clip);
        everything_set_position_root(layout, x, y);
        break;
    case 8:
        everything_set_position_badge(layout, x, y);
        everything_set_color_badge(layout, (morf_color){(uint8_t)x, (uint8_t)y, 128, 100});
        everything_set_texture_badge(layout, (int)(action % EVERYTHING_TEXTURES));
        everything_set_visible_badge(layout, clip != 0);
        add_state(everything_set_text_typed(layout, &"ab be\xCC\x81\xC2\xA0 abba b"[clip]));
        break;
    default:
        add_state(everything_request(layout, action));
    }
}

static void add_orientation(void)
{
    morf_angle xangle = random_in(&seed, 0, MORF_TURN), yangle = random_in(&seed, 0, MORF_TURN);
    morf_axes axes;
    morf_axes_from_angles(&axes, xangle, yangle, xangle - yangle);
    morf_angles back = morf_angles_from_axes(&axes);
    add_state(back.xangle);
    add_state(back.yangle);
    add_state(back.angle);
}

static void run_everything(const morf_bank *bank)
{
    static everything_layout layout;
    everything_init(&layout);
    everything_listen(&layout, add_event, NULL);
    everything_answer(&layout, answer, NULL);
    morf_clock clock;
    uint32_t now = UINT32_MAX - 1000000;
    morf_clock_start(&clock, (morf_counter){1000000, 1, UINT32_MAX}, now);
    for (unsigned frame = 0; frame < 200; frame++) {
        make_a_call(&layout, bank);
        uint32_t began = now;
        morf_ticks ticks = morf_clock_frame(&clock, began);
        everything_advance(&layout, frame % 50 == 49 ? 60000 : ticks);
        now += (uint32_t)random_in(&seed, 5000, 90000);
        morf_clock_shown(&clock, began, now);

        everything_inspect(&layout, &watcher);
        morf_place place = everything_where(&layout, frame % EVERYTHING_OBJECTS);
        add_state(place.x);
        add_state(everything_contains(&layout, frame % EVERYTHING_OBJECTS, place.x / 65536 + 2,
                                      place.y / 65536 + 2));
        add_orientation();
        add_frame(everything_draw(&layout, next_list));
    }
}

/* These two are compiled to machines over tables, and the one above is unrolled. */
static void run_crowds(void)
{
    static crowd_layout crowd;
    static ragged_layout ragged;
    crowd_init(&crowd);
    ragged_init(&ragged);
    crowd_play(&crowd, CROWD_ACTION_GO);
    ragged_play(&ragged, RAGGED_ACTION_GO);
    for (int frame = 0; frame < 20; frame++) {
        crowd_advance(&crowd, random_next(&seed) % 60);
        ragged_advance(&ragged, random_next(&seed) % 60);
        crowd_inspect(&crowd, &watcher);
        ragged_inspect(&ragged, &watcher);
        size_t count = crowd_draw(&crowd, next_list);
        add_frame(count + ragged_draw(&ragged, next_list + count));
    }
}

static void *allocate(size_t size)
{
    static uint8_t pool[160 << 10];
    static size_t used;
    used += size;
    return used > sizeof pool ? NULL : pool + used - size;
}

/* Every texture format, and images that the window has to cut. */
static void run_scenes(void)
{
    static struct scene_art art;
    uint32_t art_seed = 1;
    scene_make_art(&art, &art_seed, allocate);
    for (int frame = 0; frame < 60; frame++)
        add_frame(scene_make_list(next_list, &art, &seed));
    for (int frame = 0; frame < 24; frame++) {
        struct figure_scene scene;
        figure_make_scene(&scene, &seed);
        add_frame(figure_make_list(next_list, &scene, &art));
    }
}

static void print_hash(const char label[8], uint32_t hash)
{
    output(label, 8);
    for (int shift = 28; shift >= 0; shift -= 4)
        output(&"0123456789abcdef"[hash >> shift & 15], 1);
    output("\n", 1);
}

int main(void)
{
    static morf_gs_slot slots[8];
    morf_gs_setup setup = {.slots = slots,
                           .slot_count = 8,
                           .vram_start = MORF_GS_VRAM / 2,
                           .vram_size = 4096,
                           .context = 2,
                           .scissor = {0, 0, 640, 448}};
    morf_bank bank;
    if (!morf_gs_init(&gs, &setup) ||
        morf_bank_open(&bank, bank_bytes, sizeof bank_bytes) != MORF_BANK_OK)
        return 1;
    run_everything(&bank);
    run_crowds();
    run_scenes();
    print_hash("states  ", states);
    print_hash("packets ", packets);
    print_hash("pixels  ", pixels);
    return 0;
}
