/* An emulated board that counts instructions, for pixel_cost.c. */
#ifndef TESTS_RASTER_COUNTER_H
#define TESTS_RASTER_COUNTER_H

#include <stdint.h>

void counter_start(void);
uint32_t counter_instructions(void); /* since counter_start */
void counter_print(const char *text);

int main(void);

#endif
