/* What text from the program costs on a Cortex-M4. It fails if any step is over its ceiling. */
#include "cost.h"
#include "raster/counter.h"

static cost_layout layout;
static morf_prim prims[COST_MAX_PRIMS];

static const char sentence[80 + 1] =
    "The chain is due for oil, and the rear tyre is low. Book a check this week, Ava?";

/* Returns whether the count is over its ceiling. */
static bool report(const char *name, uint32_t count, uint32_t ceiling)
{
    char line[] = "                                        \n";
    for (size_t i = 0; name[i]; i++)
        line[2 + i] = name[i];
    uint32_t rest = count;
    for (char *digit = line + sizeof line - 3; rest; rest /= 10)
        *digit-- = (char)('0' + rest % 10);
    counter_print(line);
    return count > ceiling;
}

int main(void)
{
    cost_init(&layout);
    counter_start();
    bool fits = cost_set_text_body(&layout, sentence);
    size_t count = cost_draw(&layout, prims);
    bool is_over = report("set, wrapped and drawn", counter_instructions(), 15000);

    counter_start();
    morf_size size = cost_measure(&layout, COST_OBJECT_BODY);
    is_over |= report("wrapped and measured", counter_instructions(), 8000);
    return is_over || !fits || count != 63 || size.height != 4 * 16;
}
