/* Text alone, which QEMU prints on its standard error. */
#include "../examples/firmware/board.h"
#include "targets/output.h"

void output(const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        host_print((char[]){((const char *)bytes)[i], 0});
}
