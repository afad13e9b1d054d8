/* From reset to main, with no C library. A vendor's SDK has its own, which replaces this file. */
#include <stddef.h>

extern char stack_top[], data_start[], data_end[], data_in_flash[], bss_start[], bss_end[];

int main(void);

void *memcpy(void *to, const void *from, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((char *)to)[i] = ((const char *)from)[i];
    return to;
}

void *memset(void *bytes, int value, size_t size)
{
    while (size--)
        ((char *)bytes)[size] = (char)value;
    return bytes;
}

static void halt(void)
{
    for (;;) {
    }
}

void reset(void)
{
    memcpy(data_start, data_in_flash, (size_t)(data_end - data_start));
    memset(bss_start, 0, (size_t)(bss_end - bss_start));
    main();
    halt();
}

__attribute__((section(".vectors"), used)) static const struct {
    void *stack;
    void (*handlers[3])(void);
} vectors = {stack_top, {reset, halt, halt}};
