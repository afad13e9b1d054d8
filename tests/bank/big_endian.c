/* A bare program for a big-endian MIPS, which also faults on any misaligned load. It reads the
 * first bank from read-only memory, and exits with 0 if it finds there what the host does. */
#include "support/bank_tour.h"

extern const uint8_t first_bank[], first_bank_end[];

__asm__(".section .rodata\n"
        ".balign 16\n"
        "first_bank: .incbin \"" FIRST_BANK "\"\n"
        "first_bank_end:\n"
        ".text\n"
        ".global __start\n"
        "__start: addiu $sp, $sp, -16\n"
        "jal main\n"
        "move $4, $2\n"
        "li $2, 4001\n" /* exit */
        "syscall\n");

void *memset(void *bytes, int value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)value;
    return bytes;
}

int main(void)
{
    morf_bank bank;
    size_t size = (uintptr_t)first_bank_end - (uintptr_t)first_bank;
    return morf_bank_open(&bank, first_bank, size) != MORF_BANK_OK ||
           bank_tour(&bank) != FIRST_BANK_TOUR;
}
