/* QEMU's riscv32 "virt" under -icount shift=0, where minstret is exact. */
#include "counter.h"

/* NOLINTBEGIN(performance-no-int-to-ptr) */
static volatile char *const uart = (volatile char *)0x10000000;
static volatile uint32_t *const finisher = (volatile uint32_t *)0x100000;
/* NOLINTEND(performance-no-int-to-ptr) */

static uint32_t started;

static uint32_t retired(void)
{
    uint32_t count;
    __asm__ volatile("csrr %0, minstret" : "=r"(count));
    return count;
}

void counter_start(void)
{
    started = retired();
}

uint32_t counter_instructions(void)
{
    return retired() - started;
}

void counter_print(const char *text)
{
    while (*text)
        *uart = *text++;
}

void run(void);
void start(void);

void run(void)
{
    enum { PASS = 0x5555, FAIL = 0x13333 };
    *finisher = main() == 0 ? PASS : FAIL;
}

__attribute__((naked)) void start(void)
{
    __asm__("li sp, 0x81000000; j run");
}
