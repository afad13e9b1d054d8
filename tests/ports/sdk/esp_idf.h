/* A stand-in for those parts of ESP-IDF and its FreeRTOS that the port uses. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define IRAM_ATTR
#define ESP_ERROR_CHECK(error) ((void)(error))
#define portYIELD_FROM_ISR(has_woken) ((void)(has_woken))

enum { ESP_OK, ESP_FAIL, ESP_ERR_NO_MEM, ESP_ERR_INVALID_ARG };
enum { MALLOC_CAP_DMA = 1, MALLOC_CAP_INTERNAL = 2 };
enum { pdFALSE, pdTRUE, portMAX_DELAY };

typedef int esp_err_t, BaseType_t;
typedef struct semaphore *SemaphoreHandle_t;
typedef struct lcd *esp_lcd_panel_handle_t;
typedef struct lcd_io *esp_lcd_panel_io_handle_t;
typedef struct lcd_event esp_lcd_panel_io_event_data_t;
typedef struct {
    bool (*on_color_trans_done)(esp_lcd_panel_io_handle_t, esp_lcd_panel_io_event_data_t *, void *);
} esp_lcd_panel_io_callbacks_t;

int64_t esp_timer_get_time(void);
void *heap_caps_malloc(size_t size, uint32_t kinds);
void heap_caps_free(void *memory);
void vTaskDelay(uint32_t ticks);
SemaphoreHandle_t xSemaphoreCreateBinary(void);
BaseType_t xSemaphoreTake(SemaphoreHandle_t semaphore, uint32_t patience);
BaseType_t xSemaphoreGiveFromISR(SemaphoreHandle_t semaphore, BaseType_t *has_woken);
void vSemaphoreDelete(SemaphoreHandle_t semaphore);
esp_err_t esp_lcd_panel_io_register_event_callbacks(esp_lcd_panel_io_handle_t io,
                                                    const esp_lcd_panel_io_callbacks_t *callbacks,
                                                    void *data);
esp_err_t esp_lcd_panel_draw_bitmap(esp_lcd_panel_handle_t to, int x0, int y0, int x1, int y1,
                                    const void *pixels);
