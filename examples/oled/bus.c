/* Stands in for the wire under QEMU. Each transfer goes to bus.bin: its kind and its size, in 16
 * bits each, little-endian, and then its bytes. One with no bytes ends a frame. */
#include "bus.h"

#include "../firmware/board.h"

static uint32_t file;

void bus_start(void)
{
    static const char path[] = "bus.bin";
    file = host_create(path, sizeof path - 1);
}

void bus_write(enum bus_kind kind, const void *bytes, size_t size)
{
    const uint16_t head[] = {(uint16_t)kind, (uint16_t)size};
    host_write(file, head, sizeof head);
    host_write(file, bytes, size);
}

void bus_end_frame(void)
{
    bus_write(BUS_COMMANDS, "", 0);
}
