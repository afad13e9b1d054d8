#include "morf_esp.h"

#include "esp_attr.h"
#include "esp_heap_caps.h"
#include "esp_lcd_panel_io.h"
#include "esp_lcd_panel_ops.h"
#include "esp_timer.h"

enum { SMALLEST_BUFFER = 512, USUAL_BUFFER = 4096 };

/* The SPI driver calls this in an interrupt and ignores the result, so it must yield by itself. The
 * I2C driver calls it in the task that draws, and then there is no task to wake. */
static bool IRAM_ATTR on_transfer_done(esp_lcd_panel_io_handle_t io,
                                       esp_lcd_panel_io_event_data_t *event, void *semaphore)
{
    BaseType_t has_woken = pdFALSE;
    (void)io, (void)event;
    xSemaphoreGiveFromISR((SemaphoreHandle_t)semaphore, &has_woken);
    if (has_woken)
        portYIELD_FROM_ISR(has_woken);
    return false;
}

void morf_esp_wait(morf_esp *screen)
{
    if (screen->is_sending)
        xSemaphoreTake(screen->transfer_done, portMAX_DELAY);
    screen->is_sending = false;
}

static void draw_area(void *data, morf_area area, const void *pixels)
{
    morf_esp *screen = data;
    morf_esp_wait(screen);
    /* A transfer that was not ours, or that failed half way, may have left its signal. */
    xSemaphoreTake(screen->transfer_done, 0);
    esp_err_t error =
        esp_lcd_panel_draw_bitmap(screen->lcd, area.x0, area.y0, area.x1, area.y1, pixels);
    screen->is_sending = screen->io && error == ESP_OK;
    if (screen->error == ESP_OK)
        screen->error = error;
}

static bool is_side(int pixels)
{
    return pixels > 0 && pixels <= MORF_SCREEN_MAX;
}

static esp_err_t acquire(morf_esp *screen, esp_lcd_panel_io_handle_t io)
{
    const esp_lcd_panel_io_callbacks_t callbacks = {.on_color_trans_done = on_transfer_done};
    morf_panel *panel = &screen->panel;
    for (int i = 0; i < (io ? 2 : 1); i++) {
        panel->buffers[i] =
            heap_caps_malloc(panel->buffer_size, MALLOC_CAP_DMA | MALLOC_CAP_INTERNAL);
        if (!panel->buffers[i])
            return ESP_ERR_NO_MEM;
    }
    screen->transfer_done = xSemaphoreCreateBinary();
    if (!screen->transfer_done)
        return ESP_ERR_NO_MEM;
    return io ? esp_lcd_panel_io_register_event_callbacks(io, &callbacks, screen->transfer_done)
              : ESP_OK;
}

esp_err_t morf_esp_open(morf_esp *screen, esp_lcd_panel_io_handle_t io, esp_lcd_panel_handle_t lcd,
                        const morf_panel *wanted)
{
    const morf_counter microseconds = {1000000, 1, UINT64_MAX};
    morf_panel panel = *wanted;
    panel.buffers[0] = panel.buffers[1] = NULL;
    panel.buffer_size = panel.buffer_size ? panel.buffer_size : USUAL_BUFFER;
    panel.send = draw_area;
    panel.data = screen;
    *screen = (morf_esp){.panel = panel, .lcd = lcd};
    morf_clock_start(&screen->clock, microseconds, (uint64_t)esp_timer_get_time());
    if (!lcd || !panel.pixels || !is_side(panel.width) || !is_side(panel.height) ||
        panel.buffer_size < SMALLEST_BUFFER)
        return ESP_ERR_INVALID_ARG;
    esp_err_t error = acquire(screen, io);
    if (error == ESP_OK)
        screen->io = io;
    else
        morf_esp_close(screen);
    return error;
}

morf_ticks morf_esp_ticks(morf_esp *screen)
{
    return morf_clock_frame(&screen->clock, (uint64_t)esp_timer_get_time());
}

void morf_esp_close(morf_esp *screen)
{
    const esp_lcd_panel_io_callbacks_t none = {.on_color_trans_done = NULL};
    morf_esp_wait(screen);
    if (screen->io)
        esp_lcd_panel_io_register_event_callbacks(screen->io, &none, NULL);
    if (screen->transfer_done)
        vSemaphoreDelete(screen->transfer_done);
    for (int i = 0; i < 2; i++) {
        heap_caps_free(screen->panel.buffers[i]);
        screen->panel.buffers[i] = NULL;
    }
    screen->io = NULL;
    screen->transfer_done = NULL;
}
