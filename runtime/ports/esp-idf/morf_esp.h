/* A morf_panel over one of ESP-IDF's esp_lcd panels. One band is drawn while DMA sends another.
 *
 *     const morf_panel wanted = {.pixels = &morf_pixels_rgb565_be, .width = 240, .height = 240};
 *     ESP_ERROR_CHECK(morf_esp_open(&screen, io, lcd, &wanted));
 *     ...
 *     ui_advance(&ui, morf_esp_ticks(&screen));
 *     ui_refresh(&ui, &display, &screen.panel);
 */
#ifndef MORF_ESP_H
#define MORF_ESP_H

#include "esp_err.h"
#include "esp_lcd_types.h"
#include "freertos/FreeRTOS.h"
#include "freertos/semphr.h"
#include "morf.h"

MORF_BEGIN_DECLS

/* It must stay where it was opened. */
typedef struct morf_esp {
    morf_panel panel;

    /* The driver's first failure. To recover, call morf_esp_wait, and then zero both this and the
     * layout's display. */
    esp_err_t error;

    /* Private. */
    esp_lcd_panel_io_handle_t io;
    esp_lcd_panel_handle_t lcd;
    SemaphoreHandle_t transfer_done;
    bool is_sending;
    morf_clock clock;
} morf_esp;

/* Copies `wanted`, and gives it buffers and a `send`. A `buffer_size` of 0 means 4,096 bytes. It
 * takes over the `on_color_trans_done` of `io`, which is NULL for a driver that is done with the
 * pixels when it returns, as an RGB panel's is.
 *
 * ESP_ERR_INVALID_ARG if `lcd`, the format or a size is missing or out of range; ESP_ERR_NO_MEM; or
 * the error of `io`. After a failure nothing needs closing. */
esp_err_t morf_esp_open(morf_esp *screen, esp_lcd_panel_io_handle_t io, esp_lcd_panel_handle_t lcd,
                        const morf_panel *wanted);

/* The time since it was opened or last asked, by esp_timer. */
morf_ticks morf_esp_ticks(morf_esp *screen);

/* Returns when the last band has been sent: before sleeping, say. */
void morf_esp_wait(morf_esp *screen);

/* Waits, and frees the buffers. `io` and `lcd` stay the program's. */
void morf_esp_close(morf_esp *screen);

MORF_END_DECLS

#endif
