/* A PlayStation 2 with no SDK. */
#include "console.h"

/* NOLINTBEGIN(performance-no-int-to-ptr) */
#define EE_REGISTER(address) (*(volatile uint32_t *)(address))
#define GS_REGISTER(address) (*(volatile uint64_t *)(address))
/* NOLINTEND(performance-no-int-to-ptr) */

#define D2_CHCR EE_REGISTER(0x1000A000) /* DMA channel 2 feeds the GIF */
#define D2_MADR EE_REGISTER(0x1000A010)
#define D2_QWC EE_REGISTER(0x1000A020)
#define D_CTRL EE_REGISTER(0x1000E000)
#define PMODE GS_REGISTER(0x12000000)
#define DISPFB2 GS_REGISTER(0x12000090)
#define DISPLAY2 GS_REGISTER(0x120000A0)
#define CSR GS_REGISTER(0x12001000)

enum { DMA_ENABLED = 1, FROM_MEMORY = 1, DMA_RUNNING = 0x100 };
enum { CSR_FINISH = 0x2, CSR_VSYNC = 0x8, CSR_RESET = 0x200 };
enum { SET_GS_CRT = 0x02, FLUSH_CACHE = 0x64, GS_PUT_IMR = 0x71 };
enum { INTERLACED = 1, NTSC = 2, FIELD_MODE = 0, NO_GS_INTERRUPTS = 0x7F00 };

#define SECOND_CIRCUIT_ONLY 0xFF66
#define NTSC_640_BY_448 0x001BF9FF0183228C

void kernel_call(uint32_t first, uint32_t second, uint32_t third, uint32_t number);

static void display(unsigned page)
{
    DISPFB2 = page | CONSOLE_WIDTH / 64 << 9;
}

static void start_console(void)
{
    D2_CHCR = 0;
    D_CTRL = DMA_ENABLED;
    CSR = CSR_RESET;
    __asm__ volatile("sync.p");
    CSR = 0;
    kernel_call(NO_GS_INTERRUPTS, 0, 0, GS_PUT_IMR);
    kernel_call(INTERLACED, NTSC, FIELD_MODE, SET_GS_CRT);
    PMODE = SECOND_CIRCUIT_ONLY;
    display(0);
    DISPLAY2 = NTSC_640_BY_448;
}

static void wait_for_dma(void)
{
    while (D2_CHCR & DMA_RUNNING)
        continue;
}

void console_send(const morf_qword *packet, size_t qwords)
{
    kernel_call(0, 0, 0, FLUSH_CACHE); /* DMA reads memory, and not the data cache */
    wait_for_dma();
    D2_MADR = (uint32_t)(uintptr_t)packet;
    D2_QWC = (uint32_t)qwords;
    D2_CHCR = FROM_MEMORY | DMA_RUNNING;
}

static void wait_for(uint64_t event)
{
    while (!(CSR & event))
        continue;
}

/* Writing an event's bit to CSR clears it. */
void console_show(unsigned page)
{
    /* A tag that ends its packet after one address and value, which is the FINISH register's. */
    static const morf_qword finish[] = {{{0x8001, 0x10000000, 0xE, 0}}, {{0, 0, 0x61, 0}}};
    CSR = CSR_FINISH;
    console_send(finish, 2);
    wait_for_dma();
    wait_for(CSR_FINISH);
    CSR = CSR_VSYNC;
    wait_for(CSR_VSYNC);
    display(page);
}

int main(void)
{
    start_console();
    for (;;)
        play_shows();
}
