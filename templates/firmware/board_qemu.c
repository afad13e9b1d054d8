/* A board made of QEMU's semihosting: the panel is the file screen.ppm, and a finger drags the
 * dimmer once. */
#include "board.h"

enum { OPEN = 0x01, PRINT = 0x04, WRITE = 0x05, SEEK = 0x0A, EXIT = 0x18 };
enum { WRITE_BINARY = 5, ENDED_WELL = 0x20026 };
enum { FRAME_TICKS = 10, FIRST_TOUCH = 30, LAST_TOUCH = 40, LAST_FRAME = 60 };

static const char header[] = "P6 320 240 255\n";
static uintptr_t file;
static int32_t frame;

static uintptr_t ask_host(uintptr_t operation, const void *argument)
{
    register uintptr_t r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}

static void write_at(size_t place, const void *bytes, size_t size)
{
    ask_host(SEEK, (uintptr_t[]){file, place});
    ask_host(WRITE, (uintptr_t[]){file, (uintptr_t)bytes, size});
}

void board_start(void)
{
    static const char name[] = "screen.ppm";
    file = ask_host(OPEN, (uintptr_t[]){(uintptr_t)name, WRITE_BINARY, sizeof name - 1});
    write_at(0, header, sizeof header - 1);
}

morf_ticks board_wait(void)
{
    if (frame++ == LAST_FRAME) {
        ask_host(PRINT, "The last frame is in screen.ppm\n");
        ask_host(EXIT, (const void *)ENDED_WELL);
    }
    return FRAME_TICKS;
}

bool board_touch(int32_t *x, int32_t *y)
{
    if (frame < FIRST_TOUCH || frame > LAST_TOUCH)
        return false;
    *x = 100 + 12 * (frame - FIRST_TOUCH);
    *y = 170;
    return true;
}

void board_send(void *data, morf_area area, const void *pixels)
{
    static uint8_t row[3 * BOARD_WIDTH];
    const uint8_t *pixel = pixels;
    (void)data;
    for (int y = area.y0; y < area.y1; y++) {
        uint8_t *end = row;
        for (int x = area.x0; x < area.x1; x++, pixel += 2) {
            *end++ = pixel[0] & 0xF8;
            *end++ = (uint8_t)(pixel[0] << 5 | (pixel[1] >> 5) << 2);
            *end++ = (uint8_t)(pixel[1] << 3);
        }
        write_at(sizeof header - 1 + 3 * (size_t)(y * BOARD_WIDTH + area.x0), row,
                 (size_t)(end - row));
    }
}

void board_set_lamp(int32_t percent)
{
    char line[] = "lamp: 000%\n";
    for (char *digit = &line[8]; percent; percent /= 10)
        *digit-- = (char)('0' + percent % 10);
    ask_host(PRINT, line);
}
