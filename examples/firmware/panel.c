/* Stands in for a panel under QEMU, and measures the frames.
 *
 * What a panel would get goes to frames.bin: x0, y0, x1 and y1 of a rectangle and then its pixels,
 * all in 16 bits, little-endian. Four zeros end a frame. */
#include "panel.h"

#include "board.h"

/* NOLINTNEXTLINE(performance-no-int-to-ptr) */
#define SYSTICK ((volatile struct systick *)0xE000E010)
struct systick {
    uint32_t control, reload, value;
};
enum { SYSTICK_MAX = 0xFFFFFF, SYSTICK_RUN_AT_CPU_CLOCK = 5 };

static uint32_t file;
static struct {
    uint32_t reading, per_thousand; /* SysTick's counts for 1000 instructions */
    uint32_t frames, present, first, most, total;
} meter;

static uint32_t elapsed(void)
{
    uint32_t before = meter.reading;
    meter.reading = SYSTICK->value;
    return (before - meter.reading) & SYSTICK_MAX;
}

/* Under -icount, time is a count of instructions. A loop of known length gives the rate. */
static void start_meter(void)
{
    uint32_t turns = 500000;
    SYSTICK->reload = SYSTICK_MAX;
    SYSTICK->value = 0;
    SYSTICK->control = SYSTICK_RUN_AT_CPU_CLOCK;
    elapsed();
    __asm__ volatile(".syntax unified\n1: subs %0, #1\nbne 1b" : "+l"(turns) : : "cc");
    meter.per_thousand = (elapsed() + 500) / 1000;
}

void panel_start(void)
{
    static const char path[] = "frames.bin";
    file = host_create(path, sizeof path - 1);
    start_meter();
}

void panel_send(void *data, morf_area area, const void *pixels)
{
    (void)data;
    host_write(file, &area, sizeof area);
    host_write(file, pixels,
               (size_t)((area.x1 - area.x0) * (area.y1 - area.y0)) * sizeof(uint16_t));
    meter.present += elapsed();
}

void panel_end_frame(void)
{
    host_write(file, &(morf_area){0}, sizeof(morf_area));
    meter.present += elapsed();
    if (meter.frames++ == 0) {
        meter.first = meter.present;
    } else {
        meter.total += meter.present;
        meter.most = meter.present > meter.most ? meter.present : meter.most;
    }
    meter.present = 0;
}

static void print_figure(const char *label, uint32_t number)
{
    char text[12] = {[10] = '\n'}, *digit = &text[10];
    do
        *--digit = (char)('0' + number % 10);
    while ((number /= 10) != 0);
    host_print(label);
    host_print(digit);
}

void panel_stop(void)
{
    print_figure("frames: ", meter.frames);
    print_figure("thousands of instructions, first frame: ", meter.first / meter.per_thousand);
    print_figure("  mean of the rest: ", meter.total / meter.per_thousand / (meter.frames - 1));
    print_figure("  most of the rest: ", meter.most / meter.per_thousand);
    print_figure("deepest stack, bytes: ", deepest_stack());
}
