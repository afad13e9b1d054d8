/* The hardware under the shows: a 640 by 448 NTSC display, and DMA to the GS. */
#ifndef EXAMPLES_PS2_CONSOLE_H
#define EXAMPLES_PS2_CONSOLE_H

#include "morf_gs.h"

enum { CONSOLE_WIDTH = 640, CONSOLE_HEIGHT = 448, CONSOLE_FIELD_RATE = 60 };

/* Waits for the last transfer and starts this one, whose buffer is busy until the next call. */
void console_send(const morf_qword *packet, size_t qwords);

/* Waits until all that was sent is drawn, and from the next vsync shows the frame at this page. */
void console_show(unsigned page);

/* shows.c: one round of them all. The first frame is not at page 0, which is on display. */
void play_shows(void);

#endif
