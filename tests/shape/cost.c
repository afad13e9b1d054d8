/* The instructions that each shape of cost.morf adds to a first refresh, on an emulated Cortex-M4
 * with RGB565 in bands of 4 rows. They are counted, so their ceilings are tests. */
#include "cost.h"

#include "raster/counter.h"

static const struct work {
    const char *name;
    void (*show)(cost_layout *layout, bool visible);
    uint32_t ceiling;
} works[] = {
    {"arc, radius 100, 16 wide, 270 deg", cost_set_visible_arc, 220000},
    {"rounded rectangle, 200x80", cost_set_visible_card, 70000},
    {"upright gradient, 200x80", cost_set_visible_fade, 80000},
    {"ellipse, 200x80", cost_set_visible_oval, 320000},
};

#define WORKS_END (works + sizeof works / sizeof *works)

static void send(void *data, morf_area area, const void *pixels)
{
    (void)data, (void)area, (void)pixels;
}

/* With one shape, or with none. */
static uint32_t refresh_cost(const struct work *shown)
{
    static uint32_t band[COST_SCREEN_WIDTH * 4 / 2];
    static const morf_panel panel = {.pixels = &morf_pixels_rgb565_le,
                                     .width = COST_SCREEN_WIDTH,
                                     .height = COST_SCREEN_HEIGHT,
                                     .buffers = {band},
                                     .buffer_size = sizeof band,
                                     .send = send};
    static cost_layout layout;
    cost_display display = {0};
    cost_init(&layout);
    for (const struct work *work = works; work < WORKS_END; work++)
        work->show(&layout, work == shown);
    counter_start();
    cost_refresh(&layout, &display, &panel);
    return counter_instructions();
}

static void put_number(char *end, uint32_t number)
{
    do
        *--end = (char)('0' + number % 10);
    while (number /= 10);
}

int main(void)
{
    int status = 0;
    counter_print("                                     counted   at most\n");
    for (const struct work *work = works; work < WORKS_END; work++) {
        char line[] = "                                                      \n";
        uint32_t cost = refresh_cost(work) - refresh_cost(NULL);
        for (size_t i = 0; work->name[i]; i++)
            line[2 + i] = work->name[i];
        put_number(line + 44, cost);
        put_number(line + 54, work->ceiling);
        counter_print(line);
        status |= cost > work->ceiling || cost < work->ceiling / 2;
    }
    return status;
}
