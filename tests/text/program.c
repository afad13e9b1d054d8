/* Drives languages.morf, with its art in the code or else in the bank that the argument names. */
#include <stdio.h>
#include <string.h>

#include "languages.h"

static languages_layout layout;
static morf_prim prims[LANGUAGES_MAX_PRIMS];

static void report(const char *what, unsigned object)
{
    static uint8_t pixels[LANGUAGES_SCREEN_HEIGHT][LANGUAGES_SCREEN_WIDTH][4];
    morf_surface surface =
        morf_surface_rgba(pixels, LANGUAGES_SCREEN_WIDTH, LANGUAGES_SCREEN_HEIGHT, sizeof *pixels);
    morf_clear(&surface, (morf_color){0, 0, 0, 128});
    bool changed = languages_changed(&layout);
    morf_raster(&surface, prims, languages_draw(&layout, prims));
    uint32_t hash = 0;
    for (size_t i = 0; i < sizeof pixels; i++)
        hash = hash * 31 + ((const uint8_t *)pixels)[i];
    morf_size size = languages_measure(&layout, object);
    printf("%s %d %ld %ld %lu\n", what, changed, (long)size.width, (long)size.height,
           (unsigned long)hash);
}

int main(int count, char **words)
{
    languages_init(&layout);
#ifdef IN_BANK
    static _Alignas(MORF_BANK_ALIGNMENT) uint8_t bytes[1 << 16];
    static languages_art art;
    morf_bank bank;
    FILE *file = count > 1 ? fopen(words[1], "rb") : NULL;
    if (!file || morf_bank_open(&bank, bytes, fread(bytes, 1, sizeof bytes, file)) != MORF_BANK_OK)
        return 1;
    fclose(file);
    if (!languages_open_art(&art, &bank))
        return puts("refused") < 0;
    languages_use_art(&layout, &art);
#else
    (void)count;
    (void)words;
#endif
    languages_play(&layout, LANGUAGES_ACTION_CLOSE);
    for (int32_t language = 0; language < 3; language++) {
        languages_set_input(&layout, LANGUAGES_INPUT_LANGUAGE, language);
        report("language", LANGUAGES_OBJECT_PLACED);
    }
    static const char *const spellings[] = {"\u00E9 a", "e\u0301 a", "\uFEFF\u00E9\u00A0a\u200D",
                                            "? a"};
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        languages_set_text_both(&layout, spellings[i]);
        report("spelling", LANGUAGES_OBJECT_BOTH);
    }
    languages_set_text_ruler(&layout, "aba\nb");
    report("hidden", LANGUAGES_OBJECT_RULER);
    report("nothing", 999);
    return 0;
}
