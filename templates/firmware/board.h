/* What the program needs of its hardware. For a real board, replace board_qemu.c. */
#ifndef BOARD_H
#define BOARD_H

#include "morf.h"

enum { BOARD_WIDTH = 320, BOARD_HEIGHT = 240 };

void board_start(void);

/* Waits for the next frame, and gives the ticks of 1/300 s since the last. */
morf_ticks board_wait(void);

/* Whether a finger is on the panel. The place stays as it was if none is. */
bool board_touch(int32_t *x, int32_t *y);

/* A rectangle of big-endian RGB565 pixels, as an SPI panel takes them. */
void board_send(void *data, morf_area area, const void *pixels);

void board_set_lamp(int32_t percent);

#endif
