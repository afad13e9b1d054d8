#include "board.h"

enum { SYS_OPEN = 0x01, SYS_WRITE0 = 0x04, SYS_WRITE = 0x05, SYS_EXIT_EXTENDED = 0x20 };
enum { MODE_WRITE_BINARY = 5, APPLICATION_EXIT = 0x20026 };

static uint32_t call(uint32_t operation, const void *arguments)
{
    register uint32_t r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = arguments;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}

uint32_t host_create(const char *path, size_t path_length)
{
    return call(SYS_OPEN, (uintptr_t[]){(uintptr_t)path, MODE_WRITE_BINARY, path_length});
}

void host_write(uint32_t file, const void *bytes, size_t size)
{
    if (call(SYS_WRITE, (uintptr_t[]){file, (uintptr_t)bytes, size}) != 0) {
        host_print("cannot write to the host's file\n");
        host_exit(1);
    }
}

void host_print(const char *text)
{
    call(SYS_WRITE0, text);
}

void host_exit(int status)
{
    call(SYS_EXIT_EXTENDED, (int[]){APPLICATION_EXIT, status});
}
