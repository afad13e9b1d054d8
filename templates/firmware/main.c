/* The whole program: pass on the finger, let time pass, and send what changed. */
#include "board.h"
#include "hello.h"

static hello_layout hello;
static hello_display display;
static uint16_t band[8 * BOARD_WIDTH];

static const morf_panel panel = {.pixels = &morf_pixels_rgb565_be,
                                 .width = BOARD_WIDTH,
                                 .height = BOARD_HEIGHT,
                                 .buffers = {band},
                                 .buffer_size = sizeof band,
                                 .send = board_send};

static void on_event(void *data, const morf_event *event)
{
    (void)data;
    if (event->kind == MORF_EVENT_INPUT)
        board_set_lamp(hello_input(&hello, HELLO_INPUT_POWER) *
                       hello_input(&hello, HELLO_INPUT_LEVEL));
}

int main(void)
{
    board_start();
    hello_init(&hello);
    hello_listen(&hello, on_event, NULL);
    hello_play(&hello, HELLO_ACTION_OPEN);
    for (int32_t x = -1, y = -1;;) {
        hello_advance(&hello, board_wait());
        bool down = board_touch(&x, &y);
        hello_pointer(&hello, x, y, down);
        hello_refresh(&hello, &display, &panel);
    }
}
