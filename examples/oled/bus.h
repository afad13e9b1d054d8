/* The wire to the panel: I2C, or SPI with a data/command pin. A port replaces bus.c. */
#ifndef EXAMPLES_OLED_BUS_H
#define EXAMPLES_OLED_BUS_H

#include <stddef.h>
#include <stdint.h>

/* The control bytes of I2C. Over SPI, BUS_DATA means that the D/C pin is high. */
enum bus_kind { BUS_COMMANDS = 0x00, BUS_DATA = 0x40 };

void bus_start(void);

/* Returns when the bytes have been sent. */
void bus_write(enum bus_kind kind, const void *bytes, size_t size);

/* Sleeps until the next frame is due. */
void bus_end_frame(void);

#endif
