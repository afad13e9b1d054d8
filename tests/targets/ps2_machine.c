/* ps2_machine ELF PACKETS PICTURE...: boots the example on a model of what it uses of a console.
 *
 * Its DMA must carry the bytes of PACKETS, which the host made, and it must hold each picture in
 * turn for a second. It is also held to rules that emulators let pass, such as flushing the cache.
 */
#include <elf.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../examples/ps2/console.h"
#include "replay/machine.h"
#include "targets/r5900.h"

enum { RAM_SIZE = 32 << 20, USER_RAM = 1 << 20, CACHE_LINE = 64 };
enum { PIXELS = CONSOLE_WIDTH * CONSOLE_HEIGHT };
enum { FIELD_CYCLES = 294912000 / CONSOLE_FIELD_RATE };
enum { PATCH_COST = 32 }; /* the instructions allowed for working out a byte of shapes */
enum { D2_CHCR = 0x1000A000, D2_MADR = 0x1000A010, D2_QWC = 0x1000A020, D_CTRL = 0x1000E000 };
enum { PMODE = 0x12000000, DISPFB2 = 0x12000090, DISPLAY2 = 0x120000A0, CSR = 0x12001000 };
enum { DMA_RUNNING = 0x100, CSR_FINISH = 2, CSR_VSYNC = 8, GIF_FINISH = 0x61 };

/* Of the present frame, and of those of a show: the first, and the others until it holds still. */
struct cost {
    long now, first, most, all, held;
};

static struct {
    struct r5900 cpu;
    uint8_t ram[RAM_SIZE];
    uint32_t written_after[RAM_SIZE / CACHE_LINE], flushes; /* counted from 1 */
    uint32_t dma_address, dma_qwords;
    bool dma_enabled, dma_running, has_video_mode;
    uint32_t events, shown_page;
    bool in_vsync, drawn;
    long frames;
    struct cost instructions, uploaded;
    long first_frame; /* of the present show */

    struct replay *gs;
    morf_color frame[PIXELS];
    FILE *packets;
    char **pictures;
    uint8_t picture[PIXELS * 3];
    size_t picture_width, picture_height;
    int held;
} ps2;

void bus_fault(const char *why)
{
    fprintf(stderr, "ps2.elf, frame %ld, near 0x%X: %s\n", ps2.frames, ps2.cpu.pc, why);
    exit(1);
}

static void require(bool holds, const char *why)
{
    if (!holds)
        bus_fault(why);
}

/* As late as it could: when the program first waits for it. */
static void finish_dma(void)
{
    static uint8_t wanted[MORF_GS_TRANSFER_MAX * sizeof(morf_qword)];
    const uint8_t *bytes = ps2.ram + ps2.dma_address;
    size_t size = ps2.dma_qwords * sizeof(morf_qword);
    const char *fault = replay_send(ps2.gs, bytes, size);
    require(!fault, fault);
    ps2.uploaded.now += (long)ps2.gs->uploaded_bytes;
    ps2.gs->uploaded_bytes = 0;
    require(field(ps2.gs->registers[MORF__REG_FRAME], 0, 8) != ps2.shown_page,
            "it draws on the frame that is shown");
    ps2.drawn = size == 32 && bytes[24] == GIF_FINISH;
    if (ps2.drawn)
        ps2.events |= CSR_FINISH;
    else
        require(fread(wanted, size, 1, ps2.packets) == 1 && memcmp(wanted, bytes, size) == 0,
                "a packet is not the host's");
    ps2.dma_running = false;
}

static void start_dma(void)
{
    uint32_t end = ps2.dma_address + ps2.dma_qwords * (uint32_t)sizeof(morf_qword);
    require(ps2.dma_enabled && ps2.dma_address % 16 == 0 &&
                ps2.dma_qwords <= MORF_GS_TRANSFER_MAX && end <= RAM_SIZE,
            "DMA cannot make this transfer");
    for (uint32_t line = ps2.dma_address / CACHE_LINE; line * CACHE_LINE < end; line++)
        require(ps2.written_after[line] != ps2.flushes, "a packet is still in the data cache");
    ps2.dma_running = true;
}

static void read_next_picture(void)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    require(png_image_begin_read_from_file(&image, *ps2.pictures), image.message);
    require(image.width <= CONSOLE_WIDTH && image.height <= CONSOLE_HEIGHT,
            "a script's screen is larger than the console's");
    image.format = PNG_FORMAT_RGB;
    ps2.picture_width = image.width;
    ps2.picture_height = image.height;
    require(png_image_finish_read(&image, NULL, ps2.picture, CONSOLE_WIDTH * 3, NULL),
            image.message);
}

static bool shows_picture(void)
{
    for (size_t y = 0; y < ps2.picture_height; y++)
        for (size_t i = y * CONSOLE_WIDTH; i < y * CONSOLE_WIDTH + ps2.picture_width; i++)
            if (memcmp(&ps2.frame[i], &ps2.picture[i * 3], 3) != 0)
                return false;
    return true;
}

static void count_frame(struct cost *cost)
{
    if (ps2.frames == ps2.first_frame) {
        *cost = (struct cost){.first = cost->now};
    } else if (ps2.held > 1) {
        cost->held = cost->now;
    } else {
        cost->all += cost->now;
        cost->most = cost->now > cost->most ? cost->now : cost->most;
    }
    cost->now = 0;
}

static void print_cost(const char *what, const struct cost *cost)
{
    long moving = ps2.frames - ps2.first_frame - ps2.held;
    printf("    %-14s %9ld first, %9ld mean, %9ld most, %9ld held\n", what, cost->first,
           cost->all / (moving > 0 ? moving : 1), cost->most, cost->held);
}

static void end_show(void)
{
    printf("ps2.elf, a frame on the way to %s\n", strrchr(*ps2.pictures, '/') + 1);
    print_cost("instructions", &ps2.instructions);
    print_cost("bytes uploaded", &ps2.uploaded);
    ps2.held = 0;
    ps2.first_frame = ps2.frames;
    if (*++ps2.pictures)
        read_next_picture();
}

/* A show ends by holding its picture for a second. */
static void watch_for_picture(void)
{
    if (ps2.held >= CONSOLE_FIELD_RATE && !shows_picture())
        end_show();
    ps2.held = shows_picture() ? ps2.held + 1 : 0;
    count_frame(&ps2.instructions);
    count_frame(&ps2.uploaded);
}

static void show_frame(uint32_t page)
{
    require(ps2.has_video_mode && ps2.drawn && ps2.in_vsync, "a frame is shown at the wrong time");
    require(field(ps2.gs->registers[MORF__REG_FRAME], 0, 8) == page, "the wrong frame is shown");
    ps2.shown_page = page;
    ps2.drawn = false;
    if (*ps2.pictures)
        watch_for_picture();
    ps2.frames++;
    ps2.instructions.now = 0;
}

uint64_t bus_load(uint32_t address, unsigned size)
{
    if (address - USER_RAM < RAM_SIZE - USER_RAM) {
        uint64_t value;
        memcpy(&value, ps2.ram + (address & ~7U), sizeof value);
        return value << (64 - 8 * (address % 8 + size)) >> (64 - 8 * size);
    }
    if (address == D2_CHCR && size == 4) {
        bool running = ps2.dma_running;
        if (running)
            finish_dma();
        return running ? DMA_RUNNING : 0;
    }
    require(address == CSR && size == 8, "a load from nowhere");
    /* A vsync comes when the program looks for one and finds none. */
    uint32_t events = ps2.events;
    ps2.in_vsync |= !(events & CSR_VSYNC);
    ps2.events |= CSR_VSYNC;
    return events;
}

static void write_dma_register(uint32_t address, uint32_t value)
{
    require(!ps2.dma_running, "the DMA channel is changed while it runs");
    ps2.in_vsync = false;
    if (address == D_CTRL)
        ps2.dma_enabled = value & 1;
    else if (address == D2_MADR)
        ps2.dma_address = value;
    else if (address == D2_QWC)
        ps2.dma_qwords = value;
    else if (address == D2_CHCR && value == (DMA_RUNNING | 1))
        start_dma();
    else
        require(address == D2_CHCR && value == 0, "a store to nowhere");
}

void bus_store(uint32_t address, unsigned size, uint64_t value)
{
    if (address - USER_RAM < RAM_SIZE - USER_RAM) {
        memcpy(ps2.ram + address, &value, size);
        ps2.written_after[address / CACHE_LINE] = ps2.flushes;
    } else if (size == 4) {
        write_dma_register(address, (uint32_t)value);
    } else if (address == CSR && size == 8) {
        ps2.events &= ~(uint32_t)value;
        ps2.in_vsync = false;
    } else if (address == DISPFB2 && size == 8) {
        require(value >> 9 == CONSOLE_WIDTH / 64, "the frame is shown in another format");
        if (field(value, 0, 8) != ps2.shown_page)
            show_frame(field(value, 0, 8));
    } else {
        require((address == PMODE || address == DISPLAY2) && size == 8, "a store to nowhere");
    }
}

void bus_syscall(struct r5900 *cpu)
{
    enum { SET_GS_CRT = 0x02, SETUP_THREAD = 0x3C, FLUSH_CACHE = 0x64, GS_PUT_IMR = 0x71 };
    if (cpu->r[3] == SETUP_THREAD)
        cpu->r[2] = RAM_SIZE;
    else if (cpu->r[3] == SET_GS_CRT)
        ps2.has_video_mode = cpu->r[4] == 1 && cpu->r[5] == 2 && cpu->r[6] == 0;
    else if (cpu->r[3] == FLUSH_CACHE)
        ps2.flushes += cpu->r[4] == 0;
    else
        require(cpu->r[3] == GS_PUT_IMR, "an unknown system call");
}

/* The rest of memory is left dirty, as a loader may leave it. */
static void load_program(const char *path)
{
    FILE *file = fopen(path, "rb");
    struct {
        Elf32_Ehdr file;
        Elf32_Phdr segment;
    } headers;
    require(file && fread(&headers, sizeof headers, 1, file) == 1, "it cannot be read");
    require(headers.file.e_phnum == 1 && headers.segment.p_vaddr == USER_RAM &&
                headers.segment.p_memsz < RAM_SIZE / 2,
            "it is not one segment above the kernel");
    memset(ps2.ram, 0xA5, sizeof ps2.ram);
    fseek(file, headers.segment.p_offset, SEEK_SET);
    require(fread(ps2.ram + USER_RAM, headers.segment.p_filesz, 1, file) == 1, "it is cut short");
    fclose(file);
    ps2.cpu.pc = headers.file.e_entry;
    ps2.cpu.next_pc = ps2.cpu.pc + 4;
}

static bool has_more(FILE *file)
{
    return ungetc(getc(file), file) != EOF;
}

int main(int count, char **words)
{
    static struct arena arena;
    require(count > 3, "usage: ps2_machine ELF PACKETS PICTURE...");
    ps2.flushes = 1;
    load_program(words[1]);
    ps2.packets = fopen(words[2], "rb");
    require(ps2.packets, "the host's packets cannot be read");
    ps2.pictures = words + 3;
    read_next_picture();
    morf_surface screen =
        morf_surface_rgba(ps2.frame, CONSOLE_WIDTH, CONSOLE_HEIGHT, CONSOLE_WIDTH * 4);
    ps2.gs = replay_start(&arena, &screen);

    while (has_more(ps2.packets)) {
        /* The first frame of a show uploads its art, and may miss a field or two. */
        for (long frame = ps2.frames; ps2.frames == frame; r5900_step(&ps2.cpu))
            require(++ps2.instructions.now < 3L * FIELD_CYCLES + PATCH_COST * ps2.uploaded.now,
                    "a frame takes too long");
    }
    if (*ps2.pictures && ps2.held >= CONSOLE_FIELD_RATE)
        end_show();
    if (*ps2.pictures)
        bus_fault(arena_printf(&arena, "%s was never held", *ps2.pictures));
    return 0;
}
