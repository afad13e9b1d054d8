/* What the pointer costs on a Cortex-M4: the worst of a grid of places on each screen of the bike,
 * in a language of either direction. It fails if any is over its ceiling. */
#include "bike.h"
#include "raster/report.h"

enum { GRID = 17, ARABIC = 3 };

static bike_layout layout;
static uint32_t worst_press, worst_move, worst_lift, hits;

static void count_report(uint32_t *worst, int32_t x, int32_t y, bool down)
{
    counter_start();
    hits += bike_pointer(&layout, x, y, down);
    uint32_t count = counter_instructions();
    *worst = count > *worst ? count : *worst;
}

/* The last tap leaves its focus and its hover behind, which the next press has to deal with. */
static void try_screen(int32_t page, int32_t scroll, int32_t note, int32_t language)
{
    for (int32_t y = 5; y < BIKE_SCREEN_HEIGHT; y += GRID) {
        for (int32_t x = 5; x < BIKE_SCREEN_WIDTH; x += GRID) {
            bike_set_input(&layout, BIKE_INPUT_PAGES, page * BIKE_SCREEN_WIDTH);
            bike_set_input(&layout, BIKE_INPUT_LIST, scroll);
            bike_set_input(&layout, BIKE_INPUT_NOTE, note);
            bike_set_input(&layout, BIKE_INPUT_LANGUAGE, language);
            bike_advance(&layout, MORF_TICKS_PER_SECOND);
            int32_t mixed_y = (y + 3 * x) % BIKE_SCREEN_HEIGHT;
            count_report(&worst_press, x, mixed_y, true);
            count_report(&worst_move, x + 1, mixed_y, true);
            count_report(&worst_lift, x + 1, mixed_y, false);
        }
    }
}

int main(void)
{
    bike_init(&layout);
    for (int32_t language = 0; language <= ARABIC; language += ARABIC) {
        for (int32_t page = 0; page < 3; page++)
            try_screen(page, 0, 0, language);
        try_screen(2, INT32_MAX, 0, language);
        try_screen(2, 0, 1, language);
    }
    bool is_over = report("a press", worst_press, 4999);
    is_over |= report("a move", worst_move, 4999);
    is_over |= report("a tap, with its handler", worst_lift, 26000);
    return is_over || !hits;
}
