/* A morf_panel over one of Zephyr's display devices.
 *
 *     morf_zephyr_open(&screen, DEVICE_DT_GET(DT_CHOSEN(zephyr_display)), band, sizeof band);
 *     ...
 *     ui_advance(&ui, morf_zephyr_ticks(&screen));
 *     ui_refresh(&ui, &display, &screen.panel);
 */
#ifndef MORF_ZEPHYR_H
#define MORF_ZEPHYR_H

#include "morf.h"

MORF_BEGIN_DECLS

struct device;

/* It must stay where it was opened. */
typedef struct morf_zephyr {
    /* Its `turn`, `background` and alignment may be changed; and its `pixels`, to the other byte
     * order, for a driver that reports the wrong one. */
    morf_panel panel;

    /* The first failure of display_write. To recover, zero both this and the layout's display. */
    int error;

    /* Private. */
    const struct device *device;
    morf_clock clock;
    bool inverts, mirrors_bytes, writes_twice;
} morf_zephyr;

/* Takes the size and pixel format that the device has now. Returns 0; -ENODEV if it is not ready;
 * -ENOTSUP for another format or too large a size; or -ENOMEM if the buffer has under 512 bytes, or
 * cannot hold a row of a device that takes only whole ones. */
int morf_zephyr_open(morf_zephyr *screen, const struct device *device, void *buffer, size_t size);

/* The time since it was opened or last asked, by the kernel's uptime. */
morf_ticks morf_zephyr_ticks(morf_zephyr *screen);

MORF_END_DECLS

#endif
