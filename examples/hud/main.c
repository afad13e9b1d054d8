/* How a game drives its HUD: inputs and positions go in, and signals and hit tests come out. */
#include <stdio.h>

#include "hud.h"
#include "save.h"

enum { TICKS_A_FRAME = MORF_TICKS_PER_SECOND / 60, LOW_LIFE = 25 };

static hud_layout hud;
static morf_prim prims[HUD_MAX_PRIMS];

static void on_event(void *data, const morf_event *event)
{
    if (event->kind != MORF_EVENT_SIGNAL)
        return;
    if (event->id == HUD_SIGNAL_BEEP)
        printf("hud: beep at tick %u\n", (unsigned)event->tick);
    else if (event->id == HUD_SIGNAL_RESUMED)
        hud_play(data, HUD_ACTION_FLY); /* it starts on the signal's own tick */
}

static void set_life(int life)
{
    hud_set_input(&hud, HUD_INPUT_LIFE, life);
    hud_set_input(&hud, HUD_INPUT_TRAIL, life);
    bool low = life <= LOW_LIFE;
    if (low != hud_playing(&hud, HUD_ACTION_WARN))
        hud_play(&hud, low ? HUD_ACTION_WARN : HUD_ACTION_CALM);
}

static void point_at(int x, int y)
{
    static const unsigned items[] = {HUD_OBJECT_RESUME, HUD_OBJECT_RESTART, HUD_OBJECT_QUIT};
    for (int i = 0; i < (int)(sizeof items / sizeof *items); i++)
        if (hud_contains(&hud, items[i], x, y))
            hud_set_input(&hud, HUD_INPUT_CHOICE, i);
}

/* Runs some frames, and saves the last. */
static void run(int frames, const char *path)
{
    for (int i = 0; i < frames; i++)
        hud_advance(&hud, TICKS_A_FRAME);
    save_frame(path, prims, hud_draw(&hud, prims), HUD_SCREEN_WIDTH, HUD_SCREEN_HEIGHT);
}

int main(void)
{
    hud_init(&hud);
    hud_listen(&hud, on_event, &hud);
    hud_play(&hud, HUD_ACTION_FLY);

    hud_set_input(&hud, HUD_INPUT_SCORE, 1250);
    hud_play(&hud, HUD_ACTION_COLLECT);
    run(60, "hud-flying.png");

    set_life(20);
    hud_set_position_player(&hud, MORF_FIXED(200), MORF_FIXED(250));
    run(25, "hud-hit.png");

    if (hud_request(&hud, HUD_ACTION_PAUSE))
        hud_stop(&hud, HUD_ACTION_FLY);
    run(30, "hud-paused.png");

    point_at(488, 312);
    run(10, "hud-pointing.png");

    hud_request(&hud, HUD_ACTION_RESUME);
    set_life(70);
    run(60, "hud-resumed.png");
    return 0;
}
