/* QEMU's mps2-an386 under -icount shift=6: an instruction takes 64 ns, and the timer ticks in 40.
 */
#include "../../examples/firmware/board.h"
#include "counter.h"

/* NOLINTNEXTLINE(performance-no-int-to-ptr) */
static volatile uint32_t *const timer = (volatile uint32_t *)0x40000000;
enum { CONTROL, VALUE, RELOAD };

void counter_start(void)
{
    timer[VALUE] = timer[RELOAD] = UINT32_MAX;
    timer[CONTROL] = 1;
}

uint32_t counter_instructions(void)
{
    return ~timer[VALUE] / 8 * 5;
}

void counter_print(const char *text)
{
    host_print(text);
}
