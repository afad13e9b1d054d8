/* The ESP-IDF port, on a model of a bus whose DMA reads the pixels as late as it may. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

#include "desk.h"
#include "morf_esp.h"

enum { WIDTH = DESK_SCREEN_WIDTH, HEIGHT = DESK_SCREEN_HEIGHT };

struct semaphore {
    bool is_given;
};

static struct lcd_io {
    esp_lcd_panel_io_callbacks_t callbacks;
    void *data;
} bus;

static struct lcd {
    bool is_prompt; /* it is done with the pixels when it returns */
    esp_err_t error;
    const uint8_t *pending;
    int x0, y0, x1, y1;
    uint8_t pixels[HEIGHT][WIDTH * 2];
} lcd;

static const morf_panel wanted = {
    .pixels = &morf_pixels_rgb565_be, .width = WIDTH, .height = HEIGHT, .buffer_size = 512};
static int allocations_left;
static int64_t microseconds;
static morf_esp screen;
static desk_layout desk;
static desk_display shown;

static void finish_transfer(void)
{
    const size_t size = 2 * (size_t)(lcd.x1 - lcd.x0);
    assert_non_null(lcd.pending);
    for (int y = lcd.y0; y < lcd.y1; y++, lcd.pending += size)
        memcpy(&lcd.pixels[y][2 * lcd.x0], lcd.pending, size);
    lcd.pending = NULL;
    if (bus.callbacks.on_color_trans_done)
        bus.callbacks.on_color_trans_done(&bus, NULL, bus.data);
}

esp_err_t esp_lcd_panel_draw_bitmap(esp_lcd_panel_handle_t to, int x0, int y0, int x1, int y1,
                                    const void *pixels)
{
    assert_null(to->pending);
    if (to->error)
        return to->error;
    to->pending = pixels;
    to->x0 = x0, to->y0 = y0, to->x1 = x1, to->y1 = y1;
    if (to->is_prompt)
        finish_transfer();
    return ESP_OK;
}

esp_err_t esp_lcd_panel_io_register_event_callbacks(esp_lcd_panel_io_handle_t io,
                                                    const esp_lcd_panel_io_callbacks_t *callbacks,
                                                    void *data)
{
    *io = (struct lcd_io){*callbacks, data};
    return ESP_OK;
}

int64_t esp_timer_get_time(void)
{
    return microseconds;
}

/* cmocka fails a test that leaks these. */
void *heap_caps_malloc(size_t size, uint32_t kinds)
{
    assert_true(kinds & MALLOC_CAP_DMA);
    return allocations_left-- > 0 ? test_calloc(1, size) : NULL;
}

void heap_caps_free(void *memory)
{
    test_free(memory);
}

SemaphoreHandle_t xSemaphoreCreateBinary(void)
{
    return heap_caps_malloc(sizeof(struct semaphore), MALLOC_CAP_DMA);
}

void vSemaphoreDelete(SemaphoreHandle_t semaphore)
{
    test_free(semaphore);
}

BaseType_t xSemaphoreGiveFromISR(SemaphoreHandle_t semaphore, BaseType_t *has_woken)
{
    semaphore->is_given = true;
    return *has_woken = pdTRUE;
}

BaseType_t xSemaphoreTake(SemaphoreHandle_t semaphore, uint32_t patience)
{
    if (!semaphore->is_given && patience > 0)
        finish_transfer();
    const bool was_given = semaphore->is_given;
    semaphore->is_given = false;
    return was_given;
}

static void start(esp_lcd_panel_io_handle_t io, bool is_prompt)
{
    lcd = (struct lcd){.is_prompt = is_prompt};
    allocations_left = 3;
    memset(&shown, 0, sizeof shown);
    desk_init(&desk);
    assert_int_equal(morf_esp_open(&screen, io, &lcd, &wanted), ESP_OK);
}

static void assert_shown(void)
{
    static uint8_t pixels[HEIGHT][WIDTH * 2];
    static morf_prim prims[DESK_MAX_PRIMS];
    const morf_surface all = morf_surface_rgb565_be(pixels, WIDTH, HEIGHT, sizeof *pixels);
    memset(pixels, 0, sizeof pixels);
    morf_raster(&all, prims, desk_draw(&desk, prims));
    assert_memory_equal(lcd.pixels, pixels, sizeof pixels);
}

static void every_kind_of_bus_gets_the_picture(void **state)
{
    enum { SPI, I2C, RGB };
    (void)state;
    for (int kind = SPI; kind <= RGB; kind++) {
        start(kind == RGB ? NULL : &bus, kind != SPI);
        desk_play(&desk, DESK_ACTION_ROLL);
        for (int frame = 0; frame < 25; frame++) {
            assert_true(desk_playing(&desk, DESK_ACTION_ROLL));
            microseconds += 40000;
            desk_advance(&desk, morf_esp_ticks(&screen));
            desk_refresh(&desk, &shown, &screen.panel);
            assert_int_equal(lcd.pending != NULL, kind == SPI);
        }
        assert_false(desk_playing(&desk, DESK_ACTION_ROLL));
        morf_esp_close(&screen);
        assert_null(bus.callbacks.on_color_trans_done);
        assert_shown();
    }
}

static void it_recovers_from_a_failure_and_from_others_transfers(void **state)
{
    (void)state;
    start(&bus, false);
    lcd.error = ESP_FAIL;
    desk_refresh(&desk, &shown, &screen.panel);
    lcd.error = ESP_OK;
    bus.callbacks.on_color_trans_done(&bus, NULL, bus.data);
    memset(&shown, 0, sizeof shown);
    desk_refresh(&desk, &shown, &screen.panel);
    morf_esp_wait(&screen);
    assert_int_equal(screen.error, ESP_FAIL);
    assert_shown();
    morf_esp_close(&screen);
}

static void a_failure_to_open_leaves_nothing(void **state)
{
    const morf_panel sizeless = {.pixels = &morf_pixels_rgb565_be};
    (void)state;
    assert_int_equal(morf_esp_open(&screen, &bus, NULL, &wanted), ESP_ERR_INVALID_ARG);
    assert_int_equal(morf_esp_open(&screen, &bus, &lcd, &sizeless), ESP_ERR_INVALID_ARG);
    for (int count = 0; count < 3; count++) {
        allocations_left = count;
        assert_int_equal(morf_esp_open(&screen, &bus, &lcd, &wanted), ESP_ERR_NO_MEM);
        assert_false(desk_refresh(&desk, &shown, &screen.panel));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_bus_gets_the_picture),
        cmocka_unit_test(it_recovers_from_a_failure_and_from_others_transfers),
        cmocka_unit_test(a_failure_to_open_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
