/* Layouts in turn, a frame for each field. Each plays its script's test "tour", and then holds
 * the last frame for a second. Nothing here touches hardware, so it also runs on the host. */
#include "console.h"

#include "cube/cube_tour.h"
#include "duel/duel_tour.h"
#include "gauges/gauges_tour.h"
#include "hud/hud_tour.h"
#include "lottie/lottie_tour.h"
#include "radio/radio_tour.h"

enum { TICKS_PER_FIELD = MORF_TICKS_PER_SECOND / CONSOLE_FIELD_RATE };
enum { SLOTS = 256, BUFFER_QWORDS = 4096 };

static morf_gs gs;
static unsigned frame_pages, back_page;

static void start_writer(void)
{
    static morf_gs_slot slots[SLOTS];
    back_page = frame_pages = morf_gs_frame_pages(CONSOLE_WIDTH, CONSOLE_HEIGHT);
    uint32_t frames_size = 2 * frame_pages * MORF_GS_PAGE;
    morf_gs_setup setup = {.slots = slots,
                           .slot_count = SLOTS,
                           .vram_start = frames_size,
                           .vram_size = MORF_GS_VRAM - frames_size,
                           .offset_x = MORF_PRIM_ORIGIN,
                           .offset_y = MORF_PRIM_ORIGIN,
                           .scissor = {0, 0, CONSOLE_WIDTH, CONSOLE_HEIGHT}};
    morf_gs_init(&gs, &setup);
}

/* Fills one buffer while DMA sends the other, and draws one frame while the other is shown. */
static void show(const morf_prim *prims, size_t count)
{
    static morf_qword buffers[2][BUFFER_QWORDS] __attribute__((aligned(64)));
    morf_gs_begin_frame(&gs, prims, count, back_page, (morf_color){0, 0, 0, 128});
    size_t qwords;
    for (int i = 0; (qwords = morf_gs_write(&gs, buffers[i], BUFFER_QWORDS)) != 0; i = !i)
        console_send(buffers[i], qwords);
    console_show(back_page);
    back_page = frame_pages - back_page;
}

static void (*next_frame)(morf_ticks ticks);

static void run_for(morf_ticks ticks)
{
    for (; ticks > TICKS_PER_FIELD; ticks -= TICKS_PER_FIELD)
        next_frame(TICKS_PER_FIELD);
    next_frame(ticks);
}

/* Each layout has its own types and functions. This defines play_NAME for one. */
#define SHOW(name, max_prims)                                                                      \
    static name##_layout name##_state;                                                             \
                                                                                                   \
    static void next_##name##_frame(morf_ticks ticks)                                              \
    {                                                                                              \
        static morf_prim prims[max_prims];                                                         \
        name##_advance(&name##_state, ticks);                                                      \
        show(prims, name##_draw(&name##_state, prims));                                            \
    }                                                                                              \
                                                                                                   \
    static void play_##name(void)                                                                  \
    {                                                                                              \
        next_frame = next_##name##_frame;                                                          \
        name##_init(&name##_state);                                                                \
        name##_tour(&name##_state, run_for);                                                       \
        for (int field = 0; field < CONSOLE_FIELD_RATE; field++)                                   \
            next_frame(0);                                                                         \
    }

SHOW(radio, RADIO_MAX_PRIMS)
SHOW(hud, HUD_MAX_PRIMS)
SHOW(cube, CUBE_MAX_PRIMS)
SHOW(duel, DUEL_MAX_PRIMS)
SHOW(gauges, GAUGES_MAX_PRIMS)
SHOW(lottie, LOTTIE_MAX_PRIMS)

void play_shows(void)
{
    if (frame_pages == 0)
        start_writer();
    play_radio();
    play_hud();
    play_cube();
    play_duel();
    play_gauges();
    play_lottie();
}
