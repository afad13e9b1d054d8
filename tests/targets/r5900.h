/* An interpreter for the integer instructions that check_r5900.py allows. QEMU has no R5900. */
#ifndef TESTS_TARGETS_R5900_H
#define TESTS_TARGETS_R5900_H

#include <stdint.h>

struct r5900 {
    uint64_t r[32], hi, lo;
    uint32_t pc, next_pc;
};

void r5900_step(struct r5900 *cpu);

/* The machine around it gives these. Addresses are multiples of their sizes. */
uint64_t bus_load(uint32_t address, unsigned size);
void bus_store(uint32_t address, unsigned size, uint64_t value);
void bus_syscall(struct r5900 *cpu);
_Noreturn void bus_fault(const char *why);

#endif
