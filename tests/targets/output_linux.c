/* Start-up and two system calls, for qemu-user with no C library. */
#include "targets/output.h"

#if defined(__aarch64__)
enum { WRITE = 64, EXIT = 93 };
#define TRAP "svc 0"
#define NUMBER "x8"
#define ARGUMENT(index, mips) "x" #index
#elif defined(__riscv)
enum { WRITE = 64, EXIT = 93 };
#define TRAP "ecall"
#define NUMBER "a7"
#define ARGUMENT(index, mips) "a" #index
#else
enum { WRITE = _MIPS_SIM == 1 ? 4004 : 6001, EXIT = _MIPS_SIM == 1 ? 4001 : 6058 };
#define TRAP "syscall"
#define NUMBER "$2"
#define ARGUMENT(index, mips) "$" #mips
#endif

int main(void);
void start(void);

__attribute__((noinline)) static void call(long number, long first, const void *second,
                                           size_t third)
{
    register long which __asm__(NUMBER) = number, a __asm__(ARGUMENT(0, 4)) = first;
    register const void *b __asm__(ARGUMENT(1, 5)) = second;
    register size_t c __asm__(ARGUMENT(2, 6)) = third;
    __asm__ volatile(TRAP : "+r"(which), "+r"(a) : "r"(b), "r"(c) : "memory", ARGUMENT(3, 7));
}

void output(const void *bytes, size_t size)
{
    call(WRITE, 1, bytes, size);
}

void start(void)
{
    call(EXIT, main(), NULL, 0);
}
