/* agree SEED: gives the layout "it" random cues, on a panel of every format and turn. After each,
 * what it_refresh has sent must be what it_draw and morf_raster give.
 *
 * The test writes setters.h, which has a call of each of the script's setters, and defines
 * ACTION_COUNT. It also edits the generated code, so that while `unguarded` is set a draw passes
 * over no hidden or clipped subtree. */
#include <stdlib.h>
#include <string.h>

#include "glass.h"
#include "it.h"
#include "support/random.h"

enum { FRAMES = 12 };

static uint32_t seed;
static it_layout it, saved;

static int32_t any(int32_t low, int32_t high)
{
    return random_in(&seed, low, high);
}

static bool one_in(int32_t count)
{
    return any(1, count) == 1;
}

static morf_fixed any_place(void)
{
    return one_in(2) ? MORF_FIXED(any(-20, 120)) : any(MORF_FIXED(-20), MORF_FIXED(120));
}

static morf_color any_color(void)
{
    return (morf_color){(uint8_t)any(0, 255), (uint8_t)any(0, 255), (uint8_t)any(0, 255),
                        (uint8_t)(one_in(2) ? 128 : any(0, 255))};
}

static inline const char *any_string(void)
{
    static const char *const strings[] = {
        "", "1", "10.5", "10.6", "AB", "A B", "A\nbc", "-7\n\nCé 12", "abcabcABCABC0123"};
    return strings[any(0, sizeof strings / sizeof *strings - 1)];
}

static void call_a_setter(void)
{
#include "setters.h"
}

static void give_a_cue(void)
{
    unsigned action = (unsigned)any(0, ACTION_COUNT);
    int32_t choice = any(0, 39);
    if (choice < 8)
        it_play(&it, action);
    else if (choice < 9)
        it_stop(&it, action);
    else if (choice < 11)
        it_seek(&it, action, (morf_ticks)any(0, 300));
    else if (choice < 12)
        it_place(&it, one_in(2) ? 0 : any_place() / 4, one_in(2) ? 0 : any_place() / 4);
    else if (choice < 13)
        it_set_priority(&it, (unsigned)(one_in(2) ? 0 : any(0, 7)));
    else if (choice < 15)
        saved = it;
    else if (choice < 17)
        it = saved;
    else if (choice < 27)
        call_a_setter();
    else
        it_advance(&it, (morf_ticks)(one_in(8) ? any(0, 3000) : any(1, 20)));
}

static int any_alignment(int size)
{
    static const int usual[] = {0, 0, 0, 1, 2, 3, 4, 8, 16, 64};
    return one_in(12) ? size : usual[any(0, sizeof usual / sizeof *usual - 1)];
}

static morf_panel any_panel(int turn)
{
    morf_panel panel = {.turn = turn, .background = any_color()};
    int width = one_in(12) ? any(1, 9) : IT_SCREEN_WIDTH + (one_in(2) ? 0 : any(-9, 9));
    int height = one_in(12) ? any(1, 9) : IT_SCREEN_HEIGHT + (one_in(2) ? 0 : any(-9, 9));
    panel.width = turn % 180 ? height : width;
    panel.height = turn % 180 ? width : height;
    panel.align_x = any_alignment(panel.width);
    panel.align_y = any_alignment(panel.height);
    panel.buffer_size = (size_t)(one_in(3) ? 512 : one_in(8) ? 1 << 20 : any(512, 6000));
    return panel;
}

bool unguarded;

morf__turns guarded_turns(const morf_pen *pen, const morf_area *scissor, const morf_point *origin,
                          const morf__spread *spread)
{
    morf__turns all = {0, spread->turns};
    return unguarded ? all : morf__turns_within(pen, scissor, origin, spread);
}

static void check_frame(struct glass *glass, it_display *display)
{
    static morf_prim prims[IT_MAX_PRIMS];
    /* A draw clears `changed`, on which a refresh must not rely. */
    if (one_in(4))
        it_draw(&it, prims);
    glass_start_frame(glass);
    bool sent = it_refresh(&it, display, &glass->panel);
    glass_require(glass, sent == (glass->areas_sent > 0), "it does not say whether it sent");
    glass_require(glass, !it_changed(&it), "the layout still counts as changed");
    unguarded = !one_in(4);
    glass_expect(glass, prims, it_draw(&it, prims));
    unguarded = false;
    glass_require(glass, !it_refresh(&it, display, &glass->panel), "a still frame is sent again");
}

int main(int count, char **words)
{
    seed = count > 1 ? (uint32_t)strtoul(words[1], NULL, 10) : 0;
    it_init(&it);
    saved = it;
    for (int round = 0; round < FORMATS * TURNS; round++) {
        static it_display display;
        struct glass glass;
        memset(&display, 0, sizeof display);
        glass_open(&glass, any_panel(round % TURNS * 90), round / TURNS, any(1, 2),
                   (size_t)any(0, 3));
        for (int frame = 0; frame < FRAMES; frame++) {
            for (int32_t cues = any(1, 3); cues > 0; cues--)
                give_a_cue();
            if (one_in(40))
                glass.panel.background = any_color();
            check_frame(&glass, &display);
        }
        glass_close(&glass);
    }
    return 0;
}
