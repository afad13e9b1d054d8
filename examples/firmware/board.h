/* An emulated Cortex-M board. */
#ifndef EXAMPLES_FIRMWARE_BOARD_H
#define EXAMPLES_FIRMWARE_BOARD_H

#include <stddef.h>
#include <stdint.h>

/* start.c: the most bytes of stack in use so far. */
size_t deepest_stack(void);

/* semihosting.c: files and messages on the machine that runs the emulator, or the debugger. */
uint32_t host_create(const char *path, size_t path_length);
void host_write(uint32_t file, const void *bytes, size_t size);
void host_print(const char *text);
void host_exit(int status);

#endif
