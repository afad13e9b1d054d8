/* From reset to main. */
#include "board.h"

#define UNUSED_STACK 0x57AC57ACU

extern uint32_t stack_start[], stack_end[], bss_start[], bss_end[];
extern uint32_t data_start[], data_end[], data_in_flash[];

int main(void);
void reset(void);

void reset(void)
{
    uint32_t *in_use;
    __asm__ volatile("mov %0, sp" : "=r"(in_use));
    for (volatile uint32_t *word = stack_start; word < in_use; word++)
        *word = UNUSED_STACK;
    for (uint32_t *word = data_start, *from = data_in_flash; word != data_end; word++)
        *word = *from++;
    for (uint32_t *word = bss_start; word != bss_end; word++)
        *word = 0;
    host_exit(main());
}

static void fault(void)
{
    host_print("fault\n");
    host_exit(1);
}

__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    void (*reset)(void), (*nmi)(void), (*hard_fault)(void);
} vectors = {stack_end, reset, fault, fault};

size_t deepest_stack(void)
{
    const uint32_t *word = stack_start;
    while (*word == UNUSED_STACK)
        word++;
    return (uintptr_t)stack_end - (uintptr_t)word;
}
