/* A short ride, which stands in for the sensors, the touch panel and the encoder. */
#ifndef EXAMPLES_BIKE_RIDE_H
#define EXAMPLES_BIKE_RIDE_H

#include "bike/bike.h"

enum { CHART_POINTS = 60, SWIPE_REPORTS = 6, REPORT_TICKS = 10, SETTLING_TICKS = 180 };

typedef void waiter(morf_ticks ticks);

static void swipe(bike_layout *bike, waiter *wait, int x, int y, int dx, int dy)
{
    bike_pointer(bike, x, y, true);
    for (int i = 1; i <= SWIPE_REPORTS; i++) {
        wait(REPORT_TICKS);
        bike_pointer(bike, x + dx * i / SWIPE_REPORTS, y + dy * i / SWIPE_REPORTS, true);
    }
    bike_pointer(bike, x + dx, y + dy, false);
    wait(SETTLING_TICKS);
}

static void press_key(bike_layout *bike, waiter *wait, enum morf_key key, int times)
{
    while (times--) {
        bike_key(bike, key);
        wait(6 * REPORT_TICKS);
    }
}

static void speed_up(bike_layout *bike, waiter *wait)
{
    for (int step = 1; step <= 8; step++) {
        for (int i = 0; i < CHART_POINTS; i++) {
            int phase = (i + 2 * step) % 20, hill = phase * (20 - phase) / 4;
            bike_set_position_chart(bike, (unsigned)i, MORF_FIXED(2 * i), MORF_FIXED(33 - hill));
        }
        bike_set_input(bike, BIKE_INPUT_SPEED, step * 40);
        wait(3 * REPORT_TICKS);
    }
}

static void bike_tour(bike_layout *bike, waiter *wait)
{
    speed_up(bike, wait);
    swipe(bike, wait, 210, 22, -180, 0);
    bike_set_input(bike, BIKE_INPUT_SECOND, 37);
    wait(6 * REPORT_TICKS);
    swipe(bike, wait, 210, 22, -180, 0);
    swipe(bike, wait, 144, 106, 60, 0);       /* the brightness */
    press_key(bike, wait, MORF_KEY_NEXT, 1);  /* on to the language */
    press_key(bike, wait, MORF_KEY_ENTER, 4); /* through all four */
    bike_set_input(bike, BIKE_INPUT_NOTE, 1);
    wait(SETTLING_TICKS);
    press_key(bike, wait, MORF_KEY_BACK, 1);
    swipe(bike, wait, 120, 220, 0, -180);
}

#endif
