/* What text from the program costs on a Cortex-M4. It fails if any step is over its ceiling. */
#include "cost.h"
#include "raster/report.h"

static cost_layout layout;
static morf_prim prims[COST_MAX_PRIMS];

static const char sentence[80 + 1] =
    "The chain is due for oil, and the rear tyre is low. Book a check this week, Ava?";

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
