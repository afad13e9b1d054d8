/* An LVGL with one display, a mouse, a keypad and an encoder, as the widget's tests drive it. */
#ifndef TESTS_PORTS_LVGL_RIG_H
#define TESTS_PORTS_LVGL_RIG_H

#include "lvgl.h"

enum { RIG_WIDTH = 96, RIG_HEIGHT = 56, RIG_BAND_ROWS = 20 };

/* The screen is filled with these bytes, which are one pixel; or 8 where that is a bit. */
void rig_start(lv_color_format_t format, const uint8_t *ground, int bits);
void rig_stop(void);

/* Lets time pass, runs the timers and redraws. Returns the number of pixels redrawn. */
int rig_run(uint32_t milliseconds);
const uint8_t *rig_row(int y);

void rig_point(int x, int y, bool down);
void rig_wheel(int notches);
void rig_key(uint32_t key);
void rig_turn(int steps); /* of an encoder that is editing the widget */

/* Allocations fail after so many more; with -1, never. */
void rig_limit_allocations(int count);

#endif
