/* Plays the animations, taps the button, and saves the screen before, during and after. */
#include <stdio.h>

#include "lottie.h"
#include "save.h"

enum { FRAME_RATE = 60, BUTTON_X = 512, BUTTON_Y = 344 };

static lottie_layout lottie;

/* Runs some frames, and saves the last. */
static void run(int frames, const char *path)
{
    static morf_prim prims[LOTTIE_MAX_PRIMS];
    for (int i = 0; i < frames; i++)
        lottie_advance(&lottie, MORF_TICKS_PER_SECOND / FRAME_RATE);
    save_frame(path, prims, lottie_draw(&lottie, prims), LOTTIE_SCREEN_WIDTH, LOTTIE_SCREEN_HEIGHT);
}

int main(void)
{
    lottie_init(&lottie);
    run(FRAME_RATE / 2, "lottie-before.png");

    /* The program only reports the pointer: the script starts the heart. */
    lottie_pointer(&lottie, BUTTON_X, BUTTON_Y, true);
    lottie_pointer(&lottie, BUTTON_X, BUTTON_Y, false);
    bool started = lottie_playing(&lottie, LOTTIE_ACTION_PLAY_of_LOVE);
    printf("lottie: the tap %s the heart\n", started ? "started" : "missed");
    run(FRAME_RATE / 2, "lottie-burst.png");
    run(FRAME_RATE, "lottie-after.png");
    return !started;
}
