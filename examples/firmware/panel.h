/* A 320 by 240 RGB565 panel with a memory of its own. A port replaces panel.c. */
#ifndef EXAMPLES_FIRMWARE_PANEL_H
#define EXAMPLES_FIRMWARE_PANEL_H

#include "morf_base.h"

enum { PANEL_WIDTH = 320, PANEL_HEIGHT = 240, PANEL_FRAME_RATE = 30 };

void panel_start(void);

/* Rows of little-endian pixels, with nothing between them. */
void panel_send(void *data, morf_area area, const void *pixels);

void panel_end_frame(void);
void panel_stop(void);

#endif
