/* A game's side of a dialogue box: it picks the language, starts a line, and lets a button skip. */
#include <stdio.h>

#include "dialogue.h"
#include "save.h"

enum { TYPING_TICKS = 2 * MORF_TICKS_PER_SECOND };

static dialogue_layout dialogue;
static morf_prim prims[DIALOGUE_MAX_PRIMS];

static void save(const char *code, const char *moment)
{
    char path[64];
    snprintf(path, sizeof path, "dialogue-%s-%s.png", code, moment);
    save_frame(path, prims, dialogue_draw(&dialogue, prims), DIALOGUE_SCREEN_WIDTH,
               DIALOGUE_SCREEN_HEIGHT);
}

int main(void)
{
    /* In the order of the script's `language` lines. */
    static const char *const codes[] = {"en", "de", "ja", "ar"};
    dialogue_init(&dialogue);
    dialogue_play(&dialogue, DIALOGUE_ACTION_SHINE);
    for (int32_t language = 0; language < 4; language++) {
        dialogue_set_input(&dialogue, DIALOGUE_INPUT_LANGUAGE, language);
        dialogue_play(&dialogue, DIALOGUE_ACTION_GREETING);
        dialogue_advance(&dialogue, TYPING_TICKS * 2 / 3);
        save(codes[language], "typing");

        dialogue_seek(&dialogue, DIALOGUE_ACTION_GREETING, TYPING_TICKS);
        save(codes[language], "typed");
        morf_size size = dialogue_measure(&dialogue, DIALOGUE_OBJECT_SPEECH);
        printf("dialogue: in \"%s\" the line is %ld pixels high\n", codes[language],
               (long)size.height);
    }
    return 0;
}
