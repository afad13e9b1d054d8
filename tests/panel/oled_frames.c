/* oled_frames BUS.bin: plays the OLED example's transfers into a model of the SSD1306, and after
 * each frame compares its memory with the whole frame as the host draws it. */
#include <stdio.h>
#include <stdlib.h>

#include "../examples/oled/bus.h"
#include "oled/oled_tour.h"

enum { WIDTH = OLED_SCREEN_WIDTH, HEIGHT = OLED_SCREEN_HEIGHT, TICKS_PER_FRAME = 10 };

static struct {
    uint8_t memory[HEIGHT / 8][WIDTH];
    uint8_t columns[2], pages[2], column, page;
    bool is_on, fills_windows;
} chip;

static oled_layout oled;
static FILE *file;
static long frames, bytes_sent;

static void require(bool holds, const char *why)
{
    if (holds)
        return;
    fprintf(stderr, "oled, frame %ld: %s\n", frames, why);
    exit(1);
}

static void set_range(uint8_t range[2], uint8_t *place, const uint8_t *values, int count)
{
    require(values[0] <= values[1] && values[1] < count, "a window is not on the panel");
    *place = range[0] = values[0];
    range[1] = values[1];
}

/* Gives the length of the command. */
static size_t obey(const uint8_t *command)
{
    if (command[0] == 0x21)
        set_range(chip.columns, &chip.column, command + 1, WIDTH);
    if (command[0] == 0x22)
        set_range(chip.pages, &chip.page, command + 1, HEIGHT / 8);
    if (command[0] == 0x20)
        chip.fills_windows = command[1] == 0;
    chip.is_on |= command[0] == 0xAF;
    return command[0] == 0x21 || command[0] == 0x22   ? 3
           : command[0] == 0x20 || command[0] == 0x8D ? 2
                                                      : 1;
}

static void store(uint8_t byte)
{
    require(chip.is_on && chip.fills_windows, "the panel is not set up");
    chip.memory[chip.page][chip.column] = byte;
    if (chip.column++ < chip.columns[1])
        return;
    chip.column = chip.columns[0];
    chip.page = chip.page < chip.pages[1] ? chip.page + 1 : chip.pages[0];
}

static void receive_frame(void)
{
    for (;;) {
        static uint8_t bytes[UINT16_MAX + 3];
        uint16_t head[2];
        require(fread(head, sizeof head, 1, file) == 1, "it is missing");
        if (head[1] == 0)
            return;
        require(fread(bytes, head[1], 1, file) == 1, "it is cut short");
        bytes_sent += head[1];
        for (size_t at = 0; at < head[1];) {
            if (head[0] == BUS_DATA)
                store(bytes[at++]);
            else
                at += obey(&bytes[at]);
        }
    }
}

static void check_frames(morf_ticks ticks)
{
    static morf_color wanted[HEIGHT][WIDTH];
    morf_surface screen = morf_surface_rgba(wanted, WIDTH, HEIGHT, sizeof *wanted);
    for (morf_ticks step; ticks > 0; ticks -= step, frames++) {
        morf_prim prims[OLED_MAX_PRIMS];
        step = ticks < TICKS_PER_FRAME ? ticks : TICKS_PER_FRAME;
        oled_advance(&oled, step);
        morf_clear(&screen, (morf_color){0, 0, 0, 128});
        morf_raster(&screen, prims, oled_draw(&oled, prims));
        receive_frame();
        /* The picture is white and black alone. */
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++)
                require((chip.memory[y / 8][x] >> y % 8 & 1) == wanted[y][x].g >> 7,
                        "it is not the host's");
        }
    }
}

int main(int count, char **words)
{
    file = count == 2 ? fopen(words[1], "rb") : NULL;
    require(file, "usage: oled_frames BUS.bin");
    oled_init(&oled);
    oled_tour(&oled, check_frames);
    require(getc(file) == EOF, "there are too many frames");
    printf("all %ld frames are the host's, with a mean of %ld bytes on the bus\n", frames,
           bytes_sent / frames);
    require(bytes_sent / frames < WIDTH * HEIGHT / 8 / 4, "much more was sent than changed");
    return 0;
}
